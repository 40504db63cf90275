"""The panels' final masses, with what no float reaches: at poles, and beyond the largest."""

import math
import sys
from typing import NamedTuple

import numpy as np

from ..limits import remainder_after
from ..tables import LARGEST_SMALLEST_TAIL, Flags, Floats, Indices
from .cover import OCTAVE, Cover
from .panels import outer_masses
from .source import UNDERFLOW

# Within this many floats of a pole, the panels' masses are mere guesses.
_GUESSED_SHELLS = 4
# Shells reach a distance of about the pole's own size or, around 0, the least normal float's root.
_SHELLS, _SHELLS_OF_ZERO = 52, 560
# From here on, the rounding of x no longer matters to a source's distribution function.
_ROUNDED_SHELLS = 38


class Masses(NamedTuple):
    """Shares of the whole."""

    log_total: float
    of_panels: Floats
    is_lump: Flags  # The panel's polynomial does not give its mass.
    beyond: tuple[float, float]  # the largest float on either side
    smallest_tail: float


def weigh_exactly(cover: Cover) -> Masses:
    """Return the masses of a cover that has been refined, or refuse its density."""
    poles = _poles(cover)
    if poles:
        cover.cut(np.concatenate([sign * _shell_edges(pole, 1) for pole, sign in poles]))
        cover.refine()
    panels, name = cover.panels, cover.density.name
    log_total = cover.weigh().log_total
    if log_total == -math.inf:
        broken = panels.broken_at[~np.isnan(panels.broken_at)]
        raise ValueError(
            cover.density.describe(float(broken[np.argmin(abs(broken))]))
            if len(broken) > 0
            else f"{name} has no mass at any x that was tried from {cover.low!r} to "
            f"{cover.high!r}. Name a narrow peak in points, or use from_logpdf if it underflows"
        )
    # A log density may be far too large for its sum with a width's logarithm to keep its digits.
    base = float(panels.log_peak[np.argmax(panels.log_box)])
    base = base if abs(base) > 1000 else 0.0
    if math.ulp(base) > 1e-4 and math.ulp(base) * panels.ulps[np.argmax(panels.log_box)] > 1e4:
        raise ValueError(f"{name} is about {base:g}, and has no digits left; subtract a constant")
    shift = log_total - base
    masses = np.exp(panels.log_peak - base + (np.log(panels.width) - shift)) * panels.mean
    is_lump = panels.ulps <= 4
    for pole, sign in poles:
        _mend_pole(cover, masses, log_total, is_lump, pole, sign)
    beyond = _beyond_floats(cover, masses, -1), _beyond_floats(cover, masses, 1)
    total = float(masses.sum()) + sum(beyond)
    masses /= total
    return Masses(
        base + (shift + math.log(total)),
        masses,
        is_lump,
        (beyond[0] / total, beyond[1] / total),
        _tail_before_broken_values(cover, masses, log_total),
    )


def _poles(cover: Cover) -> list[tuple[float, int]]:
    """Return each side of a pole that matters: the pole's x times a sign, and that sign.

    After that change of sign, the side is the upper one.
    """
    panels, weights = cover.panels, cover.weigh()
    # The panel beside a pole may have nothing but a broken value.
    nearby = np.convolve(weights.mass, np.ones(3))[1:-1]
    matters = nearby > 1e-5 * cover.tolerance * np.maximum(weights.tail, cover.smallest_tail)
    found = []
    for sign, edges in (1, panels.start), (-1, panels.end):
        x = np.sort(sign * edges[(panels.ulps <= 4096) & matters & np.isin(edges, cover.anchors)])
        probes = x[:, None] + np.spacing(abs(x))[:, None] * [4, 64, 1024]
        is_inside = probes[:, -1] < (cover.high if sign > 0 else -cover.low)
        if is_inside.any():
            x, (near, far) = x[is_inside], -np.diff(cover.density(sign * probes[is_inside])).T
            # Unlike a steep slope, a pole falls as much over each doubling of the distance.
            x = x[(far > 0.01) & (far < math.inf) & (near > far / 2)]
            is_first = np.diff(x, prepend=-math.inf) > 64 * np.spacing(abs(x))
            found += [(pole, sign) for pole in x[is_first].tolist()]
    return found


def _shell_edges(pole: float, first: int) -> Floats:
    powers = np.arange(first, _SHELLS if pole else _SHELLS_OF_ZERO)
    return pole + np.ldexp(math.ulp(pole), powers)


def _mend_pole(
    cover: Cover, masses: Floats, log_total: float, is_lump: Flags, pole: float, sign: int
) -> None:
    """Give the panels beside a pole the mass that the shells beyond them lead to."""
    edges = sign * (cover.panels.start if sign > 0 else cover.panels.end)[::sign]
    first = int(np.searchsorted(edges, pole))
    own, edges = masses[::sign][first:], edges[first:]
    places = _places_of(edges, _shell_edges(pole, _GUESSED_SHELLS))
    shells = np.add.reduceat(own[: places[-1]], places[:-1])[::-1]
    # An error this small is less than the tolerance far out, and less than an ulp further in.
    allowed = cover.tolerance / 2 * (shells[-32:].sum() + own[: places[0]].sum())
    tail = min(masses[::sign][:first].sum(), own[1:].sum())
    allowed += cover.tolerance / 4 * max(tail, cover.smallest_tail)
    try:
        rest = _remainder(cover, shells, allowed, f"at x={sign * pole!r}")
    except ValueError:
        if cover.density.masses is None or sign * pole not in (cover.low, cover.high):
            raise
        # This starts a little past the pole, whose own place the source may have rounded.
        last = places[:_ROUNDED_SHELLS][-1]
        ends = np.sort(sign * np.array([2 * pole - edges[places[0]], edges[last]]))
        whole = cover.density.masses(ends[None])[0, 1] / np.exp(log_total)
        rest = float(whole - own[places[0] : last].sum())
        if not rest > 0:
            raise
    guessed = own[: places[0]]
    guessed[0] = max(rest - guessed[1:].sum(), 0)
    guessed *= rest / guessed.sum()
    is_lump[::sign][first : first + places[0]] = True


def _beyond_floats(cover: Cover, masses: Floats, sign: int) -> float:
    own, panels = masses[::sign], cover.panels
    edges = sign * (panels.start if sign > 0 else panels.end)[::sign]
    last = sign * (panels.end if sign > 0 else panels.start)[::sign][-1]
    bound = cover.high if sign > 0 else cover.low
    if math.isfinite(bound) or last < sys.float_info.max:
        return 0.0
    places = _places_of(edges, np.ldexp(OCTAVE, np.arange(1023, 0, -1)))[::-1]
    if len(places) == 0 or own[places[-1] :].sum() < 1e-8 * cover.tolerance * cover.smallest_tail:
        return 0.0
    shells = np.add.reduceat(own, places)
    rest = _remainder(cover, shells[:-1], None, f"as x goes to {bound}")
    return max(rest - float(shells[-1]), 0.0)


def _places_of(edges: Floats, wanted: Floats) -> Indices:
    """Return those of the wanted edges, up to the first that is missing."""
    places = np.searchsorted(edges, wanted)
    return places[: np.argmin(np.append(edges.take(places, mode="clip") == wanted, False))]


def _remainder(cover: Cover, shells: Floats, allowed: float | None, where: str) -> float:
    """Return the mass after the shells. By default, it must be right to the tolerance itself."""
    name = cover.density.name
    if len(shells) > 13 and not shells[-9] < shells[-13] * (1 - 1e-6):
        raise ValueError(f"{name} is not integrable {where}; leave that out with low or high")
    rest, error = remainder_after(shells)
    if allowed is None:
        allowed = cover.tolerance / 2 * max(rest, cover.smallest_tail)
    if not (rest > 0 and error <= allowed + cover.tolerance / 8 * rest):
        raise ValueError(
            f"the mass of {name} {where} cannot be found to a tolerance of {cover.tolerance:g}: "
            "it may not be integrable. Leave that out with low or high, or raise tolerance"
        )
    return rest


def _tail_before_broken_values(cover: Cover, masses: Floats, log_total: float) -> float:
    """Return the smallest tail. Broken values may have as much mass as their neighbours."""
    panels, smallest = cover.panels, cover.smallest_tail
    is_unknown = ~np.isnan(panels.broken_at) & (masses == 0)
    if not is_unknown.any():
        return smallest
    before, after = outer_masses(masses)
    middle, widths = np.argmax(before + masses >= 0.5), panels.width

    def mass_beside(edge: float, width: float) -> float:
        reach = min(width, max(abs(edge - panels.start[middle]), widths[middle])) / 16
        first, stop = panels.end.searchsorted(edge - reach), panels.start.searchsorted(edge + reach)
        return 16 * float(masses[first:stop] @ np.minimum(reach / widths[first:stop], 1))

    for first, stop in np.flatnonzero(np.diff(is_unknown, prepend=0, append=0)).reshape(-1, 2):
        start, end = panels.start[first], panels.end[stop - 1]
        if end - start <= 8 * math.ulp(start):
            continue
        places = panels.broken_at[[first, stop - 1]]
        sides = [mass_beside(edge, end - start) for edge in (start, end)]
        lost = sum(sides)
        if cover.density.underflows_at(places):
            lost = min(lost, np.exp(np.log(end - start) + UNDERFLOW - log_total))
        needed = 4 * lost / cover.tolerance
        if needed > max(min(before[first], after[stop - 1]), smallest):
            if needed > LARGEST_SMALLEST_TAIL:
                raise ValueError(cover.density.describe(float(places[np.argmax(sides)])))
            smallest = float(needed)
    return smallest
