"""TensorFlow's distributions, apart from the rules that choose their key and counter.

Each function validates its arguments and allocates the result. Only then does it ask
``reserve`` for the position of its first word, so a refused call moves no generator.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _fill
from .._arguments import as_shape
from .._costs import ns_per_value
from .._position import Position
from .._sources import Source
from . import _kernels
from ._groups import Reserve, fill_in_groups
from ._tf_arguments import (
    FLOATS,
    INTEGERS,
    SIGNED,
    as_dtype,
    as_floats,
    as_integer_in,
)
from ._tf_scaling import Scaling, terms_of_maximum, terms_of_normal, terms_of_range

# A stateful draw moves the counter this far for each value, whatever it really used.
BLOCKS_PER_VALUE = 256
_MANTISSA_BITS = dict(zip(FLOATS, (10, 7, 23, 52), strict=True))


def uniform(
    reserve: Reserve, shape: Any, minval: Any, maxval: Any, dtype: DTypeLike, shift: bool = True
) -> NDArray[Any]:
    """Draw floats or integers. Without ``shift``, floats are not moved by ``minval``."""
    dtype = as_dtype(dtype, FLOATS + INTEGERS)
    if dtype.name in INTEGERS:
        return _integers(reserve, shape, minval, maxval, dtype)
    low = as_floats("minval", minval, dtype)
    high = as_floats("maxval", 1 if maxval is None else maxval, dtype)
    out = _allocate(shape, dtype, minval=low, maxval=high)
    bits = _MANTISSA_BITS[dtype.name]

    def kernel(start: Position, part: NDArray[Any]) -> None:
        _kernels.tf_uniform(start, part, bits)

    scaling = Scaling(low, high, terms_of_range if shift else terms_of_maximum)
    return _floats(reserve, out, "tf_uniform", kernel, scaling)


def normal(
    reserve: Reserve, shape: Any, mean: Any, stddev: Any, dtype: DTypeLike, truncated: bool = False
) -> NDArray[Any]:
    """Draw normal values, or only those within two standard deviations."""
    dtype = as_dtype(dtype, FLOATS)
    mean, stddev = as_floats("mean", mean, dtype), as_floats("stddev", stddev, dtype)
    out = _allocate(shape, dtype, mean=mean, stddev=stddev)
    kernel = _kernels.tf_truncated_normal if truncated else _kernels.tf_normal
    return _floats(reserve, out, kernel.__name__, kernel, Scaling(mean, stddev, terms_of_normal))


def _allocate(shape: Any, dtype: np.dtype[Any], **parameters: NDArray[Any]) -> NDArray[Any]:
    out = np.empty(as_shape("shape", np.asarray(shape, object).tolist()), dtype)
    shapes = {name: value.shape for name, value in parameters.items() if value.ndim}
    try:
        np.broadcast_shapes(out.shape, *shapes.values())
    except ValueError:
        listed = " and ".join(f"{name} {own}" for name, own in shapes.items())
        raise ValueError(f"{listed} must broadcast with shape {out.shape}") from None
    return out


def _floats(
    reserve: Reserve,
    out: NDArray[Any],
    name: str,
    kernel: Callable[[Position, NDArray[Any]], None],
    scaling: Scaling,
) -> NDArray[Any]:
    scale_part = scaling.for_any_part()

    def fill(start: Position, part: NDArray[Any]) -> None:
        if part.itemsize == 2:
            wide = np.empty(part.size, np.float32)
            kernel(start, wide)
            with np.errstate(under="ignore"):
                part[...] = wide
        else:
            kernel(start, part)
        if scale_part:
            scale_part(part)

    width = 2 if out.itemsize == 8 else 1
    words = _kernels.TF_TRUNCATED_WORDS_PER_VALUE if name == "tf_truncated_normal" else width
    fill_in_groups(out, reserve, words, ns_per_value(name, 4 * width), fill)
    return out if scale_part else scaling.apply_to_whole(out)


def _integers(
    reserve: Reserve, shape: Any, minval: Any, maxval: Any, dtype: np.dtype[Any]
) -> NDArray[Any]:
    if (minval is None) != (maxval is None):
        raise ValueError(f"for {dtype}, give minval and maxval, or None for both")
    out = _allocate(shape, dtype)
    full_range, low, high = minval is None, 0, 2 ** (8 * dtype.itemsize)
    if not full_range:
        if dtype.name not in SIGNED:
            raise ValueError(f"for {dtype}, minval and maxval must be None, as in TensorFlow")
        low, high = as_integer_in("minval", minval, dtype), as_integer_in("maxval", maxval, dtype)
    if low >= high and out.size:
        raise EmptyRangeError(low, high, out.size)

    def fill(start: Position, part: NDArray[Any]) -> None:
        unsigned = part.view(f"u{part.itemsize}")
        _fill.integers(Source.at(start), unsigned, 0, int(np.iinfo(unsigned.dtype).max))
        if not full_range:
            unsigned %= unsigned.dtype.type(high - low)
            part += dtype.type(low)

    cost = ns_per_value("uniform" if full_range else "tf_integers", dtype.itemsize)
    fill_in_groups(out, reserve, dtype.itemsize // 4, cost, fill)
    return out


class EmptyRangeError(ValueError):
    """Integer bounds that hold no value, for a tensor of ``size`` elements."""

    def __init__(self, low: int, high: int, size: int) -> None:
        super().__init__(low, high, size)
        self.size = size

    def __str__(self) -> str:
        return f"minval must be below maxval, got {self.args[0]} and {self.args[1]}"
