"""No statistic tells an order from a uniform shuffle, though they tell a weak network from one."""

import collections
import itertools
import math

import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.order_definitions import LONGEST_SHUFFLED, enciphered, sides

# In standard deviations.
LIMIT = 4.5
SEEDS = {LONGEST_SHUFFLED + 1: 600, 10**6: 40}


def chi_square_excess(counts, chances):
    """Return the statistic as a normal deviate, by Wilson and Hilferty's cube root."""
    expected = np.sum(counts) * np.asarray(chances)
    freedom = len(counts) - 1
    ratio = np.sum((counts - expected) ** 2 / expected) / freedom
    return (ratio ** (1 / 3) - 1 + 2 / (9 * freedom)) / math.sqrt(2 / (9 * freedom))


def walk_cycles(successors):
    cycles = 0
    while successors:
        cycles, item = cycles + 1, successors.popitem()[1]
        while item in successors:
            item = successors.pop(item)
    return cycles


def count_cycles(order):
    """Follow the first few items side by side, each to the next of them."""
    few = max(300, len(order) // 200)
    reached, is_unseen = order[:few].copy(), np.arange(len(order)) >= few
    going = np.flatnonzero(reached >= few)
    while len(going):
        is_unseen[reached[going]] = False
        reached[going] = order[reached[going]]
        going = going[reached[going] >= few]
    unseen = np.flatnonzero(is_unseen)
    others = dict(zip(unseen.tolist(), order[unseen].tolist(), strict=True))
    return walk_cycles(dict(enumerate(reached.tolist()))) + walk_cycles(others)


def deviations(orders, n):
    """Return how many standard deviations each statistic is from a uniform shuffle's."""
    harmonics = 1 / np.arange(1, n + 1)
    cycle_moments = harmonics.sum(), (harmonics - harmonics**2).sum()
    width, places, terms = sides(n)[1], [], collections.defaultdict(list)
    for order in orders:
        cycles = count_cycles(order)
        terms["parity"].append(((n - cycles) % 2, 0.5, 0.25))
        terms["cycles"].append((cycles, *cycle_moments))
        terms["fixed points"].append((np.count_nonzero(order == np.arange(n)), 1, 1))
        places.append(order.argmin())
        for name, lag in [("1", 1), ("2", 2), ("row", width), ("diagonal", width + 1)]:
            differences = order[lag:] - order[:-lag]
            counts, pairs = np.bincount(differences + n * (differences < 0), minlength=n), n - lag
            terms[f"lag {name}, kept"].append((counts[lag], pairs / (n - 1), 1))
            mean = math.comb(pairs, 2) / (n - 1)
            terms[f"lag {name}, repeats"].append(((counts @ counts - pairs) / 2, mean, mean))
    sums = {name: np.sum(rows, 0) for name, rows in terms.items()}
    found = {name: (seen - mean) / variance**0.5 for name, (seen, mean, variance) in sums.items()}
    bins = 2 + len(places) // 20
    counts = np.bincount(np.array(places) * bins // n, minlength=bins)
    return found | {"position": max(0, chi_square_excess(counts, 1 / bins))}


def failures(orders, n):
    return {name for name, z in deviations(orders, n).items() if abs(z) > LIMIT}


@pytest.mark.slow
@pytest.mark.parametrize("n", SEEDS)
def test_the_network_passes(n):
    assert not failures((pb.fast_rng(seed).permutation(n) for seed in range(SEEDS[n])), n)


@pytest.mark.slow
def test_numpys_shuffle_passes():
    n, rng = LONGEST_SHUFFLED + 1, np.random.default_rng(1)
    assert not failures((rng.permutation(n) for _ in range(SEEDS[n])), n)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("n", "rounds", "seeds", "expected"),
    [
        (LONGEST_SHUFFLED + 1, 0, 30, {"parity", "fixed points"}),
        (LONGEST_SHUFFLED + 1, 1, 30, {"cycles", "position", "lag 1, repeats", "lag 2, repeats"}),
        (LONGEST_SHUFFLED + 1, 3, 30, {"lag 1, kept", "lag row, repeats"}),
        (LONGEST_SHUFFLED + 1, 4, 200, {"lag 1, kept"}),
        (10**6, 3, 3, {"lag 1, kept", "lag 1, repeats", "lag diagonal, repeats"}),
    ],
)
def test_too_few_rounds_fail(n, rounds, seeds, expected):
    words = pb.PhiloxTF(1).random_raw((seeds, 4)).tolist()
    assert failures((enciphered(own, n, np.arange(n), rounds) for own in words), n) >= expected


def test_the_count_of_cycles():
    for seed in range(5):
        order = np.random.default_rng(seed).permutation(5000)
        labels, jumps = np.arange(5000), order
        for _ in range(13):
            labels, jumps = np.minimum(labels, labels[jumps]), jumps[jumps]
        assert count_cycles(order) == len(set(labels.tolist()))


@pytest.mark.parametrize("n", [*SEEDS, 6 * 10**18])
def test_the_first_two_items_are_uniform_and_independent(n):
    rng = pb.fast_rng(1)
    pairs = np.array([rng.choice(n, 2, replace=False) for _ in range(8000)])
    for digits in ((pairs / n * 8).astype(int), pairs % 8):
        assert chi_square_excess(np.bincount(digits @ [8, 1], minlength=64), 1 / 64) < LIMIT


@pytest.mark.parametrize("n", [4, 5])
def test_all_orders_are_equally_likely(n):
    rng = pb.fast_rng(1)
    lines = rng.permuted(np.tile(np.arange(n), (10**6, 1)), axis=1)
    for orders in (lines, np.array([rng.permutation(n) for _ in range(12_000)])):
        counts = np.bincount(orders @ n ** np.arange(n))
        assert np.count_nonzero(counts) == math.factorial(n)
        assert chi_square_excess(counts[counts > 0], 1 / math.factorial(n)) < LIMIT


def test_a_weighted_sample_is_drawn_in_turn():
    p, rng = [0.5, 0.05, 0, 0.3, 0.15], pb.fast_rng(1)
    seen = collections.Counter(tuple(rng.choice(5, 3, False, p).tolist()) for _ in range(12_000))
    samples = list(itertools.permutations([0, 1, 3, 4], 3))
    chances = [p[i] * p[j] / (1 - p[i]) * p[k] / (1 - p[i] - p[j]) for i, j, k in samples]
    assert set(seen) == set(samples)
    assert chi_square_excess(np.array([seen[sample] for sample in samples]), chances) < LIMIT
