"""Samples without replacement from items of unequal weight."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments.scalars import Shape
from .._engine.boxes import copy_in_boxes
from .._engine.native import SAMPLERS, Drawer, in_default_mode, rank_fastest
from .discrete import choose_indices

_VALUES_BETWEEN_CHECKS = 2**20


@in_default_mode
def weighted_sample(drawer: Drawer, length: int, shape: Shape, p: Any) -> NDArray[np.int64]:
    """Return a sample of that shape from ``range(length)``."""
    choose_indices(drawer, length, 0, p)  # It checks p, and draws nothing.
    speeds = np.array(p, np.float64)
    check_enough(np.count_nonzero(speeds), math.prod(shape))
    out = np.empty(shape, np.int64)
    race(drawer, speeds, out.reshape(-1))
    return out


def check_enough(positive: int | np.integer[Any], wanted: int, subject: str = "p") -> None:
    """Refuse a sample that would need an item of weight 0."""
    if positive < wanted:
        raise ValueError(
            f"{subject} has only {positive} entries above 0, but size asks for {wanted}"
        )


def race(drawer: Drawer, speeds: NDArray[np.float64], out: NDArray[np.int64]) -> None:
    """Each item waits an exponential time at its speed. Write the first of each row to come.

    That uses up `speeds`, which must be contiguous.
    """
    waits = np.empty(speeds.shape)
    drawer.draw(SAMPLERS["exponential"], (1.0,), None, None, waits)
    for start in range(0, speeds.shape[-1], _VALUES_BETWEEN_CHECKS):
        some = speeds[..., start : start + _VALUES_BETWEEN_CHECKS]
        some *= 2.0**500  # This keeps the least weight from underflowing.
        some /= waits[..., start : start + _VALUES_BETWEEN_CHECKS]
    rank_fastest(speeds, items := waits.view(np.int64), out.shape[-1])
    copy_in_boxes(out, items[..., : out.shape[-1]])
