"""Cut an array into blocks that are each contiguous in C order."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from ._arguments import Shape

# Six float64 arrays of this length, as many as one block needs, stay below 4 MiB.
COPIED_BLOCK_VALUES = 2**16


class Block(NamedTuple):
    """Part of an array: the C-order number of its first value, and a slice for each axis."""

    start: int
    slices: tuple[slice, ...]


def split(shape: Shape, most_values: int) -> Iterator[Block]:
    """Yield blocks of at most ``most_values`` values that cover ``shape`` in C order."""
    whole = [slice(0, length) for length in shape]
    size = math.prod(shape)
    if size <= most_values:
        if size:
            yield Block(0, tuple(whole))
        return

    axis, row_values = 0, size // shape[0]
    while row_values > most_values:
        axis += 1
        row_values //= shape[axis]
    length = shape[axis]
    pieces = -(-length // (most_values // row_values))

    start = 0
    for leading in itertools.product(*map(range, shape[:axis])):
        before = [slice(index, index + 1) for index in leading]
        for piece in range(pieces):
            first, stop = length * piece // pieces, length * (piece + 1) // pieces
            yield Block(start, (*before, slice(first, stop), *whole[axis + 1 :]))
            start += (stop - first) * row_values
