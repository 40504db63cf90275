"""Round real parameters as TensorFlow does. The steps depend on the form of the argument."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._engine.native import in_default_mode
from .arguments import as_array, first_tensor, is_tensor, own_dtype
from .scaling import flushed


def converted(name: str, value: Any, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Do as ``tf.convert_to_tensor(value, dtype)``."""
    if isinstance(value, list | tuple) and first_tensor(value) is not None:
        items = [(cast if is_tensor(item) else converted)(name, item, dtype) for item in value]
        if len({item.shape for item in items}) > 1:
            raise ValueError(f"the items of {name} must have one shape")
        return np.stack(items)
    array = _as_reals(name, value)
    with np.errstate(all="ignore"):
        if hasattr(value, "__array__"):
            result = array.astype(dtype, copy=False)
        elif dtype.name == "bfloat16" and (
            _holds_only_integers(value) or _first_numpy_type(value) is np.float16
        ):
            result = cast(name, value, dtype)  # It has no direct way into this type.
        else:
            result = _by_way_of_float32(array.astype(np.float64, copy=False), dtype)
    return _without_negative_zero(value, result)


@in_default_mode
def cast(name: str, value: Any, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Do as ``tf.cast(value, dtype)``, which first makes a tensor of the value's own type."""
    own = own_dtype(value) or _inferred_dtype(name, value)
    with np.errstate(all="ignore"):
        if own.kind in "biu":
            return _by_way_of_float32(_as_reals(name, value).astype(own), dtype)
        tensor = converted(name, value, own)
        if own == dtype or max(own.itemsize, dtype.itemsize) < 8:
            return tensor.astype(dtype, copy=False)
        return flushed(_by_way_of_float32(flushed(tensor), dtype))


def _as_reals(name: str, value: Any) -> NDArray[Any]:
    try:
        array = as_array(value)
    except (TypeError, ValueError):
        array = np.array(None)
    if not np.can_cast(array.dtype, np.float64, "same_kind"):
        raise TypeError(f"{name} must be a real number or an array of them, got {value!r}")
    return array


def _by_way_of_float32(array: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    narrow = flushed(array.astype(np.float32)) if dtype.itemsize == 2 else array
    return narrow.astype(dtype, copy=False)


def _without_negative_zero(value: Any, result: NDArray[Any]) -> NDArray[Any]:
    """TensorFlow keeps one tensor for equal Python floats, so -0.0 gets that of an earlier 0.0."""
    return np.abs(result)[...] if isinstance(value, float) and value == 0 else result


def _inferred_dtype(name: str, value: Any) -> np.dtype[Any]:
    """Python's floats make float32. Only a first item of NumPy's can change that."""
    if (dtype := _as_reals(name, value).dtype).kind in "biu":
        return dtype
    if _holds_only_integers(value):
        raise TypeError(f"{name} mixes signed and unsigned integers: pass one array")
    items = list(_items_in(value))
    types = {np.asarray(item).dtype.type if hasattr(item, "__array__") else None for item in items}
    if len(types) > 1 and not all(map(np.isscalar, items)):
        raise TypeError(f"{name} mixes arrays with other types: pass one array")
    first = _first_numpy_type(value)
    return np.dtype(first if first in (np.float16, np.float64) else np.float32)


def _first_numpy_type(value: Any) -> Any:
    first = next(_items_in(value), None)
    return np.asarray(first).dtype.type if hasattr(first, "__array__") else None


def _holds_only_integers(value: Any) -> bool:
    kinds = {np.asarray(item).dtype.kind for item in _items_in(value)}
    return bool(kinds) and kinds <= set("biu")


def _items_in(value: Any) -> Iterator[Any]:
    if isinstance(value, Sequence):
        for item in value:
            yield from _items_in(item)
    else:
        yield value
