"""Seeding, moving and spawning a PhiloxTF."""

import pickle

import numpy as np
import pytest
from numpy.random import SeedSequence

from philox_bitgen import Generator, PhiloxTF, default_rng
from philox_bitgen.compat.mindspore import LegacyPhilox
from tests.oracles import reference
from tests.support.helpers import CountingSeed, position


@pytest.mark.parametrize("seed", [0, 42, 2**200, np.uint8(3), [1, 2**40], np.array([5, 6], ">u4")])
def test_a_seed_sets_the_key_and_the_upper_counter(seed):
    words = SeedSequence(np.asarray(seed, object).tolist()).generate_state(4)
    expected = reference.from_words(words[:2]), reference.from_words(words[2:]) << 64, 0
    assert position(PhiloxTF(seed)) == expected
    assert position(PhiloxTF(SeedSequence(seed))) == expected


def test_no_seed_is_fresh_entropy_that_can_be_read_back():
    first, second = PhiloxTF(), PhiloxTF()
    assert first.key != second.key
    assert PhiloxTF(first.seed_seq.entropy).state == first.state


def test_a_custom_seed_sequence():
    generator = PhiloxTF(CountingSeed())
    assert position(generator) == (1 + (2 << 32), (3 + (4 << 32)) << 64, 0)
    with pytest.raises(TypeError, match="spawning"):
        generator.spawn(1)


@pytest.mark.parametrize(
    "form", [list, tuple, np.array, lambda w: np.array(w, ">u4"), lambda w: list(np.uint32(w))]
)
def test_key_and_counter_as_words(form):
    generator = PhiloxTF(key=form([1, 2]), counter=form([3, 4, 5, 2**32 - 1]))
    assert position(generator) == (1 + 2**33, reference.from_words([3, 4, 5, 2**32 - 1]), 0)
    assert {type(value) for value in position(generator)} == {int}


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"seed": 1, "key": 1}, ValueError, "seed or key"),
        ({"counter": 1}, ValueError, "advance"),
        ({"seed": 1, "counter": 1}, ValueError, "advance"),
        ({"seed": -1}, ValueError, "seed"),
        ({"seed": 1.5}, TypeError, "seed"),
        ({"seed": PhiloxTF(1).state}, TypeError, r"state dict.*\.state = "),
        ({"key": -1}, ValueError, "key"),
        ({"key": 2**64}, ValueError, "key"),
        ({"key": 1.0}, TypeError, "key"),
        ({"key": [2**63 + 1, 1]}, ValueError, r"key\[0\].*2\*\*32"),
        ({"key": [1]}, ValueError, "key"),
        ({"key": 0, "counter": -1}, ValueError, "counter"),
        ({"key": 0, "counter": 2**128}, ValueError, "counter"),
        ({"key": 0, "counter": [0] * 5}, ValueError, "counter"),
    ],
)
def test_bad_constructor_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        PhiloxTF(**arguments)


@pytest.mark.parametrize("name", ["key", "counter", "offset"])
def test_the_position_is_read_only(name):
    with pytest.raises(AttributeError):
        setattr(PhiloxTF(1), name, 0)


@pytest.mark.parametrize("delta", [0, 1, 5, np.int64(5), np.uint8(200)])
def test_advance_skips_words_from_a_half_used_block(delta):
    words, generator = PhiloxTF(1).random_raw(300), PhiloxTF(1)
    generator.random_raw()
    assert generator.advance(delta).random_raw() == words[1 + delta]


def test_narrow_numpy_integers_do_not_overflow():
    assert PhiloxTF(key=0).advance(np.int32(2**30)).counter == 2**28
    assert PhiloxTF(key=0).jumped(np.int8(100), stride=np.int8(100)).counter == 10_000


def test_moves_wrap():
    assert position(PhiloxTF(key=0).advance(-1)) == (0, 2**128 - 1, 3)
    assert position(PhiloxTF(key=0).advance(2**130 - 1)) == (0, 2**128 - 1, 3)
    assert PhiloxTF(key=0).jumped(-1).counter == 2**128 - 2**64


@pytest.mark.parametrize("drawn", range(5))
def test_drawing_and_jumping_commute(drawn):
    first, second = PhiloxTF(1), PhiloxTF(1).jumped()
    first.random_raw(drawn), second.random_raw(drawn)
    assert first.jumped().random_raw() == second.random_raw()
    assert position(first.jumped(0)) == position(first)


def test_jumped_leaves_the_parent_and_takes_numpys_keyword():
    parent = PhiloxTF(key=5, counter=7)
    assert parent.jumped().counter == 7 + 2**64
    assert parent.jumped(3).counter == parent.jumped(jumps=3).counter == 7 + 3 * 2**64
    assert parent.jumped(3, stride=1).counter == 10
    assert position(parent) == (5, 7, 0)


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        (lambda g: g.advance(1.5), TypeError, "delta"),
        (lambda g: g.advance(2**130), ValueError, "period"),
        (lambda g: g.advance(-(2**130)), ValueError, "period"),
        (lambda g: g.jumped(1.5), TypeError, "step"),
        (lambda g: g.jumped(jumps=1.5), TypeError, "jumps"),
        (lambda g: g.jumped(stride=1.5), TypeError, "stride"),
        (lambda g: g.jumped(2, jumps=2), TypeError, "not both"),
        (lambda g: g.jumped(2**64), ValueError, "period"),
        (lambda g: g.jumped(-(2**128), stride=1), ValueError, "period"),
        (lambda g: g.spawn(-1), ValueError, "n_children"),
        (lambda g: g.random_raw(-1), ValueError, "negative"),
    ],
)
def test_a_refused_call_changes_nothing(move, error, message):
    generator = PhiloxTF(1)
    with pytest.raises(error, match=message):
        move(generator)
    assert generator.state == PhiloxTF(1).state


def test_random_raw_shapes_and_skipping():
    words, generator = PhiloxTF(1).random_raw(2**20 + 30), PhiloxTF(1)
    assert words.dtype == np.uint64
    assert generator.random_raw((2, 3)).tolist() == words[:6].reshape(2, 3).tolist()
    assert generator.random_raw((2, 3), output=False) is None
    assert generator.random_raw() == words[12]
    assert generator.advance(2**20).random_raw() == words[2**20 + 13]


def test_the_derived_seed_sequence_names_the_starting_position():
    expected = [0x50685446, 1, 2, 3, 4, 5, 6, 0]
    generator = PhiloxTF(key=[1, 2], counter=[3, 4, 5, 6])
    generator.advance(9).random_raw(100)
    assert generator.seed_seq.entropy == expected
    assert generator.jumped().seed_seq.entropy == [0x50685446, 1, 2, 30, 4, 6, 6, 1]


def test_children_of_jumps_repeat_and_differ():
    def child_keys():
        parents = [PhiloxTF(1), *(PhiloxTF(1).jumped(k) for k in range(5))]
        return [parent.spawn(1)[0].key for parent in parents]

    assert child_keys() == child_keys()
    assert len(set(child_keys())) == 6


def test_spawn_follows_seed_sequence():
    parent = PhiloxTF(9)
    children = parent.spawn(2) + parent.spawn(1)
    assert [c.state for c in children] == [PhiloxTF(s).state for s in SeedSequence(9).spawn(3)]
    assert position(parent) == position(PhiloxTF(9))


def test_an_uninitialized_object_is_usable():
    generator = PhiloxTF.__new__(PhiloxTF)
    assert generator.state == PhiloxTF(key=0).state
    assert generator.advance(1).ctypes.next_uint32(generator.ctypes.state) == 0xE169C58D


def forgetful(base):
    return type("Forgetful", (base,), {"__init__": lambda self, seed: None})(1)


USES = {
    "NumPy's Generator": np.random.Generator,
    "RandomState": np.random.RandomState,
    "Generator": Generator,
    "default_rng": default_rng,
    "pickle": pickle.dumps,
    "one word": lambda g: g.random_raw(),
    "words": lambda g: g.random_raw(3),
    "state": lambda g: g.state,
    "spawn": lambda g: g.spawn(1),
    "ctypes": lambda g: g.ctypes,
    "cffi": lambda g: g.cffi,
}
PHILOX_USES = {
    "advance": lambda g: g.advance(1),
    "jumped": lambda g: g.jumped(),
    "key": lambda g: g.key,
    "seed_seq": lambda g: g.seed_seq,
    "to_bytes": lambda g: g.to_bytes(),
}


@pytest.mark.parametrize(
    ("base", "use"),
    [*((PhiloxTF, use) for use in USES | PHILOX_USES), *((LegacyPhilox, use) for use in USES)],
)
def test_a_subclass_that_skips_init_is_refused(base, use):
    error, message = ValueError, r"Forgetful.__init__ must call super\(\).__init__"
    if use == "RandomState" and np.lib.NumpyVersion(np.__version__) < "2.0.0":
        # It swallows the error, and then refuses the object as a seed.
        error, message = (TypeError, ValueError), "Cannot cast|must call super"
    with pytest.raises(error, match=message):
        (USES | PHILOX_USES)[use](forgetful(base))


@pytest.mark.parametrize("base", [PhiloxTF, LegacyPhilox])
def test_a_subclass_may_set_its_state_instead(base):
    generator = forgetful(base)
    generator.state = base(5).state
    assert np.random.Generator(generator).random() == np.random.Generator(base(5)).random()


@pytest.mark.parametrize("seed", [2, -1])
def test_a_second_init_is_refused_and_harmless(seed):
    generator = PhiloxTF(1)
    lock, rng = generator.lock, np.random.Generator(generator)
    with pytest.raises(RuntimeError, match="already initialized"):
        generator.__init__(seed)
    assert generator.lock is lock
    assert rng.random() == np.random.Generator(PhiloxTF(1)).random()
