"""A jump from a keyed stream leads away from the streams of nearby keys, in every saved form."""

import copy
import json
import pickle

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import position

STRIDE = 0x6A09E667F3BCC909 * 2**64


def keyed(key=7):
    return pb.fast_rng(1).at("t", key).bit_generator


def with_state(state):
    (generator := pb.PhiloxTF(5)).state = state
    return generator


def through_random_state(generator):
    (state := pb.FastRandomState(5)).set_state(pb.FastRandomState(generator).get_state())
    return pb.fast_rng(state).bit_generator


def pickled(saved):
    return pickle.loads(pickle.dumps(saved))


FORMS = {
    "itself": lambda generator: generator,
    "copy": copy.copy,
    "deep copy": copy.deepcopy,
    "pickle": pickled,
    "our Generator": lambda generator: pickled(pb.fast_rng(generator)).bit_generator,
    "NumPy's Generator": lambda generator: pickled(np.random.Generator(generator)).bit_generator,
    "FastRandomState": lambda generator: (
        pb.fast_rng(pickled(pb.FastRandomState(generator))).bit_generator
    ),
    "its state": through_random_state,
    "JSON": lambda generator: with_state(json.loads(json.dumps(generator.state))),
    "JSON of doubles": lambda generator: with_state(
        json.loads(json.dumps(generator.state), parse_int=float)
    ),
    "no seed": lambda generator: with_state(generator.state | {"seed_seq": None}),
    "little": lambda generator: pb.PhiloxTF.from_bytes(generator.to_bytes("little")),
    "big": lambda generator: pb.PhiloxTF.from_bytes(generator.to_bytes("big")),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_keeps_the_stride(form):
    for start, stride in (keyed(), STRIDE), (keyed().jumped(3), STRIDE), (pb.PhiloxTF(1), 2**64):
        key, counter, offset = position(start.advance(5))
        for step in 1, 2, -1, 10**6, 2**64 - 1:
            expected = key, (counter + step * stride) % 2**128, offset
            assert position(FORMS[form](start).jumped(step)) == expected


def test_no_small_step_meets_a_nearby_key():
    start = keyed().counter
    gaps = [((keyed().jumped(step).counter - start) >> 64) % 2**64 for step in range(1, 3000)]
    assert min(min(gap, 2**64 - gap) for gap in gaps) > 2**50
    assert keyed().jumped().random_raw() != keyed(8).random_raw()


def test_a_stride_that_is_given_holds():
    assert position(keyed().jumped(stride=2**64)) == position(keyed(8))
    assert position(keyed().jumped(2, stride=1).jumped()) == position(keyed().jumped().advance(8))
    with pytest.raises(ValueError, match="less than the period"):
        keyed().jumped(2**64)


def test_an_ordinary_state_or_a_child_is_not_keyed():
    (reset := keyed()).state = pb.PhiloxTF(1).state
    pb.FastRandomState(seeded := keyed()).seed(1)
    for generator in reset, seeded, keyed().spawn(1)[0]:
        assert generator.jumped().counter == (generator.counter + 2**64) % 2**128
        assert "keyed" not in generator.state["state"]
        assert generator.to_bytes()[10:12] == b"\1\0"


@pytest.mark.parametrize("mark", [2, -1, 0.5, "yes", None])
def test_a_bad_mark_changes_nothing(mark):
    state, generator = keyed().state, pb.PhiloxTF(1)
    state["state"]["keyed"] = mark
    with pytest.raises((TypeError, ValueError), match="keyed"):
        generator.state = state
    assert generator.state == pb.PhiloxTF(1).state
