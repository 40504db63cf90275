"""The mass that is left beyond the last of many shells, each twice as far out as the one before."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .tables import Floats

# Wider shells differ more, so that rounding matters less in a tail that falls slowly.
_STRIDES = 1, 2, 4, 8, 24, 72
# How many powers of the distance a density may be a sum of.
_MOST_POWERS = 4
# The spread of so many estimates is their error. Fewer would often agree by chance.
_AGREEING = 5


def remainder_after(shells: Floats) -> tuple[float, float]:
    """Return it, and an estimate of its error, which is infinite if the shells show no limit.

    Near a pole or in a heavy tail, the shells' masses are a sum of geometric series. Wynn's epsilon
    algorithm finds the limit of such a sum. Rounding spoils the last shells of a pole, and the
    first may have another peak. So an estimate from earlier shells wins only if it is sharper, and
    agrees with the best from later ones.
    """
    sums = -np.cumsum(np.append(shells, 0)[::-1])[::-1]
    limits, errors = np.zeros(len(sums)), np.full(len(sums), math.inf)
    for stride in _STRIDES:
        before, column = np.zeros(len(sums) + stride), sums
        for order in range(1, 2 * _MOST_POWERS + 1):
            if len(column) < stride + _AGREEING:
                break
            step = 1 / (column[stride:] - column[:-stride])
            before, column = column, before[stride : stride + len(step)] + step
            if order % 2 == 0:
                runs = sliding_window_view(column, _AGREEING)
                count = len(runs)
                error = np.ptp(runs, axis=1) - 4e-16 * sums[:count]
                is_better = error < errors[:count]
                np.copyto(limits[:count], np.median(runs, axis=1), where=is_better)
                np.copyto(errors[:count], error, where=is_better)
    best, least = 0.0, math.inf
    for limit, bound in zip(limits[::-1].tolist(), errors[::-1].tolist(), strict=True):
        if bound < least and abs(limit - best) <= 8 * least:
            best, least = limit, bound
    return best, least
