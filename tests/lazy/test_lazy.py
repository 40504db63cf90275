"""Any part of a lazy array equals that part of the eager one."""

import collections
import math
import operator
import pickle
import re
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

import philox_bitgen as pb
from tests.oracles import reference
from tests.support.helpers import ExtraMemory, assert_same_bits, position


def ramp(shape):
    return np.linspace(-6, 6, math.prod(shape)).reshape(shape)


CALLS = {
    "random": lambda owner, shape, _: owner.random(shape),
    "random32": lambda owner, shape, _: owner.random(shape, np.float32),
    "standard_normal": lambda owner, shape, inv: owner.standard_normal(shape, "f2", **inv),
    "normal": lambda owner, shape, inv: owner.normal(ramp(shape[1:]), 2.0, shape, **inv),
    "truncated_normal": lambda owner, shape, _: owner.truncated_normal(
        shape, loc=ramp(shape[:1] + (1,) * (len(shape) - 1)), low=ramp(shape[-1:]), dtype="f4"
    ),
}

BINARY_OPERATORS = ["eq", "ne", "lt", "le", "gt", "ge", "add", "sub", "mul", "matmul", "truediv"]
BINARY_OPERATORS += ["floordiv", "mod", "divmod", "pow", "lshift", "rshift", "and_", "or_", "xor"]


def lazy_and_eager(name, shape, threads=None):
    first, second = (
        pb.Generator(pb.PhiloxTF(key=3, counter=2**64 - 9).advance(1), threads=threads)
        for _ in range(2)
    )
    pair = CALLS[name](first.lazy, shape, {}), CALLS[name](second, shape, {"method": "inv"})
    assert position(first) == position(second)
    return pair


def assert_same_part(lazy, eager, key):
    try:
        expected = eager[key]
    except (IndexError, TypeError, ValueError) as error:
        with pytest.raises(type(error), match=re.escape(str(error))):
            lazy[key]
    else:
        assert type(lazy[key]) is type(expected)
        assert_same_bits(lazy[key], expected)


SHAPES = npst.array_shapes(min_dims=0, max_dims=4, min_side=0, max_side=6)
ITEMS = st.one_of(
    st.integers(-4, 3),
    st.slices(6),
    st.sampled_from([None, ..., True, False, slice(None), np.int8(1), np.array(1)]),
    st.lists(st.integers(-3, 2), max_size=3),
    npst.arrays("u1", st.sampled_from([(2,), (2, 1), (1, 2)]), elements=st.integers(0, 2)),
    npst.arrays(bool, st.sampled_from([(3,), (4,), (3, 4), (4, 3)])),
)


@settings(max_examples=3 * settings().max_examples)
@given(st.sampled_from(sorted(CALLS)), SHAPES, st.data())
def test_basic_indices(name, shape, data):
    key = data.draw(npst.basic_indices(shape, allow_newaxis=True))
    assert_same_part(*lazy_and_eager(name, shape), key)


@settings(max_examples=7 * settings().max_examples)
@given(st.sampled_from(sorted(CALLS)), st.lists(ITEMS, max_size=4).map(tuple) | ITEMS)
def test_any_mix_of_indices(name, key):
    assert_same_part(*lazy_and_eager(name, (3, 4, 3, 4)), key)


@pytest.mark.parametrize(
    "key", [1.0, "a", [0.5], slice(0.5, 2), slice(0, 2, 0), 2**70, [[0], [0, 1]], {}]
)
def test_errors_are_numpys(key):
    assert_same_part(*lazy_and_eager("random", (3, 4)), key)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", CALLS)
def test_parts_that_span_many_blocks(eager_threads, name, threads):
    lazy, eager = lazy_and_eager(name, (7, 150, 301), threads)
    rows = pb.default_rng(1).integers(150, size=(400, 1))
    index = np.s_
    keys = [
        ...,
        index[1:],
        index[:, 3:, 5:],
        index[..., :33],
        index[..., ::2],
        index[::-1, :, ::-1],
    ]
    for key in [*keys, index[:, rows[:, 0]], index[2, rows, np.arange(301)], eager > 0.3]:
        assert_same_part(lazy, eager, key)


@pytest.mark.parametrize("edge", [60, 128, 512, 2560, 5120])
def test_rows_of_every_length_and_offset_around_a_buffers_edge(edge):
    # With an odd row length, successive rows start at each word of a block.
    lazy, eager = lazy_and_eager("random32", (5, 5131))
    for length in range(edge - 4, edge + 5):
        assert_same_part(lazy, eager, np.s_[:, :length])


def test_shards_by_rows_or_columns_make_one_matrix():
    lazy = pb.default_rng(1).lazy.truncated_normal((4096, 4096), dtype="f4")
    whole = pb.default_rng(1).truncated_normal((4096, 4096), dtype="f4")
    for width in (2048, 1024):
        for start in range(0, 4096, width):
            for key in (np.s_[start : start + width], np.s_[:, start : start + width]):
                assert np.array_equal(lazy[key], whole[key])


@pytest.mark.parametrize("counter", [0, 2**64 - 5, 2**128 - 2**40])
@pytest.mark.parametrize("shape", [(3, 2**32), (10**6, 10**6), (2**40, 2**40), (2**62, 2**63 - 1)])
def test_far_beyond_memory(shape, counter):
    rng = pb.Generator(pb.PhiloxTF(key=5, counter=counter))
    lazy = rng.lazy.random(shape)
    assert (lazy.shape, lazy.size, lazy.ndim, len(lazy)) == (shape, math.prod(shape), 2, shape[0])
    assert position(rng) == reference.Stream(5, counter).advance(2 * lazy.size).position

    def model(row, column):
        return reference.Stream(5, counter).advance(2 * (row * shape[1] + column)).doubles(1)[0]

    rows, columns = range(shape[0])[-2:], range(shape[1])[-70:]
    assert lazy[-2:, -70:].tolist() == [[model(i, j) for j in columns] for i in rows]
    assert lazy[[-1, 1], [0, -1]].tolist() == [model(rows[-1], 0), model(1, columns[-1])]
    step = shape[1] // 3
    assert lazy[-1, ::-step].tolist() == [model(rows[-1], j) for j in range(shape[1])[::-step]]


def test_too_much_is_a_prompt_memory_error():
    for shape in [(10**6, 10**6), (2**60, 2**60)]:
        with pytest.raises(MemoryError, match="to_dask"):
            np.asarray(pb.default_rng(1).lazy.random(shape))


@pytest.mark.parametrize("loc", [0.0, np.zeros(10**6)], ids=["scalar", "array"])
@pytest.mark.parametrize("key", [np.s_[:2], np.s_[:, 5], np.s_[:1000, :2000:2]], ids=str)
def test_a_part_needs_little_more_memory_than_itself(key, loc):
    lazy = pb.default_rng(1, threads=1).lazy.normal(loc, size=(10**6, 10**6))
    with ExtraMemory() as memory:
        part = lazy[key]
    assert 0 < memory.peak - part.nbytes < 4 * 2**20


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.longdouble, object])
def test_parameters_are_copied_unbroadcast(dtype):
    loc = np.arange(5).astype(dtype)
    lazy = pb.default_rng(1).lazy.normal(np.broadcast_to(loc, (10**9, 5)))
    before = lazy[7]
    loc += 1
    saved = pickle.dumps(lazy)
    assert len(saved) < 500
    assert_same_bits(pickle.loads(saved)[7], before)


@pytest.mark.parametrize(
    ("name", "dtype"), [("levy", "float64"), ("uniform", "float8"), ("tf_normal", "float32")]
)
def test_a_pickle_from_a_newer_release_says_so(name, dtype):
    rebuild, (_, _, *rest) = pb.default_rng(1).lazy.random(3).__reduce__()
    with pytest.raises(ValueError, match=f"{dtype} sampler named '{name}'.*newer release"):
        rebuild(name, dtype, *rest)


def test_a_pickles_parameters_are_checked_and_may_have_either_byte_order():
    lazy = pb.default_rng(1).lazy.normal(np.arange(5.0))
    rebuild, (name, dtype, (loc, *others), *rest) = lazy.__reduce__()
    swapped = loc.astype(loc.dtype.newbyteorder())
    assert_same_bits(rebuild(name, dtype, (swapped, *others), *rest), lazy)
    with pytest.raises(ValueError, match="loc has shape"):
        rebuild(name, dtype, (loc[:3], *others), *rest)


def test_unusual_keys_and_sizes():
    lazy, eager = lazy_and_eager("random", collections.deque([3, 4]))
    point = collections.namedtuple("point", "row column")
    for key in (point(1, 2), point(slice(None), 2), np.zeros(0, bool), np.zeros((3, 0), bool)):
        assert_same_part(lazy, eager, key)


@pytest.mark.parametrize("name", BINARY_OPERATORS)
def test_a_binary_operator_gives_an_arrays_answer(name):
    apply = getattr(operator, name, divmod)
    lazy, eager = (owner.integers(1, 5, (3, 3)) for owner in (pb.fast_rng(1).lazy, pb.fast_rng(1)))
    others = [[1, 2, 3], np.arange(1, 4)] + [2, np.int64(2)] * (name != "matmul")
    for other in others:
        assert_same_bits(apply(lazy, other), apply(eager, other))
        assert_same_bits(apply(other, lazy), apply(other, eager))
    assert_same_bits(apply(lazy, lazy), apply(eager, eager))


@pytest.mark.parametrize("apply", [operator.neg, operator.pos, operator.invert, abs])
def test_a_unary_operator_gives_an_arrays_answer(apply):
    lazy, eager = (owner.integers(-5, 5, 9) for owner in (pb.fast_rng(1).lazy, pb.fast_rng(1)))
    assert_same_bits(apply(lazy), apply(eager))


def test_membership_iteration_and_truth():
    lazy, eager = lazy_and_eager("random", (3, 4))
    assert_same_bits(list(lazy), eager)
    assert float(eager[1, 2]) in lazy
    assert 2.0 not in lazy
    with pytest.raises(ValueError, match="ambiguous"):
        bool(lazy)
    with pytest.raises(TypeError, match="unsized"):
        list(pb.default_rng(1).lazy.random())


def test_conversion_to_an_array():
    lazy, eager = lazy_and_eager("random", (3, 4))
    assert_same_bits(np.asarray(lazy), eager)
    assert_same_bits(np.asarray(lazy, np.float32), eager.astype(np.float32))
    assert_same_bits(np.from_dlpack(lazy), eager)
    assert pb.default_rng(1).lazy.random()[()] == pb.default_rng(1).random()
    assert repr(lazy) == "RandomArray(shape=(3, 4), dtype=float64)"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda lazy: lazy.random(-1), ValueError, "size"),
        (lambda lazy: lazy.random((2**62,) * 3), ValueError, "size"),
        (lambda lazy: lazy.random(2**63), ValueError, "size"),
        (lambda lazy: lazy.random((1,) * 65), ValueError, "size"),
        (lambda lazy: lazy.random(out=np.empty(3)), TypeError, "out"),
        (lambda lazy: lazy.random(3, np.int64), TypeError, "dtype"),
        (lambda lazy: lazy.normal(scale=[1, -1]), ValueError, "scale"),
    ],
)
def test_a_refused_call_changes_nothing(call, error, message):
    rng = pb.default_rng(1)
    with pytest.raises(error, match=message):
        call(rng.lazy)
    assert position(rng) == position(pb.PhiloxTF(1))


def test_lazy_needs_a_philox():
    with pytest.raises(TypeError, match="PCG64"):
        pb.Generator(np.random.PCG64(1)).lazy.random(3)


def test_without_dask_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "dask.array", None)
    with pytest.raises(ImportError, match="pip install"):
        pb.default_rng(1).lazy.random(3).to_dask()
