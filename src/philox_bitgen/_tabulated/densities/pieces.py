"""Cut panels into the pieces of a table, on each of which x is a polynomial of the mass."""

from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from ..tables import BEND_TERMS, Flags, Floats, Indices
from .cover import Cover, even_cuts
from .masses import Masses
from .panels import NODES, TO_CHEBYSHEV, horner, in_powers, outer_masses, to_means, ulp_of

MOST_PIECES = 2**22
_TO_HALF_MEANS = to_means((1 + chebyshev.chebpts2(NODES)) / 4) @ TO_CHEBYSHEV
# The fit goes through every second one of these, and is checked at the others, where its error
# peaks. The last is for a piece at the end of the support, where even the slope must be right.
_SHARES = np.append((1 + chebyshev.chebpts2(2 * BEND_TERMS + 3)) / 2, 0.002)[:, None]
_FITTED, _CHECKED, _END = np.s_[2 : 2 * BEND_TERMS + 1 : 2], np.s_[1::2], 2 * BEND_TERMS + 2
# The kernel's limit on the weighted sum of a piece's coefficients is 0.25.
_BEND_WEIGHTS, _MOST_BEND = np.array([1.0, 4, 8, 16]), 0.24
# A piece's error may be this share of the tolerance. For narrow bounds, it is also a small share of
# the piece's own mass.
_OF_TAIL, _OF_PIECE = 0.6, 2e-8
_BLOCK = 4096


class Pieces(NamedTuple):
    """Pieces in order. They leave out no x from the first start to the last end."""

    start: Floats
    end: Floats
    mass: Floats
    bends: Floats


class Halves:
    """The halves of panels. Each is measured from its panel's edge, so it has its digits there.

    That of the right edge is mirrored: its coordinate is -x.
    """

    def __init__(self, cover: Cover, masses: Masses, chosen: Flags) -> None:
        panels, mass = cover.panels[chosen], masses.of_panels[chosen]
        before, after = outer_masses(masses.of_panels)
        before, after = before[chosen] + masses.beyond[0], after[chosen] + masses.beyond[1]
        values = panels.values * (mass / panels.mean)[:, None]
        middle = panels.start + panels.width / 2
        self.signs = np.repeat([1.0, -1.0], len(panels))
        self.start = np.concatenate([panels.start, -panels.end])
        self.end = np.concatenate([middle, -middle])
        self.panel_width = np.tile(panels.width, 2)
        self.behind = np.concatenate([before, after])
        self.ahead = np.concatenate([after + mass, before + mass])
        self._powers = in_powers(np.concatenate([values, values[:, ::-1]]), _TO_HALF_MEANS)

    def masses(self, which: Indices, start: Floats, end: Floats, shares: Floats) -> Floats:
        """Return the mass from each half's edge to those shares of the way from start to end."""
        width = self.panel_width[which]
        reach = (start - self.start[which]) / width + (end - start) / width * shares
        return reach * horner(self._powers, which, 2 * reach)


def cut_into_pieces(cover: Cover, masses: Masses) -> tuple[Pieces, Halves]:
    """Return pieces that keep the tolerance, and the halves that they stand for."""
    panels, mass = cover.panels, masses.of_panels
    tails = np.minimum(*(a + b for a, b in zip(outer_masses(mass), masses.beyond, strict=True)))
    is_straight = masses.is_lump | _is_negligible(mass, tails, masses.smallest_tail)
    halves = Halves(cover, masses, ~is_straight)
    lumps = panels[is_straight]
    done = [Pieces(lumps.start, lumps.end, mass[is_straight], np.zeros((len(lumps), BEND_TERMS)))]
    pending = [(np.arange(len(halves.start)), halves.start, halves.end)]
    count = 0
    while pending:
        which, start, end = pending.pop()
        if len(which) > _BLOCK:
            middle = len(which) // 2
            pending += [(which[s], start[s], end[s]) for s in (np.s_[:middle], np.s_[middle:])]
            continue
        pieces, parts = _fit(halves, which, start, end, cover.tolerance, masses.smallest_tail)
        is_good = parts == 1
        done.append(_unmirrored(pieces, halves.signs[which], is_good))
        count += len(done[-1].mass)
        if count > MOST_PIECES:
            raise ValueError(
                f"{cover.density.name} has too much detail around x={float(done[-1].start[0])!r}: "
                "it would take over 2**22 pieces. Give low and high, or raise tolerance"
            )
        if not is_good.all():
            pending.append(_split(which[~is_good], start[~is_good], end[~is_good], parts[~is_good]))
    every = Pieces(*map(np.concatenate, zip(*done, strict=True)))
    order = np.argsort(every.start)
    return Pieces(*(field[order] for field in every)), halves


def _is_negligible(mass: Floats, tail: Floats, smallest_tail: float) -> Flags:
    return (mass <= 2e-16 * tail) | (tail + mass < smallest_tail)


def _fit(
    halves: Halves, which: Indices, start: Floats, end: Floats, tolerance: float, smallest: float
) -> tuple[Pieces, Indices]:
    """Return the pieces, and how many parts each must be split into."""
    reached = halves.masses(which, start, end, _SHARES)
    mass = reached[_END] - reached[0]
    shares = (reached - reached[0]) / mass
    tails = np.minimum(halves.behind[which] + reached, halves.ahead[which] - reached)
    # Masses have no digits below the rounding of this.
    outer = np.maximum(np.minimum(tails[0], tails[_END]), 4 * reached[0])
    own = shares[_FITTED]
    bends = _interpolate(2 * own - 1, (_SHARES[_FITTED] - own) / (own * (1 - own)))

    own = shares[_CHECKED]
    lead = own * (1 - own) * np.polynomial.polynomial.polyval(2 * own - 1, bends, tensor=False)
    allowed = np.minimum(
        _OF_TAIL * tolerance * np.maximum(tails[_CHECKED], smallest),
        np.maximum(_OF_PIECE * mass, 2e-16 * outer),
    )
    ulps = (end - start) / ulp_of(start, end)
    allowed = np.maximum(allowed / mass, 0.5 / ulps)
    excess = (abs(own + lead - _SHARES[_CHECKED]) / allowed).max(axis=0)
    bending = _BEND_WEIGHTS @ abs(bends) / _MOST_BEND
    # The error falls as the sixth power of the width.
    parts = np.clip(np.ceil(1.05 * np.maximum(excess ** (1 / 6), np.minimum(bending, 4))), 2, 16)
    parts = np.where((excess <= 1) & (bending <= 1), 1, np.nan_to_num(parts, nan=2))
    is_straight = (ulps <= 4) | _is_negligible(mass, outer, smallest)
    parts = np.where(is_straight, 1, np.minimum(parts, ulps // 2)).astype(np.intp)
    return Pieces(start, end, np.maximum(mass, 0), np.where(is_straight, 0.0, bends).T), parts


def _interpolate(x: Floats, y: Floats) -> Floats:
    """Return the coefficients of the polynomial through each column, by Newton's differences."""
    for order in range(1, len(y)):
        y[order:] = (y[order:] - y[order - 1 : -1]) / (x[order:] - x[:-order])
    for first in range(len(y) - 2, -1, -1):
        y[first:-1] -= x[first] * y[first + 1 :]
    return y


def _split(
    which: Indices, start: Floats, end: Floats, parts: Indices
) -> tuple[Indices, Floats, Floats]:
    firsts = np.cumsum(parts) - parts
    starts, is_cut = np.repeat(start, parts), np.ones(parts.sum(), bool)
    is_cut[firsts] = False
    starts[is_cut] = even_cuts(start, end, parts)
    ends = np.roll(starts, -1)
    ends[firsts + parts - 1] = end
    return np.repeat(which, parts), starts, ends


def _unmirrored(pieces: Pieces, signs: Floats, chosen: Flags) -> Pieces:
    start, end, mass, bends = (field[chosen] for field in pieces)
    is_mirrored = signs[chosen] < 0
    bends[is_mirrored, ::2] *= -1
    return Pieces(
        np.where(is_mirrored, -end, start), np.where(is_mirrored, -start, end), mass, bends
    )
