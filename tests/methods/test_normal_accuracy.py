"""Single truncated normal values against mpmath, and the inputs that other libraries get wrong."""

import math
import random
import zlib

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import philox_bitgen as pb
from tests.oracles import reference
from tests.oracles.reference import finfo
from tests.support import normal_cases
from tests.support.helpers import REAL_TYPES, assert_same_bits, rng_at_rank

INF = math.inf
BIGGEST = float(finfo(np.float64).max)
NAMES = ("loc", "scale", "low", "high")
each_dtype = pytest.mark.parametrize("dtype", REAL_TYPES)


def assert_accurate(rank, dtype, *parameters):
    value = rng_at_rank(rank, dtype).truncated_normal(dtype=dtype, **named(parameters))
    error = reference.error_in_tolerances(value, rank, dtype, *parameters)
    assert error <= 1, (rank, parameters, value)
    assert parameters[2] <= value <= parameters[3]


def named(parameters):
    return dict(zip(NAMES, parameters, strict=True))


def extreme_ranks(dtype):
    top = 2 ** reference.rank_bits(dtype)
    return [0, 1, top // 3, top // 2 - 1, top // 2, top - 2, top - 1]


@pytest.mark.slow
@each_dtype
@pytest.mark.parametrize("regime", normal_cases.REGIMES)
def test_a_seeded_sweep(regime, dtype):
    choices = random.Random(zlib.crc32(f"{regime} {dtype}".encode()))
    checked = 0
    while checked < 30:
        if case := normal_cases.case(choices, regime, dtype):
            assert_accurate(case[0], dtype, *case[1])
            checked += 1


@each_dtype
@pytest.mark.parametrize(
    "parameters",
    [
        (0, 1, -INF, INF),
        (0, 1, -2, 2),
        (0, 1, 0, INF),
        (0, 1, -INF, -9),
        (0, 1, 38, 39),
        (0, 0.001, -2, 2),
        (-1e9, 1, 0, INF),
        (1e15, 1e6, -INF, 0),
        (0, 1e16, -1, 1),
        (0, 1, 0.5, 0.5 + 2**-10),
    ],
    ids=str,
)
def test_the_all_zero_and_all_one_words(parameters, dtype):
    for rank in extreme_ranks(dtype):
        assert_accurate(rank, dtype, *parameters)


@pytest.mark.parametrize(
    "parameters",
    [
        (0, 1e308, -INF, INF),
        (-1e308, 1e308, 1e308, INF),
        (-1.7e308, 1e307, 1e308, 1.7e308),
        (0, 1.7e308, -1.7e308, 1.7e308),
        (0, 1e308, -1e-300, 1e-300),
        (0, 1e-300, -1, 1),
        (0, 1e-300, 1e-299, 1),
        (-1e-150, 1e-200, 0, 1),
        (-1e300, 1e150, 0, INF),
        (0, 1, 1, 1 + 2**-52),
        (0, 1, 1e9, 1e9 + 2**-23),
    ],
    ids=str,
)
def test_the_ends_of_float64(parameters):
    for rank in extreme_ranks("float64"):
        assert_accurate(rank, "float64", *parameters)


@each_dtype
def test_value_i_comes_from_draw_i(dtype):
    model = reference.Stream(5, 0, 1)
    ranks = model.uint64s(24) if dtype == "float64" else model.words(24)
    rng = pb.Generator(pb.PhiloxTF(key=5).advance(1))
    values = rng.truncated_normal((4, 6), loc=3, scale=0.5, dtype=dtype)
    for value, rank in zip(values.flat, ranks, strict=True):
        assert reference.error_in_tolerances(value, rank, dtype, 3, 0.5, 2, 4) <= 1


@pytest.mark.parametrize("kind", [np.random.PCG64, np.random.MT19937, np.random.SFC64])
@pytest.mark.parametrize(("dtype", "integer"), [("float64", np.uint64), ("float32", np.uint32)])
@pytest.mark.parametrize("count", [None, 5, 70_001])
def test_any_numpy_generator(kind, dtype, integer, count):
    rng, twin = np.random.Generator(kind(1)), np.random.Generator(kind(1))
    values = np.ravel(pb.truncated_normal(rng, count, low=1.0, dtype=dtype))
    ranks = twin.integers(np.iinfo(integer).max, size=values.size, dtype=integer, endpoint=True)
    for index in (0, values.size // 2, -1):
        assert reference.error_in_tolerances(values[index], int(ranks[index]), dtype, low=1) <= 1
    assert rng.random(dtype=np.float32) == twin.random(dtype=np.float32)


@pytest.mark.parametrize(
    ("parameters", "dtype", "mean"),
    [
        ((0, 1, 9, INF), "float64", 9.10852311),
        ((0, 1, 38, INF), "float64", 38.0262795),
        ((0, 1, 5.5, 1e6), "float32", 5.67141031),
        ((1.1, 0.005, -1, 1), "float32", 0.999751235),
        ((-0.14, 0.19, -0.52, -0.25), "float64", -0.348247735),
        ((-1e4, 1, 0, INF), "float32", 1e-4),
        ((-1e8, 1, 0, INF), "float64", 1e-8),
        ((0, 1e16, -1, 1), "float64", 0),
    ],
    ids=str,
)
def test_means_that_other_libraries_get_wrong(parameters, dtype, mean):
    values = pb.default_rng(1).truncated_normal(10**6, dtype=dtype, **named(parameters))
    values = values.astype(np.float64)
    assert abs(values.mean() - mean) < 4 * values.std() / 1000
    assert parameters[2] <= values.min() < values.max() <= parameters[3]
    assert np.all(values != 0)


def test_a_huge_scale_gives_a_uniform_distribution():
    values = pb.default_rng(1).truncated_normal(1000, scale=1e16, low=-1, high=1)
    np.testing.assert_allclose(values, 2 * pb.default_rng(1).random(1000) - 1, rtol=0, atol=1e-13)


def test_the_default_bounds_are_two_scales_from_loc():
    values = pb.default_rng(1).truncated_normal(10**6, scale=0.02)
    assert 0.0399 < np.abs(values).max() <= 0.04
    assert values.std() == pytest.approx(0.02 * 0.87962566, rel=2e-3)


@pytest.mark.parametrize(
    ("parameters", "dtype"),
    [
        ((0, 1, 0.7, 0.70001), "float32"),
        ((0, 0.02, -0.04, 0.04), "float16"),
        ((0.3, 0.7, 0.1, 0.1 + 1e-14), "float64"),
    ],
    ids=str,
)
def test_bounds_hold_after_rounding(parameters, dtype):
    values = pb.default_rng(1).truncated_normal(10**6, dtype=dtype, **named(parameters))
    assert parameters[2] <= float(values.min()) < float(values.max()) <= parameters[3]


@pytest.mark.parametrize(("dtype", "sigmas"), [("float32", 7), ("float64", 10)])
def test_extreme_words_do_not_reach_distant_bounds(dtype, sigmas):
    for rank in (0, 2 ** reference.rank_bits(dtype) - 1):
        value = rng_at_rank(rank, dtype).truncated_normal(scale=0.001, low=-2, high=2, dtype=dtype)
        assert 6e-3 < abs(value) < sigmas * 1e-3


FINITE = st.floats(allow_nan=False, allow_infinity=False) | st.floats(-50, 50)
BOUND = FINITE | st.sampled_from([-INF, INF])
INTERVALS = st.tuples(BOUND, BOUND).map(sorted) | st.builds(
    lambda low, share: (low, low + abs(low) * share), FINITE, st.floats(0, 0.01)
)


@settings(max_examples=8 * settings().max_examples)
@given(FINITE, FINITE.map(abs), INTERVALS, st.sampled_from(REAL_TYPES), st.booleans())
def test_results_never_leave_the_bounds(loc, scale, bounds, dtype, at_top):
    low, high = bounds
    assume(normal_cases.holds_value(low, high, dtype))
    rank = extreme_ranks(dtype)[-at_top]
    values, spread = (
        rng_at_rank(rank, dtype).truncated_normal(
            19, loc=m, scale=scale, low=low, high=high, dtype=dtype
        )
        for m in (loc, np.full(19, loc))
    )
    assert max(low, -BIGGEST) <= float(values.min()) <= float(values.max()) <= min(high, BIGGEST)
    assert_same_bits(spread, values)


@settings(max_examples=3 * settings().max_examples)
@given(FINITE, FINITE.map(abs), st.sampled_from(REAL_TYPES))
def test_default_bounds_hold_or_give_the_value_nearest_loc(loc, scale, dtype):
    values = pb.default_rng(1).truncated_normal(19, loc=loc, scale=scale, dtype=dtype)
    low, high = (float(reference.mp.fadd(loc, 2 * reference.mp.mpf(s))) for s in (-scale, scale))
    if normal_cases.holds_value(low, high, dtype):
        assert low <= float(values.min()) <= float(values.max()) <= high
    else:
        largest = float(finfo(dtype).max)
        assert np.all(values == np.dtype(dtype).type(np.clip(loc, -largest, largest)))
    assert np.isfinite(values).all()


@pytest.mark.parametrize("scale", [1.0, 0.7, 3e-9])
def test_float32_arithmetic_is_accurate_wherever_it_is_used(scale):
    """Float64 stands in for the exact value. A bound of 0 leaves the least room for error."""
    choices, count = np.random.default_rng(4), 400_000
    ranks = (2 ** choices.uniform(0, 32, count)).astype(np.int64) - 1
    ranks = np.where(choices.random(count) < 0.5, ranks, choices.integers(2**32, size=count))
    ranks = np.where(choices.random(count) < 0.5, ranks, 2**32 - 1 - ranks)
    distance = np.where(choices.random(count) < 0.5, 2.1, -7) * choices.random(count) ** 0.3
    width = choices.choice([0.49, 0.5, 0.6, 1, 4, 9, 12, INF], count) - np.minimum(distance, 0)
    sign = choices.choice([-1, 1], count)
    low, high = np.sort([np.zeros(count), sign * width * scale], axis=0)
    call = pb.quantiles((ranks + 0.5) / 2**32).truncated_normal
    given = {"loc": -sign * distance * scale, "scale": scale, "low": low, "high": high}
    exact, values = call(**given), call(**given, dtype=np.float32)
    spread = scale * np.minimum(width, 1 / np.maximum(distance, 1))
    assert (abs(values - exact) / np.maximum(abs(exact), spread)).max() <= 4e-6
    assert np.all((low <= values) & (values <= high))


@each_dtype
@pytest.mark.parametrize("scale", [1.0, 0.7])
def test_elements_of_mixed_regimes_get_the_values_that_they_get_alone(scale, dtype):
    choices, count = np.random.default_rng(5), 1100
    loc, low = choices.normal(0, 3, count), choices.choice([-INF, -2, 0], count)
    high = np.maximum(low, -2) + choices.choice([0, 0.125, 1, INF], count)
    rng = pb.fast_rng(1)
    alone = [
        rng.truncated_normal(1, dtype=dtype, **named((own_loc, scale, *bounds)))
        for own_loc, *bounds in zip(loc, low, high, strict=True)
    ]
    given = named((loc, scale, low, high))
    assert_same_bits(pb.fast_rng(1).truncated_normal(dtype=dtype, **given), np.concatenate(alone))
    if dtype == "float64":
        assert_same_bits(pb.fast_rng(1).truncated_normal(out=loc, **given), np.concatenate(alone))
