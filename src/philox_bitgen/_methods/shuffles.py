"""Find a way to move whole items of what `shuffle` is given, or refuse before any has moved."""

import array
import collections
import copy
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._engine.masks import data_and_mask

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


def check_swappable(x: Any, length: int) -> None:
    """Refuse an object unless ``x[0]`` to ``x[length - 1]`` are its items, and can be set."""
    kind = type(x).__name__
    if hasattr(type(x), "isel"):
        raise TypeError(
            f"x is a {kind}, whose labels would not move; use x.isel({{dim: permutation(n)}})"
        )
    has_keys = not isinstance(x, Sequence) and hasattr(type(x), "keys")
    if has_keys and (getattr(x, "ndim", 1) > 1 or set(x.keys()) != set(range(length))):
        advice = "use x.iloc[permutation(len(x))]" if hasattr(x, "iloc") else "shuffle a list"
        raise TypeError(f"x is a {kind}, which is not indexed by the places of its items; {advice}")
    try:
        if length > 1:
            x[0] = lasting_item(x, 0)
    except Exception as error:
        raise TypeError(
            f"x must be mutable, or else {_ADVICE}: x[0] = x[0] raised {error!r}"
        ) from None
    if not isinstance(x, Sequence):
        problem = f"x is a {kind}, not a Sequence; it is shuffled by swapping x[i] with x[j]"
        warnings.warn(problem, UserWarning, stacklevel=3)


def lasting_item(x: Any, index: int) -> Any:
    """Return an item that stays as it is when its place is overwritten."""
    item = x[index]
    return item if isinstance(item, _IMMUTABLE) else _without_views(item, x[index])


def _without_views(item: Any, again: Any) -> Any:
    """Keep what two reads share, which is stored by reference. The rest may be a view."""
    if item is again:
        return item
    if isinstance(item, np.ndarray | np.void):
        return item.copy()
    if type(item) in (tuple, list):
        return type(item)(map(_without_views, item, again))
    if type(item) is dict:
        return {key: _without_views(item[key], again[key]) for key in item}
    return copy.deepcopy(item)
