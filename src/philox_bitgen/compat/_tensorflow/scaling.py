"""Scale standard values as TensorFlow does: one rounding for each step, and no subnormals."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Few enough that the temporaries of one step stay small.
_CHUNK_VALUES = 2**16

# What to multiply by, and what to add after that.
Terms: TypeAlias = tuple[NDArray[Any], NDArray[Any]]


def terms_of_normal(mean: NDArray[Any], stddev: NDArray[Any]) -> Terms:
    """Map a standard normal to this one."""
    return stddev, mean


def terms_of_range(minval: NDArray[Any], maxval: NDArray[Any]) -> Terms:
    """Map [0, 1) to [minval, maxval)."""
    with np.errstate(all="ignore"):
        return flushed(flushed(maxval) - flushed(minval)), minval


def terms_of_maximum(zero: NDArray[Any], maxval: NDArray[Any]) -> Terms:
    """Only multiply. Adding -0.0 changes nothing, not even the sign of a zero."""
    return maxval, -zero


class Scaling(NamedTuple):
    """A distribution's two parameters, and the function that makes terms of them."""

    first: NDArray[Any]
    second: NDArray[Any]
    to_terms: Callable[[NDArray[Any], NDArray[Any]], Terms]

    @property
    def is_scalar(self) -> bool:
        """Whether all values are scaled alike."""
        return not (self.first.ndim or self.second.ndim)

    def for_blocks_of(self, flat: NDArray[Any]) -> Callable[[int, int], None] | None:
        """Return a function that scales a range of values, or None if nothing would change."""
        factor, offset = self.to_terms(self.first, self.second)
        # Adding zero is no identity in float16, where a tiny normal rounds to -0.
        if factor == 1 and offset == 0 and factor.itemsize > 2:
            return None
        return lambda start, stop: _scale(flat[start:stop], factor, offset)

    def apply_to_whole(self, values: NDArray[Any]) -> NDArray[Any]:
        """Scale in place, unless the parameters broadcast the values to a larger shape."""
        spread, first, second = np.broadcast_arrays(values, self.first, self.second)
        out = values if spread.shape == values.shape else spread.copy()
        with np.nditer(
            [out, first, second],
            ["buffered", "external_loop", "zerosize_ok"],
            [["readwrite"], ["readonly"], ["readonly"]],
            buffersize=_CHUNK_VALUES,
        ) as chunks:
            for chunk, firsts, seconds in chunks:
                _scale(chunk, *self.to_terms(firsts, seconds))
        return out


def _smallest_normal(dtype: np.dtype[Any]) -> float:
    """Return the size below which TensorFlow's CPU arithmetic takes a value for zero."""
    return 2.0**-1022 if dtype.itemsize == 8 else 2.0**-126


def flushed(values: Any) -> NDArray[Any]:
    """Return a copy in which subnormal values are zero."""
    copy = np.array(values)
    copy[np.abs(copy, dtype=np.float64) < _smallest_normal(copy.dtype)] *= 0
    return copy


def _scale(values: NDArray[Any], factor: NDArray[Any], offset: NDArray[Any]) -> None:
    """Multiply and add in place, rounding after each and flushing subnormal results."""
    smallest = _smallest_normal(values.dtype)
    sizes = [np.abs(p, dtype=np.float64) for p in (factor, offset)]
    may_underflow = any(np.any((size > 0) & (size < math.sqrt(smallest))) for size in sizes)
    with np.errstate(all="ignore"):
        if may_underflow:
            factor, offset = flushed(factor), flushed(offset)
            # The CPU judges a product before it loses bits to gradual underflow.
            wide = np.promote_types(values.dtype, np.float32)
            lifted = values.astype(wide) * np.ldexp(factor.astype(wide), 64)
            values[np.abs(lifted) < smallest * 2.0**64] *= 0
        values *= factor
        values += offset
        if may_underflow:
            values[...] = flushed(values)
