"""The truncated gamma, beta and counts. The exact figures are mpmath's."""

import itertools
import math
import re

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.incomplete import Beta, Gamma, count_tails
from tests.support import truncation_sweeps as sweeps
from tests.support.helpers import REAL_TYPES, assert_same_bits, position, rng_with_ranks
from tests.support.truncated_cases import CUTS
from tests.support.truncation_sweeps import TOLERANCES, Case, error_of

INF = math.inf
STRATA = (np.arange(2**14) + 0.5) / 2**14
EACH_CUT = [(method, row) for method, rows in CUTS.items() for row in rows]


def call(owner, method, row, **options):
    *parameters, low, high = row
    return getattr(owner, method)(*parameters, low=low, high=high, **options)


@pytest.mark.parametrize("t", [-9, -1, 0.3, 2, 5.5])
@pytest.mark.parametrize("shapes", [(0.01, 0.3), (2.5, 40), (200, 60), (3000, 2000)], ids=str)
def test_the_oracle_agrees_with_mpmaths_own_functions(shapes, t):
    with mp.workdps(70):
        (a, b), t = shapes, mp.mpf(t)
        own = [*Gamma(a).tails(t), *Beta(a, b).tails(t)]
        theirs = [mp.gammainc(a, *ends, regularized=True) for ends in [(0, mp.e**t), (mp.e**t,)]]
        theirs += [
            mp.betainc(a, b, 0, mp.sigmoid(t), True),
            mp.betainc(b, a, 0, mp.sigmoid(-t), True),
        ]
        assert all(abs(x / y - 1) < 1e-30 for x, y in zip(own, theirs, strict=True))


def test_the_oracles_counts_are_sums_of_chances():
    with mp.workdps(60):
        p = mp.mpf(0.25)
        for family, parameters, chance in [
            ("poisson", (3,), lambda k: mp.exp(-3) * 3**k / mp.factorial(k)),
            ("binomial", (9, p), lambda k: mp.binomial(9, k) * p**k * (1 - p) ** (9 - k)),
            (
                "negative_binomial",
                (2.5, p),
                lambda k: mp.binomial(k + 1.5, k) * p**2.5 * (1 - p) ** k,
            ),
        ]:
            assert abs(count_tails(family, parameters, 5)[0] - sum(map(chance, range(5)))) < 1e-40


@pytest.mark.slow
@pytest.mark.parametrize("kind", sweeps.KINDS)
@pytest.mark.parametrize("method", TOLERANCES)
def test_seeded_sweeps(method, kind):
    error, case = sweeps.worst_of(method, kind, 12, seed=1)
    assert error <= TOLERANCES[method], case


@pytest.mark.slow
@pytest.mark.parametrize(("method", "row"), EACH_CUT, ids=str)
def test_each_regime_in_both_tails(method, row):
    *parameters, low, high = row
    if method in sweeps.COUNTS and len(row) == 4 and row[1] in (0, 1):
        assert call(pb.fast_rng(1), method, row) == ("negative" not in method) * row[0] * row[1]
        return
    for rank in 0, 2**64 // 3, 2**64 - 1:
        case = Case(method, parameters, {"low": low, "high": high}, rank)
        assert error_of(case, case.value()) <= TOLERANCES[method]


def test_the_sweeps_catch_a_planted_error():
    case = Case("truncated_gamma", (2.5, 1.0), {"low": 1, "high": 3}, 2**63)
    assert error_of(case, case.value() * (1 + 2e-13)) > TOLERANCES[case.method]
    case = Case("truncated_poisson", (1e12,), {"low": 1e12, "high": INF}, 2**63)
    assert error_of(case, case.value() + 1) > TOLERANCES[case.method]


@pytest.mark.parametrize(("low", "high"), [(0, 1), (1e-300, 1), (1e-300, 0.99), (0.2, 0.7)])
@pytest.mark.parametrize("shapes", [(1.8e-5, 1.8e-5), (1e-9, 3e-3), (0.02, 1e-4)], ids=str)
def test_the_middle_of_a_plateau(shapes, low, high):
    with mp.workdps(60):
        ends = [Beta(*shapes).tails(mp.log(x) - mp.log(1 - mp.mpf(x))) for x in (low, 0.45, high)]
        rank = int(sweeps.share_below(*ends) * 2**64)
    case = Case("truncated_beta", shapes, {"low": low, "high": high}, rank)
    assert error_of(case, case.value()) <= 1e-13


@pytest.mark.parametrize(
    ("method", "row", "median"),
    [
        ("truncated_gamma", (0.05, 1e-6, 1e-5), 3.2687536110880040e-6),
        ("truncated_gamma", (5, 800, INF), 800.69662442608117),
        ("truncated_beta", (6014, 2496, 0, 0.3), 0.29995795265667400),
    ],
)
def test_medians_where_a_rescaled_uniform_fails(method, row, median):
    assert call(pb.quantiles(0.5), method, row) == pytest.approx(median, rel=1e-14, abs=0)


@pytest.mark.parametrize(
    ("method", "row", "mean"),
    [
        ("truncated_poisson", (1e-15, 1, INF), 1),
        ("truncated_poisson", (1, 30, INF), 30.033262016978200),
        ("truncated_poisson", (1000, 0, 10), 9.989919),
        ("truncated_binomial", (10**4, 4e-5, 16, INF), 16.023992426885344),
        ("truncated_negative_binomial", (0.6, 0.6 / 3.3, 1, INF), 4.2159116325698959),
        ("truncated_negative_binomial", (2, 0.5, 60, INF), 61 + 2 / 62),
    ],
)
def test_means_where_a_rescaled_uniform_fails(method, row, mean):
    assert call(pb.quantiles(STRATA), method, row).mean() == pytest.approx(mean, abs=5e-4)


@pytest.mark.parametrize(("method", "row"), EACH_CUT, ids=str)
def test_values_rise_with_u_and_keep_their_bounds(method, row):
    u = np.concatenate([[0, 1e-15], STRATA[::64], [1 - 1e-15, 1]])
    for dtype in REAL_TYPES if method in sweeps.REALS else ["int64"]:
        try:
            values = call(pb.quantiles(u), method, row, dtype=dtype).astype(object)
        except ValueError:
            assert np.dtype(dtype).itemsize == 2
            continue
        assert row[-2] <= float(values.min()) <= float(values.max()) <= row[-1]
        assert (values[2:-3] <= values[3:-2]).all()


@pytest.mark.parametrize("method", CUTS)
def test_a_value_is_the_same_beside_any_other_and_in_place(backend, method):
    rows, u = CUTS[method] * 9, pb.fast_rng(1).random(9 * len(CUTS[method]))
    alone = [call(pb.quantiles(own), method, row) for own, row in zip(u, rows, strict=True)]
    columns = [np.array(column) for column in zip(*rows, strict=True)]
    assert call(pb.quantiles(u), method, columns).tolist() == alone
    out = columns[-2].astype(float) if method in sweeps.REALS else columns[0].astype(np.int64)
    if method in (*sweeps.REALS, "truncated_binomial"):
        columns[-2 if method in sweeps.REALS else 0] = out
        assert call(pb.quantiles(u), method, columns, out=out).tolist() == alone


def test_without_bounds_two_counts_are_the_plain_ones():
    means, n = np.geomspace(1e-3, 9e18, 3000), np.geomspace(1, 9e18, 3000).astype(np.int64)
    p = pb.fast_rng(2).random(3000)
    assert_same_bits(pb.fast_rng(1).truncated_poisson(means), pb.fast_rng(1).poisson(means))
    assert_same_bits(pb.fast_rng(1).truncated_binomial(n, p), pb.fast_rng(1).binomial(n, p))


@pytest.mark.parametrize("border", [0.125, 1, 8, 20])
def test_a_gamma_moves_smoothly_across_each_change_of_method(border):
    below, above = (
        pb.fast_rng(1).truncated_gamma(border * k, size=999) for k in (1 - 1e-9, 1 + 1e-9)
    )
    assert (below < above).all()
    np.testing.assert_allclose(below, above, rtol=1e-6)


def test_a_narrow_or_remote_interval_has_its_shape():
    step = 2**-52
    values = pb.quantiles(STRATA).truncated_gamma(3, low=1, high=1 + 8 * step)
    assert np.bincount(((values - 1) / step).astype(int)).tolist() == [1024, *[2048] * 7, 1024]
    excess = pb.quantiles(STRATA).truncated_gamma(3, low=1e13) - 1e13
    np.testing.assert_allclose(excess, -np.log1p(-STRATA), atol=0.004)


def test_huge_counts_have_all_their_digits():
    rng = pb.fast_rng(1)
    for values in (
        rng.truncated_poisson(9e18, 2**14, low=9e18),
        rng.truncated_binomial(2**63 - 1, 0.5, 2**14, high=2**62),
        rng.truncated_negative_binomial(5, 1e-17, 2**14, low=1),
    ):
        assert np.abs(np.bincount(values % 16) - 1024).max() < 4.5 * 32


@pytest.mark.parametrize(
    ("method", "row", "value"),
    [
        ("truncated_gamma", (2, 1, 3, 3), 3),
        ("truncated_gamma", (2, 1, -5, 0), 0),
        ("truncated_gamma", (0, 1, 0, 5), 0),
        ("truncated_gamma", (2, 0, -1, 5), 0),
        ("truncated_gamma", (INF, 1, 0, 5), 5),
        ("truncated_gamma", (INF, 1, 3, INF), INF),
        ("truncated_gamma", (2, 5e-324, 1e300, INF), 1e300),
        ("truncated_gamma", (1e308, 1e308, 0, INF), np.finfo(float).max),
        ("truncated_beta", (2, 3, 1, 7), 1),
        ("truncated_beta", (2, 3, 0, 0), 0),
        ("truncated_beta", (INF, 3, 0, 0.25), 0.25),
        ("truncated_beta", (0.5, INF, 0, 1), 0),
        ("truncated_poisson", (0, -3, 5), 0),
        ("truncated_poisson", (5, 2.5, 3.5), 3),
        ("truncated_poisson", (5e-324, 2**62, 2**63 - 1), 2**62),
        ("truncated_binomial", (0, 0.5, 0, INF), 0),
        ("truncated_binomial", (7, 0.5, 7, 99), 7),
        ("truncated_binomial", (2**53 + 1, 1 - 2**-53, 2**53, 2**53), 2**53),
        ("truncated_binomial", (2**63 - 1, 1, 5, INF), 2**63 - 1),
        ("truncated_negative_binomial", (INF, 1, 0, 9), 0),
    ],
    ids=str,
)
def test_cases_with_one_value(method, row, value):
    assert call(pb.quantiles([0, 0.3, 1]), method, row).tolist() == [value] * 3


def test_an_infinite_scale_leaves_a_power():
    values = pb.quantiles(STRATA).truncated_gamma(2, INF, high=3)
    np.testing.assert_allclose(values, 3 * np.sqrt(STRATA), rtol=1e-14)


def test_counts_saturate():
    assert pb.fast_rng(1).truncated_poisson(1e10, low=1e9, dtype=np.int32) == 2**31 - 1
    assert pb.quantiles(0.99).truncated_negative_binomial(1e-200, 1e-100, low=1) == 2**63 - 1


@pytest.mark.parametrize("method", sweeps.COUNTS)
def test_extreme_counts_keep_their_bounds(method):
    sizes = [1, 2**40, 2**63 - 1] if method == "truncated_binomial" else [5e-324, 1e-9, 3, 1e15]
    chances = [5e-324, 1e-150, 1e-3, 1 - 2**-53]
    if method == "truncated_negative_binomial":
        rows = [(n, p) for n in sizes for p in chances if n + 10 * n**0.5 < 9e18 * p]
    else:
        rows = itertools.product(*[sizes, chances][: 1 + (method == "truncated_binomial")])
    for row, bounds in itertools.product(rows, [(1, INF), (0, 1), (1, 1e300), (0, 1e19)]):
        values = call(rng_with_ranks([0, 2**63, 2**64 - 1]), method, (*row, *bounds), size=3)
        assert bounds[0] <= values[0] <= values[1] <= values[2] <= bounds[1], (row, bounds)


@pytest.mark.parametrize(
    ("method", "row", "message"),
    [
        ("truncated_gamma", ([1, -1], 1, 0, 1), "shape must not be negative, got -1.0"),
        ("truncated_gamma", (1, 1, [1, 3], 2), "low and high must .*, got low=3.0, high=2.0"),
        ("truncated_gamma", (1, 1, -9, [1, -1]), "that is not negative, got low=-9.0, high=-1.0"),
        ("truncated_gamma", (1, 1, [1, INF], INF), "a finite float64"),
        ("truncated_gamma", ([1, 0], 1, 1, 2), "if shape is 0, got shape=0.0, low=1.0"),
        ("truncated_gamma", (1, 0, [0, 1], 2), "if scale is 0"),
        ("truncated_beta", (1, 1, [0, 1.5], 2), "from 0 to 1, got low=1.5"),
        ("truncated_beta", (1, 1, 0, [1, np.nan]), "high must not be NaN"),
        ("truncated_poisson", (1, [1, 2.2], 2.8), "must have an int64 between them"),
        ("truncated_poisson", (1, [1, 2.0**63], INF), "must have an int64 between them"),
        ("truncated_poisson", ([1, 0], 0.5, 9), "if lam is 0"),
        (
            "truncated_poisson",
            (1, [1, 2**53 + 1], INF),
            "low must be .* exactly, got 9007199254740993",
        ),
        ("truncated_poisson", (1, 0, [INF, 2**60 + 1]), "high must be .* exactly"),
        ("truncated_binomial", ([9, 5], 0.5, 6, 9), "can give, got n=5, p=0.5, low=6.0, high=9.0"),
        ("truncated_binomial", (9, [0.5, 0], 1, 9), "can give, got n=9, p=0.0"),
        ("truncated_binomial", ([2**60, 2**60 + 1], 1, 0, 2**60), f"got n={2**60 + 1}"),
        ("truncated_negative_binomial", (2, [0.5, 1], 1, 9), "if p is 1"),
        ("truncated_negative_binomial", (2, [0.5, 1e-19], 1, 9), re.escape("(1 - p) / p must be")),
    ],
    ids=str,
)
def test_a_refusal_names_the_argument_and_the_element(method, row, message):
    rng, out = pb.fast_rng(1), np.full(2, 7, float if method in sweeps.REALS else np.int64)
    with pytest.raises(ValueError, match=f"{message}.* at index 1$"):
        call(rng, method, row, out=out)
    with pytest.raises(ValueError, match=message):
        call(rng, method, [own[1] if isinstance(own, list) else own for own in row])
    assert (position(rng), out.tolist()) == (position(pb.fast_rng(1)), [7, 7])


@pytest.mark.parametrize("dtype", ["i8", ">i8", "u8", object])
def test_a_long_column_of_counts_is_checked_as_integers(dtype):
    n = np.full(20_000, 2**60)
    low = n.astype(dtype)
    assert (pb.fast_rng(1).truncated_binomial(n, 0.5, low=low) == 2**60).all()
    n[-1] -= 1
    with pytest.raises(ValueError, match=r"can give.* index 19999"):
        pb.fast_rng(1).truncated_binomial(n, 0.5, low=low)
    with pytest.raises(ValueError, match=r"exactly.* index 19999"):
        pb.fast_rng(1).truncated_poisson(low=n.astype(dtype))


@pytest.mark.parametrize("method", CUTS)
def test_the_plain_generator_has_them(method):
    for make in pb.PhiloxTF, np.random.PCG64:
        owners = pb.Generator(make(1)), pb.FastGenerator(make(1))
        assert_same_bits(*(call(owner, method, CUTS[method][1], size=9) for owner in owners))
