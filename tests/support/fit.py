"""Goodness of fit: counts in bins against their exact chances, and each tail by itself.

A separate sample places the edges, which makes no assumption: any edges give a valid test. An edge
lies halfway between two floats or integers, so underflow and saturation are tested as well.
"""

import itertools
import math
import zlib
from typing import NamedTuple

import mpmath as mp
import numpy as np

import philox_bitgen as pb
from tests.oracles.distributions import COUNTS, REALS

BLOCK = 2**20
LARGEST = np.finfo(float).max
# A bin's first chances are added up. After them, a distribution is smooth enough to integrate.
SUMMED_TERMS = 64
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
    body = None
    for block in sorted_blocks(draw, count // 16):
        if body is None:
            body = block[len(block) * np.arange(1, bins) // bins]
            lowest = highest = block[:0]
        lowest = np.sort(np.append(lowest, block), kind="stable")[:BLOCK]
        highest = np.sort(np.append(highest, block), kind="stable")[-BLOCK:]
    ranks = 4 ** np.arange(1, int(math.log(min(count // 16 // bins, BLOCK // 2), 4)) + 1)
    edges, repeats = np.unique([*lowest[ranks], *body, *highest[-1 - ranks]], return_counts=True)
    # A value that many share gets a bin of its own.
    if edges.dtype.kind != "f":
        edges = np.union1d(edges.astype(np.int64), edges[repeats > 1] - 1)
        return edges[edges < np.iinfo(np.int64).max]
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
        coordinate, log_density = REALS[method].density
        least, *corners, greatest = REALS[method].support(*parameters)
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


def mass_from(mass, first, last, step):
    """Add up the chances from one count to another, upward or downward, where they do not grow."""
    side = 1 if last >= first else -1
    summed = min(abs(last - first) + 1, SUMMED_TERMS)
    total = sum(mass(mp.mpf(first + side * i)) for i in range(summed))
    if summed > abs(last - first):
        return total
    start, end = first + side * (summed - mp.mpf(0.5)), last + side * mp.mpf(0.5)
    # The midpoint rule's first correction. At the end of the support, no chance is left for it.
    total += side * mp.diff(mass, start) / 24
    if step < abs(end - start):
        return total + integrate_outward(mass, start, side * step, end)
    return total + abs(integrate(mass, start, end)) - side * mp.diff(mass, end) / 24


def count_chances(method, parameters, edges):
    """Do for a discrete distribution what `exact_chances` does."""
    if method == "categorical":
        sums = np.cumsum(parameters[0]) / math.fsum(parameters[0])
        # A class of weight 0 shares the bin before it.
        steps, first = np.unique(sums[edges[edges >= 0]], return_index=True)
        inside = (steps > 0) & (steps < sums[-1])
        return edges[edges >= 0][first][inside], np.diff(steps[inside], prepend=0, append=1)
    support, log_mass = COUNTS[method].mass
    least, greatest = support(*parameters)
    edges = edges[(edges >= least) & (edges < greatest)]
    ks = edges.tolist()
    with mp.workdps(45):
        exact = [*map(mp.mpf, parameters)]

        def mass(k):
            return mp.exp(log_mass(k, *exact))

        def zipf_share(start, stop):
            """It is cut off where int64 ends."""
            first, last, whole, cut = (mp.zeta(*exact, k + 1) for k in (start, stop, 0, 2**63 - 1))
            return (first - last) / (whole - cut)

        def between(start, stop):
            if method == "zipf":
                return zipf_share(start, stop)
            return mass_from(mass, start + 1, stop, mp.inf)

        gaps = np.diff(edges) / 64 + 8 if len(ks) > 1 else [8]
        chances = [
            between(0, ks[0]) if method == "zipf" else mass_from(mass, ks[0], least, gaps[0]),
            *itertools.starmap(between, itertools.pairwise(ks)),
            between(ks[-1], 2**63 - 1)
            if method == "zipf"
            else mass_from(mass, ks[-1] + 1, greatest, gaps[-1]),
        ]
    assert abs(sum(chances) - 1) < TOTAL_PRECISION
    return edges, np.array(chances, float)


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
    chances_of = exact_chances if method in REALS else count_chances
    edges, chances = chances_of(method, parameters, place_edges(draw, count, bins))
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


# The distribution of one component of a row, from its own parameter and the sum of the others'.
MARGINALS = {
    "dirichlet": lambda own, others: ("beta", (own, others)),
    "multinomial": lambda own, others, n: ("binomial", (n, own / (own + others))),
    "multivariate_hypergeometric": lambda own, others, n: ("hypergeometric", (own, int(others), n)),
}


def fits(method, parameters, count, bins=24):
    """Test one of FastGenerator's methods. A row is tested by its first and last components."""
    # Each sample has a stream of its own, whichever others there are.
    seed = zlib.crc32(f"{method}{parameters}".encode())
    draw = getattr(pb.fast_rng(seed, threads=1), method)
    if method not in MARGINALS:
        return [fit(lambda size: draw(*parameters, size), method, parameters, count, bins)]
    listed, *totals = sorted(parameters, key=np.isscalar)
    return [
        fit(
            lambda size, i=i: draw(*parameters, size)[:, i],
            *MARGINALS[method](listed[i], math.fsum(listed) - listed[i], *totals),
            count,
            bins,
        )
        for i in np.flatnonzero(listed)[[0, -1]]
    ]
