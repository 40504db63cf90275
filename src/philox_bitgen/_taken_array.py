"""Items that random indices pick from a population, taken a block at a time."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import Shape
from ._engine.selection import Selection
from ._engine.threads import schedule
from ._random_array import RandomArray

# Of a block's items and their indices.
BLOCK_BYTES = 2**20
_NS_PER_ITEM = 2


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

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        drawn = slice(self._axis, self._axis + self._indices.ndim)
        most_items = 1 + BLOCK_BYTES // (out.itemsize + 8 + 8 * selection.has_tables * out.ndim)
        sides = _block_shape(out.shape, most_items)
        grid = [-(-length // side) for length, side in zip(out.shape, sides, strict=True)]

        def fill_blocks(first: int, stop: int) -> None:
            for number in range(first, stop):
                corner = zip(np.unravel_index(number, grid), sides, strict=True)
                block: list[Any] = [slice(i * side, (i + 1) * side) for i, side in corner]
                key, target = selection.key_of(block), out[*block, ...]
                key[drawn] = [self._indices[*key[drawn], ...]]
                items = self._population[*key, ...]
                target[...] = items if selection.has_tables else items.reshape(target.shape)

        count = math.prod(grid)
        schedule(count, most_items * _NS_PER_ITEM, self._threads, step=1).run(count, fill_blocks)

    def _on_one_thread(self) -> RandomArray:
        return TakenArray(*self._description(), threads=1)

    def _description(self) -> tuple[NDArray[Any], int, RandomArray]:
        return self._population, self._axis, self._indices

    def __reduce__(self) -> tuple[Any, ...]:
        return TakenArray, (*self._description(), self._threads)


def taken_shape(population: NDArray[Any], axis: int, size: Shape) -> Shape:
    """Return the population's shape with `size` in place of an axis."""
    return population.shape[:axis] + size + population.shape[axis + 1 :]


def _block_shape(shape: Shape, most_items: int) -> list[int]:
    sides = []
    for length in reversed(shape):
        sides.append(max(1, min(length, most_items)))
        most_items //= sides[-1]
    return sides[::-1]
