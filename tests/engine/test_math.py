"""The kernels' elementary functions, each alone, against mpmath."""

import math

import mpmath as mp
import numpy as np
import pytest

from philox_bitgen._engine import native
from tests.support.helpers import assert_same_bits

LARGEST, LEAST = np.finfo(float).max, math.ulp(0)
RNG = np.random.default_rng(5)


def spread(least, greatest):
    # NumPy's own power would give other arguments on a CPU with AVX-512.
    exponents = RNG.uniform(math.log2(least), math.log2(greatest), 300).tolist()
    with mp.workdps(40):
        return np.array([float(mp.mpf(2) ** exponent) for exponent in exponents])


def signed(values):
    return values * RNG.choice([-1, 1], len(values))


EXPONENTS = [signed(spread(1e-300, 1)), RNG.uniform(-3, 3, 300), RNG.uniform(-760, 709.7, 300)]
EXPONENTS.append([0, 700, -700, 709.782, -708.4, -744.4, -745.13, -745.14, -1e4, -LARGEST])
HALVES = [RNG.uniform(-0.5, 0.5, 300), signed(spread(1e-300, 0.5)), 0.5 - spread(1e-16, 0.5)]
TURNS = [RNG.integers(2**54, size=300) / 2**53, signed(spread(1, 2**51)), np.arange(-4, 5) / 2]
ANGLES = signed(np.concatenate([spread(0.1, 1e15), spread(1e15, 1e18), spread(1e18, LARGEST)]))
# The exact function, the arguments, and the most units in the last place that it may be off by.
FUNCTIONS = {
    "exp": (mp.exp, EXPONENTS, 2),
    "expm1": (mp.expm1, EXPONENTS, 4),
    "log": (mp.log, [spread(LEAST, LARGEST), spread(0.5, 2), [1, LEAST, LARGEST]], 4),
    "log1p": (mp.log1p, [spread(1e-300, 1e300), -spread(1e-20, 1), spread(1e-15, 1) - 1], 4),
    "sinpi": (mp.sinpi, HALVES, 4),
    "any_sinpi": (mp.sinpi, TURNS, 4),
    "any_cospi": (mp.cospi, TURNS, 4),
    "tanpi": (lambda x: mp.sinpi(x) / mp.cospi(x), HALVES, 12),
    "atan": (mp.atan, [signed(spread(1e-300, 1e300)), signed(spread(0.1, 10))], 3),
}


def apply(name, arguments):
    values = np.resize(np.asarray(arguments, float), -(-len(arguments) // 8) * 8)
    native.apply_function(name, values)
    return values[: len(arguments)]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_accuracy(backend, name):
    function, arguments, most = FUNCTIONS[name]
    arguments = np.concatenate(arguments).tolist()
    with mp.workdps(40):
        for x, value in zip(arguments, apply(name, arguments).tolist(), strict=True):
            exact = function(mp.mpf(x))
            assert abs(value - exact) / math.ulp(float(exact)) <= most, x


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_lane_does_not_depend_on_its_neighbours(backend, name):
    arguments = np.random.default_rng(1).permutation(np.concatenate(FUNCTIONS[name][1]))
    mixed = apply(name, arguments)
    native.select_backend("portable")
    assert_same_bits(mixed, apply(name, arguments))


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("exp", [709.79, 1e300, np.inf, -np.inf, np.nan], [np.inf, np.inf, np.inf, 0, np.nan]),
        ("expm1", [709.79, np.inf, -np.inf, np.nan], [np.inf, np.inf, -1, np.nan]),
        ("log", [0, np.inf, np.nan], [-np.inf, np.inf, np.nan]),
        ("atan", [np.inf, -np.inf, np.nan], [np.pi / 2, -np.pi / 2, np.nan]),
        ("reduce_angle", [np.inf, -np.inf, np.nan], [np.nan] * 3),
    ],
)
def test_the_ends(backend, name, arguments, expected):
    np.testing.assert_array_equal(apply(name, arguments), expected)


def test_angles_keep_their_direction(backend):
    angles = ANGLES.tolist()
    with mp.workdps(400):
        for angle, reduced in zip(angles, apply("reduce_angle", angles).tolist(), strict=True):
            assert abs(reduced) <= 4
            assert abs(mp.sin((mp.mpf(angle) - reduced) / 2)) < 1e-15 + 1e-31 * abs(angle)
