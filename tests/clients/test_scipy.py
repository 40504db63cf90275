"""SciPy takes our generators, and agrees on the truncated normal where it is accurate."""

import numpy as np
import pytest
from helpers import assert_same_bits
from scipy import stats

import philox_bitgen as pb


def test_rvs():
    drawn = stats.gamma(2.5).rvs(100, random_state=pb.default_rng(1))
    assert_same_bits(drawn, np.random.Generator(pb.PhiloxTF(1)).standard_gamma(2.5, 100))


@pytest.mark.parametrize("engine", [stats.qmc.Sobol, stats.qmc.Halton, stats.qmc.LatinHypercube])
@pytest.mark.parametrize("wrap", [pb.Generator, np.random.Generator, lambda bare: bare])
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
