"""Counts are the exact quantiles of their words, on every path, and rise with their parameters."""

import functools
import math
from fractions import Fraction

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.distributions import BELOW_10
from tests.oracles.masses import Peaked, moments
from tests.support.helpers import rng_with_ranks

LAST_RANK = 2**64 - 1
INT64_MAX = 2**63 - 1
TOLERANCE = 1e-11
# Enough for a table to pay, on any backend.
MANY = 6000
EXTREME_RANKS = [0, 1, 2**32, 2**63 - 1, 2**63, LAST_RANK - 2**34, LAST_RANK - 1, LAST_RANK]

# Each side of each switch: sum and series, float32 and float64 normals, table and none, walk and
# none, success and failure.
POINTS = [
    *(("poisson", lam) for lam in (1e-21, 1e-19, 1e-9, 0.01, 1, 4, BELOW_10, 10, 13.7, 45.3, 100)),
    *(("poisson", lam) for lam in (399.9, 400)),
    *(("poisson", lam) for lam in (1e4, 10000.5, 2**20 - 0.3, 2**20, 1e12 + 0.4, 1e16, 9.2e18)),
    *(("binomial", n, p) for n, p in [(1, 0.5), (1, 1e-19), (2, 1 - 2**-53), (7, 0.9), (19, 0.5)]),
    *(("binomial", n, 0.5) for n in (20, 21, 63, 39999, 40001, 2**22 - 1, 2**22, 2**55)),
    *(("binomial", 100, p) for p in (0.0999, 0.1, 0.3, math.nextafter(0.5, 1), 0.9, 0.91)),
    *(("binomial", 10**18, p) for p in (1e-19, 1e-16, 0.1, 1 - 2**-53)),
    ("binomial", 4_300_000, 0.41),
    ("binomial", INT64_MAX, 0.7),
    *(("hypergeometric", *urn) for urn in [(1, 1, 1), (2, 3, 4), (4, 4, 4), (5, 5, 5), (5, 40, 5)]),
    *(("hypergeometric", *urn) for urn in [(30, 30, 30), (900, 100, 700), (41, 10**6, 10**6)]),
    *(("hypergeometric", *urn) for urn in [(80000, 79999, 80000), (80001, 80001, 80001)]),
    ("hypergeometric", 1, 10**9 - 1, 1),
    ("hypergeometric", 10**9 - 1, 10**9 - 3, 2 * 10**9 - 9),
    ("hypergeometric", 10**9 - 1, 7 * 10**8, 10**9),
    *(("hypergeometric", *urn) for urn in [(3 * 10**9, 5 * 10**9, 1000), (2**40 - 7, 7, 2**39)]),
    *(("hypergeometric", *urn) for urn in [(2**40 - 1, 1, 1), (2**39 + 5, 2**39 - 5, 3 * 2**37)]),
]


def u_of(rank):
    return (rank + mp.mpf(0.5)) / 2**64


def ranks_beside(step, gap):
    """Return the nearest ranks that are at least `gap` below a step and above it."""
    below, above = mp.floor((step - gap) * 2**64 - 0.5), mp.floor((step + gap) * 2**64 + 0.5)
    return [int(rank) for rank in (below, above) if 0 <= rank <= LAST_RANK]


def allowance(step):
    return TOLERANCE * min(step, 1 - step)


def on_every_path(method, parameters, ranks):
    """Return the values of one call for each, after checking that arrays and tables give them."""
    __tracebackhide__ = True

    def draw(*arguments):
        return getattr(rng_with_ranks(ranks), method)(*arguments)

    single = getattr(rng_with_ranks(ranks), method)
    values = [single(*parameters) for _ in ranks]
    assert draw(*(np.full(len(ranks), p) for p in parameters)).tolist() == values
    # A wide urn has no table, and takes milliseconds for each word beside a step.
    is_wide = method == "hypergeometric" and moments(method, *parameters)[1] > 1000
    count = max(100 if is_wide else MANY, len(ranks))
    assert draw(*parameters, count)[: len(ranks)].tolist() == values
    return values


@functools.cache
def steered(method, *parameters):
    """Return lists of ranks around the steps, and the value of each, or None if either will do."""
    with mp.workdps(60):
        exact = Peaked(method, *parameters)
        if exact.deviation > exact.NARROW:
            return wide_steps(exact)
        steps = [step for step in exact.sums[:-1] if 2**-66 < step < 1 - mp.mpf(2) ** -66]
        steps = steps[:: 1 + len(steps) // 100]
        groups = [
            [rank for step in steps for rank in ranks_beside(step, gap(step))]
            for gap in (
                allowance,
                lambda step: 1e6 * allowance(step),
                lambda step: 1e9 * allowance(step),
                lambda _: 2**-32,
                lambda _: 2**-30,
            )
        ]
        # A table gives up on all the words near to one in either far tail.
        groups += [[rank for rank in groups[-1] if 2**44 < rank < LAST_RANK - 2**44], EXTREME_RANKS]
        on_steps = [rank for step in steps for rank in ranks_beside(step, 0)]
        return [(ranks, [required(exact, r) for r in ranks]) for ranks in (*groups, on_steps)]


def required(exact, rank):
    u = u_of(rank)
    k = exact.quantile(u)
    is_clear = min(u - exact.cumulative(k - 1), exact.cumulative(k) - u) >= 0.99 * allowance(u)
    return k if is_clear else None


def assert_as_required(values, expected):
    __tracebackhide__ = True
    assert values == [v if k is None else k for v, k in zip(values, expected, strict=True)]


def wide_steps(exact):
    ranks, values, on_steps = [], [], []
    for sigmas in (-9, -6, -0.3, 2, 6, 9):
        k = int(exact.mean + sigmas * exact.deviation)
        step, own = exact.cumulative(k), exact.mass(k + 1)
        on_steps += ranks_beside(step, 0)
        for rank in ranks_beside(step, allowance(step)):
            # Where one rank spans many steps, go from step to step by the chances in between.
            value, reached, chance = k, step, own
            if abs(u_of(rank) - step) > 100 * own:
                continue
            while reached < u_of(rank):
                value, reached, chance = value + 1, reached + chance, exact.mass(value + 2)
            while reached - exact.mass(value) >= u_of(rank):
                value, reached = value - 1, reached - exact.mass(value)
            ranks.append(rank)
            values.append(value)
    assert len(ranks) >= 8
    return [(ranks, values), (on_steps, [None] * len(on_steps))]


@pytest.mark.slow
@pytest.mark.parametrize("point", POINTS, ids=str)
def test_words_beside_each_step(backend, point):
    method, *parameters = point
    for ranks, expected in steered(*point):
        if ranks:
            assert_as_required(on_every_path(method, parameters, ranks), expected)


@pytest.mark.parametrize(
    "point", [("poisson", 2**20), ("poisson", 1e18), ("binomial", 10**17, 0.6)], ids=str
)
def test_the_last_words_of_a_wide_law(point):
    method, *parameters = point
    ranks = [0, LAST_RANK]
    with mp.workdps(60):
        exact = Peaked(*point)
        for rank, k in zip(ranks, on_every_path(method, parameters, ranks), strict=True):
            u = u_of(rank)
            assert exact.cumulative(k - 1) - allowance(u) < u <= exact.cumulative(k) + allowance(u)


def random_laws(method, rng):
    if method == "poisson":
        return (rng.uniform(0, 1) ** 3 * 300 + 0.01,)
    if method == "binomial":
        n = int(10 ** rng.uniform(0.5, 4))
        return n, min(0.999, rng.uniform(0, 1) ** 2 * 100 / n)
    good, bad = (int(10 ** rng.uniform(0.3, 3)) for _ in range(2))
    return good, bad, int(rng.integers(1, good + bad))


@pytest.mark.slow
@pytest.mark.parametrize("method", ["poisson", "binomial", "hypergeometric"])
def test_no_estimate_is_wrong_at_any_step_of_a_sweep(method):
    rng = np.random.default_rng(1)
    for _ in range(60):
        parameters = random_laws(method, rng)
        with mp.workdps(45):
            exact = Peaked(method, *parameters)
            ranks = [r for step in exact.sums[:-1] for r in ranks_beside(step, allowance(step))]
            ranks = sorted({*ranks, *(rank // 3 * 2 for rank in ranks), *EXTREME_RANKS})
            expected = [required(exact, rank) for rank in ranks]
        arrays = [np.full(len(ranks), p) for p in parameters]
        assert_as_required(getattr(rng_with_ranks(ranks), method)(*arrays).tolist(), expected)


@pytest.mark.parametrize(
    "p",
    [1 - 2**-53, 0.75, 0.5, 0.3, 1e-4, 2**-30, 0.99 * 2**-30, 1e-13, 5e-17, 1e-19, 1e-35, 5e-324],
)
def test_geometric(backend, p):
    with mp.workdps(60):
        rate = -mp.log1p(-p)
        steps = [-mp.expm1(-rate * mp.ceil(e / rate)) for e in (1e-19, 1e-9, 0.1, 1, 3, 20, 43)]
        ranks = [rank for step in steps for rank in ranks_beside(step, allowance(step))]
        ranks += pb.default_rng(1).integers(2**64, size=200, dtype=np.uint64).tolist()
        # Only a rare success has more digits than the tolerance asks for.
        ranks += EXTREME_RANKS if p < 2**-30 or p == 0.3 else [0]
        expected = [min(int(mp.ceil(-mp.log1p(-u_of(r)) / rate)), INT64_MAX) for r in ranks]
    assert on_every_path("geometric", [p], ranks) == expected


@pytest.mark.parametrize(
    "point",
    [
        *(("geometric", p) for p in (1, 0.999, 0.3, 0.125, 0.1249)),
        # On both sides of the widest law whose steps AVX-512 searches in its registers.
        *(("poisson", lam) for lam in (0, 0.01, 30.5, 90, 100, 110, 1000)),
        ("binomial", 100, 0.9),
        ("hypergeometric", 300, 500, 200),
    ],
    ids=str,
)
def test_a_table_agrees_with_the_kernel(backend, point):
    method, *parameters = point
    count = 2**18 + 17  # A few values for each setting of the top 16 bits.
    by_kernel = getattr(pb.fast_rng(1), method)(*(np.full(count, p) for p in parameters))
    assert (getattr(pb.fast_rng(1), method)(*parameters, count) == by_kernel).all()


@pytest.mark.parametrize("p", [0, 2**-66, 2**-64, 1e-15, 1e-10, 0.3, 0.5, 1 - 1e-10, 1 - 2**-53, 1])
def test_bernoulli(backend, p):
    with mp.workdps(60):
        step = 1 - mp.mpf(p)
        ranks = [*ranks_beside(step, allowance(step)), 0, LAST_RANK]
        assert on_every_path("bernoulli", [p], ranks) == [u_of(rank) > step for rank in ranks]


WEIGHTS = {
    "one": [3],
    "zeros all around": [0, 0, 1, 0, 0, 1, 0, 2, 0, 0],
    "tiny ends": [1e-19, 0, 1e-12, 1, 1, 1e-12, 0, 1e-19, -0.0],
    "overflowing sum": [1.5e308, 1, 1.5e308, 1e300],
    "subnormal": [5e-324, 0, 1e-323, 1e-322],
    "equal": [0.1] * 100_003,
    "falling": (0.9 ** np.arange(450)).tolist(),
    "rising": (0.9 ** np.arange(450))[::-1].tolist(),
}


def assert_quantiles_of(weights, name, given):
    __tracebackhide__ = True
    with mp.workdps(60):
        sums = np.cumsum(np.array(weights, object))
        steps = sums / sums[-1]
        chosen = steps[:: 1 + len(steps) // 500]
        ranks = [rank for step in chosen for rank in ranks_beside(step, allowance(step))]
        ranks += [0, LAST_RANK]
        expected = np.searchsorted(steps, [u_of(rank) for rank in ranks]).tolist()
        ranks += [rank for step in chosen for rank in ranks_beside(step, 0)]
    many = rng_with_ranks(ranks).categorical(size=20_000, **{name: given})[: len(ranks)]
    assert many[: len(expected)].tolist() == expected
    assert all(weights[k] > 0 for k in many)
    rows = np.broadcast_to([given, given], (len(ranks), 2, len(given)))
    doubled = np.repeat(np.array(ranks, np.uint64), 2).tolist()
    assert (many == rng_with_ranks(doubled).categorical(**{name: rows}).T).all()
    for rank, value in list(zip(ranks, many, strict=True))[:: 1 + len(ranks) // 20]:
        assert rng_with_ranks([rank]).categorical(**{name: given}) == value


@pytest.mark.slow
@pytest.mark.parametrize("name", WEIGHTS)
def test_weights(backend, name):
    assert_quantiles_of([mp.mpf(w) for w in WEIGHTS[name]], "p", np.array(WEIGHTS[name]))


@pytest.mark.parametrize("shift", [0, -1e5, 800])
@pytest.mark.parametrize("count", [1, 5, 301])
def test_logits(backend, count, shift):
    logits = shift + 12 * pb.fast_rng(count).standard_normal(count)
    logits[1::4] = -np.inf
    with mp.workdps(60):
        assert_quantiles_of([mp.exp(x) for x in logits], "logits", logits)


def test_a_step_at_exactly_one_half():
    for n in range(1, 100, 2):
        for method, parameters in [("binomial", (n, 0.5)), ("hypergeometric", (n, n, n))]:
            assert on_every_path(method, parameters, [2**63 - 1, 2**63]) == [n // 2, n // 2 + 1]


def test_certain_outcomes():
    rng = rng_with_ranks(EXTREME_RANKS)
    for size in (len(EXTREME_RANKS), MANY):
        for method, parameters, value in [
            ("poisson", (0,), 0),
            ("poisson", (5e-324,), 0),
            ("binomial", (0, 0.5), 0),
            ("binomial", (INT64_MAX, -0.0), 0),
            ("binomial", (INT64_MAX, 5e-324), 0),
            ("binomial", (INT64_MAX, 1), INT64_MAX),
            ("geometric", (1,), 1),
            ("hypergeometric", (0, 0, 0), 0),
            ("hypergeometric", (1, 0, 1), 1),
            ("hypergeometric", (0, 9, 4), 0),
            ("hypergeometric", (999999937, 999999929, 1999999866), 999999937),
            ("hypergeometric", (999999937, 0, 999999929), 999999929),
            ("negative_binomial", (math.inf, 1), 0),
            ("negative_binomial", (5e-324, 0.5), 0),
            ("logseries", (0,), 1),
            ("zipf", (math.inf,), 1),
        ]:
            assert set(getattr(rng, method)(*parameters, size).tolist()) == {value}, method


@pytest.mark.parametrize("size", [50, MANY], ids=["kernel", "table"])
def test_raising_a_parameter_never_lowers_a_value(size):
    def assert_rising(method, points):
        values = [getattr(pb.fast_rng(1), method)(*point, size) for point in points]
        assert (np.diff(values, axis=0) >= 0).all()
        assert (values[-1] > values[0]).any()

    def around(*switches):
        return [x * (1 + step) for x in switches for step in (-1e-3, -1e-15, 0, 1e-15, 1e-3)]

    means = [0, *np.geomspace(1e-6, 9e18, 300), *np.arange(0, 30, 0.1), *around(10, 1e4, 2**20)]
    assert_rising("poisson", [(lam,) for lam in sorted(means)])
    chances = sorted([*np.linspace(0, 1, 200), *around(0.1, 0.5, 0.9)])
    for n in (1, 100, 40000, 2**22, INT64_MAX):
        assert_rising("binomial", [(n, p) for p in chances])
    starts = (0, 39990, 2**22 - 20, 2**53 - 20, INT64_MAX - 40)
    for p in (1e-17, 0.3, 0.5, 0.75):
        assert_rising("binomial", [(start + n, p) for start in starts for n in range(41)])


def test_the_model():
    """Its two ways to a cumulative chance agree, and equal exact fractions."""
    with mp.workdps(60):
        exact = Peaked("binomial", 40, 0.25)
        total = sum(math.comb(40, k) * Fraction(3 ** (40 - k), 4**40) for k in range(13))
        assert abs(exact.cumulative(12) * total.denominator / total.numerator - 1) < 1e-50
        summed, integrated = Peaked("poisson", 12000), Peaked("poisson", 12000)
        integrated.NARROW = 0
        for k in (11020, 11800, 11990, 12100, 13000):
            step = summed.cumulative(k)
            assert abs(integrated.cumulative(k) - step) < allowance(step) / 100
