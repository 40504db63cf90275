"""Cut an array into blocks that NumPy can work on without large temporaries."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from .._arguments import Shape
from .threads import schedule

# A slice for each axis.
Block: TypeAlias = list[Any]

BLOCK_BYTES = 2**20
_NS_PER_ITEM = 2


def for_each_block(
    shape: Shape, bytes_per_item: int, threads: int | None, work: Callable[[Block], None]
) -> None:
    """Call ``work`` with blocks that cover the shape, on threads if they pay."""
    most_items = 1 + BLOCK_BYTES // bytes_per_item
    if 0 < math.prod(shape) <= most_items:
        work([slice(None)] * len(shape))
        return
    sides: list[int] = []
    room = most_items
    for length in reversed(shape):
        sides.insert(0, max(1, min(length, room)))
        room //= sides[0]
    grid = [-(-length // side) for length, side in zip(shape, sides, strict=True)]

    def work_on(first: int, stop: int) -> None:
        for number in range(first, stop):
            corner = zip(np.unravel_index(number, grid), sides, strict=True)
            work([slice(i * side, (i + 1) * side) for i, side in corner])

    count = math.prod(grid)
    schedule(count, most_items * _NS_PER_ITEM, threads, step=1).run(count, work_on)
