"""Share a framework's fill among threads, cutting only between its groups of values."""

from collections.abc import Callable
from typing import Any, TypeAlias

from numpy.typing import NDArray

from .._blocks import COPIED_BLOCK_VALUES, Block
from .._position import Position
from .._threads import schedule

# Given the number of values, returns the position of the first word. It may move a generator.
Reserve: TypeAlias = Callable[[int], Position]

# The frameworks make at most this many values together, from one block.
_GROUP = 4


def fill_in_groups(
    out: NDArray[Any],
    reserve: Reserve,
    words_per_value: int,
    ns_per_value: float,
    fill: Callable[[Position, NDArray[Any]], None],
) -> None:
    """Call ``fill`` with each flat part of a new array and the position of its first word."""
    flat = out.reshape(-1)
    groups = -(-flat.size // _GROUP)
    plan = schedule(groups, _GROUP * ns_per_value, None, 2 * COPIED_BLOCK_VALUES // _GROUP)
    start = reserve(out.size)

    def fill_block(block: Block) -> None:
        (part,) = block.slices
        first = _GROUP * part.start
        fill(start.after(first * words_per_value), flat[first : _GROUP * part.stop])

    plan.run((groups,), fill_block)
