"""SciPy takes our generators, and agrees on the truncated normal where it is accurate."""

import numpy as np
import pytest
from scipy import stats
from scipy.stats._distr_params import distcont, distdiscrete

import philox_bitgen as pb
from benchmarks import scipy_calls
from tests.support.helpers import EXAMPLES, PROJECT, assert_same_bits, run_python

# SciPy's own test parameters, for each of its distributions of one variable.
UNIVARIATE = [(name, shapes) for name, shapes in distcont + distdiscrete if isinstance(name, str)]
# SciPy finds these by solving an integral for each value.
SLOW = {"dpareto_lognorm", "gausshyper", "ksone", "kstwo", "rel_breitwigner", "studentized_range"}
MEAN, COV, SHARES = np.array([0.6, 0.8]), np.array([[2, 0.5], [0.5, 1]]), [0.2, 0.3, 0.5]
MULTIVARIATE = {
    "dirichlet": ([0.5, 2, 3],),
    "invwishart": (5, COV),
    "matrix_normal": (COV, COV, COV),
    "matrix_t": (COV, COV, COV, 5),
    "multinomial": (20, SHARES),
    "multivariate_hypergeom": ([5, 9, 14], 10),
    "multivariate_normal": (MEAN, COV),
    "multivariate_t": (MEAN, COV, 5),
    "normal_inverse_gamma": (0, 1, 3, 2),
    "ortho_group": (3,),
    "random_table": ([5, 9], [4, 4, 6]),
    "special_ortho_group": (3,),
    "uniform_direction": (3,),
    "unitary_group": (3,),
    "vonmises_fisher": (MEAN, 4),
    "wishart": (5, COV),
}
SAMPLES = np.random.default_rng(0).normal([[0], [0.3]], size=(2, 40))


def assert_drawn_as_with_numpy(draw, size):
    """The values repeat, and have the type, shape and distribution that NumPy's Generator gives."""
    rng = pb.fast_rng(1)
    ours, again, following, numpys = (
        np.asarray(draw(size, own)) for own in (rng, pb.fast_rng(1), rng, np.random.default_rng(1))
    )
    assert np.array_equal(ours, again)
    assert not np.array_equal(ours, following)
    assert (ours.dtype, ours.shape) == (numpys.dtype, numpys.shape)
    first, second = (x.real.reshape(size, -1) for x in (ours, numpys))
    assert stats.ks_2samp(first, second, method="asymp").pvalue.min() > 1e-5


@pytest.mark.parametrize(("name", "shapes"), UNIVARIATE, ids=[name for name, _ in UNIVARIATE])
def test_every_univariate_distribution(name, shapes):
    frozen = getattr(stats, name)(*shapes)
    assert type(frozen.rvs(None, pb.fast_rng(1))) is type(
        frozen.rvs(None, np.random.default_rng(1))
    )
    assert_drawn_as_with_numpy(frozen.rvs, 8 if name in SLOW else 2000)
    if name not in SLOW:
        assert_same_bits(frozen.rvs(3, pb.FastRandomState(1)), frozen.rvs(3, pb.fast_rng(1)))


@pytest.mark.parametrize("name", MULTIVARIATE)
def test_every_multivariate_distribution(name):
    def draw(size, rng):
        values = getattr(stats, name)(*MULTIVARIATE[name]).rvs(size=size, random_state=rng)
        return np.transpose(values) if isinstance(values, tuple) else values

    assert_drawn_as_with_numpy(draw, 2000)


def test_no_distribution_is_left_out():
    drawing = {
        n for n, item in vars(stats).items() if hasattr(item, "rvs") and not isinstance(item, type)
    }
    own_tests = {"random_correlation"}
    assert drawing == {name for name, _ in UNIVARIATE} | set(MULTIVARIATE) | own_tests


def test_random_correlation():
    def draw(size, rng):
        return [stats.random_correlation.rvs([0.5, 1, 1.5], rng)[0, 1] for _ in range(size)]

    assert_drawn_as_with_numpy(draw, 500)


def difference(x, y, axis):
    return x.mean(axis) - y.mean(axis)


RESAMPLINGS = {
    "bootstrap": lambda count, rng: (
        stats.bootstrap(SAMPLES, difference, n_resamples=count, rng=rng).bootstrap_distribution
    ),
    **{
        f"permutation_test of {kind}": lambda count, rng, kind=kind: (
            stats.permutation_test(
                SAMPLES,
                lambda x, y, axis: (x * y + x).mean(axis),
                permutation_type=kind,
                n_resamples=count,
                rng=rng,
            ).null_distribution
        )
        for kind in ("independent", "samples", "pairings")
    },
    "monte_carlo_test": lambda count, rng: (
        stats.monte_carlo_test(SAMPLES[0], rng.normal, np.mean, n_resamples=count).null_distribution
    ),
    "goodness_of_fit": lambda count, rng: (
        stats.goodness_of_fit(stats.norm, SAMPLES[0], n_mc_samples=count, rng=rng).null_distribution
    ),
    "power": lambda count, rng: (
        stats.power(stats.ttest_ind, [rng.normal] * 2, [9, 9], n_resamples=count).pvalues
    ),
    "gaussian_kde": lambda count, rng: stats.gaussian_kde(SAMPLES).resample(count, rng).T,
}


@pytest.mark.parametrize("name", RESAMPLINGS)
def test_resampling(name):
    assert_drawn_as_with_numpy(RESAMPLINGS[name], 2000)


@pytest.mark.parametrize("make", [pb.default_rng, pb.fast_rng])
def test_rvs_calls_the_generators_own_method(make):
    assert_same_bits(stats.gamma(2.5).rvs(100, make(1)), make(1).standard_gamma(2.5, 100))


@pytest.mark.parametrize("engine", [stats.qmc.Sobol, stats.qmc.Halton, stats.qmc.LatinHypercube])
@pytest.mark.parametrize("wrap", [pb.FastGenerator, pb.Generator, np.random.Generator, lambda x: x])
def test_quasi_monte_carlo_repeats_and_follows_jumps(engine, wrap):
    def points(step):
        return engine(3, rng=wrap(pb.PhiloxTF(key=1).jumped(step))).random(8)

    assert_same_bits(points(1), points(1))
    assert not np.any(points(1) == points(2))


@pytest.mark.parametrize(("low", "high"), [(-3, 5), (0, np.inf), (-np.inf, -12), (2, 2.1)])
def test_the_documented_translation_of_truncnorm(low, high):
    drawn = pb.default_rng(1).truncated_normal(1000, loc=1, scale=2, low=low, high=high)
    theirs = stats.truncnorm((low - 1) / 2, (high - 1) / 2, 1, 2).rvs(1000, pb.default_rng(1))
    np.testing.assert_allclose(drawn, theirs, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(("distribution", "call"), scipy_calls.CALLS.items())
def test_the_manuals_translations_draw_from_the_same_distributions(distribution, call):
    page = (PROJECT / "docs/guides/scipy_stats.md").read_text("utf-8")
    assert f"| `{distribution}` | `{call}` |" in page
    names = scipy_calls.names_for(distribution)
    theirs, ours = eval(scipy_calls.RVS, names), eval(call, names)
    assert ours.dtype == theirs.dtype
    assert stats.ks_2samp(ours, theirs, method="asymp").pvalue > 1e-4


PPFS = {
    "uniform(1, 4)": stats.uniform(1, 3),
    "standard_normal()": stats.norm(),
    "normal(1, 2)": stats.norm(1, 2),
    "truncated_normal(loc=1, scale=2, low=7, high=11)": stats.truncnorm(3, 5, 1, 2),
    "lognormal(1, 2)": stats.lognorm(2, scale=np.e),
    "standard_exponential()": stats.expon(),
    "exponential(2)": stats.expon(scale=2),
    "laplace(1, 2)": stats.laplace(1, 2),
    "logistic(1, 2)": stats.logistic(1, 2),
    "gumbel(1, 2)": stats.gumbel_r(1, 2),
    "weibull(2)": stats.weibull_min(2),
    "pareto(2)": stats.lomax(2),
    "power(2)": stats.powerlaw(2),
    "rayleigh(2)": stats.rayleigh(scale=2),
    "triangular(-1, 0, 3)": stats.triang(0.25, -1, 4),
    "standard_cauchy()": stats.cauchy(),
    "standard_gamma([[0.05], [3], [500]])": stats.gamma([[0.05], [3], [500]]),
    "gamma(2, 3)": stats.gamma(2, scale=3),
    "chisquare(5)": stats.chi2(5),
    "beta([[0.1], [2], [90]], 50)": stats.beta([[0.1], [2], [90]], 50),
    "f(3, 7)": stats.f(3, 7),
    "standard_t([[0.5], [5], [300]])": stats.t([[0.5], [5], [300]]),
    "negative_binomial(2.5, [[0.001], [0.6]])": stats.nbinom(2.5, [[0.001], [0.6]]),
    "integers(-3, 40)": stats.randint(-3, 40),
    "poisson([[0.1], [40], [1e6]])": stats.poisson([[0.1], [40], [1e6]]),
    "binomial(100, [[0.01], [0.3], [0.9]])": stats.binom(100, [[0.01], [0.3], [0.9]]),
    "geometric(0.1)": stats.geom(0.1),
    "hypergeometric(20, 30, 15)": stats.hypergeom(50, 20, 15),
    "bernoulli(0.3)": stats.bernoulli(0.3),
    "categorical([2, 0, 7, 1])": stats.rv_discrete(values=([0, 2, 3], [0.2, 0.7, 0.1])),
}


@pytest.mark.parametrize("call", PPFS)
def test_quantiles_of_sobol_points_are_scipys_ppf(call):
    u = stats.qmc.Sobol(1, rng=1).random(512)[:, 0]
    ours = eval(f"owner.{call}", {"owner": pb.quantiles(u)})
    np.testing.assert_allclose(ours.astype(float), PPFS[call].ppf(u), rtol=1e-11, atol=1e-14)


def test_the_option_is_priced_better_by_pairs_and_best_by_sobol_points(tmp_path):
    output = run_python(EXAMPLES / "option_pricing.py", image := tmp_path / "errors.png").stdout
    paths, *errors = np.array([line.split()[1:] for line in output.splitlines()[1:]], float)
    slopes = np.polyfit(np.log(paths), np.log(errors).T, 1)[0]
    np.testing.assert_allclose(slopes, [-0.5, -0.5, -0.9], atol=0.1)
    independent, antithetic, sobol = errors
    assert np.mean(antithetic / independent) < 0.9
    assert sobol[-1] < antithetic[-1] / 10
    assert image.read_bytes().startswith(b"\x89PNG")
