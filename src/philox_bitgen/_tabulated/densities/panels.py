"""A *panel* is an interval on which one polynomial stands for the density."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev, legendre

from ..tables import Flags, Floats, Indices
from .source import Density

# This many nodes fit a power of x from 1 to 2 to rounding error. They include both ends, so that
# no jump can hide between two panels.
NODES = 21
_POINTS = chebyshev.chebpts2(NODES)
_SHARES = (1 + _POINTS) / 2
TO_CHEBYSHEV: Floats = np.asarray(np.linalg.inv(chebyshev.chebvander(_POINTS, NODES - 1)).T)
_TO_POWERS = np.array(
    [np.pad(chebyshev.cheb2poly(unit), (0, NODES - 1 - k)) for k, unit in enumerate(np.eye(NODES))]
)
_TO_SLOPES = 2 * chebyshev.chebval(_POINTS, chebyshev.chebder(TO_CHEBYSHEV.T))
_TO_SMOOTH_SLOPES = 2 * chebyshev.chebval(_POINTS, chebyshev.chebder(TO_CHEBYSHEV.T[:6]))
_LAST_TERMS = np.ascontiguousarray(TO_CHEBYSHEV[:, -3:])
_BLOCK = 4096
# Below the first of these widths, moving the nodes back takes several steps. Below the second it is
# stable only with the slopes of a smoother polynomial, and below the third not at all.
_NARROW_ULPS, FEWEST_ULPS, _FEWEST_MOVED_ULPS = 1e10, 1000, 32
# A density that is further than this from its distribution function is wrong, and not inexact.
MOST_CORRECTED = 1e-6


def to_means(ends: Floats) -> Floats:
    """Return the matrix from a panel's values to its mean up to each of these shares of it."""
    points, weights = legendre.leggauss(NODES // 2 + 1)
    places = np.outer(ends, 1 + points) - 1
    return np.asarray(chebyshev.chebval(places, TO_CHEBYSHEV.T) @ (weights / 2))


_WEIGHTS = to_means(np.ones(1))[:, 0]


def in_powers(values: Floats, to_chebyshev: Floats = TO_CHEBYSHEV) -> Floats:
    """Return coefficients for `horner`. One product with both matrices would cancel."""
    return np.ascontiguousarray((values @ to_chebyshev @ _TO_POWERS).T)


def horner(powers: Floats, which: Indices, shares: Floats) -> Floats:
    """Evaluate the chosen polynomials, which lie along the last axis of `shares`."""
    y = 2 * shares - 1
    total = np.zeros(y.shape)
    for coefficients in powers[::-1]:
        total *= y
        total += coefficients[which]
    return total


def ulp_of(start: Floats, end: Floats) -> Floats:
    """Return the widest spacing of floats in each interval."""
    return np.spacing(np.nextafter(np.maximum(abs(start), abs(end)), 0))


@dataclass
class Panels:
    """Panels in order, as one array for each field."""

    start: Floats
    end: Floats
    log_peak: Floats
    values: Floats  # at the nodes, as shares of the peak
    least: Floats
    mean: Floats
    inner_mean: Floats  # It leaves out the ends, where a pole would swamp it.
    roughness: Floats  # an estimate of the polynomial's error, as a share of the peak
    steepness: Floats  # the range of the logarithm where that is smooth, and else 0
    broken_at: Floats  # an x with a broken value, or NaN
    stalls: Indices  # how often in a row a split has not made it smoother
    is_scanned: Flags

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, index: Any) -> Panels:
        return Panels(*(getattr(self, field.name)[index] for field in fields(self)))

    @property
    def width(self) -> Floats:
        """The length of each."""
        return self.end - self.start

    @property
    def ulps(self) -> Floats:
        """The same in steps from one float to the next."""
        return self.width / ulp_of(self.start, self.end)

    @property
    def log_box(self) -> Floats:
        """The logarithm of the peak times the width."""
        return np.asarray(self.log_peak + np.log(self.width))

    def with_others(self, is_kept: Flags, others: Panels) -> Panels:
        """Return the kept panels and the others, in order."""
        kept = np.flatnonzero(is_kept)
        order = np.argsort(np.concatenate([self.start[kept], others.start]), kind="stable")
        return concatenated([self, others])[
            np.concatenate([kept, len(self) + np.arange(len(others))])[order]
        ]


def concatenated(parts: list[Panels]) -> Panels:
    """Return the panels of all the parts."""
    names = [field.name for field in fields(Panels)]
    return Panels(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


def fit(density: Density, start: Floats, end: Floats) -> Panels:
    """Return the panels between these ends."""
    if len(start) <= _BLOCK:
        return _fit_block(density, start, end)
    blocks = (slice(first, first + _BLOCK) for first in range(0, len(start), _BLOCK))
    return concatenated([_fit_block(density, start[block], end[block]) for block in blocks])


def _fit_block(density: Density, start: Floats, end: Floats) -> Panels:
    left, right, width = start[:, None], end[:, None], (end - start)[:, None]
    # The value at an edge itself may be that of the other side of a jump, or of a pole.
    x = np.minimum(np.maximum(left + width * _SHARES, np.nextafter(left, right)), right)
    x = np.minimum(x, np.nextafter(right, left))
    logs = density(x)
    is_broken = ~(logs < math.inf)
    has_broken = is_broken.any(axis=1)
    logs[is_broken] = -math.inf
    log_peak = logs.max(axis=1)
    logs -= np.where(log_peak > -math.inf, log_peak, 0)[:, None]
    rounded = np.exp(logs)

    offsets = (x - left) / width - _SHARES
    values = _at_exact_nodes(rounded, offsets, (end - start) / ulp_of(start, end))
    roughness = _roughness_of(values)
    if density.masses is not None and density.is_inexact:
        sums = density.masses(x) / (np.exp(log_peak)[:, None] * width)
        sums -= offsets * values
        slopes, own = sums @ _TO_SLOPES, 3 * _roughness_of(sums)
        change = abs(slopes - values).max(axis=1)
        is_better = (change < MOST_CORRECTED) & (own < change / 1000)
        values[is_better], roughness[is_better] = slopes[is_better], own[is_better]

    least, lowest = rounded.min(axis=1), rounded.argmin(axis=1)
    may_touch_zero = (least < 0.1) & (lowest > 0) & (lowest < NODES - 1)
    steepness = -logs.min(axis=1)
    is_smooth = abs(logs @ _LAST_TERMS).max(axis=1) < 1e-6 * steepness
    mean, inner_mean = values @ _WEIGHTS, rounded[:, 1:-1] @ _WEIGHTS[1:-1]
    return Panels(
        start,
        end,
        log_peak,
        values,
        least=np.where(may_touch_zero, 0.0, least),
        mean=np.maximum(mean, 0),
        inner_mean=np.where(inner_mean > 0, inner_mean, rounded @ _WEIGHTS),
        roughness=np.where(has_broken, 1.0, roughness),
        steepness=np.where(is_smooth, steepness, 0.0),
        broken_at=np.where(has_broken, x[np.arange(len(x)), is_broken.argmax(axis=1)], math.nan),
        stalls=np.zeros(len(x), np.intp),
        is_scanned=np.zeros(len(x), bool),
    )


def _at_exact_nodes(rounded: Floats, offsets: Floats, ulps: Floats) -> Floats:
    """Undo the rounding of the nodes to floats. In a narrow panel, it would show as noise."""
    values = rounded - offsets * (ulps > _NARROW_ULPS)[:, None] * (rounded @ _TO_SLOPES)
    for least, most, to_slopes in (
        (FEWEST_ULPS, _NARROW_ULPS, _TO_SLOPES),
        (_FEWEST_MOVED_ULPS, FEWEST_ULPS, _TO_SMOOTH_SLOPES),
    ):
        is_chosen = (ulps > least) & (ulps <= most)
        if is_chosen.any():
            given = own = rounded[is_chosen]
            steps = offsets[is_chosen]
            for _ in range(6):
                bends = (slopes := own @ to_slopes) @ to_slopes
                own = given - steps * (
                    slopes + steps / 2 * (bends + steps / 3 * (bends @ to_slopes))
                )
            values[is_chosen] = own
    return np.asarray(values)


def _roughness_of(values: Floats) -> Floats:
    return np.asarray(2 * abs(values @ _LAST_TERMS).max(axis=1) + 1e-16)


def outer_masses(masses: Floats) -> tuple[Floats, Floats]:
    """Return the mass before each of these and the mass after it, each summed from its own end."""
    before = np.cumsum(np.concatenate([[0.0], masses[:-1]]))
    return before, np.cumsum(np.concatenate([[0.0], masses[:0:-1]]))[::-1]
