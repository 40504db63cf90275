"""Lazy arrays of items that random indices pick from a population."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import Shape
from ._engine.selection import select
from ._random_array import RandomArray, allocate


class TakenArray(RandomArray):
    """``population.take(indices, axis)``, for lazy indices. Saved pickles name this class."""

    __slots__ = ("_axis", "_indices", "_population")

    def __init__(self, population: NDArray[Any], axis: int, indices: RandomArray) -> None:
        self._population, self._axis, self._indices = population, axis, indices

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        own = self._population.shape
        return own[: self._axis] + self._indices.shape + own[self._axis + 1 :]

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of the values."""
        return self._population.dtype

    def __getitem__(self, key: Any) -> Any:
        if self._population.ndim == 1:
            indices = self._indices[key]
            return self._population[(indices, ...) if isinstance(indices, np.ndarray) else indices]
        selection = select(self.shape, key)
        result = allocate(selection.shape, self.dtype)
        if result.size:
            places: list[Any] = selection.coordinates()
            drawn = slice(self._axis, self._axis + self._indices.ndim)
            places[drawn] = [self._indices[tuple(places[drawn])]]
            result[...] = self._population[*places, ...]
        return result[()] if selection.is_scalar else result

    def _on_one_thread(self) -> RandomArray:
        return TakenArray(self._population, self._axis, self._indices._on_one_thread())

    def _description(self) -> tuple[Any, ...]:
        return self._population, self._axis, self._indices

    def __reduce__(self) -> tuple[Any, ...]:
        return TakenArray, self._description()
