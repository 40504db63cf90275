"""Items that random indices pick from a population, taken a box at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments.masks import data_and_mask, has_mask, masked_like, pair_up
from .._arguments.ranges import RangeItems, is_long_range
from .._arguments.scalars import Shape, as_axis
from .._engine.boxes import Box, for_each_box
from .._engine.native import Selection
from .._engine.threads import as_thread_limit
from .._methods.populations import taken_shape
from .._state.fields import checking_fields
from .base import RandomArray, check_shape


class TakenArray(RandomArray):
    """``population.take(indices, axis)``, for lazy indices."""

    __slots__ = ("_axis", "_indices", "_population")

    _axis: int
    _indices: RandomArray
    _population: NDArray[Any]

    def __init__(self, population: Any, axis: Any, indices: Any, threads: Any) -> None:
        """Unpickle one."""
        with checking_fields("RandomArray"):
            if is_long_range(population):
                population = RangeItems(population)
            elif not (type(population) is np.ndarray or has_mask(population)):
                raise TypeError(f"the items must be an array, not {type(population).__name__}")
            axis = as_axis("the items", axis, population.ndim)
            if not isinstance(indices, RandomArray) or indices.dtype != np.int64:
                raise TypeError("the indices must be a RandomArray of int64")
            if indices.size > 0 and indices._choices() != population.shape[axis]:
                raise ValueError(f"the indices are no choice among {population.shape[axis]} items")
            check_shape(taken_shape(population, axis, indices.shape))
            self._set(population, axis, indices, as_thread_limit(threads))

    def _set(
        self, population: NDArray[Any], axis: int, indices: RandomArray, threads: int | None
    ) -> None:
        self._shape, self._dtype = taken_shape(population, axis, indices.shape), population.dtype
        self._population, self._axis, self._threads = population, axis, threads
        self._indices = indices._on_one_thread()

    def read(self, key: Any = ..., *, out: NDArray[Any] | None = None) -> Any:
        """Do as `RandomArray.read`. The key may also name fields of the items."""
        names = key if isinstance(key, list) and key else [key]
        if self.dtype.names is None or not all(isinstance(name, str) for name in names):
            return super().read(key, out=out)
        fields = take_lazily(self._population[key], self._axis, self._indices, self._threads)
        return fields.read(out=out)

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        drawn = slice(self._axis, self._axis + self._indices.ndim)
        pairs = pair_up(out, self._population)

        def fill_box(box: Box) -> None:
            key = selection.key_of(box)
            key[drawn] = [self._indices[*key[drawn], ...]]
            for target, source in pairs:
                selection.store(source[*key, ...], target[*box, ...])

        for_each_box(out.shape, selection.box_bytes(out), self._threads, fill_box)

    def _allocate(self, shape: Shape) -> NDArray[Any]:
        return masked_like(self._population, super()._allocate(shape))

    def _on_one_thread(self) -> RandomArray:
        return take_lazily(*self._description(), threads=1)

    def __dask_tokenize__(self) -> Any:
        from dask.base import normalize_token

        items = list(map(_for_dask, data_and_mask(self._population)))
        fill_value = repr(getattr(self._population, "fill_value", None))
        return normalize_token((items, fill_value, self._axis, self._indices))

    def _description(self) -> tuple[NDArray[Any], int, RandomArray]:
        return self._population, self._axis, self._indices

    def __reduce__(self) -> tuple[Any, ...]:
        items, axis, indices = self._description()
        return TakenArray, (_plain(items), axis, indices, self._threads)


def take_lazily(
    population: NDArray[Any], axis: int, indices: RandomArray, threads: int | None
) -> TakenArray:
    """Return the array for arguments that are known to be valid."""
    array = object.__new__(TakenArray)
    array._set(population, axis, indices, threads)
    return array


def _plain(items: Any) -> Any:
    return items.items if isinstance(items, RangeItems) else items


def _for_dask(array: NDArray[Any]) -> Any:
    """Dask joins the items of an object array with "-", as if ["a-b", "c"] were ["a", "b-c"]."""
    if not array.dtype.hasobject:
        return _plain(array)
    items = array.ravel().tolist()
    if not all(type(item) is str for item in items):
        items = np.fromiter([*items, None], object)  # What it cannot join, it pickles.
    return array.shape, repr(array.dtype), items
