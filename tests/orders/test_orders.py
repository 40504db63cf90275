"""Permutations, shuffles and samples: their definitions, their parts and their arguments."""

import array
import collections
import itertools
import pickle
from collections.abc import MutableSequence

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import philox_bitgen as pb
from tests.oracles.count_definitions import CountMethods
from tests.oracles.order_definitions import LONGEST_SHUFFLED, enciphered, shuffled, swaps
from tests.support.helpers import ExtraMemory, assert_same_bits, position, rng_with_ranks

WORDS = pb.PhiloxTF(1).random_raw(4).tolist()
LONG = LONGEST_SHUFFLED + 1


def around(*centres):
    return sorted({n + step for n in centres for step in (-1, 0, 1)})


def assert_took(rng, words):
    __tracebackhide__ = True
    assert position(rng) == position(pb.PhiloxTF(1).advance(words))


@pytest.mark.parametrize("n", [0, 1, 2, 3, 126, 127, 514, LONGEST_SHUFFLED])
def test_a_short_permutation_is_the_defined_shuffle(backend, n):
    rng = pb.fast_rng(1)
    assert rng.permutation(n).tolist() == shuffled(WORDS, n)
    assert_took(rng, 4)


@pytest.mark.parametrize("n", [LONG, 10**5, *around(2**32, 2**55, 2**56, 2**62), 10**18, 2**63 - 1])
def test_a_long_one_is_the_defined_network(backend, n):
    rng = pb.fast_rng(1)
    lazy = rng.lazy.permutation(n)
    assert_took(rng, 4)
    for part in (slice(LONG), slice(-700, None), slice(None, None, -(n // 999))):
        assert_same_bits(lazy[part], enciphered(WORDS, n, range(n)[part]))
    assert_same_bits(pb.fast_rng(1).choice(n, LONG, replace=False), lazy[:LONG])


def test_each_item_comes_once():
    powers, squares = [2**k for k in range(1, 22)], [k * k for k in (3, 127, 129, 181, 257, 1000)]
    for n in around(*powers, *squares, LONG, 128 * 129):
        counts = np.bincount(pb.fast_rng(n).permutation(n), minlength=n)
        assert counts.shape == (n,)
        assert (counts == 1).all()


def test_items_from_the_middle_of_a_huge_shuffle():
    with ExtraMemory() as memory:
        items = pb.fast_rng(1).lazy.permutation(10**10)[5 * 10**9 : 5 * 10**9 + 1024]
    assert len(set(items.tolist())) == 1024
    assert memory.peak < 10**5


@given(data=st.data())
@pytest.mark.parametrize(
    ("n", "size"), [(9, 9), (LONG, LONG), (50, (4, 5)), (10**6, (3, 4, 5)), (10**6, ())]
)
def test_any_part_equals_that_of_the_whole(n, size, data):
    lazy = pb.default_rng(1).lazy.choice(n, size, replace=False)
    eager = pb.fast_rng(1).choice(n, size, replace=False)
    keys = [data.draw(arrays.basic_indices(eager.shape, allow_newaxis=True)), eager % 3 == 0]
    if eager.ndim:
        tables = data.draw(arrays.integer_array_indices(eager.shape))
        keys += [tables, tables[:1], (..., tables[-1])]
    for order, key in itertools.product((lazy, pickle.loads(pickle.dumps(lazy))), keys):
        assert type(order[key]) is type(eager[key])
        assert_same_bits(order[key], eager[key])


@pytest.mark.parametrize("n", [100, LONGEST_SHUFFLED, LONG, 300_000])
def test_arrays_and_samples_follow_the_permutation(n):
    order, x = pb.fast_rng(1).permutation(n), np.arange(2.0 * n).reshape(2, n)
    for owner in (lambda: pb.fast_rng(1), lambda: pb.default_rng(1).lazy):
        assert_same_bits(owner().permutation(n)[...], order)
        assert_same_bits(owner().permutation(x, -1)[...], x[:, order])
        assert_same_bits(owner().choice(n, 7, False, shuffle=False)[...], order[:7])
        assert_same_bits(owner().choice(x.T, (2, 30), False)[...], x.T[order[:60].reshape(2, 30)])
    assert pb.fast_rng(1).choice(n, replace=False) == order[0]


def test_threads_start_and_change_no_item(started_threads):
    x = np.arange(3 * 10**6, dtype=np.int32)
    expected = pb.fast_rng(1, threads=1).permutation(len(x))
    for lazily, argument in itertools.product([False, True], [len(x), x]):
        rng = pb.fast_rng(1, threads=2)
        lazy = rng.lazy.permutation(argument) if lazily else None
        started_threads.clear()
        with ExtraMemory() as memory:
            result = lazy[...] if lazily else rng.permutation(argument)
        assert memory.peak < result.nbytes + 2 * 4 * 2**20
        assert len(started_threads) == 1
        assert np.array_equal(result, expected)


@pytest.mark.parametrize("kind", [np.random.PCG64, np.random.MT19937])
def test_other_bit_generators_give_the_four_words(kind):
    ranks = np.random.Generator(kind(1)).integers(2**64, size=2, dtype=np.uint64).tolist()
    for n in (50, LONG):
        assert_same_bits(pb.fast_rng(kind(1)).permutation(n), rng_with_ranks(ranks).permutation(n))


@pytest.mark.parametrize("n", [0, 1, 2, 600, LONG])
def test_a_shuffle_depends_on_the_length_alone(n):
    order = shuffled(WORDS, n)
    sequences = [list(range(n)), collections.deque(range(n)), array.array("i", range(n))]
    kinds = ["i8", ">i4", "u2", "c16", "U7", "U41", object, "i2,u1", np.longdouble]
    if hasattr(np.dtypes, "StringDType"):
        kinds.append("T")
    for x in sequences + [np.arange(n).astype(kind) for kind in kinds]:
        rng, before = pb.fast_rng(1), list(x.copy() if isinstance(x, np.ndarray) else x)
        assert rng.shuffle(x) is None
        assert list(x) == [before[i] for i in order]
        assert_took(rng, 4)


LAYOUTS = {
    "C": lambda x: x.copy(),
    "Fortran": np.asfortranarray,
    "reversed": lambda x: x[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
    "gaps": lambda x: x.repeat(2, 1)[:, ::2],
    "subclass": lambda x: x.copy().view(np.recarray),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_shuffle_and_permuted_on_any_axis_of_any_layout(layout, axis):
    original = np.arange(5 * 130 * 7).reshape(5, 130, 7)
    x = LAYOUTS[layout](original)
    pb.fast_rng(1).shuffle(x, axis)
    assert np.array_equal(x, original.take(shuffled(WORDS, x.shape[axis]), axis))

    for own_axis in (axis, None):
        expected, by_line = original.copy(), pb.fast_rng(1)
        lines = expected.reshape(1, -1) if own_axis is None else np.moveaxis(expected, axis, -1)
        for index in np.ndindex(lines.shape[:-1]):
            by_line.shuffle(lines[index])
        x, rng = LAYOUTS[layout](original), pb.fast_rng(1)
        assert np.array_equal(pb.fast_rng(1).permuted(x, axis=own_axis), expected)
        assert np.array_equal(x, original)
        assert rng.permuted(x, axis=own_axis, out=x) is x
        assert np.array_equal(x, expected)
        assert position(rng) == position(by_line)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("shape", [(2, 1), (2, 9), (4, 4), (5, 4), (3, 300)])
def test_a_few_short_lines_are_shuffled_in_turn(shape, axis, order):
    x = np.arange(np.prod(shape)).reshape(shape, order=order)
    rng, by_line = pb.fast_rng(1), pb.fast_rng(1)
    result = rng.permuted(x, axis=axis)
    for line in np.moveaxis(x, axis, -1):
        by_line.shuffle(line)
    assert np.array_equal(result, x)
    assert position(rng) == position(by_line)


@pytest.mark.parametrize("replace", [True, False])
@pytest.mark.parametrize("dtype", [">i4", "U3", "O", "M8[s]", "i4,f8"])
def test_one_choice_is_the_first_of_an_array_and_no_view(dtype, replace):
    items = np.arange(50).astype(dtype)
    one, (first,) = (pb.fast_rng(1).choice(items, size, replace) for size in (None, 1))
    items[:] = items[0]
    assert (type(one), one) == (type(first), first)
    assert one != items[0]


@pytest.mark.parametrize("shape", [(9000, 2), (9000, 3), (3, 600_000), (5, 0), (0, 5), (5, 1)])
def test_many_lines_and_long_ones(backend, shape):
    x, rng, by_line = np.arange(np.prod(shape)).reshape(shape), pb.fast_rng(1), pb.fast_rng(1)
    result = rng.permuted(x, axis=1)
    for line, own in zip(x, result, strict=True):
        items = line.tolist()
        by_line.shuffle(items)
        assert own.tolist() == items
    assert_took(rng, 4 * shape[0])


def test_a_shuffle_makes_no_copy():
    for x in (np.zeros(10**6), np.zeros((2, 10**6)), np.zeros((10**6, 2)).T, [0] * 10**5):
        with ExtraMemory() as memory:
            pb.fast_rng(1).shuffle(x)
        assert memory.peak < 10**5


def test_a_mask_moves_with_its_items():
    x = np.ma.masked_less(np.arange(50), 20)
    pb.fast_rng(1).shuffle(x)
    assert x.data.tolist() == shuffled(WORDS, 50)
    assert np.array_equal(x.mask, x.data < 20)


def test_a_step_retries_in_place_of_a_bias():
    """Only in a sequence this long is a retry ever seen."""

    class Recorder(MutableSequence):
        __delitem__ = insert = None

        def __len__(self):
            return 3 * 2**61

        def __getitem__(self, index):
            return index

        def __setitem__(self, index, item):
            written.append((index, item))
            if len(written) == 1200:
                raise KeyboardInterrupt

    written, methods = [], CountMethods()
    with pytest.raises(KeyboardInterrupt):
        pb.fast_rng(1).shuffle(Recorder())
    assert written[1::2] == list(itertools.islice(swaps(WORDS, 3 * 2**61, methods), 600))
    assert methods.most_retries >= 2


def test_a_weighted_sample_is_a_race():
    p, rng = np.arange(100) % 7 / (np.arange(100) % 7).sum(), pb.fast_rng(1)
    waits = pb.fast_rng(1).standard_exponential(100)
    expected = sorted(np.flatnonzero(p), key=lambda i: waits[i] / p[i])
    assert rng.choice(100, (2, 5), False, p).ravel().tolist() == expected[:10]
    assert_took(rng, 200)
    assert pb.fast_rng(1).choice(-np.arange(100), 85, False, p).tolist() == [-i for i in expected]


def test_ties_and_the_least_weights():
    assert rng_with_ranks([5]).choice(1024, 9, False, [2**-10] * 1024).tolist() == list(range(9))
    p = [0, 5e-324, 0, 1, 1e-300]
    assert rng_with_ranks([2**64 - 1]).choice(5, 3, False, p).tolist() == [3, 4, 1]


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda rng: rng.shuffle((1, 2)), TypeError, "x must be mutable"),
        (lambda rng: rng.shuffle(memoryview(b"ab")), TypeError, "x must be mutable"),
        (
            lambda rng: rng.shuffle(np.ma.array([1, 2], mask=np.frombuffer(b"\0\1", bool))),
            ValueError,
            "the mask of x is read-only",
        ),
        (lambda rng: rng.permuted([1], out=np.ma.array([1])), TypeError, "out must not be"),
        (lambda rng: rng.shuffle(5), TypeError, "x must be a mutable sequence"),
        (lambda rng: rng.shuffle([1, 2], 1), NotImplementedError, "axis must be 0"),
        (lambda rng: rng.shuffle(np.broadcast_to(1, 3)), ValueError, "x is read-only"),
        (lambda rng: rng.shuffle(np.ones(3), 1), IndexError, "x: axis 1 is out of bounds"),
        (lambda rng: rng.permutation(2**63), ValueError, r"x must be below 2\*\*63"),
        (lambda rng: rng.permutation(10**15), MemoryError, "allocate"),
        (lambda rng: rng.permuted([1], out=np.ones(2)), ValueError, "out has shape"),
        (lambda rng: rng.permuted([1.5], out=np.ones(1, int)), TypeError, "out has dtype"),
        (lambda rng: rng.choice(3, 4, False), ValueError, "size asks for 4 distinct items"),
        (lambda rng: rng.choice(3, 2, False, [1, 0, 0]), ValueError, "p has only 1"),
        (lambda rng: rng.lazy.choice(2, 1, False, [1, 0]), ValueError, "replace must be true"),
        (lambda rng: rng.lazy.choice(3, 4, False), ValueError, "size asks for 4"),
    ],
)
def test_an_error_names_the_argument_and_moves_nothing(call, kind, message):
    rng = pb.fast_rng(1)
    with pytest.raises(kind, match=message):
        call(rng)
    assert_took(rng, 0)


def test_a_broadcast_line_is_shuffled_once():
    line = np.arange(20)
    pb.fast_rng(1).shuffle(np.lib.stride_tricks.as_strided(line, (3, 20, 4), (0, 8, 0)), 1)
    assert line.tolist() == shuffled(WORDS, 20)


def test_what_is_no_sequence_gets_numpys_warning():
    with pytest.warns(UserWarning, match="not a Sequence"):
        pb.fast_rng(1).shuffle({0: "a", 1: "b"})


@pytest.mark.parametrize("count", [1, 2, 13, 999, 29_999, 30_000])
def test_a_weighted_sample_of_any_size_is_the_start_of_the_sorted_race(count):
    p = np.exp(-(np.linspace(-20, 20, 30_000) ** 2))
    p /= p.sum()
    order = np.argsort(-p / pb.fast_rng(1).standard_exponential(len(p)), kind="stable")
    assert np.array_equal(pb.fast_rng(1).choice(len(p), count, False, p), order[:count])


@pytest.mark.parametrize("n", [1, 2, 5, 100, 2048, 2049, 8192, 8193])
@pytest.mark.parametrize("dtype", ["u2", ">i4", "U5", object])
@pytest.mark.parametrize(
    "layout", [np.s_[:, 0], np.s_[::-1, 1], np.s_[:, :1], np.s_[:], np.s_[:, ::2]]
)
def test_short_arrays_of_any_layout_get_the_defined_order(n, dtype, layout):
    x = np.arange(4 * n).reshape(n, 4).astype(dtype)[layout]
    expected, rng = x[shuffled(WORDS, n)], pb.fast_rng(1)
    copied = pb.fast_rng(1).permutation(x)
    assert (copied.dtype, copied.flags.c_contiguous) == (x.dtype, True)
    rng.shuffle(x)
    assert np.array_equal(x, expected)
    assert np.array_equal(copied, expected)
    assert_took(rng, 4)
