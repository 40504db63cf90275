"""MindSpore's random initializers, as float32 NumPy arrays.

In 2.x, each initializer call takes the next of `seeds` and runs standard Philox.
`LegacyPhilox` and `legacy_normal` replay 1.x.
"""

import itertools
import numbers
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from .._arguments import ShapeLike, as_shape, as_unsigned
from .._blocks import COPIED_BLOCK_VALUES
from .._costs import ns_per_value
from .._position import Position
from . import _kernels
from ._groups import fill_in_groups
from ._legacy_philox import LegacyPhilox, fill_normal

__all__ = ["LegacyPhilox", "legacy_normal", "normal", "seeds", "truncated_normal", "uniform"]

_LEGACY_CHUNKS = 16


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
    return _draw(_kernels.mindspore_uniform, shape, seed, _as_float32(low=low, high=high))


def normal(shape: ShapeLike, mean: float, sigma: float, *, seed: int) -> NDArray[np.float32]:
    """Return normal values."""
    parameters = _as_float32(mean=mean, sigma=sigma)
    if sigma < 0:
        raise ValueError(f"sigma must not be negative, got {sigma}")
    return _draw(_kernels.mindspore_normal, shape, seed, parameters)


def truncated_normal(
    shape: ShapeLike, low: float, high: float, mean: float, sigma: float, *, seed: int
) -> NDArray[np.float32]:
    """Return normal values from ``low`` to ``high``, which are in the data's units.

    Like MindSpore's, they can fall outside bounds that lie far in a tail.
    """
    parameters = _as_float32(low=low, high=high, mean=mean, sigma=sigma)
    if parameters[-1] <= 0:
        raise ValueError(f"sigma must be positive in float32, got {sigma}")
    return _draw(_kernels.mindspore_truncated_normal, shape, seed, parameters)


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
        for start in range(0, chunk.size, COPIED_BLOCK_VALUES):
            fill_normal(generator, chunk[start : start + COPIED_BLOCK_VALUES])
    return out


def _as_float32(**parameters: float) -> list[float]:
    for name, value in parameters.items():
        if not isinstance(np.asarray(value)[()], numbers.Real):
            raise TypeError(f"{name} must be a real number, not {type(value).__name__}")
        if np.isnan(float(value)):
            raise ValueError(f"{name} must not be NaN")
    return [float(np.float32(value)) for value in parameters.values()]


def _draw(
    kernel: Callable[..., None], shape: ShapeLike, seed: int, parameters: list[float]
) -> NDArray[np.float32]:
    seed = as_unsigned("seed", seed, 64)
    out = np.empty(as_shape("shape", shape), np.float32)
    cost = ns_per_value(kernel.__name__, out.itemsize)
    fill_in_groups(
        out,
        lambda _: Position(seed, seed << 64),
        1,
        cost,
        lambda at, part: kernel(at, part, *parameters),
    )
    return out
