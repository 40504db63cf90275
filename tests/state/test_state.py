"""State dicts, pickles and copies."""

import copy
import json
import pickle
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.random import SeedSequence

import philox_bitgen as pb
from philox_bitgen import PhiloxTF
from philox_bitgen.compat.mindspore import LegacyPhilox
from tests.support.helpers import CountingSeed, future, used_generator


class Labelled(PhiloxTF):
    def __init__(self, seed=None, label="none"):
        super().__init__(seed)
        self.label = label


class LabelledLegacy(LegacyPhilox):
    pass


class LabelledGenerator(pb.Generator):
    pass


def restored_from(state):
    generator = PhiloxTF(0)
    generator.state = state
    return generator


def test_the_layout():
    generator = PhiloxTF(SeedSequence(2**32 + 5, spawn_key=(7, 2**33), pool_size=6))
    generator.state |= {"state": {"key": [1, 2], "counter": [3, 4, 5, 6], "offset": 2}}
    generator.spawn(3)
    seed = {"entropy": [5, 1], "spawn_key": [7, 0, 2], "pool_size": 6, "n_children_spawned": 3}
    assert generator.state == {
        "bit_generator": "PhiloxTF",
        "state": {"key": [1, 2], "counter": [3, 4, 5, 6], "offset": 2},
        "seed_seq": seed,
    }


@pytest.mark.parametrize(
    "entropy", [0, 2**127 + 1, [], [0, 0], [2**70, 3], np.arange(9), np.uint32([4]), (1, 2**32)]
)
@pytest.mark.parametrize("spawn_key", [(), (0,), (2**40, 1)])
def test_flattened_seeds_spawn_the_same_children(entropy, spawn_key):
    generator = PhiloxTF(SeedSequence(entropy, spawn_key=spawn_key))
    assert future(restored_from(json.loads(json.dumps(generator.state)))) == future(generator)


def test_restoring_replays_the_spawn():
    generator = used_generator()
    saved = generator.state
    first = future(generator)
    generator.state = saved
    assert future(generator) == first


def test_a_matching_sequence_is_kept_and_another_is_left_alone():
    sequence = SeedSequence(5)
    generator = PhiloxTF(sequence)
    generator.state = PhiloxTF(5).advance(3).state
    assert generator.seed_seq is sequence
    generator.state = used_generator().state
    assert generator.seed_seq is not sequence
    assert (sequence.entropy, sequence.n_children_spawned) == (5, 0)


def test_a_custom_sequence_travels_only_in_a_pickle():
    generator = PhiloxTF(CountingSeed())
    assert generator.state["seed_seq"] is None
    assert restored_from(generator.state).seed_seq.entropy == 0
    assert isinstance(pickle.loads(pickle.dumps(generator)).seed_seq, CountingSeed)
    derived = PhiloxTF(key=generator.key, counter=generator.counter)
    assert PhiloxTF.from_bytes(generator.to_bytes()).state == derived.state


def test_json_survives_a_reader_that_has_only_doubles():
    text = json.dumps(used_generator().state)
    reread = json.loads(text, parse_int=float)
    assert future(restored_from(reread)) == future(used_generator())


@pytest.mark.parametrize(
    "command",
    [["jq", "-S", "."], ["node", "-p", "JSON.stringify(JSON.parse(fs.readFileSync(0)))"]],
    ids=["jq", "node"],
)
def test_json_survives_other_tools(command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    text = subprocess.check_output(command, input=json.dumps(used_generator().state).encode())
    assert future(restored_from(json.loads(text))) == future(used_generator())


@pytest.mark.parametrize(
    "sequence", [tuple, np.array, lambda w: np.array(w, ">u4"), lambda w: list(np.int64(w))]
)
def test_states_as_people_get_them_back(sequence):
    def reshaped(value):
        if isinstance(value, dict):
            return {name: reshaped(value[name]) for name in reversed(value)}
        return {list: sequence, int: np.uint64, str: np.str_}[type(value)](value)

    state = reshaped(used_generator().state) | {"has_gauss": 0, "gauss": 0.0}
    assert restored_from(state).state == used_generator().state


MISSING = object()


def with_field(path, value):
    state = owner = used_generator().state
    for name in path[:-1]:
        owner = owner[name]
    del owner[path[-1]]
    if value is not MISSING:
        owner[path[-1]] = value
    return state


FIELDS = [(name,) for name in PhiloxTF(0).state]
FIELDS += [(part, name) for part in ("state", "seed_seq") for name in PhiloxTF(0).state[part]]


@pytest.mark.parametrize(
    ("path", "value", "error"),
    [(path, MISSING, ValueError) for path in FIELDS]
    + [(path, 1.5, TypeError) for path in FIELDS]
    + [(("state", "offset"), value, ValueError) for value in (-1, -(2**31), 4, 99)]
    + [
        (("state", "counter"), [0] * 3, ValueError),
        (("state", "counter"), [0] * 5, ValueError),
        (("state", "counter"), [0, 0, 0, -1], ValueError),
        (("state", "counter"), [0, 0, 0, 2**32], ValueError),
        (("state", "counter"), [0, 0, 0, 1.7], TypeError),
        (("state", "key"), [0, float("nan")], TypeError),
        (("state", "key"), [0, 2.0**32], ValueError),
        (("state", "key"), np.float32([1, 2**31 + 1]), TypeError),
        (("state", "key"), "12", TypeError),
        (("seed_seq", "pool_size"), 3, ValueError),
        (("seed_seq", "pool_size"), 2**31, ValueError),
        (("seed_seq", "entropy"), range(2**80), ValueError),
        (("seed_seq", "spawn_key"), [0] * (2**16 + 1), ValueError),
        (("seed_seq", "n_children_spawned"), 2**32, ValueError),
    ],
    ids=lambda value: value[-1] if isinstance(value, tuple) else "",
)
def test_a_bad_field_is_named_and_changes_nothing(path, value, error):
    generator = PhiloxTF(1)
    with pytest.raises(error, match=path[-1]):
        generator.state = with_field(path, value)
    assert future(generator) == future(PhiloxTF(1))


@pytest.mark.parametrize(
    ("state", "error", "message"),
    [
        (np.random.Philox(1).state, ValueError, "4x64"),
        (np.random.PCG64(1).state, ValueError, "PCG64"),
        (json.dumps(PhiloxTF(1).state), TypeError, "must be a dict"),
    ],
)
def test_other_states_are_refused(state, error, message):
    with pytest.raises(error, match=message):
        PhiloxTF(1).state = state


ANYTHING = st.recursive(
    st.none() | st.integers() | st.integers(0, 9) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=3 * settings().max_examples)
@given(st.builds(with_field, st.sampled_from(FIELDS), ANYTHING) | ANYTHING)
def test_any_state_is_taken_whole_or_refused(state):
    generator = PhiloxTF(1)
    try:
        generator.state = state
    except (TypeError, ValueError):
        assert generator.state == PhiloxTF(1).state
    else:
        assert generator.state["state"] == state["state"]
        assert generator.state["seed_seq"] == (state["seed_seq"] or PhiloxTF(1).state["seed_seq"])


def test_the_last_child_is_not_followed_by_the_first():
    generator = restored_from(with_field(("seed_seq", "n_children_spawned"), 2**32 - 2))
    assert generator.spawn(1)[0].seed_seq.spawn_key[-1] == 2**32 - 2
    with pytest.raises(ValueError, match="n_children"):
        generator.spawn(1)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("wrap", [None, np.random.Generator, pb.Generator, np.random.RandomState])
def test_pickles(wrap, protocol):
    original = wrap(used_generator()) if wrap else used_generator()
    for restored in (pickle.loads(pickle.dumps(original, protocol)), copy.deepcopy(original)):
        assert type(restored) is type(original)
        assert future(getattr(restored, "_bit_generator", restored)) == future(used_generator())


def test_a_copy_has_its_own_position_and_a_deep_one_its_own_spawns():
    original = used_generator()
    shallow, deep = copy.copy(original), copy.deepcopy(original)
    assert shallow.seed_seq is original.seed_seq
    shallow.random_raw(), future(deep)
    assert original.state == used_generator().state


class Slotted(PhiloxTF):
    __slots__ = ("label",)


class Forgetful(pb.Generator):
    __slots__ = ("cache", "label")

    def __getstate__(self):
        return super().__getstate__() | {"cache": None}


def clones(original):
    return pickle.loads(pickle.dumps(original)), copy.deepcopy(original)


def test_slots_and_a_subclasss_own_getstate():
    rng = Forgetful(Slotted(1))
    rng.label, rng.cache, rng.bit_generator.label = "outer", lambda: 0, "inner"
    for restored in clones(rng):
        assert (restored.label, restored.cache) == ("outer", None)
        assert restored.bit_generator.jumped().label == "inner"
    for restored in clones(np.random.Generator(rng.bit_generator)):
        assert restored.bit_generator.label == "inner"


def test_an_attribute_may_refer_back_to_its_owner():
    owners = [LabelledGenerator(PhiloxTF(1))]
    if np.__version__ >= "2":
        owners += [Labelled(1), LabelledLegacy(1)]
    for owner in owners:
        owner.label = ["name", owner]
        for restored in clones(owner):
            assert restored.label[0] == "name"
            assert restored.label[1] is restored


def test_subclasses_keep_their_class_and_attributes():
    rng = LabelledGenerator(Labelled(3, "inner"), threads=3)
    rng.label = "outer"
    for restored in clones(rng):
        assert (type(restored), restored.label, restored.threads) == (LabelledGenerator, "outer", 3)
        assert (type(restored.bit_generator), restored.bit_generator.label) == (Labelled, "inner")
    (child,) = rng.spawn(1)
    assert (type(child), type(child.bit_generator), child.threads) == (type(rng), Labelled, 3)
    assert rng.bit_generator.jumped().label == "inner"
    assert type(Labelled.from_bytes(rng.bit_generator.to_bytes())) is Labelled


def test_setting_and_jumping_make_no_seed_sequence_until_one_is_needed(monkeypatch):
    generator, saved = PhiloxTF(1), used_generator().state
    with monkeypatch.context() as patch:
        patch.setattr(pb._bit_generator, "SeedSequence", None)
        generator.state = saved
        assert generator.state == saved
        generator.state = generator.jumped(5).state
    assert future(generator) == future(used_generator().jumped(5))


@pytest.mark.parametrize("make", [used_generator, lambda: PhiloxTF(key=3)])
def test_a_state_shares_no_list_with_its_generator(make):
    given, generator = make().state, PhiloxTF(1)
    generator.state = given
    for state in (given, generator.state):
        state["seed_seq"]["entropy"].append(9)
        state["seed_seq"]["spawn_key"].append(9)
    assert future(generator) == future(make())


def test_a_seed_sequence_that_is_not_made_yet_is_kept_through_a_move():
    for generator, twin in [
        (PhiloxTF(key=3), PhiloxTF(key=3)),
        (restored_from(used_generator().state), used_generator()),
    ]:
        generator.state = PhiloxTF(9).state | {"seed_seq": None}
        assert future(generator)[1] == future(twin)[1]
