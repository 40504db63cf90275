"""Find a way to move whole items of what `shuffle` is given, or refuse before any has moved."""

import array
import collections
import copy
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments.masks import data_and_mask
from .._state.attributes import attributes_of, set_attributes

# Reading an item gives no view, and writing one runs no Python code and cannot fail.
PLAIN_SEQUENCES = frozenset([list, collections.deque, array.array, bytearray])
_IMMUTABLE = int, float, complex, str, bytes, np.number, np.bool_
_ADVICE = "index it with permutation(len(x))"


def memory_of(x: Any) -> list[NDArray[Any]]:
    """Return plain, writable views of an array or a tensor and its mask; none of anything else."""
    if type(x) is np.ndarray and x.flags.carray:
        return [x]
    if isinstance(x, np.ndarray):
        views = data_and_mask(x)
    else:
        views = (
            [_view_of_tensor(x)] if hasattr(x, "__dlpack__") and hasattr(x, "__setitem__") else []
        )
    for name, view in zip(("x", "the mask of x"), views, strict=False):
        if not view.flags.writeable:
            raise ValueError(f"{name} is read-only")
        check_separate(name, view)
    return views


def _view_of_tensor(x: Any) -> NDArray[Any]:
    try:
        view, again = np.asarray(x), np.asarray(x)
    except (RuntimeError, TypeError, ValueError) as error:
        raise TypeError(f"NumPy cannot view x, so {_ADVICE}: {error}") from None
    if not view.flags.writeable or (view.size > 0 and not np.may_share_memory(view, again)):
        raise TypeError(f"NumPy cannot view x, but only read or copy it, so {_ADVICE}")
    return view


def check_separate(name: str, view: NDArray[Any]) -> None:
    """Refuse a view whose items overlap, as sliding windows do. Repeats of a broadcast are safe."""
    if view.flags.forc:
        return
    span = view.itemsize
    for stride, length in sorted(zip(map(abs, view.strides), view.shape, strict=True)):
        if 0 < stride < span and length > 1:
            raise TypeError(f"the items of {name} may overlap in memory, so use a copy of it")
        span += stride * (length - 1)


def item_reader(x: Any, length: int) -> Callable[[Any, int], Any]:
    """Return a way to read an item so that it stays as it is when its place is overwritten.

    Refuse an object unless ``x[0]`` to ``x[length - 1]`` are its items, and can be set.
    """
    kind = type(x).__name__
    _refuse_labels(x, length, kind)
    try:
        read = _try_first_item(x) if length > 1 else _lasting_item
    except Exception as error:
        raise TypeError(
            f"x must be mutable, or else {_ADVICE}: x[0] = x[0] raised {error!r}"
        ) from None
    if not isinstance(x, Sequence):
        problem = f"x is a {kind}, not a Sequence; it is shuffled by swapping x[i] with x[j]"
        warnings.warn(problem, UserWarning, stacklevel=3)
    return read


def _refuse_labels(x: Any, length: int, kind: str) -> None:
    if hasattr(type(x), "isel"):
        raise TypeError(
            f"x is a {kind}, whose labels would not move; use x.isel({{dim: permutation(n)}})"
        )
    is_pandas = hasattr(type(x), "iloc")
    if not (is_pandas or isinstance(x, Mapping)):
        return
    if getattr(x, "ndim", 1) > 1 or set(x.keys()) != set(range(length)):
        advice = "use x.iloc[permutation(len(x))]" if is_pandas else "shuffle a list"
        raise TypeError(f"x is a {kind}, which is not indexed by the places of its items; {advice}")


def _try_first_item(x: Any) -> Callable[[Any, int], Any]:
    item = x[0]
    if not (isinstance(item, np.ndarray) and x[0] is item):
        x[0] = _lasting_item(x, 0)
        return _lasting_item
    # Either x holds references to arrays, or it keeps views of its own memory.
    x[0] = twin = item.copy()
    if x[0] is not twin:
        return lambda x, index: x[index].copy()
    x[0] = item
    return _lasting_item


def _lasting_item(x: Any, index: int) -> Any:
    item = x[index]
    return item if isinstance(item, _IMMUTABLE) else _without_views(x, item, x[index])


def _without_views(x: Any, item: Any, again: Any) -> Any:
    """Copy the memory in an item. What two reads of it share is stored by reference, and kept."""
    if item is again:
        return item
    if isinstance(item, np.ndarray | np.void):
        return item.copy()
    if hasattr(item, "__array__") or _has_buffer(item):
        return copy.deepcopy(item)
    if isinstance(item, tuple | list):
        parts = (_without_views(x, *pair) for pair in zip(item, again, strict=True))
        return getattr(item, "_make", type(item))(parts)
    if type(item) is dict:
        return {key: _without_views(x, item[key], again[key]) for key in item}
    if not (attributes := attributes_of(item)):
        return item
    # Such an item may look its value up only when that is needed.
    owners = [x, *(own for own in attributes_of(x).values() if hasattr(own, "__setitem__"))]
    if any(value is owner for value in attributes.values() for owner in owners):
        raise TypeError("its items refer back to it")
    twin = copy.copy(item)
    set_attributes(twin, _without_views(x, attributes, attributes_of(again)))
    return twin


def _has_buffer(item: Any) -> bool:
    try:
        memoryview(item)
    except TypeError:
        return False
    return True
