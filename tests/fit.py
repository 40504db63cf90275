"""Goodness of fit: counts in bins against their exact chances, and each tail by itself.

A separate sample places the edges, which makes no assumption: any edges give a valid test. An edge
lies halfway between two floats, so underflow and saturation are tested as well.
"""

import itertools
import math
from typing import NamedTuple

import mpmath as mp
import numpy as np
from densities import DENSITIES, SUPPORTS

import philox_bitgen as pb

BLOCK = 2**20
LARGEST = np.finfo(float).max
NODES, WEIGHTS = (part.tolist() for part in np.polynomial.legendre.leggauss(5))
# Of each piece's integral, and of the sum of all chances.
PRECISION, TOTAL_PRECISION = 1e-11, 1e-8


class Fit(NamedTuple):
    """Three p-values."""

    bins: float
    lower_tail: float
    upper_tail: float


def sorted_blocks(draw, count):
    for start in range(0, count, BLOCK):
        yield np.sort(draw(min(BLOCK, count - start)))


def place_edges(draw, count, bins):
    """Space them evenly by chance, then by factors of 4 out to about 64 values from each end."""
    lowest = highest = np.empty(0)
    for block in sorted_blocks(draw, count // 16):
        if not lowest.size:
            body = block[len(block) * np.arange(1, bins) // bins]
        lowest = np.sort(np.append(lowest, block), kind="stable")[:BLOCK]
        highest = np.sort(np.append(highest, block), kind="stable")[-BLOCK:]
    ranks = 4 ** np.arange(1, int(math.log(min(count // 16 // bins, BLOCK // 2), 4)) + 1)
    edges, repeats = np.unique([*lowest[ranks], *body, *highest[-1 - ranks]], return_counts=True)
    # A value that many share gets a bin of its own.
    shared = edges[(repeats > 1) & (edges != 0) & (edges > -LARGEST)]
    edges = np.union1d(edges, np.nextafter(shared, -np.inf))
    return edges[edges < LARGEST]


def integrate(density, start, stop, whole=None):
    def piece(a, b):
        heights = (
            w * density((a + b + x * (b - a)) / 2) for x, w in zip(NODES, WEIGHTS, strict=True)
        )
        return sum(heights) * (b - a) / 2

    middle = (start + stop) / 2
    whole = piece(start, stop) if whole is None else whole
    halves = piece(start, middle), piece(middle, stop)
    if abs(whole - sum(halves)) < PRECISION * 10:
        return sum(halves)
    return integrate(density, start, middle, halves[0]) + integrate(
        density, middle, stop, halves[1]
    )


def integrate_outward(density, start, step, end):
    total = 0
    while start != end:
        stop = min(start + step, end) if step > 0 else max(start + step, end)
        part = abs(integrate(density, start, stop))
        total, start, step = total + part, stop, 2 * step
        if part <= total * PRECISION:
            break
    return total


def exact_chances(method, parameters, edges):
    """Return the edges that are inside the support, and the chance of each bin."""
    with mp.workdps(25 + int(math.log10(max([1, *parameters])))):
        parameters = [*map(mp.mpf, parameters)]
        coordinate, log_density = DENSITIES[method]
        least, *corners, greatest = SUPPORTS.get(method, lambda *_: (-mp.inf, mp.inf))(*parameters)
        ys = [coordinate((mp.mpf(x) + math.nextafter(x, math.inf)) / 2) for x in edges.tolist()]
        inside = [least < y < greatest for y in ys]
        ys = list(itertools.compress(ys, inside))

        def density(y):
            logarithm = log_density(y, *parameters)
            return mp.exp(logarithm) if logarithm > -2000 else 0

        def between(start, stop):
            points = [start, *(y for y in corners if start < y < stop), stop]
            return sum(integrate(density, *ends) for ends in itertools.pairwise(points))

        chances = [
            integrate_outward(density, ys[0], (ys[0] - ys[1]) / 64, least),
            *itertools.starmap(between, itertools.pairwise(ys)),
            integrate_outward(density, ys[-1], (ys[-1] - ys[-2]) / 64, greatest),
        ]
    assert abs(sum(chances) - 1) < TOTAL_PRECISION
    return edges[inside], np.array(chances, float)


def deviance(observed, expected):
    """Return each count's likelihood-ratio statistic, which is chi-square even for small counts."""
    return 2 * (observed * np.log(np.maximum(observed, 1) / expected) - (observed - expected))


def tail_p_value(observed, expected):
    """Test the count beyond each edge in the outer tenth, and allow for how many those are."""
    count, observed, expected = observed.sum(), observed.cumsum(), expected.cumsum()
    outer = max(1, np.searchsorted(expected, count / 10))
    observed, expected = observed[:outer], expected[:outer]
    worst = max(deviance(observed, expected) + deviance(count - observed, count - expected))
    return min(1.0, int(outer) * math.erfc(math.sqrt(max(worst, 0) / 2)))


def fit(draw, method, parameters, count, bins=24):
    """Test `count` values of `draw` against a method's density."""
    edges, chances = exact_chances(method, parameters, place_edges(draw, count, bins))
    observed = sum(
        np.diff(np.searchsorted(block, edges, "right"), prepend=0, append=len(block))
        for block in sorted_blocks(draw, count)
    )
    expected = count * chances
    statistic = deviance(observed, expected).sum()
    return Fit(
        float(mp.gammainc(len(edges) / 2, statistic / 2, regularized=True)),
        tail_p_value(observed, expected),
        tail_p_value(observed[::-1], expected[::-1]),
    )


def fits(method, parameters, count, seed, bins=24):
    """Test one of FastGenerator's methods: a Dirichlet by its first and last components."""
    draw = getattr(pb.fast_rng(seed, threads=1), method)
    if method != "dirichlet":
        return [fit(lambda size: draw(*parameters, size), method, parameters, count, bins)]
    (alpha,) = parameters
    return [
        fit(lambda n, i=i: draw(alpha, n)[:, i], "beta", (a, math.fsum(alpha) - a), count, bins)
        for i, a in [(0, alpha[0]), (-1, alpha[-1])]
    ]
