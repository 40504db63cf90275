"""MindSpore's random initializers, as float32 NumPy arrays.

In 2.x, each initializer call takes the next of `seeds` and runs standard Philox.
`LegacyPhilox` and `legacy_normal` replay 1.x.
"""

import itertools
import numbers
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .._arguments.scalars import ShapeLike, as_shape, as_unsigned
from .._engine.native import SAMPLERS, fill_reserved
from .._state.position import Position
from ._legacy_philox import LegacyPhilox, fill_normal

__all__ = ["LegacyPhilox", "legacy_normal", "normal", "seeds", "truncated_normal", "uniform"]

_LEGACY_CHUNKS = 16
_VALUES_BETWEEN_SIGNAL_CHECKS = 2**16


def seeds(global_seed: int) -> Iterator[int]:
    """Return the seeds of the initializer calls that follow ``set_seed(global_seed)``.

    MindSpore draws them from NumPy's global generator, so a program that also used that
    generator had other seeds.

    Examples
    --------
    What ``set_seed(42)`` and then ``Uniform(1.0)`` give:

    >>> uniform(2, -1.0, 1.0, seed=next(seeds(42)))
    array([-0.863913  ,  0.79603875], dtype=float32)
    """
    source = np.random.RandomState(as_unsigned("global_seed", global_seed, 32))
    return (int(source.randint(1, 2**63, dtype=np.int64)) for _ in itertools.count())


def uniform(shape: ShapeLike, low: float, high: float, *, seed: int) -> NDArray[np.float32]:
    """Return uniform values from ``low`` to ``high``."""
    return _draw("mindspore_uniform", shape, seed, low=low, high=high)


def normal(shape: ShapeLike, mean: float, sigma: float, *, seed: int) -> NDArray[np.float32]:
    """Return normal values."""
    return _draw("mindspore_normal", shape, seed, mean=mean, sigma=sigma)


def truncated_normal(
    shape: ShapeLike, low: float, high: float, mean: float, sigma: float, *, seed: int
) -> NDArray[np.float32]:
    """Return normal values from ``low`` to ``high``, which are in the data's units.

    Like MindSpore's, they can fall outside bounds that lie far in a tail.
    """
    return _draw(
        "mindspore_truncated_normal", shape, seed, low=low, high=high, mean=mean, sigma=sigma
    )


def legacy_normal(shape: ShapeLike, *, seed: int) -> NDArray[np.float32]:
    """Return what ``Normal(1.0)`` gave after ``set_seed(seed)`` in MindSpore 1.0.

    For replaying old results only: fills of 17 to 63 values repeat some, and the mean is
    slightly off.
    """
    seed = as_unsigned("seed", seed, 64)
    out = np.empty(as_shape("shape", shape), np.float32)
    chunks = _LEGACY_CHUNKS if out.size > _LEGACY_CHUNKS else 1
    cuts = out.size // chunks * np.arange(1, chunks)
    for index, chunk in enumerate(np.split(out.reshape(-1), cuts)):
        generator = LegacyPhilox(seed).jump_step(-(-chunk.size * index // 4))
        for start in range(0, chunk.size, _VALUES_BETWEEN_SIGNAL_CHECKS):
            fill_normal(generator, chunk[start : start + _VALUES_BETWEEN_SIGNAL_CHECKS])
    return out


def _draw(sampler: str, shape: ShapeLike, seed: int, **parameters: float) -> NDArray[np.float32]:
    for name, value in parameters.items():
        if not isinstance(np.asarray(value)[()], numbers.Real):
            raise TypeError(f"{name} must be a real number, not {type(value).__name__}")
    rounded = tuple(map(np.float32, parameters.values()))
    seed = as_unsigned("seed", seed, 64)
    out = np.empty(as_shape("shape", shape), np.float32)
    fill_reserved(SAMPLERS[sampler], rounded, out, lambda _: Position(seed, seed << 64))
    return out
