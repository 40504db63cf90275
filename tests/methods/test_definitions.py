"""The methods that are no quantiles give the values of their definitions, retries included."""

import math

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.definitions import WORDS, Methods
from tests.oracles.densities import GRIDS
from tests.oracles.reference import MASK, Stream, counter_for, finfo
from tests.support.helpers import REAL_TYPES, position

LARGEST, LEAST = np.finfo(float).max.item(), math.ulp(0)
# Too far out for any test of fit: nearly every value is the same.
EXTREMES = {
    "gamma": [(LEAST, LARGEST), (1e-300, 1), (LARGEST, 0.5), (0.5, LARGEST), (3, LEAST)],
    "loggamma": [(1e-200,), (1e-307,), (LEAST,), (LARGEST,)],
    "chisquare": [(LEAST,), (LARGEST,)],
    "beta": [(LEAST, LEAST), (1e-310, 3e-310), (LARGEST, LARGEST), (LARGEST, 0.5), (2, LARGEST)],
    "f": [(1e-310, 3e-310), (LARGEST, LARGEST), (1e300, 0.5), (0.01, 1e300)],
    "noncentral_chisquare": [(LEAST, 2), (1, 1e308), (1e307, 1e307)],
    "noncentral_f": [(1e-306, 3, 2), (1e300, 2, 1e308), (1e10, 0.5, 1e308)],
    "standard_t": [(1e-300,), (1e100,), (LARGEST,)],
    "wald": [(LARGEST, 1), (1, LARGEST), (1e300, 1e-300), (1e30, 1), (LARGEST, LARGEST)],
    "vonmises": [(0, 1e300), (0, LARGEST), (1e15, 2), (-2e16, 2), (-math.pi, 1e6)],
}


def assert_close(method, value, exact, dtype="float64"):
    __tracebackhide__ = True
    info = finfo(dtype)
    exact = min(max(exact, -float(info.max)), float(info.max))
    if method == "vonmises" and abs(value - exact) > 6:
        exact -= 2 * mp.pi * mp.sign(exact)
    # An exponential's error grows with its argument, and a sum's does not shrink with its result.
    size = max(abs(exact), method == "loggamma", 0.01 * (method == "vonmises"))
    tolerance = 1e-12 * (1 + min(abs(mp.log(size)), 750) / 20) + float(info.eps) * (info.bits < 64)
    assert abs(value - exact) <= tolerance * size + float(info.smallest_subnormal) * mp.mpf(0.501)


def compare(rng, model, method, rows, dtype="float64"):
    """Draw one value for each row of parameters."""
    stream = Stream(*position(rng))
    values = getattr(rng, method)(*np.transpose(rows), dtype=dtype).astype(float).tolist()
    for value, row in zip(values, rows, strict=True):
        with mp.workdps(30 + int(math.log10(max(*row, 1)))):
            exact = getattr(model, method)(stream.words(WORDS[method]), *map(mp.mpf, row))
            assert_close(method, value, exact, dtype)
    assert position(rng) == stream.position


@pytest.mark.slow
@pytest.mark.parametrize("method", WORDS)
def test_values_over_the_grid(method):
    model = Methods()
    compare(pb.fast_rng(1), model, method, GRIDS[method] * (2500 // len(GRIDS[method])))
    assert model.most_retries >= 2 or method in ("standard_t", "wald")


@pytest.mark.parametrize("method", EXTREMES)
def test_values_at_the_ends_of_float64(method):
    compare(pb.fast_rng(2), Methods(), method, EXTREMES[method] * 12)


@pytest.mark.parametrize("dtype", REAL_TYPES[1:])
@pytest.mark.parametrize("method", WORDS)
def test_narrow_types_round_the_same_values(method, dtype):
    compare(pb.fast_rng(3), Methods(), method, GRIDS[method] * 10, dtype)


@pytest.mark.parametrize("method", WORDS)
def test_extreme_words(method):
    for pattern in range(16):
        words = [MASK * (pattern >> bit & 1) for bit in range(4)]
        for row in GRIDS[method]:
            rng = pb.FastGenerator(pb.PhiloxTF(key=7, counter=counter_for(7, words)))
            compare(rng, Methods(), method, [row])


@pytest.mark.slow
@pytest.mark.parametrize(
    "alpha",
    [
        [2.5],
        [1, 1, 1],
        [0.125, 0.5, 3],
        [0.124, 0.5, 3],
        [0.002] * 3,
        [1e-310, 3e-310],
        [LARGEST, LARGEST, 1],
        np.linspace(0.2, 3, 1100).tolist(),
        np.linspace(0.01, 3, 600).tolist(),
    ],
    ids=lambda alpha: str(alpha[:3]),
)
def test_dirichlet(alpha):
    rng = pb.fast_rng(4)
    stream = Stream(*position(rng))
    with mp.workdps(30 + int(math.log10(max(*alpha, 1)))):
        for row in rng.dirichlet(
            alpha, 2 + (600 if 1e-9 < max(alpha) < 9 else 30) // len(alpha)
        ).tolist():
            exact = Methods().dirichlet(stream.words(4 * len(alpha)), [*map(mp.mpf, alpha)])
            for value, share in zip(row, exact, strict=True):
                assert_close("dirichlet", value, share)
    assert position(rng) == stream.position
