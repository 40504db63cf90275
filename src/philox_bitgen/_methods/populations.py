"""Read what a choice or a permutation draws from, and take items from it."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._arguments.arrays import to_array
from .._arguments.masks import has_mask, masked_like, pair_up
from .._arguments.ranges import RangeItems, is_long_range
from .._arguments.scalars import Shape, as_axis
from .._engine.boxes import BOX_BYTES, Box, plan_boxes

# The items, or None for range(n); their axis; and how many they are.
Population: TypeAlias = tuple[NDArray[Any] | None, int, int]

_INTEGERS = int, np.integer


def as_array(name: str, given: Any) -> NDArray[Any]:
    """Accept an array of any type. A masked one keeps its mask."""
    if type(given) is np.ndarray or has_mask(given):
        return given  # type: ignore[no-any-return]
    try:
        return to_array(given)
    except ValueError as error:
        raise ValueError(f"{name} cannot be read as an array: {error}") from None


def as_population(name: str, given: Any) -> Any:
    """Do as `as_array`, for items that are only picked from, so that a range needs no memory."""
    if type(given) is np.ndarray:
        return given
    if is_long_range(given):
        return RangeItems(given)
    if type(given) is range and given[2**32 :]:
        raise ValueError(f"{name} is a range of more than 2**32 items, so they must fit int64")
    return as_array(name, given)


def read_population(a: Any, axis: int) -> Population:
    """Read the first argument of `choice`."""
    if type(a) is int:
        return None, 0, a
    items = as_population("a", a)
    if items.ndim > 0:
        axis = as_axis("a", axis, items.ndim)
        return items, axis, items.shape[axis]
    try:
        return None, 0, operator.index(items.item())
    except TypeError:
        raise ValueError(f"a must be a sequence or an integer, not {type(a).__name__}") from None


def read_items(x: Any, axis: int) -> Population:
    """Read the first argument of `permutation`. As in a range, a negative length is 0."""
    if not isinstance(x, _INTEGERS):
        items = as_population("x", x)
        axis = as_axis("x", axis, items.ndim)
        return items, axis, items.shape[axis]
    if int(x) >= 2**63:
        raise ValueError(f"x must be below 2**63, got {x}")
    return None, 0, max(int(x), 0)


def check_sample(length: int, size: Shape) -> None:
    """Refuse a choice without replacement that cannot be made."""
    if not math.prod(size) <= length:
        raise ValueError(f"size asks for {math.prod(size)} distinct items, but a has {length}")
    if length >= 2**63:
        raise OverflowError(f"a must be below 2**63 without replacement, got {length}")


def taken_shape(population: NDArray[Any], axis: int, size: Shape) -> Shape:
    """Return the population's shape with `size` in place of an axis."""
    return population.shape[:axis] + size + population.shape[axis + 1 :]


def empty_for(population: NDArray[Any], axis: int, size: Shape) -> NDArray[Any]:
    """Return an array to `take` into, with a mask if the population has one."""
    out = np.empty(taken_shape(population, axis, size), population.dtype)
    return out if type(population) is np.ndarray else masked_like(population, out)


def take(
    population: NDArray[Any],
    axis: int,
    draw_indices: Callable[[bool], Any],
    out: NDArray[Any],
    threads: int | None,
) -> None:
    """Fill ``out`` with ``population.take(indices, axis)``.

    All that can fail comes before they are drawn. ``draw_indices`` is told whether they may be
    many, and may then return a lazy array.
    """
    # An empty result can still have any number of indices.
    is_long = out.size == 0 or 2 * out.nbytes + 8 * out.size > BOX_BYTES
    if is_long or type(population) is not np.ndarray:
        _take_in_boxes(population, axis, partial(draw_indices, is_long), out, threads)
    elif (flags := population.flags).c_contiguous and flags.aligned and not out.dtype.hasobject:
        # This is faster, but would copy any other population, and in its default mode `out`.
        population.take(draw_indices(False), axis, out, "wrap")
    else:
        out[...] = population[*[slice(None)] * axis, draw_indices(False), ...]


def _take_in_boxes(
    population: NDArray[Any],
    axis: int,
    draw_indices: Callable[[], Any],
    out: NDArray[Any],
    threads: int | None,
) -> None:
    pairs, end = pair_up(out, population), axis + out.ndim - population.ndim + 1
    run = plan_boxes(out.shape, out.itemsize + 8, threads)
    if isinstance(indices := draw_indices(), int | np.integer):
        indices = np.asarray(indices)

    def take_box(box: Box) -> None:
        key = *box[:axis], indices[*box[axis:end], ...], *box[end:], ...
        for target, source in pairs:
            target[*box, ...] = source[key]

    run(take_box)
