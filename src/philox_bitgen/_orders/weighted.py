"""Samples without replacement from items of unequal weight."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments.scalars import Shape
from .._engine.boxes import copy_in_boxes
from .._engine.native import SAMPLERS, Eager, rank_fastest
from .._methods.discrete import choose_indices

_VALUES_BETWEEN_CHECKS = 2**20


def weighted_sample(drawer: Eager, length: int, shape: Shape, p: Any) -> NDArray[np.int64]:
    """Each item waits an exponential time at the rate `p`. Return the first to come."""
    count = math.prod(shape)
    choose_indices(drawer, length, 0, p)  # It checks p, and draws nothing.
    speeds = np.array(p, np.float64)
    if (positive := np.count_nonzero(speeds)) < count:
        raise ValueError(f"p has only {positive} entries above 0, but size asks for {count}")
    out, waits = np.empty(shape, np.int64), np.empty(length)
    drawer.draw(SAMPLERS["exponential"], (1.0,), None, None, waits)
    for start in range(0, length, _VALUES_BETWEEN_CHECKS):
        some = speeds[start : start + _VALUES_BETWEEN_CHECKS]
        some *= 2.0**500  # This keeps the least weight from underflowing.
        some /= waits[start : start + _VALUES_BETWEEN_CHECKS]
    rank_fastest(speeds, items := waits.view(np.int64), count)
    copy_in_boxes(out, items[:count].reshape(shape))
    return out
