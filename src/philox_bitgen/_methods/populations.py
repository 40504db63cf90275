"""Read what a choice or a permutation draws from."""

import math
import operator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._arguments import Shape, as_axis

# The items, or None for a range; their axis; and how many they are.
Population: TypeAlias = tuple[NDArray[Any] | None, int, int]


def as_array(name: str, given: Any) -> NDArray[Any]:
    """Accept an array of any type."""
    try:
        return np.asarray(given)
    except ValueError as error:
        raise ValueError(f"{name} cannot be read as an array: {error}") from None


def read_population(a: Any, axis: int) -> Population:
    """Read the first argument of `choice`."""
    if type(a) is int:
        return None, 0, a
    items = as_array("a", a)
    if items.ndim > 0:
        axis = as_axis("a", axis, items.ndim)
        return items, axis, items.shape[axis]
    try:
        return None, 0, operator.index(items.item())
    except TypeError:
        raise ValueError(f"a must be a sequence or an integer, not {type(a).__name__}") from None


def read_items(x: Any, axis: int) -> Population:
    """Read the first argument of `permutation`. As in a range, a negative length is 0."""
    if not isinstance(x, int | np.integer):
        items = as_array("x", x)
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
