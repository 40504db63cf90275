"""The steps from a density to its table."""

import math
import sys

import numpy as np

from ..._engine.native import Laws, LawTable, evaluate_laws
from ..tables import BEND_TERMS, Floats, chances_of, table_of_rows
from .cover import Cover
from .features import end_of_support
from .masses import Masses, weigh_exactly
from .panels import outer_masses
from .pieces import Halves, Pieces, cut_into_pieces
from .scan import NEAR_ZERO, ODD_SHARE, Scan
from .source import Density


def table_of_density(
    density: Density, low: float, high: float, points: Floats, tolerance: float
) -> LawTable:
    """Return the table of one law, whose mass is not known."""
    cover = Cover(density, low, high, points, tolerance)
    scan_and_refine(cover)
    return table_of_cover(cover, weigh_exactly(cover))


def scan_and_refine(cover: Cover) -> None:
    """Refine a cover until it has every peak that the manual promises."""
    density, low, high = cover.density, cover.low, cover.high
    cover.refine(Scan(density, low, high, is_fine_near_zero=False))
    # A fine scan of those sizes would take seven times as long as all the rest.
    is_near_zero = np.maximum(abs(cover.panels.start), abs(cover.panels.end)) < NEAR_ZERO
    if math.isinf(high - low) and cover.weigh().mass[~is_near_zero].sum() < 0.999:
        cover.panels.is_scanned[:] = False
        cover.refine(Scan(density, low, high, is_fine_near_zero=True))


def table_of_cover(cover: Cover, masses: Masses) -> LawTable:
    """Return the table of one law, once it has passed a check."""
    pieces, halves = cut_into_pieces(cover, masses)
    pieces = _with_ends_as_atoms(pieces, masses)
    x = np.append(pieces.start, pieces.end[-1]) + 0.0
    table = table_of_rows(
        chances_of(pieces.mass[None]),
        x[None],
        np.exp(masses.log_total),
        bends=pieces.bends[None],
        smallest_tail=masses.smallest_tail,
        support=_support(cover, pieces),
    )
    _check(table, halves, cover, masses.smallest_tail)
    return table


def _with_ends_as_atoms(pieces: Pieces, masses: Masses) -> Pieces:
    """Put all the mass beyond the smallest tail on the table's first and last x."""
    before, after = (a + b for a, b in zip(outer_masses(pieces.mass), masses.beyond, strict=True))
    inner = np.minimum(before, after) + pieces.mass
    kept = np.flatnonzero((inner >= masses.smallest_tail) & (pieces.mass > 0))
    first, last = kept[0], kept[-1]
    start, end, mass, bends = (field[first : last + 1] for field in pieces)
    straight = np.zeros((1, BEND_TERMS))
    return Pieces(
        np.concatenate([start[:1], start, end[-1:]]),
        np.concatenate([start[:1], end, end[-1:]]),
        np.concatenate([[before[first]], mass, [after[last]]]),
        np.concatenate([straight, bends, straight]),
    )


def _support(cover: Cover, pieces: Pieces) -> tuple[float, float]:
    """Return the whole range, unless the density is 0 from near the table's end on."""
    median = float(pieces.start[np.argmax(np.cumsum(pieces.mass) >= 0.5)])
    ends = []
    for last, bound in (float(pieces.start[0]), cover.low), (float(pieces.end[-1]), cover.high):
        beyond = last + (last - median) / 64
        is_inside = cover.low < beyond < cover.high and abs(beyond) < sys.float_info.max
        is_cut_off = is_inside and cover.density(np.array([beyond]))[0] == -math.inf
        end = end_of_support(cover.density, last, beyond) if is_cut_off else math.nan
        ends.append(bound if math.isnan(end) else end)
    return ends[0], ends[1]


def _check(table: LawTable, halves: Halves, cover: Cover, smallest_tail: float) -> None:
    """Compare the kernel's quantiles with the panels, at a place in each that no fit has used."""
    which = np.arange(len(halves.start))
    x = halves.start + ODD_SHARE * (halves.end - halves.start)
    reached = halves.masses(which, halves.start, x, np.ones(1))
    behind, ahead = halves.behind + reached, halves.ahead - reached
    tails, x = np.minimum(behind, ahead), halves.signs * x
    is_lower = (behind < ahead) == (halves.signs > 0)
    law, slack = Laws(table, 0.0), 4 * np.spacing(abs(x))
    for function, own, sign in ("ppf", is_lower, 1), ("isf", ~is_lower, -1):
        own = own & (tails > 2 * smallest_tail)
        margins = 1 + sign * cover.tolerance * np.array([[-1.0], [1.0]])
        least, most = evaluate_laws(law, function, "q", tails[own] * margins)
        is_right = (least <= (x + slack)[own]) & ((x - slack)[own] <= most)
        if not is_right.all():
            raise ValueError(
                f"{cover.density.name} cannot be tabulated to a tolerance of {cover.tolerance:g} "
                f"around x={float(x[own][np.argmin(is_right)])!r}; name what happens there in "
                "points, or raise tolerance"
            )
