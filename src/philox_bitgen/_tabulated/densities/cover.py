"""Split panels until their polynomials are as accurate as the tolerance asks, in every tail."""

import math
import sys
from typing import NamedTuple

import numpy as np

from ..tables import LARGEST_SMALLEST_TAIL, SMALLEST_TAIL, Flags, Floats, Indices
from .features import locate, snap
from .panels import FEWEST_ULPS, fit, outer_masses, ulp_of
from .scan import FARTHEST, ODD_SHARE, Scan
from .source import Density

MOST_PANELS = 2**20
# The first edges in an infinite range are powers of two times this, which no round number is.
OCTAVE = 1 + ODD_SHARE / 8
_FIRST_PANELS = 16
# Splitting averages noise away, but a source that needs more panels than this for it is refused.
_MOST_NOISY_PANELS = 2**14
_CROWD, _PROBES = 32, 32
# After so many splits to no effect, a panel is taken to hold a feature.
_STALLS = 2
# One polynomial serves a logarithm that falls by about this much.
_STEEPEST = 5.0
# Narrow bounds need the density itself to be this right at any tolerance, unless it is noisy.
_ROUGHEST = 3e-8


class Weights(NamedTuple):
    """Estimates for each panel, as shares of the whole mass."""

    log_total: float
    box: Floats  # its peak times its width
    mass: Floats
    tail: Floats  # the mass on its outer side


class Cover:
    """Panels over a density's range.

    An *anchor* is an edge at which the density may have a jump, a kink or a pole. Panels close in
    on one in *shells*, each half as far from it as the last. Shells also reach out to infinity.
    """

    def __init__(
        self, density: Density, low: float, high: float, points: Floats, tolerance: float
    ) -> None:
        self.density, self.low, self.high, self.tolerance = density, low, high, tolerance
        self.smallest_tail, self._roughest = SMALLEST_TAIL, _ROUGHEST
        given = np.concatenate([[low, 0.0, high], snap(density, points, low, high)]) + 0.0
        self.anchors = np.unique(given[(given >= low) & (given <= high) & np.isfinite(given)])
        edges = self._first_edges()
        self.panels, self._first_count = fit(density, edges[:-1], edges[1:]), len(edges)

    def weigh(self) -> Weights:
        """Return what is known so far. The total is ``-inf`` if no mass has been seen."""
        log_box = self.panels.log_box
        log_masses = log_box + np.log(self.panels.inner_mean)
        highest = float(log_masses.max())
        if highest == -math.inf:
            return Weights(highest, *np.zeros((3, len(log_box))))
        masses = np.exp(log_masses - highest)
        total = float(masses.sum())
        box = np.exp(log_box - highest) / total
        tail = np.minimum(*outer_masses(masses)) / total
        return Weights(highest + math.log(total), box, masses / total, tail)

    def refine(self, scan: Scan | None = None) -> None:
        """Go on until every panel is good enough, and agrees with the scan."""
        while True:
            weights = self.weigh()
            if self._reach_out(weights):
                continue
            excess, is_failing = self._judge(weights)
            if is_failing.any():
                if not (
                    self._gives_up_noisy_tail(weights, excess)
                    or self._allows_noise(is_failing & (excess <= 1))
                ):
                    self.cut(self._cuts(np.flatnonzero(is_failing)))
                continue
            if scan is None or self.panels.is_scanned.all():
                return
            allowed = 1e-3 * self.tolerance * np.maximum(weights.tail, self.smallest_tail)
            missed = scan.surprises(self.panels, np.log(allowed) + weights.log_total)
            self.panels.is_scanned[:] = True
            self.cut(missed)

    def cut(self, places: Floats) -> None:
        """Make these edges too."""
        old = self.panels
        places = np.unique(places[(places > old.start[0]) & (places < old.end[-1])])
        owners = np.searchsorted(old.end, places)
        is_new = places < old.end[owners]
        places, is_cut = places[is_new], np.zeros(len(old), bool)
        if len(places) == 0:
            return
        if len(old) + len(places) > MOST_PANELS + self._first_count:
            raise ValueError(
                f"{self.density.name} has too much detail around x={float(np.median(places))!r}: "
                "it would take over 2**20 splits. Give low and high, name its kinks and jumps "
                "in points, or raise tolerance"
            )
        is_cut[owners[is_new]] = True
        starts = np.sort(np.concatenate([old.start[is_cut], places]))
        new = fit(self.density, starts, np.sort(np.concatenate([old.end[is_cut], places])))
        parents = np.searchsorted(old.end, new.end)
        has_stalled = (new.roughness > old.roughness[parents] / 100) & (new.steepness < _STEEPEST)
        new.stalls = np.where(has_stalled, old.stalls[parents] + 1, 0)
        self.panels = old.with_others(~is_cut, new)

    def _first_edges(self) -> Floats:
        anchors = self.anchors
        if math.isfinite(self.low) and math.isfinite(self.high):
            shares = (np.arange(_FIRST_PANELS) + ODD_SHARE) / _FIRST_PANELS
            regular = self.low * (1 - shares) + self.high * shares
        else:
            farthest = min(max(16 * abs(anchors).max(), FARTHEST), sys.float_info.max)
            sizes = np.ldexp(OCTAVE, np.arange(-4, math.frexp(farthest)[1]))
            regular = np.concatenate([-sizes, sizes])
        return np.union1d(anchors, regular[(regular > self.low) & (regular < self.high)])

    def _reach_out(self, weights: Weights) -> bool:
        """Add shells to an infinite side whose last still matters. Return whether there was one."""
        panels, least = self.panels, 1e-8 * self.tolerance * self.smallest_tail
        for sign, bound, last in (-1, self.low, 0), (1, self.high, -1):
            size = sign * float((panels.end if sign > 0 else panels.start)[last])
            inner, outer = panels.log_box[::sign][-2:]
            matters = weights.box[last] > least or outer > inner
            if math.isinf(bound) and size < sys.float_info.max and matters:
                exponent = math.frexp(size)[1]
                sizes = np.ldexp(OCTAVE, np.arange(exponent, min(2 * exponent, 1025)))
                edges = np.sort(sign * np.minimum(np.append(sizes, size), sys.float_info.max))
                shells = fit(self.density, edges[:-1], edges[1:])
                self.panels = panels.with_others(np.ones(len(panels), bool), shells)
                return True
        return False

    def _judge(self, weights: Weights) -> tuple[Floats, Flags]:
        """Return each panel's error as a multiple of its tolerance, and whether to split it."""
        panels, (_, box, mass, tail), ulps = self.panels, weights, self.panels.ulps
        # Errors add up as their squares do, so a small panel may be rougher.
        slack = np.clip(np.sqrt(np.maximum(tail, self.smallest_tail) / mass), 1, 1000)
        # A function is allowed to have rounded its x, which no split would mend.
        rounding = 2 / ulps * np.minimum(panels.least, 1 - panels.least)
        rounding *= (panels.stalls > 0) | (ulps < FEWEST_ULPS)
        negligible = np.maximum(2e-17 * tail, 0.03 * self.tolerance * self.smallest_tail) / box

        def excess_over(share: Floats | float) -> Floats:
            excess = panels.roughness / np.fmax(share * panels.least + rounding, negligible)
            return np.where((ulps > 2) & (box > 0), excess, 0.0)

        excess = excess_over(self.tolerance / 3 * slack)
        is_rough = (excess_over(self._roughest) > 1) & (panels.stalls <= _STALLS)
        # A panel's ends must not both be in a tail.
        return excess, (excess > 1) | is_rough | ((mass > 0.25) & (ulps > 2))

    def _cuts(self, failing: Indices) -> Floats:
        panels = self.panels
        start, end, stalls = panels.start[failing], panels.end[failing], panels.stalls[failing]
        has_stalled = stalls >= _STALLS
        starts_at_anchor, ends_at_anchor = self._is_anchor(start), self._is_anchor(end)
        is_anchored = has_stalled & (starts_at_anchor != ends_at_anchor)
        cuts = [
            _shells(*(array[is_anchored] for array in (start, end, starts_at_anchor, stalls))),
        ]

        # In a run of such panels, it is cheaper to split until each feature is alone.
        is_joined = np.pad(np.diff(failing) == 1, 1)
        holds_one = has_stalled & ~is_anchored & ~(is_joined[:-1] & is_joined[1:])
        is_split = ~is_anchored
        if holds_one.any():
            features = locate(self.density, start[holds_one], end[holds_one])
            is_inside = (features > start[holds_one]) & (features < end[holds_one])
            self.anchors = np.union1d(self.anchors, features[~np.isnan(features)])
            is_split[np.flatnonzero(holds_one)[is_inside]] = False
            panels.stalls[failing[holds_one]] = 0
            cuts.append(features[is_inside])

        parts = np.clip(np.ceil(panels.steepness[failing[is_split]] / _STEEPEST), 4, 32)
        cuts.append(even_cuts(start[is_split], end[is_split], parts.astype(np.intp), ODD_SHARE / 8))
        return np.concatenate(cuts)

    def _is_anchor(self, x: Floats) -> Flags:
        return np.asarray(self.anchors.take(np.searchsorted(self.anchors, x), mode="clip") == x)

    def _gives_up_noisy_tail(self, weights: Weights, excess: Floats) -> bool:
        """If noise holds up many panels, end the table before them, or refuse the source."""
        is_stuck = (excess > 1) & (self.panels.stalls > 0)
        if np.count_nonzero(is_stuck) < _CROWD:
            return False
        limit = LARGEST_SMALLEST_TAIL / 2
        inner = weights.tail + weights.mass
        body = np.flatnonzero(is_stuck & (weights.tail > limit))
        noisy = self._noisy_among(body)
        if len(noisy) >= _PROBES // 4:
            needed = len(body) / min(len(body), _PROBES) * np.sum(excess[noisy] ** 2)
            if needed > _MOST_NOISY_PANELS:
                raise self._too_noisy(noisy, excess, weights)
        tails = np.flatnonzero(is_stuck & (weights.tail <= limit) & (inner > self.smallest_tail))
        noisy = self._noisy_among(tails)
        if len(noisy) < _PROBES // 4 or self.smallest_tail >= limit:
            return False
        self.smallest_tail = min(2 * float(inner[noisy].max()), limit)
        return True

    def _allows_noise(self, is_rough: Flags) -> bool:
        """If panels that keep the tolerance are rough from noise, stop splitting them."""
        noisy = self._noisy_among(np.flatnonzero(is_rough & (self.panels.stalls > 0)))
        if len(noisy) < _PROBES // 4:
            return False
        noise = np.median(self.panels.roughness[noisy] / self.panels.mean[noisy])
        self._roughest = max(4 * self._roughest, 30 * float(noise))
        return True

    def _noisy_among(self, chosen: Indices) -> Indices:
        """Probe a few. Unlike kinks and jumps, noise makes a tiny part as rough as the whole."""
        if len(chosen) < _PROBES // 4:
            return chosen[:0]
        chosen = chosen[np.linspace(0, len(chosen) - 1, min(len(chosen), _PROBES), dtype=np.intp)]
        whole = self.panels[chosen]
        start = whole.start + ODD_SHARE * whole.width
        width = np.maximum(whole.width * 2.0**-14, 64 * ulp_of(whole.start, whole.end))
        parts = fit(self.density, start, np.minimum(start + width, whole.end))
        roughness = parts.roughness * np.exp(parts.log_peak - whole.log_peak)
        is_noisy = (roughness > whole.roughness / 20) & (whole.roughness > 4e-16)
        return chosen[is_noisy & (whole.ulps > 1024) & (parts.steepness < _STEEPEST)]

    def _too_noisy(self, noisy: Indices, excess: Floats, weights: Weights) -> ValueError:
        worst = noisy[np.argmax(excess[noisy] * (weights.tail[noisy] > 0))]
        noise = self.panels.roughness[worst] / self.panels.mean[worst]
        return ValueError(
            f"{self.density.name} is too noisy, or oscillates too fast, for a tolerance of "
            f"{self.tolerance:g}: around x={float(self.panels.start[worst])!r}, it wobbles by "
            f"{noise:.0e} of itself. Leave that part out with low or high, raise tolerance, or "
            "compute it with more digits"
        )


def even_cuts(start: Floats, end: Floats, parts: Indices, shift: float = 0.0) -> Floats:
    """Return the places that split each interval into that many parts."""
    owners = np.repeat(np.arange(len(parts)), parts - 1)
    return start[owners] + (end - start)[owners] * (
        (_counts(parts - 1) + 1 + shift) / parts[owners]
    )


def _shells(start: Floats, end: Floats, starts_at_anchor: Flags, stalls: Indices) -> Floats:
    """Return cuts at powers of two from each anchor. They are more, the longer it has stalled."""
    anchors, widest = np.where(starts_at_anchor, start, end), np.frexp(0.75 * (end - start))[1] - 1
    narrowest = np.frexp(np.spacing(abs(anchors)))[1]
    counts = np.clip(widest - narrowest + 1, 1, 2 << np.minimum(stalls, 10))
    owners = np.repeat(np.arange(len(counts)), counts)
    signs = np.where(starts_at_anchor, 1.0, -1.0)[owners]
    return np.asarray(anchors[owners] + np.ldexp(signs, widest[owners] - _counts(counts)))


def _counts(lengths: Indices) -> Indices:
    """Return ``range(length)`` for each, one after another."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
