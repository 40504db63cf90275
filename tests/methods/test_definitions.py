"""The methods that are no quantiles give the values of their definitions, retries included."""

import math

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.definitions import Methods
from tests.oracles.distributions import GRIDS, LARGEST, REALS, ROWS
from tests.oracles.reference import MASK, Stream, counter_for, finfo
from tests.support.helpers import REAL_TYPES, position

DEFINED = [name for name, each in REALS.items() if each.definition]
EXTREMES = {name: each.extremes for name, each in REALS.items() if each.extremes}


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
    stream, record = Stream(*position(rng)), REALS[method]
    values = getattr(rng, method)(*np.transpose(rows), dtype=dtype).astype(float).tolist()
    for value, row in zip(values, rows, strict=True):
        with mp.workdps(30 + int(math.log10(max(*row, 1)))):
            exact = record.definition(model, stream.words(record.words), *map(mp.mpf, row))
            assert_close(method, value, exact, dtype)
    assert position(rng) == stream.position


@pytest.mark.slow
@pytest.mark.parametrize("method", DEFINED)
def test_values_over_the_grid(method):
    model = Methods()
    compare(pb.fast_rng(1), model, method, GRIDS[method] * (2500 // len(GRIDS[method])))
    assert model.most_retries >= 2 or method in ("standard_t", "wald")


@pytest.mark.slow
@pytest.mark.parametrize("method", EXTREMES)
def test_values_at_the_ends_of_float64(method):
    compare(pb.fast_rng(2), Methods(), method, EXTREMES[method] * 12)


@pytest.mark.parametrize("dtype", REAL_TYPES[1:])
@pytest.mark.parametrize("method", DEFINED)
def test_narrow_types_round_the_same_values(method, dtype):
    compare(pb.fast_rng(3), Methods(), method, GRIDS[method] * 10, dtype)


@pytest.mark.parametrize("method", DEFINED)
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
            words = stream.words(4 * len(alpha))
            exact = ROWS["dirichlet"].definition(Methods(), words, [*map(mp.mpf, alpha)])
            for value, share in zip(row, exact, strict=True):
                assert_close("dirichlet", value, share)
    assert position(rng) == stream.position
