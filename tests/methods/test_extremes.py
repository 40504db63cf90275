"""Parameters and types at which simpler samplers go wrong. Exact figures are from mpmath."""

import math

import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.reference import finfo
from tests.support.fit import fit
from tests.support.helpers import REAL_TYPES, assert_same_bits

COUNT, INF = 2**21, math.inf


@pytest.fixture
def rng():
    return pb.fast_rng(1)


def assert_share(flags, chance):
    __tracebackhide__ = True
    assert abs(flags.mean() - chance) < 4.5 * math.sqrt(chance * (1 - chance) / flags.size)


def test_gamma_underflows_only_after_its_scale(rng):
    assert_share(rng.gamma(0.001, 1e300, COUNT) == 0, 0.238036)


def test_loggamma_of_a_tiny_shape(rng):
    values = rng.loggamma(0.001, COUNT)
    assert values.mean() == pytest.approx(-1000.575572, abs=4.5 * 1000 / math.sqrt(COUNT))
    assert values.std() == pytest.approx(1000.000821, abs=4.5 * 1000 * math.sqrt(2 / COUNT))


def test_loggamma_is_the_logarithm_of_standard_gamma():
    shapes = np.geomspace(0.05, 1e300, 5000)
    logs = np.log(pb.fast_rng(1).standard_gamma(shapes))
    np.testing.assert_allclose(pb.fast_rng(1).loggamma(shapes), logs, rtol=1e-14, atol=1e-14)


def test_every_column_of_a_dirichlet_underflows_alike(rng):
    values = rng.dirichlet([0.01] * 3, COUNT)
    for column in values.T:
        assert_share(column == 0, 3.872e-4)
    np.testing.assert_allclose(values.sum(1), 1, rtol=1e-15)


def test_t_saturates_as_often_as_it_is_beyond_float64(rng):
    assert_share(np.abs(rng.standard_t(0.01, COUNT)) == np.finfo(float).max, 8.025e-4)


@pytest.mark.parametrize(
    ("method", "parameters", "limit", "its_parameters"),
    [
        ("standard_t", (INF,), "normal", (0, 1)),
        ("f", (6, INF), "gamma", (3, 1 / 3)),
        ("f", (INF, 2), "gumbel", (0, 1)),
        ("noncentral_f", (INF, 2, 5), "gumbel", (0, 1)),
        ("noncentral_f", (1, INF, 3), "noncentral_chisquare", (1, 3)),
        ("wald", (INF, 1), "wald", (1e40, 1)),
    ],
    ids=str,
)
def test_an_infinite_parameter_gives_the_limiting_distribution(
    rng, method, parameters, limit, its_parameters
):
    def draw(size):
        values = getattr(rng, method)(*parameters, size)
        return np.log(values) if limit == "gumbel" else values

    assert min(fit(draw, limit, its_parameters, 2**18)) > 1e-4


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_limits_that_are_one_value(rng, dtype):
    for method, parameters, value in [
        ("normal", (-INF, 1), -INF),
        ("normal", (3, 0), 3),
        ("lognormal", (-INF, 1), 0),
        ("lognormal", (INF, 1), INF),
        ("lognormal", (0, 0), 1),
        ("exponential", (INF,), INF),
        ("exponential", (0,), 0),
        ("gumbel", (INF, 1), INF),
        ("weibull", (INF,), 1),
        ("weibull", (0,), 0),
        ("pareto", (INF,), 0),
        ("power", (INF,), 1),
        ("gamma", (INF, 2), INF),
        ("gamma", (0, 1e308), 0),
        ("gamma", (0.5, 0), 0),
        ("loggamma", (0,), -INF),
        ("loggamma", (INF,), INF),
        ("chisquare", (INF,), INF),
        ("noncentral_chisquare", (0.5, INF), INF),
        ("beta", (INF, 1e308), 1),
        ("beta", (0.5, INF), 0),
        ("f", (INF, INF), 1),
        ("noncentral_f", (2, 3, INF), INF),
        ("wald", (3, INF), 3),
        ("vonmises", (3, INF), 3),
    ]:
        values = getattr(rng, method)(*parameters, 50, dtype=dtype)
        assert_same_bits(values, np.full(50, value, dtype))


def test_dirichlet_with_zeros_infinities_and_nan(rng):
    for alpha, row in [
        ([0, 2, -0.0], [0, 1, 0]),
        ([0, 0], [0, 0]),
        ([1e300, INF], [0, 1]),
        ([1, -np.nan, 2], [np.nan] * 3),
        ([np.nan], [np.nan]),
    ]:
        assert_same_bits(rng.dirichlet(alpha, 20), np.tile(np.array(row, float), (20, 1)))


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_results_saturate_and_stay_in_the_support(rng, dtype):
    def ends(method, *parameters):
        values = getattr(rng, method)(*parameters, 50_000, dtype=dtype).astype(float)
        return values.min(), values.max()

    largest = float(finfo(dtype).max)
    assert ends("laplace", 0, 1e308) == ends("standard_t", 0.001) == (-largest, largest)
    assert ends("lognormal", 0, 1000) == ends("f", 0.001, 0.001) == (0, largest)
    assert ends("f", INF, 0.001)[1] == ends("gamma", 1e308, 1e308)[0] == largest
    assert ends("beta", 0.001, 0.001) == (0, 1)
    least, greatest = ends("vonmises", math.pi, 1e6)
    assert -math.pi <= least < -3.1 < 3.1 < greatest <= math.pi


@pytest.mark.parametrize("dtype", REAL_TYPES[2:])
def test_sixteen_bits_round_once_and_keep_their_bounds(rng, dtype):
    assert rng.random(COUNT, dtype).max() < 1
    assert np.abs(rng.truncated_normal(COUNT, scale=0.02, dtype=dtype).astype(float)).max() <= 0.04
    # In float32 this would fall on the tie between 1 and the next value, and go down.
    step = float(finfo(dtype).eps)
    assert rng.laplace(1 + step / 2 + 2**-40, 0, dtype=dtype) == 1 + step
    assert rng.truncated_normal(loc=1 + step / 2 + 2**-40, scale=0, dtype=dtype) == 1 + step


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        ("poisson", (1e16,)),
        ("poisson", (9e18,)),
        ("binomial", (2**55, 0.5)),
        ("geometric", (5e-17,)),
        ("negative_binomial", (5, 1e-17)),
        ("logseries", (1 - 2**-53,)),
        ("zipf", (1.03,)),
    ],
    ids=str,
)
def test_huge_counts_have_all_their_digits(method, parameters):
    values = getattr(pb.fast_rng(1), method)(*parameters, 2**20)
    huge = values[(values > 2**52) & (values < 2**63 - 1)]
    counts = np.bincount(huge % 16)
    assert counts.min() > 500
    assert np.abs(counts - counts.mean()).max() < 4.5 * math.sqrt(counts.mean())


def test_huge_counts_have_their_moments():
    rng, count = pb.fast_rng(1), 2**20
    assert abs((rng.poisson(1e16, count) - 10**16).var() / 1e16 - 1) < 4 * math.sqrt(2 / count)
    assert abs(rng.binomial(10**18, 1e-16, count).mean() - 100) < 4 * 10 / math.sqrt(count)


def test_counts_saturate():
    rng = pb.fast_rng(1)
    assert rng.poisson(1e10, dtype=np.int32) == rng.binomial(2**40, 0.5, dtype="i4") == 2**31 - 1
    assert rng.geometric(1e-300) == 2**63 - 1
    values = rng.negative_binomial(0.01, 1.2e-19, 10**5)
    assert (values.min(), values.max()) == (0, 2**63 - 1)


@pytest.mark.parametrize(
    "urn", [(3 * 10**9, 5 * 10**9, 1000), (2**39, 2**39, 2**39), (2**40 - 50, 50, 2**38)], ids=str
)
def test_a_huge_urn_has_its_moments(urn):
    (good, bad, sample), count = urn, 2**20
    total = good + bad
    variance = sample * good * bad * (total - sample) / (total**2 * (total - 1))
    whole, rest = divmod(sample * good, total)
    values = pb.fast_rng(1).hypergeometric(*urn, count) - whole
    assert abs(values.mean() - rest / total) < 4 * math.sqrt(variance / count)
    assert abs(values.var() / variance - 1) < 4 * math.sqrt(2 / count)


def test_the_largest_urn():
    rng = pb.fast_rng(1)
    assert rng.hypergeometric(2**40, 0, 2**40) == 2**40
    with pytest.raises(ValueError, match=r"ngood \+ nbad must be at most 2\*\*40.* index \(1, 0\)"):
        rng.hypergeometric([[1], [2**39]], [2**39 + 1, 1], 1)
