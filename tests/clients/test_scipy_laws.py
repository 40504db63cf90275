"""`Tabulated.from_scipy`, against SciPy's own functions and against mpmath."""

import itertools
import pickle
import warnings

import dask.array as da
import mpmath as mp
import numpy as np
import pytest
from scipy import integrate, special, stats
from scipy.stats._distr_params import distcont, distdiscrete

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits, run_code

from_scipy = pb.Tabulated.from_scipy
# Each call of these densities takes up to 7 ms for each x.
SLOW = {"kstwo", "levy_stable", "studentized_range"}
TAILS = np.array([1e-36, 1e-25, 1e-17, 1e-11, 1e-7, 1e-4, 0.01, 0.1, 0.3, 0.49])


def listed(pairs):
    names = [name if isinstance(name, str) else "values" for name, _ in pairs]
    frozen = [
        getattr(stats, name, None) or pair[0] for name, pair in zip(names, pairs, strict=True)
    ]
    return [
        pytest.param(dist(*arguments), id=name)
        for name, dist, (_, arguments) in zip(names, frozen, pairs, strict=True)
        if name not in {*SLOW, "vonmises"}
    ]


def tail_by_quadrature(dist, law, x, is_upper):
    """Integrate the density outward from x, between places at which the tail falls tenfold."""
    function, inverse = (law.sf, law.isf) if is_upper else (law.cdf, law.ppf)
    edges = np.append(
        x, inverse(np.maximum(function(x) * 0.1 ** np.arange(1, 14), law.smallest_tail))
    )
    pairs = itertools.pairwise(edges)
    return abs(sum(integrate.quad(dist.pdf, a, b, epsabs=0, epsrel=1e-12)[0] for a, b in pairs))


def misses(law, q, inverse, function):
    """Return the values that are not within 4 ulp of a quantile that keeps the tolerance."""
    x = inverse(q)
    least, most = np.sort([function(x + k * np.spacing(abs(x))) for k in (-4, 4)], axis=0)
    is_right = (least <= q * (1 + 1e-10)) & (q * (1 - 1e-10) <= most)
    return zip(x[~is_right], q[~is_right], strict=True)


@pytest.mark.parametrize("dist", listed(distcont))
def test_each_continuous_distribution(dist):
    law = from_scipy(dist)
    assert (law.discrete, law.shape, law.integral) == (False, (), pytest.approx(1, 1e-10))
    assert law.nbytes <= 512 * 1024
    is_noisy = dist.dist.name in ("cosine", "jf_skew_t")
    assert law.smallest_tail == 2**-128 or is_noisy
    with warnings.catch_warnings(action="ignore"):
        for is_upper, functions in enumerate([(law.ppf, dist.cdf), (law.isf, dist.sf)]):
            for x, q in misses(law, TAILS[law.smallest_tail < TAILS], *functions):
                # Many of SciPy's functions lose a tail, so its density has the last word.
                ulps = 4 * np.spacing(abs(x))
                step = ulps * dist.pdf([x - ulps, x + ulps]).max() + 2 * law.smallest_tail
                assert tail_by_quadrature(dist, law, x, is_upper) == pytest.approx(q, 1e-10, step)


@pytest.mark.parametrize("dist", listed(distdiscrete))
def test_each_discrete_distribution(dist):
    law = from_scipy(dist)
    assert (law.discrete, law.integral) == (True, pytest.approx(1, 1e-10))
    q = TAILS[TAILS > 1e-12]
    values = np.arange(law.ppf(1e-35), min(law.isf(1e-35), 10**6) + 1)
    chances = dist.pmf(values)
    sums = np.cumsum(chances), np.append(np.cumsum(chances[:0:-1])[::-1], 0)
    for function, expected in zip((law.cdf, law.sf), sums, strict=True):
        assert function(values[:999]) == pytest.approx(expected[:999], rel=1e-10, abs=1e-24)
    assert law.ppf(q[:-1] * 1.01).tolist() == dist.ppf(q[:-1] * 1.01).tolist()


def normal(x, middle=0.0, width=1.0):
    return np.exp(-(((x - middle) / width) ** 2) / 2) / (width * np.sqrt(2 * np.pi))


class OnlyDensity(stats.rv_continuous):
    def _pdf(self, x, share, width):
        return (1 - share) * normal(x) + share * normal(x, 1234.5, width)


class WithFunction(OnlyDensity):
    def _cdf(self, x, share, width):
        return (1 - share) * special.ndtr(x) + share * special.ndtr((x - 1234.5) / width)


class WithTails(WithFunction):
    def _sf(self, x, share, width):
        return (1 - share) * special.ndtr(-x) + share * special.ndtr((1234.5 - x) / width)


class FaintCounts(stats.rv_discrete):
    def _pmf(self, k, share):
        return (1 - share) * stats.poisson.pmf(k, 3) + share * stats.poisson.pmf(k, 1000)

    def _sf(self, k, share):
        return (1 - share) * stats.poisson.sf(k, 3) + share * stats.poisson.sf(k, 1000)


class TwoCounts(stats.rv_discrete):
    def _pmf(self, k, share):
        return stats.poisson.pmf(k, 3) / 2 + share * stats.poisson.pmf(k, 5000)


def far_mixture():
    parts = [stats.Normal(), stats.Normal(mu=1e4, sigma=1e-4)]
    return stats.Mixture(parts, weights=[1 - 1e-14, 1e-14])


@pytest.mark.parametrize(
    ("make", "options", "q", "expected"),
    [
        (lambda: stats.t(30), {"low": 20}, 0.5, 20.500955923053525),
        (lambda: stats.gamma(5), {"low": 800}, 0.5, 800.69662442608117),
        (stats.cauchy, {}, 2**-40, 349985421095.13297),
        (lambda: stats.vonmises(4), {"low": -np.pi, "high": np.pi}, 0.5, 0),
        (lambda: stats.norm(1e-200, 1e-205), {}, 0.5, 1e-200),
        (lambda: stats.lognorm(0.01, scale=1e100), {}, 0.5, 1e100),
        (lambda: stats.beta(0.1, 0.1, 1, 3.3), {}, 0.5, 2.65),
        (lambda: stats.rv_histogram(([0, 1, 0, 1, 0], range(6)), density=False), {}, 0, 4),
        (
            lambda: stats.rv_histogram(([1, 2, 1], [0, 5, 5 + 1e-7, 1e6]), density=False),
            {},
            0.25,
            5 + 1e-7,
        ),
        (stats.Normal, {"high": 0}, 0.5, special.ndtri(0.25)),
        (lambda: stats.exp(stats.truncate(stats.Normal(), -1, 1)), {}, 0.5, 1),
        (lambda: stats.make_distribution(stats.gamma)(a=1), {}, 1e-30, 30 * np.log(10)),
        (far_mixture, {}, 5e-15, 1e4),
        (lambda: WithFunction()(1e-3, 1e-4), {}, 5e-4, 1234.5),
        (lambda: WithFunction()(1e-13, 3), {}, 5e-14, 1234.5),
        (lambda: OnlyDensity()(0.5, 1), {}, 0.25, 1234.5),
        (lambda: OnlyDensity()(1e-3, 1e-4), {"points": [1234.5]}, 5e-4, 1234.5),
        (lambda: stats.Binomial(n=10, p=0.3), {}, 1e-9, 10),
        (lambda: stats.poisson(3), {"low": 399.5}, 0.5, 400),
        (lambda: stats.skellam(3, 4, loc=-(10**12)), {}, 0.5, -1 - 10**12),
        (
            lambda: stats.rv_discrete(values=([-5, 0, 10**9], [0.2, 0.3, 0.5]))(loc=1),
            {},
            0.4,
            10**9 + 1,
        ),
        (lambda: TwoCounts()(0.5), {}, 0.25, 5000),
        (lambda: stats.zipf(1.01), {"high": 100}, 0, 100),
        (lambda: WithTails()(1e-11, 1e-3), {}, 5e-12, 1234.5),
        (lambda: WithTails()(1e-30, 1e-3), {}, 5e-31, 1234.5),
        (lambda: FaintCounts()(1e-6), {}, 5e-7, 1000),
        (lambda: FaintCounts()(1e-20), {}, 5e-21, 1000),
        (lambda: stats.arcsine(-1, 1), {}, 0.01, -2.4671981713422151e-4),
        (lambda: stats.uniform(np.float32(0.1), np.float32(0.3)), {}, 1, float(np.float32(0.1))),
    ],
)
def test_known_upper_quantiles(make, options, q, expected):
    found = from_scipy(make(), **options).isf(q)
    assert found == pytest.approx(expected, rel=1e-10, abs=1e-10 * (expected == 0))


def test_an_inexact_density_is_corrected_by_its_distribution_function():
    def cdf(x):
        return 1 - 2 * mp.nsum(lambda k: (-1) ** (k - 1) * mp.exp(-2 * (k * x) ** 2), [1, mp.inf])

    for low in 0, 0.5:
        law, start = from_scipy(stats.kstwobign(), low=low), cdf(low) if low else 0
        for x in 0.8, 0.83, 0.9:
            assert law.cdf(x) == pytest.approx(float((cdf(x) - start) / (1 - start)), 3e-11)


def test_a_long_discrete_tail_ends_the_table_sooner():
    law = from_scipy(stats.zipf(3))
    assert 1e-13 < law.smallest_tail < 1e-12
    assert law.sf(10**5) == pytest.approx(float(mp.zeta(3, 10**5 + 1) / mp.zeta(3)), 1e-10)


def test_noisy_chances_give_way_to_the_distribution_functions():
    law = from_scipy(stats.poisson(1e5))
    for k in 97_000, 99_900, 100_000:
        assert law.cdf(k) == pytest.approx(float(mp.gammainc(k + 1, 1e5, regularized=True)), 1e-10)


@pytest.mark.parametrize(
    ("dist", "low", "ratio"),
    [
        (stats.dlaplace(1), 660, lambda k: mp.exp(-1)),
        (stats.binom(10**9, 1e-9), 120, lambda k: (10**9 - k) / mp.mpf(k + 1) / (10**9 - 1)),
        (stats.poisson(3), 400, lambda k: mp.mpf(3) / (k + 1)),
        (stats.yulesimon(4), 1, None),
    ],
)
def test_far_discrete_tails_are_right_as_far_as_they_claim(dist, low, ratio):
    law = from_scipy(dist, low=low)
    if ratio:
        chances = list(itertools.accumulate(map(ratio, range(low, low + 200)), mp.fmul, initial=1))
        values, tails = (
            low + np.arange(99),
            [sum(chances[k + 1 :]) / sum(chances) for k in range(99)],
        )
    else:
        values = 2 ** np.arange(19)
        tails = [k * mp.beta(k, 5) for k in values.tolist()]
    assert law.smallest_tail < 1e-15
    assert law.sf(values) == pytest.approx(np.array(tails, float), 1e-10, law.smallest_tail)


def test_a_negative_or_huge_count_in_int32():
    law = from_scipy(stats.rv_discrete(values=([-(10**10), -5, 10**10], [0.25, 0.5, 0.25])))
    assert pb.quantiles([0, 0.5, 1]).draw(law, dtype="i4").tolist() == [-(2**31), -5, 2**31 - 1]
    with pytest.raises(ValueError, match="an int32 between them"):
        pb.fast_rng(1).draw(law, low=2**31, dtype="i4")


@pytest.mark.parametrize(
    "dist",
    [
        stats.gamma([[1], [2.5]], scale=[1, 2, 3]),
        stats.Normal(mu=np.arange(3.0)),
        stats.poisson([1, 9]),
        stats.poisson_binom([[0.1, 0.5], [0.9, 0.9]]),
    ],
)
def test_array_parameters_give_the_shape(dist):
    expected = getattr(dist, "ppf", None) or dist.icdf
    assert from_scipy(dist).ppf(0.7) == pytest.approx(expected(0.7), 1e-9)


def test_array_bounds_broadcast_too():
    law = from_scipy(stats.expon(scale=[1, 2]), low=[[0], [500]])
    assert law.ppf(0.5) == pytest.approx(np.log(2) * np.array([1, 2]) + [[0], [500]], 1e-10)
    assert law.integral == pytest.approx(np.exp([[0, 0], [-500, -250]]), 1e-10, 0)


@pytest.mark.parametrize(
    ("dist", "options", "kind", "message"),
    [
        (stats.zipf(2), {}, ValueError, r"tail that is too long.*Give high.*rng\.zipf"),
        (stats.randint(0, 10**9), {}, ValueError, "tail that is too long"),
        (stats.poisson(3, loc=0.5), {}, ValueError, "must take whole numbers"),
        (stats.poisson(3), {"low": 0.2, "high": 0.8}, ValueError, "no mass from low to high"),
        (stats.poisson(1e9), {}, ValueError, "are off by .* raise tolerance"),
        (stats.poisson(3), {"low": 10**6}, ValueError, "are off by .* raise tolerance"),
        (stats.hypergeom(10**7, 1000, 1000), {}, ValueError, "are off by .* raise tolerance"),
        (stats.dlaplace(1), {"low": 740}, ValueError, "chances underflow around 740"),
        (stats.skellam(3, 2), {"low": 300}, ValueError, "chances underflow around 300"),
        (stats.johnsonsu(0, 0.02), {}, ValueError, "shows .* of its mass in a tail"),
        (TwoCounts(b=10**4)(0.4), {}, ValueError, "are off by 1e-01 of their sum"),
        (stats.expon(), {"high": -1}, ValueError, "no mass from low=-inf to high=-1.0"),
        (stats.vonmises(4), {}, ValueError, "oscillates too fast.*low or high"),
        (stats.gamma(1e7), {}, ValueError, "too noisy.*raise tolerance"),
        (OnlyDensity()(1e-3, 1e-4), {}, ValueError, r"integrates to 0\.99.*name that in points"),
        (stats.norm(0, [1, -1]), {}, ValueError, r"not valid.*law at index 1"),
        (stats.norm(np.zeros(10**5)), {}, ValueError, r"from 1 to 2\*\*16 laws"),
        (stats.gamma, {}, TypeError, "must have its parameters"),
        (stats.multivariate_normal(), {}, TypeError, "distribution of one variable"),
    ],
)
def test_what_cannot_be_tabulated_is_refused(dist, options, kind, message):
    with pytest.raises(kind, match=message), warnings.catch_warnings(action="ignore"):
        from_scipy(dist, **options)


def test_a_pickle_loads_without_scipy(tmp_path):
    law = from_scipy(stats.burr12(2.5, 1.2, scale=1e4))
    (tmp_path / "law").write_bytes(pickle.dumps(law))
    result = run_code(f"""
        import pickle, sys
        sys.modules["scipy"] = None
        print(pickle.load(open({str(tmp_path / "law")!r}, "rb")).ppf(0.3))
    """)
    assert float(result.stdout) == law.ppf(0.3)


def test_dask_draws_the_same_values_under_a_name_that_follows_the_law():
    def lazy(shape):
        return pb.fast_rng(1).lazy.draw(from_scipy(stats.gamma([1, shape])), (999, 2), low=0.5)

    array = lazy(2).to_dask((100, 1))
    assert isinstance(array, da.Array)
    assert_same_bits(array.compute(), lazy(2)[...])
    assert array.name == lazy(2).to_dask((100, 1)).name != lazy(3).to_dask((100, 1)).name
