"""MindSpore's random initializers, as float32 NumPy arrays.

In 2.x, each initializer call takes the next of `seeds` and runs standard Philox.
`LegacyPhilox` and `legacy_normal` replay 1.x.
"""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .._arguments.scalars import ShapeLike, as_shape, as_unsigned
from .._docstrings import complete
from .._engine.native import SAMPLERS, fill_reserved, in_default_mode
from .._state.position import Position
from ._legacy_philox import LegacyPhilox, fill_normal

__all__ = ["LegacyPhilox", "legacy_normal", "normal", "seeds", "truncated_normal", "uniform"]

_fill_normal = in_default_mode(fill_normal)
_LEGACY_CHUNKS = 16
_VALUES_BETWEEN_SIGNAL_CHECKS = 2**16

_SHARED_DOCS = """
Parameters
----------
shape : int or tuple of ints
    The shape of the result.
low, high : float
    The lower and the upper bound, in the data's units.
mean, sigma : float
    The mean and the standard deviation, before any truncation.
seed : int
    The seed of this one call, which is the next item of `seeds`.

Returns
-------
ndarray of float32
    The values of MindSpore's tensor.
"""


def seeds(global_seed: int) -> Iterator[int]:
    """Return the seeds of the initializer calls that follow ``set_seed(global_seed)``.

    MindSpore draws them from NumPy's global generator, so a program that also used that
    generator had other seeds.

    Parameters
    ----------
    global_seed : int
        The program's seed, from 0 to 2**32 - 1.

    Returns
    -------
    iterator of ints
        An endless sequence, with one seed for each call of an initializer.

    Examples
    --------
    What ``set_seed(42)`` and then ``Uniform(1.0)`` give:

    >>> from philox_bitgen.compat import mindspore
    >>> mindspore.uniform(2, -1.0, 1.0, seed=next(mindspore.seeds(42)))
    array([-0.863913  ,  0.79603875], dtype=float32)
    """
    source = np.random.RandomState(as_unsigned("global_seed", global_seed, 32))
    return (int(source.randint(1, 2**63, dtype=np.int64)) for _ in itertools.count())


@complete(_SHARED_DOCS)
def uniform(shape: ShapeLike, low: float, high: float, *, seed: int) -> NDArray[np.float32]:
    """Return the values of MindSpore 2's uniform initializers.

    Examples
    --------
    >>> from philox_bitgen.compat import mindspore
    >>> mindspore.uniform(3, -0.5, 0.5, seed=next(mindspore.seeds(1)))
    array([ 0.29152092, -0.25549805,  0.17558618], dtype=float32)
    """
    return _draw("mindspore_uniform", shape, seed, low=low, high=high)


@complete(_SHARED_DOCS)
def normal(shape: ShapeLike, mean: float, sigma: float, *, seed: int) -> NDArray[np.float32]:
    """Return the values of MindSpore 2's normal initializers.

    Examples
    --------
    >>> from philox_bitgen.compat import mindspore
    >>> mindspore.normal(3, 0.0, 1.0, seed=next(mindspore.seeds(1))).round(3)
    array([0.653, 1.509, 0.265], dtype=float32)
    """
    return _draw("mindspore_normal", shape, seed, mean=mean, sigma=sigma)


@complete(_SHARED_DOCS)
def truncated_normal(
    shape: ShapeLike, low: float, high: float, mean: float, sigma: float, *, seed: int
) -> NDArray[np.float32]:
    """Return the values of MindSpore 2's ``TruncatedNormal`` initializer.

    Like MindSpore's, they can fall outside bounds that lie far in a tail.

    Examples
    --------
    >>> from philox_bitgen.compat import mindspore
    >>> mindspore.truncated_normal(3, -2, 2, 0, 1, seed=next(mindspore.seeds(1))).round(3)
    array([ 0.766, -0.655,  0.433], dtype=float32)
    """
    return _draw(
        "mindspore_truncated_normal", shape, seed, low=low, high=high, mean=mean, sigma=sigma
    )


@complete(_SHARED_DOCS)
def legacy_normal(shape: ShapeLike, *, seed: int) -> NDArray[np.float32]:
    """Return what ``Normal(1.0)`` gave after ``set_seed(seed)`` in MindSpore 1.0.

    It is only for replaying old results: fills of 17 to 63 values repeat some, and the
    mean is slightly off.

    Parameters
    ----------
    seed : int
        The program's own seed, from 0 to 2**64 - 1.

    Examples
    --------
    >>> from philox_bitgen.compat import mindspore
    >>> mindspore.legacy_normal(3, seed=42).round(3)
    array([ 0.495, -0.755,  0.474], dtype=float32)
    """
    seed = as_unsigned("seed", seed, 64)
    out = np.empty(as_shape("shape", shape), np.float32)
    chunks = _LEGACY_CHUNKS if out.size > _LEGACY_CHUNKS else 1
    cuts = out.size // chunks * np.arange(1, chunks)
    for index, chunk in enumerate(np.split(out.reshape(-1), cuts)):
        generator = LegacyPhilox(seed).jump_step(-(-chunk.size * index // 4))
        for start in range(0, chunk.size, _VALUES_BETWEEN_SIGNAL_CHECKS):
            _fill_normal(generator, chunk[start : start + _VALUES_BETWEEN_SIGNAL_CHECKS])
    return out


@in_default_mode
def _draw(sampler: str, shape: ShapeLike, seed: int, **parameters: float) -> NDArray[np.float32]:
    for name, value in parameters.items():
        if not isinstance(np.asarray(value)[()], numbers.Real):
            raise TypeError(f"{name} must be a real number, not {type(value).__name__}")
    rounded = tuple(map(np.float32, parameters.values()))
    seed = as_unsigned("seed", seed, 64)
    out = np.empty(as_shape("shape", shape), np.float32)
    fill_reserved(SAMPLERS[sampler], rounded, out, lambda _: Position(seed, seed << 64))
    return out
