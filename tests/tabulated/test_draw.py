"""The definition, bounds and routes of `draw`. test_registry.py has what all samplers share."""

import math
import pickle
from fractions import Fraction

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import philox_bitgen as pb
from philox_bitgen import Tabulated
from tests.support import laws
from tests.support.helpers import (
    LAYOUTS,
    REAL_TYPES,
    ExtraMemory,
    assert_same_bits,
    position,
    rng_with_ranks,
)

INF = math.inf
CONTINUOUS, DISCRETE = laws.frozen()
U = np.array([2**-40, 1e-4, 0.1, 0.25, 0.5, 0.6, 0.9, 1 - 2**-40])


@pytest.fixture(scope="module")
def normal():
    return Tabulated.from_logpdf(lambda x: -x * x / 2)


@pytest.fixture(scope="module")
def two_peaks():
    return Tabulated.from_logpdf(lambda x: np.logaddexp(-(x**2) / 2, -((x - 30) ** 2) / 2))


def test_a_value_is_the_quantile_at_its_words(backend):
    ranks = [0, 1, 2**40, 2**62 + 5, 2**63 - 1, 2**63, 2**64 - 2**30, 2**64 - 1]
    for law in *CONTINUOUS, *DISCRETE:
        expected = [
            law.ppf((k + Fraction(1, 2)) / 2**64)
            if k < 2**63
            else law.isf((2**64 - k - Fraction(1, 2)) / 2**64)
            for k in ranks
        ]
        assert rng_with_ranks(ranks).draw(law, len(ranks)).tolist() == expected
        rng = rng_with_ranks(ranks)
        assert [rng.draw(law) for _ in ranks] == expected


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_it_spends_the_words_of_truncated_normal(normal, dtype):
    ours, theirs = pb.default_rng(1), pb.default_rng(1)
    options = {"loc": 1, "scale": [[2], [0.5]], "low": np.linspace(-2, 3, 500), "high": 4}
    found = ours.draw(normal, dtype=dtype, **options).astype(float)
    expected = theirs.truncated_normal(dtype=dtype, **options).astype(float)
    error = {"float64": 1e-9, "float32": 2e-6, "float16": 4e-3, "bfloat16": 4e-2}[dtype]
    assert found == pytest.approx(expected, abs=error)
    assert position(ours) == position(theirs)


def test_values_rise_with_u(normal):
    u = np.sort(np.concatenate([pb.fast_rng(1).random(10**5), 0.5 + np.arange(-999, 999) / 2**54]))
    for law in normal, *CONTINUOUS, *DISCRETE:
        for bounds in {}, {"low": 0.6, "high": 3.5}:
            values = pb.quantiles(u).draw(law, **bounds)
            assert (np.diff(values) >= -2 * np.spacing(abs(values[1:]))).all()


def test_open_bounds_beside_others_change_no_bit(backend):
    low = np.tile([-INF, 0.6, -1e300], 400)
    for law in *CONTINUOUS, *DISCRETE:
        found = pb.fast_rng(1).draw(law, low=low)
        assert_same_bits(found[::3], pb.fast_rng(1).draw(law, len(low))[::3])


def assert_conditioned(values, cdf, low, high):
    __tracebackhide__ = True
    assert low <= values.min() <= values.max() <= high
    with mp.workdps(70):
        start, mass = cdf(mp.mpf(low)), cdf(mp.mpf(high)) - cdf(mp.mpf(low))
        for u, x in zip(U, values, strict=True):
            least, most = ((cdf(mp.mpf(x) + k * math.ulp(x)) - start) / mass for k in (-2, 2))
            assert least - 1e-6 <= u <= most + 1e-6


@pytest.mark.slow
@pytest.mark.parametrize("start", [-11.5, -3, -1e-13, 0, 0.6744897501960817, 8.2])
@pytest.mark.parametrize("width", [INF, 1, 1e-4, 1e-8, 1e-9, 1e-10, 3e-13])
def test_bounds_against_mpmath(normal, start, width):
    low, high = (-INF, start) if start < 0 and width == INF else (start, start + width)
    if start == -11.5:
        low, high = low + 0.2, high + 0.2
    assert_conditioned(pb.quantiles(U).draw(normal, low=low, high=high), mp.ncdf, low, high)


@pytest.mark.slow
def test_slivers_across_every_knot_of_a_stretch(normal):
    knots = normal._table.knots[:, 1]
    for x in knots[(knots > -1) & (knots < 3)][::7]:
        low, high = x - 1e-11, x + 3e-11
        assert_conditioned(pb.quantiles(U).draw(normal, low=low, high=high), mp.ncdf, low, high)


@pytest.mark.parametrize("width", [0.1, 1e-4, 1e-12])
def test_bounds_are_right_under_the_loosest_tolerance(width):
    law = Tabulated.from_pdf(lambda x: np.exp(-x) * (1 + (x > 0.3) / 1000), 0, tolerance=1e-3)

    def cdf(x):
        return -mp.exp(-x) - (mp.exp(-x) - mp.exp(-0.3)) * (x > 0.3) / 1000

    for low, high in (0.3 - width, 0.3 + width), (7, 7 + width):
        assert_conditioned(pb.quantiles(U).draw(law, low=low, high=high), cdf, low, high)


@pytest.mark.parametrize("width", [1e-12, 1e-30, 1e-300])
@pytest.mark.parametrize("loc", [0.0, -1.0])
def test_a_sliver_has_all_the_digits_of_its_bounds(normal, width, loc):
    found = pb.quantiles(U).draw(normal, loc=loc, scale=3, low=-width, high=width)
    assert found == pytest.approx(width * (2 * U - 1), abs=1e-9 * width)


@pytest.mark.parametrize("width", [1e-3, 1e-12, 1e-200])
def test_a_sliver_across_a_jump_weighs_both_sides(width):
    law = Tabulated.from_histogram([1, 3, 0, 1], [-1, 0, 1, 2, 3])
    found = pb.quantiles([0.125, 0.25, 0.625]).draw(law, low=-width, high=width)
    assert found == pytest.approx([-width / 2, 0, width / 2], abs=1e-9 * width)
    beside_gap = pb.quantiles(U).draw(law, loc=-2, low=-width, high=width)
    assert beside_gap == pytest.approx(width * U, abs=1e-9 * width)


def test_the_mean_of_a_far_tail():
    law = Tabulated.from_pdf(lambda x: x**1.5 * np.exp(-x), 0)
    values = pb.quantiles((np.arange(10**5) + 0.5) / 10**5).draw(law, low=30)
    assert values.min() >= 30
    assert values.mean() == pytest.approx(float(mp.gammainc(3.5, 30) / mp.gammainc(2.5, 30)), 1e-6)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(st.floats(1, 29), st.floats(-14, 1))
def test_a_valley_is_right_or_refused(two_peaks, low, log_width):
    def cdf(x):
        return mp.ncdf(x) + mp.ncdf(x - 30)

    high = low + 10**log_width
    try:
        values = pb.quantiles(U).draw(two_peaks, low=low, high=high)
    except ValueError:
        assert low > 4.5
        assert high < 25.5
    else:
        assert_conditioned(values, cdf, low, high)


@given(st.lists(st.sampled_from([0, 0, 1, 3, 1e-6]), min_size=1, max_size=9), st.data())
def test_discrete_bounds_are_included_and_weights_of_0_never_drawn(weights, data):
    weights = np.array([*weights, 2])
    low, high = sorted(data.draw(st.integers(-2, 20)) / 2 for _ in "ab")
    kept = weights * [low <= k <= high for k in range(len(weights))]
    rng, law = (
        rng_with_ranks([0, 1, 2**64 - 1, *(int(u * 2**64) + 2**40 for u in U[2:7])]),
        Tabulated.from_weights(weights),
    )
    if not kept.any():
        with pytest.raises(ValueError, match=r"too little mass|an int64 between"):
            rng.draw(law, low=low, high=high)
        return
    found = rng.draw(law, 8, low=low, high=high)
    assert found[:3].tolist() == np.flatnonzero(kept)[[0, 0, -1]].tolist()
    assert (
        found[3:].tolist()
        == np.searchsorted(np.cumsum(kept) / kept.sum(), U[2:7] + 2**-24).tolist()
    )


def test_bounds_include_atoms_and_skip_gaps():
    law = Tabulated.from_cdf([0, 1, 1, 2, 3, 4], [0, 0.25, 0.5, 0.75, 0.75, 1])
    u = pb.quantiles([0, 0.25, 0.75, 1])
    assert u.draw(law, low=1, high=2.5) == pytest.approx([1, 1, 1.5, 2])
    assert u.draw(law, high=1) == pytest.approx([0, 0.5, 1, 1])
    assert u.draw(law, low=2) == pytest.approx([3, 3.25, 3.75, 4])
    assert u.draw(law, low=[0.5, 1, 2, 3], high=[0.5, 1, 2, 3]).tolist() == [0.5, 1, 2, 3]
    assert u.draw(law, low=[0, 4, 0, 4], high=[0, 4, 0, 4]).tolist() == [0, 4, 0, 4]


@pytest.mark.parametrize("dtype", REAL_TYPES)
@pytest.mark.parametrize(
    "build",
    [
        lambda: Tabulated.from_cdf([1, 2, 4], [0, 0.1, 1]),
        lambda: Tabulated.from_cdf([-3, 0, 1, 2, 4, 5, 9], [0, 0, 0, 0.1, 1, 1, 1]),
        lambda: Tabulated.from_histogram([0, 5, 0], [0, 1, 4, 5]),
        lambda: Tabulated.from_pdf(lambda x: ((x - 1) * (4 - x)) ** 9, 1, 4),
    ],
    ids=["plain", "flat ends", "empty bins", "thin ends"],
)
def test_bounds_that_leave_only_an_end_of_the_support_give_that_end(backend, build, dtype):
    law, u = build(), pb.quantiles([[0], [0.3], [1]])
    bounds = {"low": np.array([4, 4, -INF, 0.5]), "high": np.array([INF, 4.5, 1, 1])}
    assert (u.draw(law, **bounds, dtype=dtype) == [4, 4, 1, 1]).all()
    moved = {name: 2 * bound - 7 for name, bound in bounds.items()}
    assert (u.draw(law, loc=-7, scale=2, **moved, dtype=dtype) == [1, 1, -5, -5]).all()
    assert (pb.fast_rng(1).draw(law, low=4), pb.fast_rng(1).draw(law, high=1)) == (4, 1)
    for beyond in {"low": np.nextafter(4, 5)}, {"high": np.nextafter(1, 0)}:
        with pytest.raises(ValueError, match="too little mass"):
            u.draw(law, **beyond, dtype=dtype)


@pytest.mark.parametrize("index", [["F", "M"], [True, False, True, True], [1, 2, 3], 0.5])
def test_an_index_that_picks_no_laws_is_told_what_would(index):
    with pytest.raises(IndexError, match="pass integers from 0, not names or bools"):
        CONTINUOUS[index]


def test_a_scale_of_0_and_values_beyond_the_type(normal):
    rng, law = pb.fast_rng(1), Tabulated.from_cdf([1, 2], [0, 1])
    assert rng.draw(normal, loc=2, scale=0, low=[-INF, 1, 2], high=2).tolist() == [2, 2, 2]
    assert rng.draw(law, loc=1e308, scale=1e308) == np.finfo(float).max
    assert rng.draw(law, scale=1e9, dtype="f2") == 65504
    assert 1e308 <= rng.draw(normal, loc=-1e308, scale=1e308, low=1e308, high=1.1e308) <= 1.1e308


@pytest.mark.parametrize("dtype", REAL_TYPES[1:])
def test_narrow_values_keep_their_bounds_and_support(dtype):
    law, u = Tabulated.from_cdf([0.1, 0.3, 0.7, 2.1], [0, 0.5, 0.5, 1]), np.linspace(0, 1, 10_001)
    values = pb.quantiles(u).draw(law, dtype=dtype).astype(float)
    assert (((values >= 0.1) & (values <= 0.3)) | ((values >= 0.7) & (values <= 2.1))).all()
    values = pb.quantiles(u).draw(law, low=0.9, high=1.1, dtype=dtype).astype(float)
    assert 0.9 <= values.min() < values.max() <= 1.1


def test_intervals_without_enough_mass_are_refused(normal, two_peaks):
    gap = Tabulated.from_histogram([1, 0, 1], range(4))
    too_little = "^the law has too little mass .* build the law with those bounds, got "
    for law, options, message in [
        (normal, {"low": [0, 11, 12.1, 40]}, too_little + r"low=12\.1, high=inf, .* at index 2$"),
        (normal, {"low": 0, "loc": [[0], [-13]], "scale": [1, 1]}, r"loc=-13.* index \(1, 0\)$"),
        (normal, {"high": -1, "scale": 0}, too_little),
        (two_peaks, {"low": 12, "high": 18}, too_little),
        (gap, {"low": 1.2, "high": 1.8}, too_little),
        (gap, {"low": 1.5, "high": 1.5}, too_little),
        (gap, {"low": np.linspace(0, 3.0001, 20_001)}, "at index 20000$"),
        (gap, {"low": [[0], [1.2]], "high": [1.8, 2.5]}, r"at index \(1, 0\)$"),
        (CONTINUOUS[[0, 1, 2, 1]], {"low": 5}, "at index 2$"),
        (normal, {"low": 1, "high": 0}, "^low must not be above high"),
        (normal, {"low": 0.1, "high": 0.10000001, "dtype": "f2"}, "finite float16 between"),
        (DISCRETE[0], {"low": 1.2, "high": 1.8}, "must have an int64 between them"),
        (DISCRETE[0], {"low": 7, "high": 7}, too_little),
    ]:
        for owner in (rng := pb.fast_rng(1)), rng.lazy:
            with pytest.raises(ValueError, match=message):
                owner.draw(law, **options)
        assert position(rng) == position(pb.fast_rng(1))


def test_the_advice_for_a_refused_interval_works():
    law = Tabulated.from_logpdf(lambda x: -x * x / 2, 40)
    expected = pb.fast_rng(1).truncated_normal(9, low=40)
    assert pb.fast_rng(1).draw(law, 9, low=40) == pytest.approx(expected, 1e-12)


def test_anything_but_a_law_is_told_its_constructor():
    class Frozen:
        support = None

    rng = pb.fast_rng(1)
    for value, name in (Frozen(), "from_scipy"), (np.exp, "from_pdf"), ([1, 2], "from_weights"):
        with pytest.raises(TypeError, match=rf"^law must be a Tabulated.*Tabulated\.{name}"):
            rng.draw(value)
    for options in {"loc": 1}, {"scale": np.ones(2)}:
        with pytest.raises(TypeError, match="a discrete law takes no loc or scale"):
            rng.draw(DISCRETE[0], **options)
    for law, dtype in (DISCRETE, "f8"), (CONTINUOUS, "i8"):
        with pytest.raises(TypeError, match=r"^dtype must be"):
            rng.draw(law, dtype=dtype)
    with pytest.raises(ValueError, match=r"^law has shape \(3,\), which does not broadcast"):
        rng.draw(CONTINUOUS, 5)


@pytest.mark.parametrize("every", laws.frozen(), ids=["continuous", "discrete"])
def test_a_law_for_each_element_on_every_route(backend, threads, every):
    shape = 101, 199
    which, low = pb.fast_rng(2).integers(3, size=shape[1]), np.linspace(-1, 2, 101)[:, None]
    each = [pb.fast_rng(1).draw(law, shape, low=low) for law in every]
    expected, law = np.choose(which, each), every[which]
    threads(3)
    for rng in pb.fast_rng(1), pb.default_rng(1):
        assert_same_bits(rng.draw(law, low=low), expected)
    out = LAYOUTS["strided"](shape, expected.dtype)
    assert_same_bits(pb.fast_rng(1).draw(law, low=low, out=out), expected)
    lazy = pickle.loads(pickle.dumps(pb.fast_rng(1).lazy.draw(law, low=low)))
    for key in np.s_[...], np.s_[5, 7], np.s_[::-3, [9, 2]], np.s_[:, 3]:
        assert_same_bits(lazy[key], expected[key])
    rng = pb.fast_rng(1)
    assert [rng.draw(own, low=-1.0) for own in law] == expected[0].tolist()
    keyed = rng.at("a", np.arange(199)).draw(law, low=0.5)
    assert keyed.tolist() == [rng.at("a", i).draw(own, low=0.5) for i, own in enumerate(law)]
    assert rng.draw(every[:0]).shape == (0,)


def test_a_call_takes_no_memory_for_the_table_or_its_bounds():
    law, rng = Tabulated.from_histogram(np.arange(10**6) % 3, np.arange(10**6 + 1)), pb.fast_rng(1)
    low, out = np.linspace(0, 9e5, 10**6), np.empty(10**6)
    with ExtraMemory() as memory:
        rng.draw(law, low=low, out=out)
    assert memory.peak < 2**21
    assert (out >= low).all()
    assert (np.ceil(out) % 3 != 1).all()
