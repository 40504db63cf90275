"""`rng.numba` without numba. tests/clients has it in jitted functions."""

import copy
import pickle

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits, position, run_code
from tests.support.scalar_cases import NAMES, typical

KEYS = [(5,), ("infect", 3, -1), (2**64 - 1, np.uint8(7), "é")]


def mixed_draws(rng):
    items = np.arange(9.0)
    rng.shuffle(items)
    values = [rng.random(dtype=np.float32), rng.categorical([1, 2]), rng.permutation(20000), items]
    return values + [typical(name).on(rng, size=size) for name in NAMES for size in (None, 3, 70)]


@pytest.mark.parametrize("make", [pb.default_rng, pb.fast_rng])
def test_a_handle_moves_its_generator_by_fast_generators_values(make):
    rng, twin = make(1), pb.fast_rng(1)
    for found, expected in zip(mixed_draws(rng.numba), mixed_draws(twin), strict=True):
        assert_same_bits(found, expected)
    assert position(rng) == position(twin)


@pytest.mark.parametrize("keys", KEYS, ids=ascii)
def test_a_stream_is_that_of_at_and_moves_only_itself(keys):
    rng = pb.default_rng(1)
    pairs = zip(mixed_draws(rng.numba.at(*keys)), mixed_draws(rng.at(*keys)), strict=True)
    for found, expected in pairs:
        assert_same_bits(found, expected)
    assert position(rng) == position(pb.default_rng(1))


def test_errors():
    handle = pb.fast_rng(1).numba
    with pytest.raises(TypeError, match="numba needs a PhiloxTF, but bit_generator is a PCG64"):
        _ = pb.FastGenerator(np.random.PCG64(1)).numba
    with pytest.raises(TypeError, match=r"keys\[1\] must be one key"):
        handle.at(1, [2, 3])
    with pytest.raises(TypeError, match="at least one key"):
        handle.at()
    with pytest.raises(ValueError, match="high must be finite"):
        handle.uniform(0, np.inf)
    for source in handle, handle.at(1):
        for save in pickle.dumps, copy.copy:
            with pytest.raises(TypeError, match="do that to rng"):
                save(source)


def test_a_generator_that_gave_a_handle_pickles_as_any_other():
    rng = pb.fast_rng(1)
    rng.numba.at(1)
    assert pickle.dumps(rng) == pickle.dumps(pb.fast_rng(1))


def test_numba_is_not_imported():
    run_code("""
        import sys, philox_bitgen as pb
        pb.fast_rng(1).numba.at("a", 1).normal()
        assert not {"numba", "llvmlite"} & set(sys.modules)
    """)
