"""Every distribution fits its exact density or chances. tools/goodness_of_fit.py draws more."""

import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.distributions import GRIDS
from tests.support.fit import fit, fits

COUNT = 2**20
# With about 450 p-values, chance alone would fail one seed in 200.
LEAST_P_VALUE = 1e-5
CASES = [(method, point) for method, grid in GRIDS.items() for point in grid]


@pytest.mark.slow
@pytest.mark.parametrize(("method", "parameters"), CASES, ids=lambda x: str(x)[:50])
def test_fit(method, parameters):
    for result in fits(method, parameters, COUNT):
        assert min(result) > LEAST_P_VALUE


def without_rejection(rng, size):
    return np.abs(13 / 6 * (1 + rng.standard_normal(size) / np.sqrt(19.5)) ** 3)


# Each is nearly gamma(2.5), and the p-value that must show that it is not.
BIASED = {
    "shape 0.5% off": (lambda rng, size: rng.gamma(2.5125, size=size), "bins"),
    "no rejection": (without_rejection, "lower_tail"),
    "the top 1e-4 missing": (lambda rng, size: rng.gamma(2.5, size=size) % 12.87, "upper_tail"),
    "1e-4 of zeros": (
        lambda rng, size: rng.gamma(2.5, size=size) * (rng.random(size) > 1e-4) + 1e-9,
        "lower_tail",
    ),
}


@pytest.mark.parametrize("bias", BIASED)
def test_the_harness_catches_a_planted_bias(bias):
    rng, (draw, statistic) = pb.fast_rng(1), BIASED[bias]
    result = fit(lambda size: draw(rng, size), "standard_gamma", (2.5,), COUNT)
    assert getattr(result, statistic) < LEAST_P_VALUE


def test_the_harness_passes_numpy():
    rng = np.random.default_rng(1)
    assert min(fit(lambda size: rng.gamma(2.5, 2, size), "gamma", (2.5, 2), COUNT)) > LEAST_P_VALUE
    assert min(fit(lambda size: rng.poisson(100, size), "poisson", (100,), COUNT)) > LEAST_P_VALUE


def test_the_harness_catches_planted_faults_at_extreme_parameters():
    rng = pb.fast_rng(1)

    def scaled_after_underflow(size):
        return rng.standard_gamma(0.001, size) * 1e300

    def too_wide(size):
        return 10**16 + np.rint(rng.normal(0, 1.05e8, size)).astype(np.int64)

    assert min(fit(scaled_after_underflow, "gamma", (0.001, 1e300), COUNT)) < LEAST_P_VALUE
    assert min(fit(too_wide, "poisson", (1e16,), COUNT)) < LEAST_P_VALUE


def test_the_harness_catches_a_planted_bias_in_counts():
    rng = pb.fast_rng(1)
    for draw in (
        lambda size: rng.poisson(100.1, size),
        lambda size: np.rint(rng.normal(100, 10, size)).astype(np.int64),
        lambda size: np.minimum(rng.poisson(100, size), 139),
    ):
        assert min(fit(draw, "poisson", (100,), COUNT)) < LEAST_P_VALUE
