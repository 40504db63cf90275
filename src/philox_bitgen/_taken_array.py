"""Items that random indices pick from a population, taken a block at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import Shape
from ._engine.blocks import Block, for_each_block
from ._engine.selection import Selection
from ._methods.populations import taken_shape
from ._random_array import RandomArray


class TakenArray(RandomArray):
    """``population.take(indices, axis)``, for lazy indices. Saved pickles name this class."""

    __slots__ = ("_axis", "_indices", "_population")

    def __init__(
        self, population: NDArray[Any], axis: int, indices: RandomArray, threads: int | None
    ) -> None:
        self._population, self._axis, self._threads = population, axis, threads
        self._indices = indices._on_one_thread()

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return taken_shape(self._population, self._axis, self._indices.shape)

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of the values."""
        return self._population.dtype

    def read(self, key: Any = ..., *, out: NDArray[Any] | None = None) -> Any:
        """Do as `RandomArray.read`. The key may also name fields of the items."""
        names = key if isinstance(key, list) and key else [key]
        if self.dtype.names is None or not all(isinstance(name, str) for name in names):
            return super().read(key, out=out)
        fields = TakenArray(self._population[key], self._axis, self._indices, self._threads)
        return fields.read(out=out)

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        drawn = slice(self._axis, self._axis + self._indices.ndim)

        def fill_block(block: Block) -> None:
            key = selection.key_of(block)
            key[drawn] = [self._indices[*key[drawn], ...]]
            selection.store(self._population[*key, ...], out[*block, ...])

        for_each_block(out.shape, selection.block_bytes(out), self._threads, fill_block)

    def _on_one_thread(self) -> RandomArray:
        return TakenArray(*self._description(), threads=1)

    def _description(self) -> tuple[NDArray[Any], int, RandomArray]:
        return self._population, self._axis, self._indices

    def __reduce__(self) -> tuple[Any, ...]:
        return TakenArray, (*self._description(), self._threads)
