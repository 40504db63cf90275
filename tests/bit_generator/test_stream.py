"""The words: published vectors, a plain model, and any mix of ways to draw and move."""

import copy
import json
import pickle

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import philox_bitgen as pb
from tests.oracles import reference
from tests.support.helpers import position

# From Random123's kat_vectors: counter, key, block.
KNOWN_ANSWERS = [
    ([0] * 4, [0] * 2, [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]),
    ([0xFFFFFFFF] * 4, [0xFFFFFFFF] * 2, [0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD]),
    (
        [0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344],
        [0xA4093822, 0x299F31D0],
        [0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1],
    ),
]
KEY = 0x0123456789ABCDEF


@pytest.mark.parametrize(("counter", "key", "block"), KNOWN_ANSWERS)
def test_known_answers(backend, counter, key, block):
    assert pb.PhiloxTF(key=key, counter=counter).random_raw(4).tolist() == block
    assert reference.block(reference.from_words(key), reference.from_words(counter)) == block


def test_the_word_that_the_cpp_standard_requires(backend):
    assert pb.PhiloxTF(key=20111115).random_raw(10_000)[-1] == 1955073260


@pytest.mark.parametrize("bits", [32, 64, 96, 128])
@pytest.mark.parametrize("before", [1, 7, 63, 64, 65, 130])
def test_carries(backend, bits, before):
    start = {"key": KEY, "counter": 2**bits - before}
    model = reference.Stream(**start)
    expected = model.words(1200)
    bulk, single = pb.PhiloxTF(**start), pb.PhiloxTF(**start)
    assert bulk.random_raw(1200).tolist() == expected
    assert [single.random_raw() for _ in expected] == expected
    assert position(bulk) == position(single) == model.position


@pytest.mark.parametrize("offset", range(4))
def test_every_capsule_function_across_refills(backend, offset):
    generator, model = pb.PhiloxTF(key=KEY).advance(offset), reference.Stream(KEY, 0, offset)
    handle = generator.ctypes
    assert [handle.next_uint64(handle.state) for _ in range(1100)] == model.uint64s(1100)
    assert [handle.next_double(handle.state) for _ in range(1100)] == model.doubles(1100)
    assert [handle.next_uint32(handle.state) for _ in range(1100)] == model.words(1100)


COUNTS = st.integers(0, 9) | st.sampled_from(
    [63, 127, 128, 255, 256, 257, 511, 513, 1023, 1024, 1025]
)
MOVES = st.integers(-600, 600) | st.integers(1 - 2**128, 2**128 - 1)
NEAR_CARRY = st.builds(lambda n, k: 2 ** (32 * n) - k, st.integers(1, 4), st.integers(1, 300))
RESTORERS = {
    "pickle": lambda old: pickle.loads(pickle.dumps(old)),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "bytes": lambda old: pb.PhiloxTF.from_bytes(old.to_bytes("big")),
}


class AnyInterleaving(RuleBasedStateMachine):
    @initialize(key=st.integers(0, 2**64 - 1), counter=NEAR_CARRY | st.integers(0, 2**128 - 1))
    def start(self, key, counter):
        self.generator = pb.PhiloxTF(key=key, counter=counter)
        self.model = reference.Stream(key, counter)

    @rule()
    def one_word(self):
        assert [self.generator.random_raw()] == self.model.words(1)

    @rule(count=COUNTS)
    def raw_words(self, count):
        assert self.generator.random_raw(count).tolist() == self.model.words(count)

    @rule(count=COUNTS, kind=st.sampled_from([np.random.Generator, pb.Generator]))
    def uint64s(self, count, kind):
        drawn = kind(self.generator).integers(2**64, size=count, dtype=np.uint64)
        assert drawn.tolist() == self.model.uint64s(count)

    @rule(count=COUNTS, kind=st.sampled_from([np.random.Generator, pb.Generator]))
    def doubles(self, count, kind):
        assert kind(self.generator).random(count).tolist() == self.model.doubles(count)

    @rule(count=COUNTS, kind=st.sampled_from([np.random.Generator, pb.Generator]))
    def floats(self, count, kind):
        assert kind(self.generator).random(count, "f4").tolist() == self.model.floats(count)

    @rule(count=COUNTS, dtype=st.sampled_from(["f2", "f4", "f8"]))
    def truncated_normals(self, count, dtype):
        pb.Generator(self.generator).truncated_normal(count, dtype=dtype)
        self.model.advance(count * reference.rank_bits(dtype) // 32)

    @rule(delta=MOVES)
    def advance(self, delta):
        assert self.generator.advance(delta) is self.generator
        self.model.advance(delta)

    @rule(step=st.integers(-(2**60), 2**60), stride=st.sampled_from([1, 3, 2**64]))
    def jump(self, step, stride):
        self.generator = self.generator.jumped(step, stride=stride)
        self.model.advance(4 * step * stride)

    @rule(wander=COUNTS)
    def rewind_through_json(self, wander):
        saved = json.dumps(self.generator.state)
        self.generator.random_raw(wander)
        self.generator.state = json.loads(saved)

    @rule(form=st.sampled_from(sorted(RESTORERS)))
    def restore(self, form):
        self.generator = RESTORERS[form](self.generator)

    @invariant()
    def positions_agree(self):
        assert position(self.generator) == self.model.position


TestAnyInterleaving = AnyInterleaving.TestCase
TestAnyInterleaving.settings = settings(max_examples=60, stateful_step_count=25)
