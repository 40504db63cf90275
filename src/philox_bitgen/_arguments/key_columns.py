"""Lists and columns of keys, as arrays or in the packed forms that are faster to hash.

A library's column is known by its attributes, since none of the libraries is a dependency.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import to_array
from .keys import BY_COLUMNS, PERIOD, advice_on, at_index

_MOST_AXES = 64
_OFFSET_TYPES = {"string": "i4", "binary": "i4", "large_string": "i8", "large_binary": "i8"}


def as_key_array(key: Any) -> NDArray[Any]:
    """Refuse ids that have several parts, which an array would take for several ids."""
    if isinstance(key, tuple):
        raise TypeError("a tuple is not one key; write `*key`, or pass a list")
    if hasattr(type(key), "columns"):
        raise TypeError(f"it is a {type(key).__name__}; {BY_COLUMNS}")
    if isinstance(key, np.ma.MaskedArray) and key.dtype.names is None:
        if np.ma.is_masked(key):
            raise ValueError(f"{at_index(int(key.mask.argmax()), key.shape)}it is masked; fill it")
        return np.asarray(key)
    if isinstance(key, Sequence) and not isinstance(key, range | memoryview):
        return _array_of_items(key)
    array = _array_of_column(_arrow_inside(key))
    if array.dtype.names or array.ndim > len(getattr(key, "shape", array.shape)):
        raise TypeError(advice_on({}))
    return array


def _array_of_items(items: Sequence[Any]) -> NDArray[Any]:
    first: Any = items
    for _ in range(_MOST_AXES):  # A list can hold itself.
        if not (isinstance(first, list | tuple) and first):
            break
        first = first[0]
    # In an array of text, every string would take as much memory as the longest.
    array = to_array(items, object if isinstance(first, str | bytes) else None)
    if array.ndim > 1 and _holds_tuples(items, array.ndim - 1):
        raise TypeError(advice_on(()))
    if array.dtype.kind in "iu" or (array.ndim == 1 and array.dtype == object):
        return array
    # To give them one type, NumPy may have rounded the items, or written them as strings.
    if array.ndim == 1:
        return np.fromiter(items, object, len(items))
    return np.stack([as_key_array(row).astype(object, copy=False) for row in map(_rows, items)])


def _rows(row: Any) -> Any:
    """Keep NumPy's scalars, whose Python forms can lose their unit or their precision."""
    if isinstance(row, Sequence):
        return row
    array = as_key_array(row)
    return np.fromiter(array.flat, object, array.size).reshape(array.shape)


def _holds_tuples(key: Any, depth: int) -> bool:
    items = key if depth > 0 and isinstance(key, Sequence) else ()
    return any(isinstance(item, tuple) or _holds_tuples(item, depth - 1) for item in items)


def _arrow_inside(column: Any) -> Any:
    """Return the Arrow column that holds a pandas one's items, if there is one."""
    if getattr(getattr(column, "dtype", None), "storage", None) == "pyarrow":
        return getattr(column, "array", column).__arrow_array__()
    return column


def _array_of_column(column: Any) -> NDArray[Any]:
    kind: Any = getattr(column, "type", None) if hasattr(column, "null_count") else None
    kind = getattr(column, "dtype", None) if kind is None else kind
    name = "" if isinstance(kind, np.dtype) else str(kind)
    # Arrow's extension types, and polars' copies of them, would give the bare numbers or bytes.
    if "pandas.period" in name:
        raise TypeError(PERIOD)
    if "arrow.uuid" in name and hasattr(column, "to_pylist"):
        return np.fromiter(column.to_pylist(), object, len(column))
    if _is_polars(column) and name.endswith("Int128"):
        return np.fromiter(column, object, len(column))
    if _is_polars(column):  # Its __array__ would pad strings, and drop their last zeros.
        return np.asarray(column.to_numpy())
    # With a zone, pandas would make an object of each time.
    return to_array(column, kind.base if hasattr(kind, "tz") and hasattr(kind, "base") else None)


def _is_polars(column: Any) -> bool:
    return hasattr(column, "to_physical") and hasattr(column, "shape")


def coded_parts(column: Any) -> list[tuple[Any, Any]]:
    """Return the levels of each part of a categorical column, and each item's level.

    It is empty for any other column, and where it would not pay or an item is missing.
    """
    column, parts = _arrow_inside(column), []
    if hasattr(getattr(column, "dtype", None), "categories") and not _is_polars(column):
        coded = getattr(column, "array", column)
        if hasattr(coded, "codes") and coded.codes.min(initial=0) >= 0:
            parts = [(coded.categories, coded.codes)]
    elif hasattr(getattr(column, "type", None), "index_type") and hasattr(column, "null_count"):
        chunks = getattr(column, "chunks", [column]) if column.null_count == 0 else []
        parts = [(chunk.dictionary, np.asarray(chunk.indices)) for chunk in chunks]
    elif _is_polars(column) and type(column.dtype).__name__ in ("Categorical", "Enum"):
        parts = _coded_by_polars(column) if len(column) > column.null_count() == 0 else []
    return parts if sum(len(levels) for levels, _ in parts) <= sum(len(c) for _, c in parts) else []


def _coded_by_polars(column: Any) -> list[tuple[Any, Any]]:
    used, codes = column.unique(), column.to_physical().to_numpy()
    # Its codes are shared by all columns, so they can be far apart.
    if (count := int(codes.max()) + 1) > len(column):
        return []
    places = np.zeros(count, np.intp)
    places[used.to_physical().to_numpy()] = np.arange(len(used))
    return [(used, places.take(codes))]


def joined_parts(column: Any) -> list[tuple[Any, NDArray[np.int64]]]:
    """Return the bytes of each part of a column of texts, and the places between its items.

    It is empty for any other column, and where an item is missing.
    """
    column, parts = _arrow_inside(column), []
    if _is_polars(column):
        if str(column.dtype) == "String" and column.null_count() == 0:
            ends = np.cumsum(column.str.len_bytes().to_numpy(), dtype=np.int64)
            parts.append((column.str.join("").cast(bytes).item(), np.insert(ends, 0, 0)))
    elif getattr(column, "null_count", None) == 0 and str(column.type) in _OFFSET_TYPES:
        for chunk in filter(len, getattr(column, "chunks", [column])):
            _, offsets, data = chunk.buffers()
            count = chunk.offset + len(chunk) + 1
            places = np.frombuffer(offsets, _OFFSET_TYPES[str(column.type)], count)[chunk.offset :]
            parts.append((data or b"", places.astype(np.int64, copy=False)))
    return parts
