"""Faster routes to the values of NumPy's own ``random``, ``bytes`` and ``integers``.

Each takes only calls that are plainly valid. For any other it returns None before drawing,
and NumPy's method gives the result or the error.
"""

import io
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _fill
from ._bit_generator import PhiloxTF
from ._blocks import split
from ._sampler import SHORT_FILL_VALUES, UNIFORM, WORDS
from ._sources import Source

_INTEGER = (int, np.integer)
_INTEGER_LIMITS = {
    dtype: (np.iinfo(dtype).min, np.iinfo(dtype).max)
    for dtype in map(np.dtype, ("i4", "u4", "i8", "u8"))
}
_INTEGERS_BETWEEN_SIGNAL_CHECKS = 2**20


def random(
    bit_generator: PhiloxTF,
    threads: int | None,
    size: Any,
    dtype: DTypeLike,
    out: NDArray[Any] | None,
) -> NDArray[Any] | None:
    """Draw an array of uniform values. Like NumPy, fill ``out`` in memory order."""
    sampler = UNIFORM.get(np.dtype(dtype))
    if sampler is None:
        return None
    if out is None:
        result = np.empty(size, sampler.dtype)
        sampler.fill(bit_generator, result, threads)
        return result
    flags = out.flags
    if not (flags.forc and flags.behaved and out.dtype == sampler.dtype):
        return None
    if size is not None and not np.array_equal(np.atleast_1d(size), out.shape):
        return None
    target = np.asarray(out)
    sampler.fill(bit_generator, target if flags.c_contiguous else target.T, threads)
    return out


def random_bytes(bit_generator: PhiloxTF, threads: int | None, length: Any) -> bytes | None:
    """Draw whole words, little-endian, and drop the bytes that are left over."""
    if not (isinstance(length, _INTEGER) and 0 < length < 2**62):
        return None
    # BytesIO lets the words be written straight into the object that it returns.
    buffer = io.BytesIO(bytes(-(-int(length) // 4) * 4))
    WORDS.fill(bit_generator, np.frombuffer(buffer.getbuffer(), "<u4"), threads)
    buffer.truncate(int(length))
    return buffer.getvalue()


def integers(
    bit_generator: PhiloxTF, low: Any, high: Any, size: Any, dtype: DTypeLike, endpoint: Any
) -> NDArray[Any] | None:
    """Draw an array of 32- or 64-bit integers between scalar bounds."""
    if high is None:
        low, high = 0, low
    dtype = np.dtype(dtype)
    if not (isinstance(low, _INTEGER) and isinstance(high, _INTEGER) and dtype in _INTEGER_LIMITS):
        return None
    first, last = int(low), int(high) - (not endpoint)
    least, greatest = _INTEGER_LIMITS[dtype]
    if not least <= first < last <= greatest:
        return None

    result = np.empty(size, dtype.str)
    interval = first % 2**64, last - first
    if result.size <= SHORT_FILL_VALUES:
        _fill.integers(bit_generator, result, *interval)
        return result
    # Rejections make the number of words unknown, so none can be reserved.
    with bit_generator.lock:
        source = Source.of_locked(bit_generator, False)
        for block in split(result.shape, _INTEGERS_BETWEEN_SIGNAL_CHECKS):
            _fill.integers(source, result[block.slices], *interval)
    return result
