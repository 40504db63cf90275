"""Tabulate each law of a distribution."""

from typing import Any

import numpy as np

from ..._arguments.arrays import broadcast_shape
from ..._arguments.invalid import index_text
from ..._arguments.scalars import Shape
from ..._engine.native import LawTable
from ..tables import Floats, joined
from .continuous import table_of_continuous
from .discrete import table_of_discrete
from .members import Member, shape_of

MOST_LAWS = 2**16


def table_of_distribution(
    dist: Any, low: Floats, high: Floats, points: Floats, tolerance: float
) -> tuple[LawTable, Shape]:
    """Return the table, and the shape of its laws."""
    own = shape_of(dist)
    shape = broadcast_shape(["dist", "low", "high"], [np.broadcast_to(0, own), low, high])
    if not 0 < np.prod(shape, dtype=float) <= MOST_LAWS:
        raise ValueError(f"dist must have from 1 to 2**16 laws, but their shape is {shape}")
    places = np.arange(np.prod(own, dtype=int)).reshape(own)
    places, low, high = (np.broadcast_to(array, shape) for array in (places, low, high))
    tables = []
    for index in np.ndindex(shape):
        bounds = float(low[index]), float(high[index])
        try:
            member = Member(dist, own, tuple(map(int, np.unravel_index(places[index], own))))
            if member.is_discrete:
                tables.append(table_of_discrete(member, *bounds, tolerance))
            else:
                tables.append(table_of_continuous(member, *bounds, points, tolerance))
        except ValueError as error:
            if index:
                error.args = (f"{error} (for the law at index {index_text(index)})",)
            raise
    return joined(tables), shape
