"""compat.mindspore against values recorded from MindSpore 2.x and 1.0.0."""

import copy
import json
import pickle

import numpy as np
import pytest

from philox_bitgen.compat import mindspore
from philox_bitgen.compat.mindspore import LegacyPhilox
from tests.support import framework_cases
from tests.support.helpers import DATA, assert_same_bits, assert_same_up_to_libm, future

RECORDED = json.loads((DATA / "mindspore.json").read_text())["cases"]


@pytest.mark.parametrize("case", framework_cases.MINDSPORE, ids=str)
def test_recorded_values(backend, case):
    name, count, seed, parameters = case
    compare = assert_same_bits if name == "uniform" else assert_same_up_to_libm
    compare(
        getattr(mindspore, name)(count, *parameters, seed=seed), np.float32(RECORDED[str(case)])
    )


def test_the_public_initializers_after_set_seed():
    seeds = mindspore.seeds(42)
    results = [
        mindspore.normal((2, 3), 0, 0.5, seed=next(seeds)),
        mindspore.uniform((2, 3), -0.5, 0.5, seed=next(seeds)),
        mindspore.truncated_normal((2, 3), -2, 2, 0, 0.5, seed=next(seeds)),
    ]
    assert_same_up_to_libm(np.array(results), np.float32(RECORDED["initializers"]))


def test_any_number_of_threads_gives_the_same_bytes(monkeypatch, eager_threads):
    results = set()
    for threads in "1237":
        monkeypatch.setenv("PHILOX_NUM_THREADS", threads)
        results.add(mindspore.normal(10_007, 0, 1, seed=1).tobytes())
    assert len(results) == 1


@pytest.mark.parametrize(
    ("seeds", "jumps", "words"),
    [
        ((0,), [], "6d34c4d4 fd78375e 72565b9a bf91b47c 30fada29 5c9566bc 246543a3 4415bbde"),
        ((42, 42), [], "b0d529d1 c5b43228 feabe8fb e9394d9e 88f0d049 28239465 b79249d1 6b6d13b6"),
        ((0x0123456789ABCDEF,), [], "db58bf63 39207338 fdddd666 3e61d734 52b4f478 5f129dee"),
        ((42 + 5 * 2**32,), [], "86cfad54 e8a960e7 791deb19 ad4c53f3"),
        ((42, 7), [], "34d44786 0f64465c 016366e8 15af5ca9"),
        ((42 + 5 * 2**32, 7), [], "34d44786 0f64465c 016366e8 15af5ca9"),
        ((42,), [1], "bff62f27 55d3bc08 06ed099f dc36c401"),
        ((42,), [2**64 - 1, 2], "e6b58df4 c3457727 aeaa9685 4ae886cb"),
    ],
)
def test_legacy_words(seeds, jumps, words):
    generator = LegacyPhilox(*seeds)
    for jump in jumps:
        assert generator.jump_step(jump) is generator
    assert [f"{word:08x}" for word in generator.random_raw(len(words.split()))] == words.split()


# The last values of MindSpore 1.0.0's Normal(1.0) after set_seed(42), by the number of values.
@pytest.mark.parametrize(
    ("count", "last"),
    [
        (4, [0.4952679, -0.7547371, 0.47422314, -1.3837937]),
        (16, [0.5160602, -0.98754746, 0.52044946]),
        (17, [-0.5570985, -1.3926867, -0.6428736]),
        (63, [0.63289315, -1.3864516, 0.20649038]),
        (65, [1.6822402, 0.50392085, 0.008026397]),
        (100003, [0.32829082, 0.6759682, 0.39095518]),
    ],
)
def test_legacy_normal(count, last):
    assert_same_up_to_libm(mindspore.legacy_normal(count, seed=42)[-len(last) :], np.float32(last))


def test_legacy_normal_repeats_values_as_the_original_does():
    assert len(set(mindspore.legacy_normal(17, seed=42))) == 7
    assert mindspore.legacy_normal((0, 3), seed=42).shape == (0, 3)


def test_legacy_philox_is_a_numpy_bit_generator():
    rng = np.random.Generator(LegacyPhilox(42))
    assert rng.random() == (0xC5B43228B0D529D1 >> 11) / 2**53
    assert rng.random(dtype=np.float32) == (0xFEABE8FB >> 8) / 2**24
    for restored in (pickle.loads(pickle.dumps(rng)), copy.deepcopy(rng)):
        assert future(restored.bit_generator) == future(copy.deepcopy(rng.bit_generator))
    assert len({child.random() for child in rng.spawn(3)}) == 3


@pytest.mark.parametrize("drawn", range(6))
def test_the_legacy_state_keeps_a_half_used_block(drawn):
    generator, restored = LegacyPhilox(42), LegacyPhilox(0)
    generator.random_raw(drawn)
    restored.state = json.loads(json.dumps(generator.jump_step(9).state))
    assert restored.random_raw(9).tolist() == generator.random_raw(9).tolist()


@pytest.mark.parametrize("field", ["key", "counter", "pending"])
@pytest.mark.parametrize("value", [None, -1, [0] * 5, [2**32] * 4])
def test_a_bad_legacy_state_changes_nothing(field, value):
    generator, state = LegacyPhilox(1), LegacyPhilox(2).state
    state["state"][field] = value
    with pytest.raises((TypeError, ValueError), match=field):
        generator.state = state
    assert generator.state == LegacyPhilox(1).state


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: mindspore.seeds(-1), ValueError, "global_seed"),
        (lambda: mindspore.uniform(3, 0, 1, seed=2**64), ValueError, "seed"),
        (lambda: mindspore.uniform(3, [0], 1, seed=1), TypeError, "low"),
        (lambda: mindspore.normal(3, np.nan, 1, seed=1), ValueError, "mean"),
        (lambda: mindspore.normal(3, 0, -1, seed=1), ValueError, "sigma"),
        (lambda: mindspore.truncated_normal(3, -2, 2, 0, 0, seed=1), ValueError, "sigma"),
        (lambda: mindspore.legacy_normal(-3, seed=1), ValueError, "shape"),
        (lambda: LegacyPhilox(None), TypeError, "seed"),
        (lambda: LegacyPhilox(1, -1), ValueError, "seed2"),
        (lambda: LegacyPhilox(1).jump_step(2**64), ValueError, "n must"),
        (lambda: LegacyPhilox(1).__init__(2), RuntimeError, "already"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
