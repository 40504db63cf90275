"""The methods of `quantiles` whose values are not the generator's."""

import math
from fractions import Fraction

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import REAL_TYPES, assert_same_bits

U = pb.fast_rng(1).random(500)


@pytest.mark.parametrize(
    ("method", "parameters", "u", "exact"),
    [
        ("gamma", (1e7,), 1e-6, 9984975.5501950902),
        ("gamma", (0.1,), 1e-6, 6.0730483624079264e-61),
        ("standard_gamma", (1.0159294646390604,), 0.979133588311139, 3.9036561929630450),
        ("beta", (1e11, 1e13), 0.995, 0.0099010703473402885),
        ("standard_t", (0.01,), 0.001, -3.9604401371524224e268),
        ("standard_t", (4,), 0.499999999, -2.6666667392779194e-9),
        ("negative_binomial", (5, 0.5), 0, 0),
    ],
)
def test_cases_from_public_reports(method, parameters, u, exact):
    tolerance = 1e-13 * max(1, abs(math.log(abs(exact) or 1)))
    unit = max(abs(exact), 1e-6) if method == "standard_t" else exact
    assert abs(getattr(pb.quantiles(u), method)(*parameters) - exact) <= tolerance * unit


def test_they_equal_the_truncated_methods_without_bounds():
    owner, shapes = pb.quantiles(U), np.geomspace(1e-3, 1e6, len(U))
    for dtype in REAL_TYPES:
        assert_same_bits(
            owner.gamma(shapes, 3, dtype=dtype), owner.truncated_gamma(shapes, 3, dtype=dtype)
        )
        assert_same_bits(
            owner.beta(shapes, 3, dtype=dtype), owner.truncated_beta(shapes, 3, dtype=dtype)
        )
    assert_same_bits(owner.standard_gamma(shapes), owner.truncated_gamma(shapes))
    assert_same_bits(owner.chisquare(2 * shapes), owner.truncated_gamma(shapes, 2))
    assert_same_bits(
        owner.negative_binomial(shapes, 0.3), owner.truncated_negative_binomial(shapes, 0.3)
    )


def test_infinite_parameters_give_the_limits():
    owner = pb.quantiles(U)
    np.testing.assert_allclose(owner.standard_t(np.inf), owner.normal(), rtol=1e-13)
    np.testing.assert_allclose(owner.f(6, np.inf), owner.gamma(3, 1 / 3), rtol=1e-13)
    assert set(owner.f(np.inf, np.inf)) == {1}
    assert set(owner.chisquare(np.inf)) == set(owner.gamma(2, np.inf)) == {np.inf}


def test_a_negative_binomial_at_a_step_is_the_upper_count():
    assert pb.quantiles(1 - 0.5 ** np.arange(30)).negative_binomial(1, 0.5).tolist() == [*range(30)]


@pytest.mark.parametrize(
    ("low", "high", "dtype"),
    [
        *[(-3, 7, "i1"), (0, 2, "?"), (0, 2**16, "u2"), (5, 2**31, "i4"), (0, 2**40 + 1, "i8")],
        *[(-(2**63), 2**63, "i8"), (3, 2**64, "u8")],
    ],
)
def test_integers_are_the_floor_of_u_n(backend, low, high, dtype):
    expected = [low + math.floor(Fraction(u) * (high - low)) for u in U]
    values = pb.quantiles(U).integers(low, high, dtype=dtype)
    assert (values.dtype, values.tolist()) == (dtype, expected)
    ends = pb.quantiles([0, 1]).integers(low, high - 1, dtype=dtype, endpoint=True)
    assert ends.tolist() == [low, high - 1]


@pytest.mark.parametrize(("dtype", "n"), [("f8", 49), ("f8", 10**5), ("f4", 1000), ("f2", 10)])
def test_each_stratum_gets_its_integer(dtype, n):
    for u in np.arange(n) / n, np.linspace(0, 1, n, endpoint=False):
        assert_same_bits(pb.quantiles(u.astype(dtype)).integers(n), np.arange(n, dtype=np.int64))


def test_the_bounds_of_integers_broadcast_and_are_checked():
    assert pb.quantiles([[0.25], [0.5]]).integers([0, 8], 16).tolist() == [[4, 10], [8, 12]]
    assert type(pb.quantiles(0.5).integers(9)) is np.int64
    with pytest.raises(ValueError, match="low=5, high=5 at index 1"):
        pb.quantiles(0.5).integers([1, 5], 5)


def test_choice_takes_the_items_at_integers_or_categorical():
    owner, items = pb.quantiles(U.reshape(5, -1)), np.arange(12).reshape(3, 4)
    assert_same_bits(owner.choice(7), owner.integers(7))
    assert_same_bits(owner.choice(items, axis=1), items[:, owner.integers(4)])
    assert_same_bits(owner.choice(items, p=[0.2, 0, 0.8]), items[owner.categorical([1, 0, 4])])
    assert (pb.quantiles(0.5).choice(["a", "b"]), pb.quantiles(0.5).choice(9)) == ("b", 4)
    assert pb.quantiles([0.5]).choice(range(0, 10**15, 5)).tolist() == [5 * 10**14]
    assert pb.quantiles([0, 0.9]).choice(np.ma.array([1, 2], mask=[0, 1])).tolist() == [1, None]
    assert pb.quantiles([]).choice([]).shape == (0,)
    with pytest.raises(ValueError, match="p must have shape"):
        owner.choice(items, p=[0.5, 0.5])
    with pytest.raises(ValueError, match="a must be positive"):
        owner.choice([])
