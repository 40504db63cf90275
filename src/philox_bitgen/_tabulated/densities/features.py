"""Find the jumps, kinks, poles and ends of gaps in panels that no polynomial fits."""

import math

import numpy as np

from ..tables import Floats
from .panels import ulp_of
from .source import Density

_CELLS = 16
_GRID = np.linspace(0, 1, _CELLS + 1)
# Over two steps, the sign of a smooth function fades by 4e-6, and that of a kink by 1 / 64.
_FADED = 1e-4
_BLOCK = 4096


def locate(density: Density, start: Floats, end: Floats) -> Floats:
    """Return the float at which each interval is least smooth, or NaN if there is no such place."""
    blocks = (slice(first, first + _BLOCK) for first in range(0, len(start), _BLOCK))
    return np.concatenate([_zoom(density, start[block], end[block]) for block in blocks])


def snap(density: Density, points: Floats, low: float, high: float) -> Floats:
    """Move each point that is a few floats off a jump or a pole onto that."""
    steps = np.spacing(abs(points))
    is_inner = (points - 8 * steps > low) & (points + 8 * steps < high) & (points != 0)
    points = points.copy()
    for first in range(0, len(points), _BLOCK):
        chosen = first + np.flatnonzero(is_inner[first : first + _BLOCK])
        if len(chosen) > 0:
            x = points[chosen, None] + steps[chosen, None] * np.arange(-4, 5)
            levels = _levels(density(x))
            jumps = abs(np.diff(levels))
            is_off = jumps.max(axis=1) > 1e-9 + 2 * jumps[:, 3:5].max(axis=1)
            if is_off.any():
                x, levels = x[is_off], levels[is_off]
                points[chosen[is_off]] = _beside_largest_step(density, x, levels, x[:, ::8].T)
    return points


def _zoom(density: Density, start: Floats, end: Floats) -> Floats:
    found, active = np.full(len(start), math.nan), np.arange(len(start))
    limits = np.nextafter([start, end], [end, start])
    first_signs, step = np.zeros(len(start)), 0
    while len(active) > 0:
        x = np.minimum(start[:, None] + (end - start)[:, None] * _GRID, end[:, None])
        levels, rows = _levels(density(x)), np.arange(len(x))

        is_last = end - start <= _CELLS * np.spacing(np.minimum(abs(start), abs(end)))
        is_last |= end - start <= 2 * ulp_of(start, end)
        if is_last.any():
            done = active[is_last]
            found[done] = _beside_largest_step(
                density, x[is_last], levels[is_last], limits[:, done]
            )

        bends = np.diff(levels, 2)
        signs = abs(bends - np.sort(bends)[:, _CELLS // 2 - 1, None])
        worst = signs.argmax(axis=1)
        if step == 0:
            first_signs = np.minimum(signs[rows, worst], 1)
        goes_on = ~is_last & ((step != 2) | (signs[rows, worst] >= _FADED * first_signs[active]))
        start, end = x[rows, worst][goes_on], x[rows, worst + 2][goes_on]
        active, step = active[goes_on], step + 1
    return found


def _beside_largest_step(density: Density, x: Floats, levels: Floats, limits: Floats) -> Floats:
    """Return its higher side, so that no value falls in a gap, from a grid that has every float.

    But a pole that is finite there is most likely on the lower side, where its formula leaves off.
    """
    rows, first = np.arange(len(x)), abs(np.diff(levels)).argmax(axis=1)
    rises = levels[rows, first + 1] > levels[rows, first]
    higher, lower = x[rows, first + rises], x[rows, first + ~rises]
    beyond = np.clip(higher + 8 * (higher - lower), *limits)
    falls = -np.diff(density(np.stack([higher, beyond], axis=1)))[:, 0]
    return np.asarray(np.where((falls > 0.01) & (falls < math.inf), lower, higher))


def _levels(logs: Floats) -> Floats:
    """Return shares of each row's peak. Zeros and broken values are far apart from the rest."""
    is_broken = ~(logs < math.inf)
    peaks = np.where(is_broken, -math.inf, logs).max(axis=1, keepdims=True)
    return np.where(is_broken, 8.0, np.where(logs == -math.inf, -8.0, np.exp(logs - peaks)))


def end_of_support(density: Density, inside: float, outside: float) -> float:
    """Return the last float with a positive density, on the way to one that has none.

    Return NaN if the density only fades away there, by underflow.
    """
    while abs(outside - inside) > math.ulp(min(abs(inside), abs(outside))):
        x = np.linspace(inside, outside, 4 * _CELLS + 1)
        is_zero = np.append(density(x[1:-1]) == -math.inf, True)
        first = int(is_zero.argmax())
        inside, outside = float(x[first]), float(x[first + 1])
    return math.nan if np.isnan(density(np.array([inside]))[0]) else inside
