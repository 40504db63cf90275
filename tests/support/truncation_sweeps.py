"""Seeded cases for the gamma and beta quantiles and the cut counts, and the error of each."""

import math
import sys
from typing import NamedTuple

import mpmath as mp
import numpy as np

import philox_bitgen as pb
from tests.oracles.incomplete import Beta, Gamma, count_tails, digits_for
from tests.support.helpers import rng_with_ranks

REALS = "truncated_gamma", "truncated_beta", "chisquare", "f", "standard_t"
COUNTS = "truncated_poisson", "truncated_binomial", "truncated_negative_binomial"
TOLERANCES = dict.fromkeys(REALS, 1e-13) | dict.fromkeys(COUNTS, 1e-11)
# The powers of ten that the shapes of each kind of case span. Regimes meet at the borders.
SPANS = {"usual": (-0.5, 2.5), "small": (-4, 0), "wide": (-20, 34), "extreme": (-300, 300)}
BORDERS = 0.125, 1, 8, 20, 40, 200
KINDS = *SPANS, "borders"
DISTANCES = [factor * 10.0**power for power in range(-15, -9) for factor in (1, 2, 5)]
LARGEST, LEAST_NORMAL = sys.float_info.max, sys.float_info.min


class Case(NamedTuple):
    method: str
    parameters: tuple
    bounds: dict
    rank: int  # the 64 digits of u

    @property
    def u(self):
        return (self.rank + mp.mpf(0.5)) / 2**64

    def value(self):
        is_drawn = self.method.startswith("truncated")
        owner = rng_with_ranks([self.rank]) if is_drawn else pb.quantiles(self.rank / 2**64)
        return getattr(owner, self.method)(*self.parameters, **self.bounds)


def shape(rng, kind):
    if kind == "borders":
        return float(rng.choice(BORDERS) * (1 + rng.choice([0, 1e-15, 0.03]) * rng.normal()))
    return 10 ** rng.uniform(*SPANS[kind])


def rank(rng):
    whole = int(rng.integers(2**64, dtype=np.uint64))
    tail = whole >> int(rng.integers(65))
    return [whole, whole, tail, 2**64 - 1 - tail][rng.integers(4)]


def interval(rng, center, spread):
    """Open, central, narrow or remote."""
    near = center + spread * rng.normal() * rng.choice([1, 3, 10 ** rng.uniform(0, 8)])
    far = near + spread * 10 ** rng.choice([rng.uniform(-1, 1.5), rng.uniform(-14, 3)])
    return [(-np.inf, np.inf), (near, np.inf), (-np.inf, near), (near, far)][rng.integers(4)]


def real_case(rng, method, kind):
    a, b, u = shape(rng, kind), shape(rng, kind), rank(rng)
    if not method.startswith("truncated"):
        return Case(
            method, (2 * a, 2 * b)[: 1 + (method == "f")], {}, min(int(float(u)), 2**64 - 2**11)
        )
    if method == "truncated_gamma":
        scale = float(rng.choice([1, 10 ** rng.uniform(-5, 5), b]))
        center, spread = math.log(max(a, 1)) + math.log(scale), min(a**-0.5, 5)
        ends = np.exp([t if np.isinf(t) else min(t, 709) for t in interval(rng, center, spread)])
        return Case(method, (a, scale), {"low": float(ends[0]), "high": float(ends[1])}, u)
    center, spread = math.log(max(a, 1) / max(b, 1)), min(min(a, b) ** -0.5, 5)
    low, high = (float(1 / (1 + mp.exp(-t))) for t in interval(rng, center, spread))
    return Case(method, (a, b), {"low": low, "high": high}, u)


def count_case(rng, method, kind):
    size, last = shape(rng, kind), 9e18
    p = float(rng.choice([rng.random(), 1 / (1 + shape(rng, kind)), 1 - 10 ** -rng.uniform(0, 15)]))
    p = min(p, 1 - 2**-53)
    if method == "truncated_poisson":
        mean = variance = size if size < last else 10 ** rng.uniform(0, 18.96)
        parameters = (mean,)
    elif method == "truncated_binomial":
        last = math.ceil(size * 10) if size < 1e17 else int(rng.integers(2**63) >> rng.integers(40))
        parameters, mean, variance = (last, p), last * p, last * p * (1 - p)
    elif (size + 10 * size**0.5) * (1 - p) > last * p:
        return count_case(rng, method, kind)
    else:
        parameters, mean, variance = (size, p), size * (1 - p) / p, max(size, 1) * (1 - p) / p / p
    ends = np.clip(interval(rng, mean, min(max(variance**0.5, 1), 1e18)), 0, np.inf)
    low = float(np.floor(min(ends[0], last * (1 - 2**-50))))
    return Case(method, parameters, {"low": low, "high": float(ends[1])}, rank(rng))


def cases(method, kind, count, seed):
    rng = np.random.default_rng([seed, (REALS + COUNTS).index(method), KINDS.index(kind)])
    make = real_case if method in REALS else count_case
    return [make(rng, method, kind) for _ in range(count)]


def scales_of(case):
    """Return the law, and the functions from a value to its t and back."""
    first, last = mp.mpf(case.parameters[0]), mp.mpf(case.parameters[-1])
    if case.method == "truncated_beta":
        return (
            Beta(first, last),
            lambda x: mp.log(x) - mp.log(1 - x),
            lambda t: 1 / (1 + mp.exp(-t)),
        )
    law, unit, power = {
        "truncated_gamma": lambda: (Gamma(first), last, 1),
        "chisquare": lambda: (Gamma(first / 2), 2, 1),
        "f": lambda: (Beta(first / 2, last / 2), last / first, 1),
        "standard_t": lambda: (Beta(0.5, first / 2), mp.sqrt(first), 2),
    }[case.method]()
    return law, lambda x: power * mp.log(x / unit), lambda t: unit * mp.exp(t / power)


def real_error(case, x):
    """Return the relative error over max(1, |log x|), where x is in units of a gamma's scale."""
    low, high = case.bounds.get("low", 0), case.bounds.get("high", np.inf)
    u = case.u
    if case.method == "standard_t":
        x, u = x * mp.sign(u - 0.5), abs(2 * u - 1)
    if not low <= x <= min(high, LARGEST):
        return math.inf
    if low == high:
        return 0.0
    law, to_t, from_t = scales_of(case)
    x, ends = mp.mpf(x), (to_t(mp.mpf(low)), to_t(mp.mpf(high)))
    greatest = 1 - mp.mpf(2) ** -52 if case.method == "truncated_beta" else LARGEST
    start = to_t(mp.mpf(min(max(x, LEAST_NORMAL), greatest)))
    nearest = min(max(law.peak, ends[0]), ends[1])
    slope, curvature = law.bends(nearest)
    if abs(slope) + mp.sqrt(curvature) > 1e20:
        exact = from_t(nearest)
    elif not LEAST_NORMAL < x < greatest and lies_beyond(law, u, ends, start, x > LEAST_NORMAL):
        exact = x
    else:
        start = nearest if abs(slope) + mp.sqrt(curvature) > 1e14 else start
        exact = from_t(law.quantile(u, *ends, min(max(start, ends[0]), ends[1])))
    unit = case.parameters[1] if case.method == "truncated_gamma" else 1
    size = max(exact, LEAST_NORMAL)
    return float(abs(x - min(exact, LARGEST)) / size / max(1, abs(mp.log(size / unit))))


def lies_beyond(law, u, ends, t, is_above):
    """Whether the quantile is on that side of t, where floats can no longer follow it."""
    if not ends[0] < t < ends[1]:
        return (t <= ends[0]) == is_above
    share = share_below(law.tails(ends[0]), law.tails(t), law.tails(ends[1]))
    return (share < u) == is_above


def share_below(start, middle, end):
    side = int(start[1] < end[0])
    return (middle[side] - start[side]) / (end[side] - start[side])


def count_error(case, count):
    """Return how far from their places the count's two steps are, over min(u, 1 - u).

    Each is tried from both sides, at each of the DISTANCES.
    """
    low, high = case.bounds["low"], case.bounds["high"]
    if not low <= count <= high:
        return math.inf
    family = case.method.removeprefix("truncated_")
    end = mp.floor(high) + 1
    after = end if count == 2**63 - 1 else count + 1
    start, *steps, end = (count_tails(family, case.parameters, c) for c in (low, count, after, end))
    steps = [share_below(start, step, end) for step in steps]
    near = [s + sign * d * min(s, 1 - s) for s in steps for d in DISTANCES for sign in (-1, 1)]
    ranks = [min(max(int(u * 2**64), 0), 2**64 - 1) for u in near]
    method = getattr(rng_with_ranks(ranks), case.method)
    values = method(*case.parameters, len(ranks), **case.bounds)
    worst = 0
    for rank, value in [(case.rank, count), *zip(ranks, values, strict=True)]:
        u = case._replace(rank=rank).u
        early = steps[0] - u if value >= count else u - steps[0]
        late = u - steps[1] if value <= count else steps[1] - u
        worst = max(worst, max(early, late) / min(u, 1 - u))
    return float(worst)


def error_of(case, value):
    remote = [x / case.parameters[-1] for x in map(mp.mpf, case.bounds.values())]
    with mp.workdps(digits_for(*case.parameters, *(max(x, 1) for x in remote), abs(value) + 1)):
        return (real_error if case.method in REALS else count_error)(case, value)


def worst_of(method, kind, count, seed):
    """Return the greatest error among that many cases, and its case as text."""
    errors = [
        (error_of(case, case.value()), str(case)) for case in cases(method, kind, count, seed)
    ]
    return max((math.inf if math.isnan(error) else error, case) for error, case in errors)
