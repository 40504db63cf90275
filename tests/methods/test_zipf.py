"""`zipf` is cut off at its type's largest value, and changes only the values that do not fit."""

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._engine.native import SAMPLERS, Eager
from tests.support.helpers import assert_same_bits, position

COUNT = 200_000


@pytest.mark.parametrize("dtype", ["int64", "int32"])
@pytest.mark.parametrize("a", [1 + 2**-52, 1.001, 1.1, 1.3])
def test_each_power_of_two_has_its_share(a, dtype):
    values = pb.fast_rng(1).zipf(a, COUNT, dtype=dtype)
    edges = [2**bits for bits in range(0, np.iinfo(dtype).bits, 2)] + [np.iinfo(dtype).max + 1]
    with mp.workdps(50):
        tails = [mp.zeta(mp.mpf(a), edge) for edge in edges]
        expected = np.array(-np.diff(tails) / (tails[0] - tails[-1]), float) * COUNT
    counts = np.bincount(np.searchsorted(edges[1:-1], values, "right"), minlength=len(expected))
    assert (np.abs(counts - expected) < 4 * np.sqrt(expected) + 3).all()
    assert values.max() < np.iinfo(dtype).max


def test_there_is_no_false_hot_key():
    counts = np.bincount(pb.fast_rng(1).zipf(1.1, 10**6) % 1000)
    assert abs(counts[807] - counts[780:830].mean()) < 100


@pytest.mark.parametrize("dtype", ["int64", "int32"])
def test_only_what_saturated_has_changed(backend, dtype):
    a, (rng, twin) = np.linspace(1.001, 1.5, 5000), (pb.fast_rng(1), pb.PhiloxTF(1))
    values = rng.zipf(a, dtype=dtype)
    saturated = Eager(twin, 1).draw(SAMPLERS["saturated_zipf"], (a,), None, dtype, None)
    assert_same_bits(values != saturated, saturated == np.iinfo(dtype).max)
    assert (values != saturated).sum() > 100
    assert position(rng) == position(twin)
