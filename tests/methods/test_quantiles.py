"""Single values of the quantile methods, against mpmath."""

import functools
import itertools

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.distributions import EXACT_QUANTILES, LARGEST, LEAST, REALS, allowed_range
from tests.oracles.reference import TOLERANCE, Stream, finfo, rank_bits
from tests.support.helpers import REAL_TYPES, assert_same_bits, position, rng_at_rank


def magnitude(rng):
    """Mostly within every type's range, and now and then at the ends of float64's."""
    if rng.random() < 0.1:
        return float(rng.choice([LEAST, 1e-310, 1e-300, 1e300, LARGEST]))
    return 10 ** (rng.uniform(-1, 1) * rng.choice([1, 1, 3, 8, 40, 300]).item())


def real(rng):
    return magnitude(rng) * rng.choice([-1, 0, 1]).item()


def corners(rng):
    left, mode, right = sorted([real(rng), real(rng), real(rng)])
    left, right = min(left, 0.0), max(right, LEAST)
    return left, rng.choice([left, mode, mode, right]).item(), right


def parameters_for(method, rng):
    if method == "triangular":
        return corners(rng)
    if method == "lognormal":
        return rng.uniform(-30, 30) * rng.choice([0, 1, 25]).item(), 10 ** rng.uniform(-8, 1.3)
    return [real(rng) if name == "loc" else magnitude(rng) for name in REALS[method].arguments]


def special_ranks(bits):
    """The ends, and the places where a quantile or its logarithm is 0."""
    with mp.workdps(40):
        middles = [int(u * 2**bits) for u in (0.25, 0.5, 1 / mp.e, 1 - 1 / mp.e)]
    ends = [0, 1, 2 ** (bits // 2) - 1, 2 ** (bits // 2)]
    return [*ends, *(2**bits - 1 - k for k in ends), *(k + d for k in middles for d in (-1, 0, 1))]


def random_rank(bits, rng):
    distance = int.from_bytes(rng.bytes(bits // 8)) >> int(rng.choice([1, rng.integers(1, bits)]))
    anchor = special_ranks(bits)[rng.integers(20)]
    return (anchor + distance * rng.choice([-1, 1]).item()) % 2**bits


def check(method, parameters, rank, dtype):
    __tracebackhide__ = True
    value = getattr(pb.fast_rng(rng_at_rank(rank, dtype)), method)(*parameters, dtype=dtype)
    info = finfo(dtype)
    largest, least = float(info.max), float(info.smallest_subnormal)
    with mp.workdps(60):
        u = (rank + mp.mpf(0.5)) / 2 ** rank_bits(dtype)
        low, high = allowed_range(method, [*map(mp.mpf, parameters)], u, TOLERANCE[dtype])
        # A subnormal is rounded correctly, but for a bound or the normals' float32 arithmetic.
        step = mp.mpf(least) / (1 if method in ("triangular", "normal") else 2)
        assert min(low - step, largest) <= value <= max(high + step, -largest), (parameters, rank)
    assert abs(value) <= largest


@pytest.mark.slow
@pytest.mark.parametrize("dtype", REAL_TYPES)
@pytest.mark.parametrize("method", EXACT_QUANTILES)
def test_a_seeded_sweep(method, dtype):
    rng, bits = np.random.default_rng(11), rank_bits(dtype)
    ranks = special_ranks(bits) * 5 + [random_rank(bits, rng) for _ in range(300)]
    for rank in ranks:
        check(method, parameters_for(method, rng), rank, dtype)


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        *(("weibull", (a,)) for a in (1e-3, 1e-9, 1e-18)),
        ("power", (1e-18,)),
        ("pareto", (1e-20,)),
        ("lognormal", (0, 1e12)),
        ("triangular", (0, 0, 1)),
        ("triangular", (0, 1e-12, 1)),
        ("triangular", (-LARGEST, 0, LARGEST)),
        ("laplace", (-LARGEST, LARGEST)),
    ],
    ids=str,
)
def test_parameters_that_magnify_errors(method, parameters):
    rng = np.random.default_rng(12)
    for rank in special_ranks(64) + [random_rank(64, rng) for _ in range(200)]:
        check(method, parameters, rank, "float64")


def worst_roundings(x):
    """Return the two doubles near x that float32 rounds farthest, one up and one down."""
    rounded = np.float32(x)
    return [float(rounded) + share * abs(float(np.spacing(rounded))) for share in (0.499, 0.501)]


def tail_ranks(bits):
    distances = [0, *(3**power for power in range(20))]
    return [*distances, *(2**bits - 1 - distance for distance in distances)]


@pytest.mark.parametrize("method", ["laplace", "logistic", "gumbel", "normal"])
def test_float32_where_loc_cancels_a_tail(method):
    for rank in tail_ranks(32):
        standard = float(REALS[method].quantile((rank + mp.mpf(0.5)) / 2**32, 0, 1))
        for parameters in itertools.product(worst_roundings(-standard), worst_roundings(1)):
            check(method, parameters, rank, "float32")


# On both sides of each limit at which a narrow type leaves float32 arithmetic for float64.
SHAPES = [(a,) for a in (0.01, 0.2999, 0.3, 2.0**60, 2.0**61, 1e38)]
SCALES = [2.0**power for power in (-125, -101, -100, 100, 101, 125)]
LOGNORMALS = [(3, 1.3), (-3, 4), (3.1, 4), (-4.3, 1.07), (16, 3.99), (-16, 2.6), (17, 4), (-48, 16)]
FLOAT32_LIMITS = {
    **dict.fromkeys(["weibull", "pareto", "power"], SHAPES),
    **{method: [(scale,) for scale in SCALES] for method in ("exponential", "rayleigh")},
    **{
        method: [(loc, scale) for scale in SCALES for loc in (-scale, 2.0**100)]
        for method in ("laplace", "logistic", "gumbel", "normal")
    },
    "lognormal": LOGNORMALS,
}


@pytest.mark.slow
@pytest.mark.parametrize("dtype", REAL_TYPES[1:])
@pytest.mark.parametrize("method", FLOAT32_LIMITS)
def test_at_the_limits_of_float32_arithmetic(method, dtype):
    for parameters in FLOAT32_LIMITS[method]:
        for rank in special_ranks(32) + tail_ranks(32)[::2]:
            check(method, parameters, rank, dtype)


@pytest.mark.parametrize("dtype", REAL_TYPES[1:])
@pytest.mark.parametrize("method", FLOAT32_LIMITS)
def test_each_element_takes_the_arithmetic_of_its_own_parameters(backend, method, dtype):
    grid = FLOAT32_LIMITS[method]
    grid = np.array([*grid, np.full(len(grid[0]), np.inf), np.full(len(grid[0]), np.nan)])
    # Tiles of one kind, and then of all kinds.
    rows = np.concatenate([np.repeat([0, 2], 600), np.random.default_rng(1).choice(len(grid), 999)])
    mixed = getattr(pb.fast_rng(1), method)(*grid[rows].T, dtype=dtype)
    for row, parameters in enumerate(grid.tolist()):
        shared = getattr(pb.fast_rng(1), method)(*parameters, len(rows), dtype=dtype)
        assert_same_bits(mixed[rows == row], shared[rows == row])


@pytest.mark.parametrize("method", ["laplace", "logistic", "standard_cauchy"])
def test_float32_keeps_its_digits_beside_the_median(method):
    for rank in (2**31 - 1, 2**31, 2**31 + 1000):
        value = getattr(pb.fast_rng(rng_at_rank(rank, "float32")), method)(dtype="float32")
        parameters = () if method == "standard_cauchy" else (0, 1)
        with mp.workdps(40):
            exact = REALS[method].quantile((rank + mp.mpf(0.5)) / 2**32, *parameters)
        assert value == pytest.approx(float(exact), rel=TOLERANCE["float32"], abs=0)


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_normals_are_the_truncated_normals_bit_for_bit(backend, dtype):
    rng = np.random.default_rng(13)
    pairs = [(0.0, 1.0), (-0.0, 0.0), *((real(rng), magnitude(rng)) for _ in range(100))]
    for loc, scale in [*pairs, np.repeat(pairs, 30, axis=0).T]:
        assert_same_bits(
            pb.fast_rng(1).normal(loc, scale, 3060, dtype=dtype),
            pb.default_rng(1).truncated_normal(
                3060, loc=loc, scale=scale, low=-np.inf, dtype=dtype
            ),
        )


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_random_has_the_top_bits_and_uniform_scales_it(dtype):
    rng, digits = pb.fast_rng(1), finfo(dtype).nmant + 1
    stream, bits = Stream(*position(rng)), rank_bits(dtype)
    ranks = stream.uint64s(999) if bits == 64 else stream.words(999)
    expected = np.array([(rank >> bits - digits) / 2**digits for rank in ranks])
    assert rng.random(999, dtype).astype(float).tolist() == expected.tolist()

    if np.dtype(dtype).itemsize == 2:
        expected = (np.array(ranks) + 0.5) / 2**32
    scaled = pb.fast_rng(1).uniform(-3.0, 4.1, 999, dtype=dtype).astype(float)
    np.testing.assert_allclose(scaled, -3 + (4.1 + 3) * expected, rtol=2.0**-digits * (bits < 64))


@pytest.mark.parametrize("dtype", REAL_TYPES[2:])
def test_a_uniform_of_16_bits_has_no_bias(dtype):
    rng, count = pb.fast_rng(1), 2**22
    assert abs(rng.uniform(-1, 1, count, dtype=dtype).astype(float).mean()) < 4 / (3 * count) ** 0.5
    below = np.count_nonzero(rng.uniform(0, 1000, count, dtype=dtype).astype(float) < 0.1)
    assert abs(below - 1e-4 * count) < 4 * (1e-4 * count) ** 0.5


def test_uniform_has_numpys_bits():
    ours, numpys = pb.fast_rng(1), np.random.Generator(pb.PhiloxTF(1))
    np.testing.assert_allclose(ours.uniform(2, 5, 99), numpys.uniform(2, 5, 99), rtol=3e-16)


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_the_extreme_words_stay_inside_the_support(dtype):
    def draw(rank, method, *parameters):
        return getattr(pb.fast_rng(rng_at_rank(rank, dtype)), method)(*parameters, dtype=dtype)

    first, last = functools.partial(draw, 0), functools.partial(draw, 2 ** rank_bits(dtype) - 1)
    step = float(finfo(dtype).eps)
    assert (first("random"), last("random")) == (0, 1 - step / 2)
    assert first("standard_exponential") > 0 or dtype == "float16"
    for low, high in [(1, 2), (-2, -1), (0.1, 0.3), (-1, 0), (1000, 1008), (1, 1 + step)]:
        assert low <= first("uniform", low, high) <= last("uniform", low, high) < high
        for mode in (low, high):
            ends = first("triangular", low, mode, high), last("triangular", low, mode, high)
            assert low <= ends[0] <= ends[1] <= high
    assert last("uniform", 3, 3) == 3
    assert last("power", 50) <= 1


def test_a_subnormal_uniform_stays_short_of_high():
    assert set(pb.fast_rng(1).uniform(-LEAST, 2 * LEAST, 999).tolist()) == {-LEAST, 0, LEAST}
