"""``tf.random``'s values on a CPU in eager mode, as NumPy arrays.

Names and arguments are TensorFlow's, with NumPy dtypes. For bfloat16, pass
``ml_dtypes.bfloat16``.
"""

from ._tf_generator import Generator
from ._tf_seeded import normal, set_seed, truncated_normal, uniform
from ._tf_stateless import (
    fold_in,
    split,
    stateless_normal,
    stateless_truncated_normal,
    stateless_uniform,
)

__all__ = [
    "Generator",
    "fold_in",
    "normal",
    "set_seed",
    "split",
    "stateless_normal",
    "stateless_truncated_normal",
    "stateless_uniform",
    "truncated_normal",
    "uniform",
]
