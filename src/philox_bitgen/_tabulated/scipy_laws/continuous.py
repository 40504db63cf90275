"""A continuous distribution of SciPy's. Its known mass shows whether a peak has been missed."""

import functools
import math

import numpy as np

from ..._engine.native import LawTable
from ..densities.build import scan_and_refine, table_of_cover
from ..densities.cover import Cover
from ..densities.masses import Masses, weigh_exactly
from ..densities.panels import MOST_CORRECTED, fit, outer_masses
from ..densities.source import Density
from ..tables import HIGH, LARGEST_SMALLEST_TAIL, LOW, Floats
from .members import Member, is_rounded

# What a distribution function may be off by, if SciPy finds it by quadrature.
_QUADRATURE_ERROR = 1e-7
_CHECKED_TAILS = np.array([1e-8, 1e-16, 1e-24, 1e-32, 1e-38])
# A search follows this many panels, and cuts each into this many parts at each step.
_SUSPECTS, _PARTS = 16, 8


def table_of_continuous(
    member: Member, low: float, high: float, points: Floats, tolerance: float
) -> LawTable:
    """Return the table of one law."""
    try:
        return _table_of(member, low, high, points, tolerance)
    except ValueError as error:
        # SciPy rounds (x - loc) / scale, which near 0 can be far coarser than the floats there.
        if (standard := member.standard_form()) is None:
            raise
        member, loc, scale = standard
        try:
            own = _table_of(
                member, (low - loc) / scale, (high - loc) / scale, (points - loc) / scale, tolerance
            )
        except ValueError:
            raise error from None
    knots, facts = own.knots.copy(), own.facts.copy()
    for x in knots[:, 1], facts[:, LOW : HIGH + 1]:
        x[...] = np.clip(loc + scale * x, low, high)
    knots[:, 1] = np.nan_to_num(knots[:, 1])
    return LawTable(knots, own.bends, own.starts, facts, False)


def _table_of(
    member: Member, low: float, high: float, points: Floats, tolerance: float
) -> LawTable:
    is_whole = low <= member.low and member.high <= high
    if not max(low, member.low) < min(high, member.high):
        raise ValueError(
            f"dist has no mass from low={low!r} to high={high!r}: its support is from "
            f"{member.low!r} to {member.high!r}"
        )
    low, high = max(low, member.low), min(high, member.high)
    expected, size = (1.0, 0.0) if is_whole else member.mass_between(low, high)
    slack = tolerance / 2 * expected + 1e-15 * size
    density = Density(functools.partial(member, "logpdf"), "the density of dist", is_log=True)
    density.masses = member.masses_along
    points = np.concatenate([points, member.landmarks()])
    cover = _first_cover(member, density, low, high, points, tolerance)
    masses = weigh_exactly(cover)

    def lost_mass() -> float:
        in_all = expected - _total_of(masses)
        return in_all if in_all > slack else _lost_tail(member, cover, masses, False)

    if lost_mass() > 0 or _lost_tail(member, cover, masses, True) > 0:
        scan_and_refine(cover)
        masses, before = weigh_exactly(cover), math.inf
        # A search that has found next to nothing shows that the mass is lost in some other way.
        while 0 < (lost := lost_mass()) < 0.999 * before:
            _search_for_peaks(member, cover, lost)
            masses, before = weigh_exactly(cover), lost
    if slack < abs(expected - _total_of(masses)) < MOST_CORRECTED * expected:
        # Only the mass of the whole support shows that the density is at fault.
        whole = _first_cover(member, density, member.low, member.high, points, tolerance)
        if abs(_total_of(weigh_exactly(whole)) - 1) > tolerance / 2:
            density.is_inexact = True
            cover = _first_cover(member, density, low, high, cover.anchors, tolerance)
            masses = weigh_exactly(cover)
    if abs(expected - _total_of(masses)) > slack + (0 if is_whole else _QUADRATURE_ERROR):
        raise ValueError(
            f"the density of dist integrates to {_total_of(masses)!r} from {low!r} to {high!r}, "
            f"and not to {expected!r}. If it has a narrow peak, name that in points; if it is "
            "periodic, give low and high; if it is inexact, raise tolerance, or use from_pdf"
        )
    if (lost := _lost_tail(member, cover, masses, False)) > 0:
        lost /= _total_of(masses) or lost
        if 2 * lost / tolerance > LARGEST_SMALLEST_TAIL:
            raise ValueError(
                f"the cdf or sf of dist shows {lost:.0e} of its mass in a tail, where its density "
                "has none or overflows. Name that peak in points, or give low and high"
            )
        masses = masses._replace(smallest_tail=max(masses.smallest_tail, 2 * lost / tolerance))
    return table_of_cover(cover, masses)


def _total_of(masses: Masses) -> float:
    return float(np.exp(masses.log_total))


def _first_cover(
    member: Member, density: Density, low: float, high: float, points: Floats, tolerance: float
) -> Cover:
    """Return one that has some mass, if any can be found."""
    cover = Cover(density, low, high, points, tolerance)
    cover.refine()
    # The quartiles are the second try, since SciPy may have to search for them.
    if cover.weigh().log_total < math.log(0.5):
        quartiles = member("ppf", np.array([0.25, 0.5, 0.75]))
        is_new = (quartiles > low) & (quartiles < high)
        if is_new.any():
            cover = Cover(density, low, high, np.append(points, quartiles[is_new]), tolerance)
            cover.refine()
    if cover.weigh().log_total == -math.inf:
        scan_and_refine(cover)
    return cover


def _lost_tail(member: Member, cover: Cover, masses: Masses, trusts_rounded: bool) -> float:
    """Return mass that the distribution's own functions show, and that the total cannot."""
    panels, total = cover.panels, _total_of(masses)
    before, after = outer_masses(masses.of_panels)
    lost = 0.0
    for name, bound, end, tails, edges in (
        ("cdf", cover.low, member.low, before + masses.beyond[0], panels.start),
        ("sf", cover.high, member.high, after[::-1] + masses.beyond[1], panels.end[::-1]),
    ):
        places = np.unique(np.searchsorted(tails, _CHECKED_TAILS).clip(max=len(tails) - 1))
        # Right beside a finite end, the rounding of x decides the tail.
        near = (
            1e-9 * max(abs(end), abs(edges[np.argmax(tails > 0.25)])) if math.isfinite(end) else 0
        )
        places = places[abs(edges[places] - end) > near]
        if bound == end and len(places) > 0:
            own, ours = member(name, edges[places]), total * tails[places]
            rounding = 1e-15 if trusts_rounded else math.inf
            least = np.where(is_rounded(own), rounding, total * masses.smallest_tail)
            # More would have shown in the total, so it is an error of SciPy's quadrature.
            is_lost = (own > 2 * ours + least) & (own < _QUADRATURE_ERROR)
            lost += float((own - ours)[is_lost].max(initial=0))
    return lost


def _search_for_peaks(member: Member, cover: Cover, missing: float) -> None:
    """Follow the distribution function into the panels that lack the most mass."""
    start, end = cover.panels.start, cover.panels.end
    lost = _lost_in(member, cover, start, end)
    # Rounding makes a panel in the bulk seem to lack more than a faint peak has.
    lost[lost < cover.tolerance * cover.weigh().tail] = 0
    suspects = np.argsort(lost)[-_SUSPECTS:]
    suspects = suspects[lost[suspects] > missing / 1e4]
    start, end, lost, places = start[suspects], end[suspects], lost[suspects], []
    while len(start) > 0:
        edges = np.linspace(start, end, _PARTS + 1, axis=1)
        parts = _lost_in(member, cover, edges[:, :-1].ravel(), edges[:, 1:].ravel())
        worst, rows = parts.reshape(-1, _PARTS).argmax(axis=1), np.arange(len(edges))
        start, end, left = edges[rows, worst], edges[rows, worst + 1], parts[_PARTS * rows + worst]
        # A part's own nodes have seen the peak once it has lost much less than the whole.
        goes_on = (left > lost / 100) & (end - start > 16 * np.spacing(abs(start)))
        places.append(edges[~goes_on].ravel())
        start, end, lost = start[goes_on], end[goes_on], lost[goes_on]
    cover.cut(np.concatenate([[], *places]))
    cover.refine()


def _lost_in(member: Member, cover: Cover, start: Floats, end: Floats) -> Floats:
    seen = fit(cover.density, start, end)
    own = member.masses_along(np.stack([start, end], axis=1))[:, 1]
    mean = np.where(seen.roughness < 1e-3, seen.mean, seen.inner_mean)
    return np.asarray(np.nan_to_num(own - np.exp(seen.log_box) * mean))
