"""`choice`, `categorical` and `multinomial`: their probabilities, shapes and lazy forms."""

import pickle
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import philox_bitgen as pb
from philox_bitgen._engine import boxes
from tests.support.helpers import (
    LAYOUTS,
    REAL_TYPES,
    ExtraMemory,
    assert_same_bits,
    position,
    rng_with_ranks,
)

P = [0.2, 0, 0.5, 0.3]


def test_choice_takes_the_indices_of_integers_or_categorical():
    a = np.arange(24).reshape(2, 4, 3)
    for p, indices in [
        (None, pb.fast_rng(1).integers(4, size=(5, 6))),
        (P, pb.fast_rng(1).categorical(P, (5, 6))),
    ]:
        assert_same_bits(pb.fast_rng(1).choice(4, (5, 6), p=p), indices)
        assert_same_bits(pb.fast_rng(1).choice(a, (5, 6), p=p, axis=-2), a[:, indices])
        assert_same_bits(pb.fast_rng(1).choice(a, p=p, axis=1), a[:, indices[0, 0]])


@pytest.mark.parametrize("dtype", ["f8", "i2", "U30", "M8[s]", "i4,f8", object])
@pytest.mark.parametrize("layout", ["plain", *LAYOUTS])
def test_a_population_of_any_type_and_layout(layout, dtype):
    items = np.arange(24).reshape(6, 4).astype(dtype)
    a = LAYOUTS.get(layout, np.zeros)(items.shape, dtype)
    a[...] = items
    for size in (None, 0, (5, 2)):
        chosen = pb.fast_rng(1).choice(a, size, axis=1)
        assert chosen.dtype == a.dtype
        assert chosen.tolist() == items[:, pb.fast_rng(1).integers(4, size=size)].tolist()


@given(data=st.data(), size=arrays.array_shapes(min_dims=0, max_dims=2, min_side=0, max_side=4))
@pytest.mark.parametrize(("shape", "axis"), [((4,), 0), ((4, 3), 0), ((2, 4, 3), 1), ((2, 4), -1)])
def test_any_part_of_a_lazy_choice(shape, axis, size, data):
    a = np.arange(np.prod(shape), dtype="f4").reshape(shape)
    p, box_bytes = (data.draw(st.sampled_from(some)) for some in ([None, P], [0, 60, 2**20]))
    first, second = pb.fast_rng(1), pb.fast_rng(1)
    lazy, eager = first.lazy.choice(a, size, p=p, axis=axis), second.choice(a, size, p=p, axis=axis)
    a[...] = -1
    assert (lazy.shape, lazy.dtype, position(first)) == (eager.shape, eager.dtype, position(second))
    keys = [data.draw(arrays.basic_indices(eager.shape, allow_newaxis=True)) for _ in range(3)]
    keys += [eager > 2, (..., True)]
    if eager.size and eager.ndim:
        tables = data.draw(arrays.integer_array_indices(eager.shape))
        keys += [tables, tables[:1], (..., tables[-1]), (*tables[:-1], slice(None, None, -2))]
    for array in (lazy, pickle.loads(pickle.dumps(lazy))):
        for key in keys:
            with mock.patch.object(boxes, "BOX_BYTES", box_bytes):
                part = array[key]
            assert type(part) is type(eager[key])
            assert_same_bits(part, eager[key])


@pytest.mark.parametrize("p", [None, P])
@pytest.mark.parametrize(("shape", "axis"), [((4,), 0), ((4, 1), 0), ((2, 4), 1)])
def test_a_large_choice_never_holds_its_indices(started_threads, shape, axis, p):
    a, size = np.arange(np.prod(shape), dtype="i1").reshape(shape), (3, 10**6 + 1)
    expected = a.take(pb.fast_rng(1).choice(4, size, p=p), axis)
    for owner in (pb.fast_rng(1, threads=2), pb.fast_rng(1, threads=2).lazy):
        started_threads.clear()
        with ExtraMemory() as memory:
            result = owner.choice(a, size, p=p, axis=axis)[...]
        assert memory.peak < result.nbytes + 4 * 2**20
        assert len(started_threads) == 1
        assert_same_bits(result, expected)


def test_an_item_is_never_a_view_of_the_population():
    a = np.zeros(1, "i4,f8")
    lazy = pb.fast_rng(1).lazy.choice(a, 5)
    for item in (lazy[0], pb.fast_rng(1).choice(a)):
        item["f0"] = 9
    assert lazy[1]["f0"] == a[0]["f0"] == 0


def test_a_result_that_cannot_exist_moves_nothing():
    rng = pb.fast_rng(1)
    with pytest.raises(MemoryError):
        rng.choice(np.broadcast_to(0, (2, 2**40)), 10**5)
    for owner in (rng, rng.lazy):
        with pytest.raises(ValueError, match=r"dimension|axes"):
            owner.choice(np.zeros((2, 2, 2)), (1,) * 63)
    assert position(rng) == position(pb.fast_rng(1))


def test_a_lazy_choice_can_be_huge():
    names = np.array([["a", "b"], ["c", "d"], ["e", "f"]])
    indices = pb.fast_rng(1).lazy.choice(3, (10**9, 10**9))[-1, -5:]
    assert (pb.fast_rng(1).lazy.choice(names, (10**9, 10**9))[-1, -5:] == names[indices]).all()
    with pytest.raises(MemoryError):
        pb.fast_rng(1).lazy.choice(names, (10**9, 10**9))[: 10**7]


def test_lazy_integers_never_broadcast_their_bounds():
    low, high = np.arange(10**6)[:, None], 10**6 + np.arange(10**6)
    assert pb.fast_rng(1).lazy.integers(low, high)[-1, 0] == 10**6 - 1
    with pytest.raises(ValueError, match=r"low=999999, high=999999 at index \(999999, 0\)"):
        pb.fast_rng(1).lazy.integers(low, high - 1)


def test_one_class_for_each_row():
    p = [[0.1, 0.2, 0.7], [0.5, 0.5, 0]]
    rng = pb.fast_rng(1)
    assert type(rng.categorical(p[0])) is int
    for size, shape in [(None, (2,)), (2, (2,)), ((5, 1), (5, 2)), ((4, 5, 2), (4, 5, 2))]:
        assert rng.categorical(p, size).shape == shape
    with pytest.raises(ValueError, match=r"p without its last axis has shape \(2,\)"):
        rng.categorical(p, 3)
    shares = (rng.categorical(p, (40_000, 1))[..., None] == np.arange(3)).mean(0)
    np.testing.assert_allclose(shares, p, atol=0.01)
    assert shares[1, 2] == 0


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_a_batch_of_logits_equals_its_weights(dtype):
    logits = pb.fast_rng(1).normal(0, 3, (64, 50_000), dtype=dtype)
    weights = np.exp(logits.astype(float))
    assert_same_bits(pb.fast_rng(2).categorical(logits=logits), pb.fast_rng(2).categorical(weights))


def test_infinite_logits():
    rng = pb.fast_rng(1)
    assert set(rng.categorical(logits=[np.inf, 1e308, -np.inf, np.inf], size=50)) == {0, 3}
    assert set(rng.categorical(logits=[-1.7e308, 1.7e308], size=50)) == {1}
    with pytest.raises(ValueError, match="logits must have one above -inf"):
        rng.categorical(logits=[-np.inf] * 2)
    for arguments in ({}, {"p": [1], "logits": [1]}):
        with pytest.raises(TypeError, match="either p or logits"):
            rng.categorical(**arguments)


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_a_softmax_is_accepted_in_its_own_type(dtype):
    rng = pb.fast_rng(1)
    weights = np.exp(rng.standard_normal((300, 50), np.float32)).astype(dtype)
    softmax = weights / weights.sum(1, keepdims=True, dtype="f8").astype(dtype)
    assert (rng.multinomial(10, softmax).sum(1) == 10).all()
    assert all(0 <= rng.choice(50, p=row) < 50 for row in softmax)
    with pytest.raises(ValueError, match="p must sum to 1"):
        rng.choice(50, p=(softmax[0] * 1.2).astype(dtype))
    with pytest.raises(ValueError, match="pvals must sum to 1"):
        rng.multinomial(10, np.array([0.6, 0.6, 0], dtype))


def test_a_class_of_weight_0_is_never_drawn():
    single = np.float32([0.9, 0.1, 0])
    for rng in (pb.fast_rng(1), rng_with_ranks([0]), rng_with_ranks([2**64 - 1])):
        for pvals in (single, single.tolist(), [1 / 3] * 3 + [0], [0, 0.5, 0, 0.5, 0, 0]):
            counts = rng.multinomial(10**18, pvals, 9)
            assert ((counts == 0) == (np.array(pvals) == 0)).all()
            assert (counts.sum(1) == 10**18).all()
        assert set(rng.choice(4, 99, p=np.float32([0, 0.9, 0.1, 0]))) <= {1, 2}


def test_the_last_class_takes_what_a_row_lacks():
    expected = pb.fast_rng(1).multinomial(100, [0.25, 0.25, 0.5], 9)
    for last in (0, 0.1, 1):
        assert_same_bits(pb.fast_rng(1).multinomial(100, [0.25, 0.25, last], 9), expected)


def test_a_list_of_float32_values_is_taken_as_their_array():
    thirds = np.float32([1 / 3, 1 / 3, 1 / 3, 0])
    for draw in (
        lambda rng, p: rng.multinomial(10**12, p, 9),
        lambda rng, p: rng.lazy.multinomial([5, 10**12], p)[...],
        lambda rng, p: rng.choice(4, 99, p=p),
        lambda rng, p: rng.choice(4, 3, False, p),
        lambda rng, p: rng.at([1, 2]).choice(4, 99, p=p),
    ):
        for form in (thirds.tolist(), tuple(thirds.tolist())):
            assert_same_bits(draw(pb.fast_rng(1), form), draw(pb.fast_rng(1), thirds))
        for refused in (thirds.astype(float), [*thirds.tolist()[:3], 1e-50], [0.75, 0.5, 0.25, 0]):
            with pytest.raises(ValueError, match=r"^(p|pvals) must sum to 1"):
                draw(pb.fast_rng(1), refused)


def test_a_list_that_is_valid_as_float64_is_taken_as_that():
    p = np.float32([0.1, 0.2, 0.7]).astype(float)
    assert_same_bits(*(pb.fast_rng(1).multinomial(10**12, form) for form in (p, p.tolist())))
