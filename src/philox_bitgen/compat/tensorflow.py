"""``tf.random``'s values on a CPU in eager mode, as NumPy arrays.

Names and arguments are TensorFlow's, with NumPy dtypes. For bfloat16, pass
``ml_dtypes.bfloat16``.
"""

from ._tensorflow.generator import Generator
from ._tensorflow.seeded import normal, set_seed, truncated_normal, uniform
from ._tensorflow.stateless import (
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

# Pickles and help() then name this module.
for _name in __all__:
    globals()[_name].__module__ = __name__
