"""Masked arrays. Their data and their mask are two plain arrays, which must move alike."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .ranges import RangeItems


def is_masked_array(value: Any) -> bool:
    """Tell, without importing ``numpy.ma`` for a plain array or a list."""
    is_subclass = type(value) is not np.ndarray and isinstance(value, np.ndarray)
    return is_subclass and isinstance(value, np.ma.MaskedArray)


def has_mask(value: Any) -> bool:
    """Tell whether it is a masked array for which NumPy has made a mask."""
    return is_masked_array(value) and np.ma.getmask(value) is not np.ma.nomask


def data_and_mask(array: Any) -> list[Any]:
    """Return plain views of an array's data, and of its mask if it has one."""
    if has_mask(array):
        return [np.asarray(array), np.asarray(np.ma.getmask(array))]
    return [array if isinstance(array, RangeItems) else np.asarray(array)]


def masked_like(items: Any, data: NDArray[Any]) -> NDArray[Any]:
    """Return new memory as it is, or with a mask of its own if it is for masked items."""
    if not has_mask(items):
        return data
    mask = np.ma.make_mask_none(data.shape, data.dtype)
    # NumPy's default fill values do not fit every type, but one that was chosen does.
    fits = np.can_cast(np.asarray(items.fill_value).dtype, data.dtype)
    fill_value = items.fill_value if fits else None
    return np.ma.MaskedArray(data, mask, fill_value=fill_value, hard_mask=items.hardmask)


def pair_up(out: Any, items: Any) -> list[tuple[NDArray[Any], NDArray[Any]]]:
    """Return the plain arrays to write, each with the one to read. Refuse to drop a mask."""
    targets, sources = data_and_mask(out), data_and_mask(items)
    if len(sources) == 1:
        return [(targets[0], sources[0])]
    if len(targets) == 1 and np.count_nonzero(sources[1]):
        raise TypeError(
            "out must have a mask, since some items are masked: make it with np.ma.masked_all"
        )
    if not targets[-1].flags.writeable:
        raise ValueError("the mask of out is read-only")
    return list(zip(targets, sources, strict=False))
