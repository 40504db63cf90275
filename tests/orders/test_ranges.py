"""A range gives the sample of its array, and needs no memory for the items that are not drawn."""

import pickle

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import ExtraMemory, assert_same_bits

RANGES = [
    range(1000),
    range(7, -5000, -3),
    range(-(2**63), 2**63 - 1, 2**54 + 1),
    range(2**63 - 1, 2**63 - 300, -1),
]
CALLS = {
    "one": lambda rng, a: rng.choice(a),
    "many": lambda rng, a: rng.choice(a, (200, 3000)),
    "distinct": lambda rng, a: rng.choice(a, 99, False),
    "none": lambda rng, a: rng.choice(a, 0),
    "weighted": lambda rng, a: rng.choice(a, 99, p=np.full(len(a), 1 / len(a))),
    "permutation": lambda rng, a: rng.permutation(a),
    "permuted": lambda rng, a: rng.permuted(a),
    "lazy": lambda rng, a: pickle.loads(pickle.dumps(rng.lazy.choice(a, (9, 9))))[[5, 1], ::-2],
    "lazy order": lambda rng, a: rng.lazy.permutation(a)[7],
    "by key": lambda rng, a: rng.at([1, 2]).choice(a, 5, False),
    "RandomState": lambda rng, a: pb.FastRandomState(rng).choice(a, 9),
    "as keys": lambda rng, a: rng.at(a).random(),
    "as a parameter": lambda rng, a: rng.normal(a),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("items", RANGES, ids=str)
def test_the_values_are_those_of_its_array(items, call):
    found, expected = (CALLS[call](pb.fast_rng(1), a) for a in (items, np.array(list(items), "i8")))
    assert type(found) is type(expected)
    assert_same_bits(found, expected)


@pytest.mark.parametrize("call", ["one", "distinct", "lazy", "lazy order", "by key", "RandomState"])
def test_a_huge_one(call):
    with ExtraMemory() as memory:
        found = CALLS[call](pb.fast_rng(1), range(5, 5 + 3 * 10**12, 3))
    assert np.array_equal(found, 5 + 3 * CALLS[call](pb.fast_rng(1), 10**12))
    assert memory.peak < 2**20


@pytest.mark.parametrize("call", ["permutation", "permuted", "as keys", "as a parameter", "bytes"])
def test_what_cannot_fit_says_how_much_it_needs(call):
    rng = pb.fast_rng(1)
    draw = CALLS.get(call, lambda rng, a: rng.bytes(len(a)))
    with pytest.raises(MemoryError, match=r"Unable to allocate [\d.e+]+ [GTP]iB"):
        draw(rng, range(10**15))
    assert rng.random() == pb.fast_rng(1).random()


@pytest.mark.parametrize("items", [range(2**64), range(2**63, 2**63 + 10**12)], ids=str)
def test_a_huge_one_must_fit_int64(items):
    with pytest.raises(ValueError, match=r"^a is a range .* must fit int64"):
        pb.fast_rng(1).choice(items)
