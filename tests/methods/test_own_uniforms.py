"""`quantiles`: the generator's methods on the words of the caller's uniforms."""

import copy
import inspect
import itertools
import math
import pickle
from fractions import Fraction

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._method_table import METHODS
from tests.oracles import distributions
from tests.oracles.distributions import (
    ARGUMENTS,
    EXACT_QUANTILES,
    QUANTILES,
    TWINNED,
    allowed_range,
)
from tests.oracles.masses import PEAKED, Peaked
from tests.oracles.reference import TOLERANCE, rank_bits
from tests.support.helpers import (
    LAYOUTS,
    REAL_TYPES,
    ExtraMemory,
    assert_same_bits,
    rng_at_rank,
    rng_with_ranks,
)

REALS = [name for name in QUANTILES if name in distributions.REALS]
COUNTS = [name for name in QUANTILES if name in distributions.COUNTS]
TYPED = [*itertools.product(REALS, REAL_TYPES), *itertools.product(COUNTS, [None, "int32"])]
EDGES = [0.0, -0.0, 5e-324, 2.0**-65, 2.0**-64, 2.0**-33, 2.0**-32, 0.5, 1 - 2.0**-32, 1.0]
EDGES += [math.nextafter(x, side) for x in (2.0**-64, 2.0**-32, 0.5, 1.0) for side in (0, 1)]


def uniforms(count):
    """Every fifth is near 0, where a float64 has digits beyond those of the words."""
    u = np.random.default_rng(1).random(count)
    u[::5] **= 30
    u[: len(EDGES)] = EDGES
    return u


def rank_of(u, bits=64):
    numerator, denominator = u.as_integer_ratio()
    return min((numerator << bits) // denominator, 2**bits - 1)


def call(owner, method, **options):
    return getattr(owner, method)(**ARGUMENTS[method] | options)


@pytest.mark.parametrize(("method", "dtype"), TYPED)
def test_a_value_is_the_generators_on_the_same_words(backend, method, dtype):
    u = uniforms(1111)
    if method == "categorical":  # It has a step at 1/2, and test_steps.py is about those.
        u[np.isclose(u, 0.5, rtol=1e-15, atol=0)] = 0.25
    # The script gives a narrow type the upper word of each rank.
    expected = call(rng_with_ranks(list(map(rank_of, u))), method, size=len(u), dtype=dtype)
    assert_same_bits(call(pb.quantiles(u), method, dtype=dtype), expected)
    assert np.isfinite(expected.astype(float)).all()
    for count in (1, 7, 17):
        assert_same_bits(call(pb.quantiles(u[:count]), method, dtype=dtype), expected[:count])


@pytest.mark.parametrize(("method", "dtype"), TYPED)
def test_one_number_gives_that_of_a_steered_philox(method, dtype):
    kind = dtype if method in REALS else "float64"
    for u in (0.0, 1e-7, 0.3, 1.0):
        rng = pb.fast_rng(rng_at_rank(rank_of(u, rank_bits(kind)), kind))
        value, expected = (call(owner, method, dtype=dtype) for owner in (pb.quantiles(u), rng))
        assert (type(value), value) == (type(expected), expected)


@pytest.mark.parametrize("method", REALS + COUNTS)
def test_long_calls_on_threads_rise_with_u(threads, started_threads, method):
    ranks = np.sort(pb.default_rng(1).integers(2**53, size=30_000, dtype=np.uint64))
    expected = call(rng_with_ranks((ranks << np.uint64(11)).tolist()), method, size=len(ranks))
    threads(3)
    assert_same_bits(call(pb.quantiles(ranks / 2**53), method), expected)
    assert len(started_threads) == 2
    assert (expected[1:] >= expected[:-1]).all()
    assert_same_bits(call(pb.quantiles(ranks[::-1] / 2**53, threads=1), method), expected[::-1])
    assert len(started_threads) == 2


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("method", EXACT_QUANTILES)
def test_reals_against_mpmath(method, dtype):
    u, bits = uniforms(40), rank_bits(dtype)
    values, parameters = call(pb.quantiles(u), method, dtype=dtype), ARGUMENTS[method].values()
    with mp.workdps(60):
        for own, value in zip(u, values.tolist(), strict=True):
            middle = (rank_of(own, bits) + mp.mpf(0.5)) / 2**bits
            low, high = allowed_range(method, [*map(mp.mpf, parameters)], middle, TOLERANCE[dtype])
            assert low <= value <= high, own


@pytest.mark.parametrize("method", PEAKED)
def test_counts_against_mpmath(method):
    u = uniforms(200)
    with mp.workdps(60):
        exact = Peaked(method, *ARGUMENTS[method].values())
        expected = [exact.quantile((rank_of(own) + mp.mpf(0.5)) / 2**64) for own in u]
    assert call(pb.quantiles(u), method).tolist() == expected


def test_it_has_the_quantiles_with_the_generators_parameters():
    owner = pb.quantiles([0.5])
    names = {*REALS, *COUNTS, *TWINNED, "draw"}
    assert {name for name in dir(owner) if name[0] != "_"} == names | {"choice", "shape"}
    for name in names:
        ours = inspect.signature(getattr(type(owner), name)).parameters.values()
        theirs = METHODS[name].signature.parameters.values()
        kept = [(p.name, p.default) for p in theirs if p.name not in ("size", "method")]
        assert [(p.name, p.default) for p in ours] == kept
        assert [p.kind for p in ours][-2:] == [inspect.Parameter.KEYWORD_ONLY] * 2
    for name in set(METHODS) - names - {"choice", "random"}:
        cause = "this library has no quantile" if METHODS[name].is_elementwise else "its result is"
        with pytest.raises(AttributeError, match=f"'{name}': {cause}.* Tabulated"):
            getattr(owner, name)
    with pytest.raises(AttributeError, match="u itself; uniform"):
        owner.random()
    with pytest.raises(AttributeError, match=r"'nromal'$"):
        owner.nromal()


@pytest.mark.parametrize("count", [30, 30_000])
@pytest.mark.parametrize("dtype", [*REAL_TYPES, "longdouble"])
def test_u_in_any_type_and_layout(threads, dtype, count):
    threads(3)
    u = uniforms(count).astype(dtype).reshape(2, 3, -1)
    scales, plain = np.array([[1], [2], [3]]), pb.quantiles(u.astype(float))
    for name, make in {"plain": np.zeros, **LAYOUTS}.items():
        if (name, dtype) != ("swapped", "bfloat16"):
            (own := make(u.shape, dtype))[...] = u
            for options in ({}, {"scale": scales}, {"dtype": "f4"}):
                assert_same_bits(pb.quantiles(own).gumbel(**options), plain.gumbel(**options))


@pytest.mark.skipif(np.finfo(np.longdouble).nmant < 63, reason="a long double is a double")
def test_a_long_double_keeps_its_digits():
    ranks = [2**64 - 1, 2**64 - 2, 2**64 - 2**10, 2**64 - 2**32 - 1, 2**63 - 1]
    u = np.array(ranks, np.uint64).astype(np.longdouble) / 2**32 / 2**32
    for dtype in ("f8", "f4"):
        expected = rng_with_ranks(ranks).normal(size=len(u), dtype=dtype)
        for form in (u, list(u)):
            assert_same_bits(pb.quantiles(form).normal(dtype=dtype), expected)
    assert pb.quantiles(u[1]).normal() == rng_with_ranks(ranks[1:]).normal()
    for bad in (np.nextafter(np.longdouble(1), 2), -np.finfo(np.longdouble).tiny):
        with pytest.raises(ValueError, match=r"u must be from 0 to 1, got [-1].* at index 1"):
            pb.quantiles(np.array([0, bad]))


def test_other_forms_of_u():
    expected = pb.quantiles(np.array([0.0, 1.0])).logistic()
    for u in ([0, 1], (0.0, Fraction(1)), range(2), np.array([False, True]), np.ma.array([0.0, 1])):
        assert_same_bits(pb.quantiles(u).logistic(), expected)
    assert pb.quantiles(np.float32(1)).logistic() == expected[1]
    assert pb.quantiles(np.empty((0, 3))).poisson([1, 2, 3]).shape == (0, 3)


def test_u_and_the_parameters_broadcast():
    u, rates = uniforms(9000)[:, None], np.array([0.5, 40, 1e7])
    expected = np.hstack([pb.quantiles(u).poisson(rate) for rate in rates])
    assert pb.quantiles(u).shape == (9000, 1)
    assert_same_bits(pb.quantiles(u).poisson(rates), expected)
    assert_same_bits(pb.quantiles(np.broadcast_to(u, (9000, 3))).poisson(rates), expected)
    assert_same_bits(pb.quantiles(u[99, 0]).poisson(rates), expected[99])
    assert_same_bits(
        pb.quantiles(u).poisson(40, out=np.empty((2, 9000, 3), "i8"))[1, :, 2], expected[:, 1]
    )
    assert pb.quantiles([[0.2], [0.9]]).categorical([[1, 1, 0], [0, 3, 1]]).tolist() == [
        [0, 1],
        [1, 2],
    ]
    assert pb.quantiles([0.2, 0.9]).categorical(logits=[0, -np.inf, 0]).tolist() == [0, 2]
    bounds = {"loc": -rates, "scale": rates, "low": rates, "high": 2 * rates}
    steered = rng_with_ranks([rank_of(own) for own in u[:40].repeat(3)])
    assert_same_bits(
        pb.quantiles(u[:40]).truncated_normal(**bounds), steered.truncated_normal((40, 3), **bounds)
    )


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("method", REALS)
def test_out_may_be_u_or_overlap_it(threads, method, dtype):
    threads(2)
    for read, written in [
        np.s_[:, :],
        np.s_[1:, :-1],
        np.s_[:-1, 1:],
        np.s_[::-1, :],
        np.s_[:1, :],
    ]:
        u = uniforms(10_001).astype(dtype)
        expected = call(pb.quantiles(u[read]), method, out=np.empty_like(out := u[written]))
        assert call(pb.quantiles(u[read]), method, out=out) is out
        assert_same_bits(out, expected)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_out_in_any_layout(layout):
    owner, out = pb.quantiles(uniforms(9000).reshape(3, -1)), LAYOUTS[layout]((3, 3000), "i4")
    assert np.array_equal(owner.binomial(30, 0.4, out=out), owner.binomial(30, 0.4))


@pytest.mark.parametrize("dtype", ["f8", ">f8", "f4", "f2", "g"])
def test_u_is_never_copied(dtype):
    u, out = np.full((1000, 1000), 0.25, dtype).T, np.empty((1000, 1000))
    with ExtraMemory() as memory:
        pb.quantiles(u, threads=1).exponential(out=out)
    assert memory.peak < 2**20
    assert (out == pb.quantiles(0.25).exponential()).all()


@pytest.mark.parametrize("dtype", ["f8", ">f4", "g"])
@pytest.mark.parametrize("bad", [-0.25, 1.5, np.nan, np.inf])
def test_a_bad_uniform_is_named_whenever_it_comes(bad, dtype):
    u, out = np.full((3, 5000), 0.5, dtype), np.zeros((3, 5000))
    earlier = pb.quantiles(u)
    u[1, 4000:] = bad
    for attempt in (lambda: pb.quantiles(u), lambda: earlier.normal(out=out)):
        with pytest.raises(
            ValueError, match=rf"^u must be from 0 to 1, got {bad} at index \(1, 4000\)$"
        ):
            attempt()
    assert not out.any()


@pytest.mark.parametrize(
    ("attempt", "kind", "message"),
    [
        (lambda _: pb.quantiles(2), ValueError, "u must be from 0 to 1, got 2.0$"),
        (lambda _: pb.quantiles(["0.5"]), TypeError, "u must be a real number"),
        (lambda _: pb.quantiles([0.5j]), TypeError, "u must be a real number"),
        (lambda _: pb.quantiles([[0.5], 0.5]), ValueError, "u cannot be read"),
        (lambda _: pb.quantiles(np.ma.masked_less([0, 1], 1)), ValueError, "u has masked"),
        (lambda _: pb.quantiles(0.5, threads=0), ValueError, "threads must"),
        (lambda q: q.normal([1, 2]), ValueError, r"u has shape \(3,\).* parameters' \(2,\)"),
        (lambda q: q.normal(out=np.empty(1)), ValueError, r"u has shape \(3,\).* out \(1,\)"),
        (lambda q: q.normal(0, [1, -1, 1]), ValueError, "scale must .* at index 1"),
        (lambda q: q.poisson(dtype=float), TypeError, "dtype must"),
        (lambda q: q.normal(size=3), TypeError, "size"),
        (lambda q: q.normal(0, 1, 3), TypeError, "positional"),
        (lambda q: q.standard_normal(3), TypeError, "positional"),
        (lambda q: q.normal(method="inv"), TypeError, "method"),
    ],
)
def test_other_faults(attempt, kind, message):
    with pytest.raises(kind, match=message):
        attempt(pb.quantiles([0.1, 0.2, 0.3]))


def test_pickles_and_copies():
    owner = pb.quantiles(uniforms(50), threads=2)
    for twin in (pickle.loads(pickle.dumps(owner)), copy.copy(owner), copy.deepcopy(owner)):
        assert_same_bits(twin.normal(), owner.normal())
        assert twin.__reduce__()[0].keywords == {"threads": 2}
