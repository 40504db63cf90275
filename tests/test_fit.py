"""Every continuous distribution fits its exact density. tools/goodness_of_fit.py draws more."""

import numpy as np
import pytest
from densities import GRIDS
from fit import fit, fits

import philox_bitgen as pb

COUNT = 2**20
# With about 250 p-values, chance alone would fail one seed in 400.
LEAST_P_VALUE = 1e-5
CASES = [(method, parameters) for method, grid in GRIDS.items() for parameters in grid]


@pytest.mark.parametrize(("method", "parameters"), CASES, ids=str)
def test_fit(method, parameters):
    for result in fits(method, parameters, COUNT, seed=CASES.index((method, parameters))):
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


def test_the_harness_passes_numpy_only_where_numpy_is_right():
    rng = np.random.default_rng(1)
    for parameters, is_right in [((2.5, 2), True), ((0.001, 1e300), False)]:
        result = fit(lambda size, p=parameters: rng.gamma(*p, size), "gamma", parameters, COUNT)
        assert (min(result) > LEAST_P_VALUE) == is_right
