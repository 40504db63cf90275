"""Cut an array into boxes, or slices on every axis, that need no large temporaries."""

import functools
import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._arguments.arrays import map_one_file
from .._arguments.scalars import Shape
from .threads import schedule

# A slice for each axis.
Box: TypeAlias = list[Any]

BOX_BYTES = 2**20
_NS_PER_ITEM = 2
_LONGEST_COPY_BYTES = 2**24


def for_each_box(
    shape: Shape, bytes_per_item: int, threads: int | None, work: Callable[[Box], None]
) -> None:
    """Call ``work`` with boxes that cover the shape, on threads if they pay."""
    plan_boxes(shape, bytes_per_item, threads)(work)


def plan_boxes(
    shape: Shape, bytes_per_item: int, threads: int | None
) -> Callable[[Callable[[Box], None]], None]:
    """Do the part of ``for_each_box`` that can fail, and return the rest."""
    most_items = 1 + BOX_BYTES // bytes_per_item
    if 0 < math.prod(shape) <= most_items:
        return lambda work: work([slice(None)] * len(shape))
    sides: list[int] = []
    room = most_items
    for length in reversed(shape):
        sides.insert(0, max(1, min(length, room)))
        room //= sides[0]
    grid = [-(-length // side) for length, side in zip(shape, sides, strict=True)]

    def work_on(work: Callable[[Box], None], first: int, stop: int) -> None:
        for number in range(first, stop):
            corner = zip(np.unravel_index(number, grid), sides, strict=True)
            work([slice(i * side, (i + 1) * side) for i, side in corner])

    count = math.prod(grid)
    plan = schedule(count, most_items * _NS_PER_ITEM, threads, step=1)
    return lambda work: plan.run(count, functools.partial(work_on, work))


def copy_in_boxes(target: NDArray[Any], source: NDArray[Any]) -> None:
    """Do as ``np.copyto``, but see Ctrl-C in a long copy between separate arrays."""
    if target.itemsize == 0:
        return
    if map_one_file(target, source):
        source = source.copy()
    if target.nbytes < _LONGEST_COPY_BYTES or np.may_share_memory(target, source):
        np.copyto(target, source)
        return
    axes = np.argsort(np.abs(target.strides))[::-1]
    target, source = target.transpose(axes), source.transpose(axes)
    for_each_box(target.shape, target.itemsize, 1, lambda b: np.copyto(target[*b], source[*b]))
