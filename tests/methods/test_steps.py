"""A uniform of the caller's at a step of a count's distribution function gives the upper count."""

import itertools
from fractions import Fraction

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.distributions import COUNTS

STRATA = {
    "quotients": lambda n: np.arange(n) / n,
    "products": lambda n: np.linspace(0, 1, n, endpoint=False),
    "float32": lambda n: np.arange(n, dtype="f4") / np.float32(n),
    "long doubles": lambda n: np.arange(n, dtype="g") / n,
}


@pytest.mark.parametrize("form", STRATA)
def test_each_stratum_gets_its_own_class(backend, form):
    for n in [*range(1, 60), 1000, 12_345]:
        owner = pb.quantiles(STRATA[form](n))
        for weights in {"p": np.ones(n)}, {"p": [1 / n] * n}, {"logits": np.full(n, 0.3)}:
            assert owner.categorical(**weights).tolist() == list(range(n))


@pytest.mark.slow
def test_ten_million_strata():
    n = 10**7
    assert np.array_equal(pb.quantiles(np.arange(n) / n).categorical(np.ones(n)), np.arange(n))


def test_the_reported_cases():
    assert np.bincount(pb.quantiles(np.arange(8) / 8).categorical([1] * 4)).tolist() == [2] * 4
    halves = pb.quantiles(np.arange(1024) / 1024)
    assert halves.bernoulli(0.5).sum() == halves.binomial(1, 0.5).sum() == 512
    tenths = pb.quantiles(np.arange(10, dtype="f2") / np.float16(10))
    assert tenths.categorical([1] * 10).tolist() == list(range(10))


def test_a_chance_of_whole_percents_takes_as_many_strata(backend):
    percents = np.arange(101)[:, None]
    owner = pb.quantiles(np.arange(100) / 100)
    for found in owner.bernoulli(percents / 100), owner.binomial(1, percents / 100):
        assert found.sum(1).tolist() == list(range(101))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        *[("poisson", (lam,)) for lam in (0.3, 4, 40, 2500.5)],
        *[("binomial", pair) for pair in [(4, 0.5), (10, 0.1), (30, 0.9), (5000, 0.3)]],
        *[("geometric", (p,)) for p in (0.5, 0.1, 0.02)],
        *[("hypergeometric", urn) for urn in [(1, 1, 1), (13, 39, 13), (900, 2000, 700)]],
    ],
    ids=str,
)
def test_every_step_against_mpmath(backend, method, parameters):
    support, log_mass = COUNTS[method].mass
    least, greatest = support(*parameters)
    with mp.workdps(30):
        counts = range(least, int(min(greatest, 3000)))
        masses = (mp.exp(log_mass(k, *map(mp.mpf, parameters))) for k in counts)
        steps = np.array(list(itertools.accumulate(masses)), float)
    inside = np.minimum(steps, 1 - steps) > 1e-12
    steps, below = steps[inside], np.array(counts)[inside]
    short = steps - 1e-12 * np.minimum(steps, 1 - steps) - 2e-15 * steps - 1e-18
    for u, expected in (steps, below + 1), (short, below):
        # Many values use a table, and one its own form.
        for repeats in 1, 3000 // len(u) + 1:
            found = getattr(pb.quantiles(u.repeat(repeats)), method)(*parameters)
            assert np.array_equal(found, expected.repeat(repeats))
        assert getattr(pb.quantiles(u[0]), method)(*parameters) == expected[0]


@pytest.mark.parametrize("dtype", ["f8", "f4", "f2", "g"])
def test_the_ends_give_counts_that_can_occur(dtype):
    one = np.ones((), dtype)
    ends = pb.quantiles(np.array([0, np.nextafter(one, 0 * one), 1], dtype))
    assert ends.categorical([0, 1, 1, 0]).tolist() == [1, 2, 2]
    assert ends.bernoulli([[0], [1]]).tolist() == [[False] * 3, [True] * 3]
    assert ends.binomial(3, [[0], [0.5], [1]]).tolist() == [[0, 0, 0], [0, 3, 3], [3, 3, 3]]
    assert ends.hypergeometric(3, 1, 2).tolist() == [1, 2, 2]


@pytest.mark.parametrize("dtype", ["f4", "f2"])
def test_the_number_before_a_step_gives_the_lower_count(dtype):
    before = np.nextafter(np.array([0.25, 0.5, 0.75], dtype), np.zeros((), dtype))
    assert pb.quantiles(before).categorical([Fraction(1, 4)] * 4).tolist() == [0, 1, 2]
