"""Array parameters that need more than a glance: unusual forms, unlike shapes, and overlap."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .ranges import RangeItems, is_long_range
from .scalars import Shape

# Enough to tell interleaved views of one array apart; past it, assume that they overlap.
_OVERLAP_WORK: Any = 1000
_CHUNK_VALUES = 2**15


class NotANumberError(OverflowError, TypeError, ValueError):
    """Such as text, None or 10**400, for which NumPy's methods and ours raise unlike kinds."""


def to_array(value: Any, dtype: Any = None) -> NDArray[Any]:
    """Do as ``np.asarray``, apart from the values that it reads wrongly or slowly."""
    if is_long_range(value):
        items = RangeItems(value)
        value = items[np.arange(*items.shape), ...]
    elif _is_arrows(value):
        # For a null in a chunked dictionary column, Arrow gives the value of some other row.
        if hasattr(value, "columns") and value.columns:
            value = np.stack([to_array(column) for column in value.columns], 1)
        elif hasattr(getattr(value, "type", None), "index_type"):
            value = value.cast(value.type.value_type)
    array = np.asarray(value, dtype)
    if array.ndim > 1 and isinstance(value, list | tuple) and any(map(_is_arrows, value)):
        return np.asarray(list(map(to_array, value)), dtype)
    return array


def _is_arrows(value: Any) -> bool:
    return type(value).__module__ == "pyarrow.lib"


def as_reals(name: str, value: Any, keeps_long_doubles: bool = False) -> NDArray[Any]:
    """Return an array whose cast to float64 cannot fail, as it must not in the middle of a fill."""
    try:
        array = value if type(value) is np.ndarray else to_array(value)
        if array.dtype.char == "d":
            return array
        if array.dtype == object:
            converted = np.vectorize(_as_real, otypes="d")(unbroadcast(array))
        elif not np.can_cast(array.dtype, np.float64, "same_kind"):
            kind = NotANumberError if array.dtype.kind in "SUT" else TypeError
            raise kind(f"its dtype is {array.dtype}")
        elif array.itemsize > 8 and not keeps_long_doubles:
            converted = unbroadcast(array).astype(np.float64)
        else:
            return array
    except TypeError as error:
        raise renamed(error, f"{name} must be a real number or an array of them") from None
    except (OverflowError, ValueError) as error:
        raise NotANumberError(f"{name} cannot be read as float64: {error}") from None
    return np.broadcast_to(converted, array.shape)


def as_counts(name: str, value: Any) -> NDArray[Any]:
    """Return integers that fit int64. Like NumPy, truncate floats, but not an array of them."""
    try:
        if isinstance(value, str | bytes):
            raise NotANumberError("it is text")
        if isinstance(value, np.integer):
            value = int(value)  # A cast would wrap a uint64.
        if hasattr(value, "__array__"):
            array = to_array(value)
            if array.dtype.kind == "i" or np.can_cast(array.dtype, np.int64):
                return array
            if array.dtype.kind == "f" and array is not value and np.isnan(array).any():
                raise ValueError("it has missing values")
        if isinstance(value, np.ndarray):
            raise TypeError(f"its dtype is {value.dtype}")
        return to_array(value, np.int64)
    except (OverflowError, TypeError, ValueError) as error:
        raise renamed(error, f"{name} must be an int64 or an array of them") from None


def renamed(error: Exception, start: str) -> Exception:
    """Return an error of the same kind, whose message starts by naming an argument."""
    kinds = NotANumberError, OverflowError, TypeError, ValueError
    return next(kind for kind in kinds if isinstance(error, kind))(f"{start}: {error}")


def as_items(array: NDArray[Any], length: int) -> NDArray[np.void]:
    """View each ``length`` neighbours of a new array as one item, which no block then cuts."""
    return array.reshape(-1).view((np.void, length * array.itemsize))


def _as_real(item: Any) -> float:
    if item is None or isinstance(item, str | bytes | complex | np.complexfloating):
        raise NotANumberError(f"it holds {item!r}")
    return float(item)


def unbroadcast(array: NDArray[Any], whole_axes: int = 0) -> NDArray[Any]:
    """Drop the repeats of a broadcast view, except along that many last axes."""
    strides = array.strides[: array.ndim - whole_axes]
    return array[*(slice(None) if stride else slice(1) for stride in strides), ...]


def in_chunks(arrays: Sequence[NDArray[Any]], dtypes: Sequence[Any]) -> Iterator[Any]:
    """Go through arrays that broadcast, in plain pieces of those types. Ctrl-C is seen between."""
    flags: Any = ["buffered", "external_loop", "refs_ok", "zerosize_ok"]
    uses: Any = [["readonly", "contig", "aligned"]] * len(arrays)
    # NumPy 1.26 gives stale memory in place of an array with no axis that needs a cast.
    arrays = [np.atleast_1d(array) for array in arrays]
    chunks = np.nditer(arrays, flags, uses, dtypes, casting="unsafe", buffersize=_CHUNK_VALUES)
    # Python looks for signals at each turn of this loop, which the callers' compiled ones do not.
    return (chunk for chunk in chunks)


def broadcast_shape(names: Sequence[str], arrays: Sequence[NDArray[Any] | None]) -> Shape:
    """Return the shape of those parameters that are arrays, together."""
    given = {name: array for name, array in zip(names, arrays, strict=True) if array is not None}
    try:
        return np.broadcast(*given.values()).shape
    except ValueError:
        listed = ", ".join(f"{name} {array.shape}" for name, array in given.items())
        raise ValueError(f"these shapes do not broadcast together: {listed}") from None


def check_broadcasts_to(name: str, own: Shape, owner: str, shape: Shape) -> None:
    """Refuse a parameter's shape that does not fit one that is settled."""
    pairs = zip(own[::-1], shape[::-1], strict=False)
    if len(own) > len(shape) or any(length not in (1, other) for length, other in pairs):
        problem = f"{name} has shape {own}, which does not broadcast to {owner} {shape}"
        if len(own) < len(shape) and own == shape[: len(own)]:
            index = ", ".join([":"] * len(own) + ["None"] * (len(shape) - len(own)))
            problem += f"; to line it up with the first axes, pass {name.split()[0]}[{index}]"
        raise ValueError(problem)


def copy_if_overwritten(array: NDArray[Any], out: NDArray[Any]) -> NDArray[Any]:
    """Copy a parameter if writing ``out`` could change it before it is read.

    The iterator's own COPY_IF_OVERLAP would copy all of ``out`` for ``loc=x[0], out=x``.
    """
    out = np.asarray(out)
    if not may_overlap(array, out):
        return array
    spread = np.broadcast_to(array, out.shape)
    element_for_element = (
        spread.ctypes.data == out.ctypes.data
        and spread.itemsize == out.itemsize
        and spread.squeeze().strides == out.squeeze().strides
    )
    return array if element_for_element else array.copy()


def may_overlap(first: NDArray[Any], second: NDArray[Any]) -> bool:
    """Tell whether writing one could change the other, also by way of a file that both map."""
    if first.base is None and second.base is None:
        return first is second
    return np.may_share_memory(first, second, _OVERLAP_WORK) or map_one_file(first, second)


def map_one_file(first: NDArray[Any], second: NDArray[Any]) -> bool:
    """Tell whether they may be two maps of one file, whose addresses show no overlap."""
    if (own := _memory_map_of(first)) is None or (other := _memory_map_of(second)) is None:
        return False
    try:
        return own is not other and os.path.samefile(own.filename, other.filename)
    except (OSError, TypeError):  # A file has lost its name, or never had one.
        return True


def _memory_map_of(array: NDArray[Any]) -> Any:
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array if isinstance(array, np.memmap) else None
