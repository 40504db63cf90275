"""Streams that keys name: their definition, what they do not depend on, and the forms of keys."""

import copy
import datetime
import itertools
import pickle
import warnings
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import philox_bitgen as pb
from tests.oracles.distributions import ARGUMENTS
from tests.oracles.order_definitions import keyed_stream
from tests.oracles.reference import Stream
from tests.support.helpers import ExtraMemory, assert_same_bits, position
from tests.support.sampler_cases import CASES, ROW_CASES, each, one_type_each

INTEGERS = st.integers(-(2**63), 2**64 - 1) | st.integers(-2, 2)
IDS = np.array([7, 0, 100, 3])


def at(*keys, threads=None):
    return pb.default_rng(1, threads=threads).at(*keys)


@given(keys=st.lists(INTEGERS | st.text(), min_size=1, max_size=4), seed=st.integers(0, 2**128))
def test_one_stream_is_as_defined(keys, seed):
    key, counter = keyed_stream(np.random.SeedSequence(seed), *keys)
    rng = pb.default_rng(seed, threads=3).at(*keys)
    assert (type(rng), rng.threads) == (pb.FastGenerator, 3)
    expected = pb.PhiloxTF(key=key, counter=counter).state
    expected["state"]["keyed"] = 1
    assert rng.bit_generator.state == expected
    assert rng.random(3).tolist() == Stream(key, counter).doubles(3)


@given(first=st.lists(INTEGERS, max_size=3), second=st.lists(INTEGERS, min_size=1, max_size=3))
def test_arrays_of_streams_are_as_defined(first, second):
    column = np.array(first, object).reshape(-1, 1)
    for places in itertools.permutations(range(3)):
        streams = at(*[(column, second, "a")[i] for i in places])
        assert streams.shape == (len(first), len(second))
        expected = [
            Stream(*keyed_stream(np.random.SeedSequence(1), *[keys[i] for i in places])).doubles(3)
            for keys in itertools.product(first, second, "a")
        ]
        assert streams.random(3).reshape(-1, 3).tolist() == expected


@pytest.mark.parametrize("array_comes_last", [True, False])
@pytest.mark.parametrize("skipped", [0, 1, 2])
def test_a_few_values_for_each_of_many_streams(backend, array_comes_last, skipped):
    def draw(ids, length):
        streams = at("a", ids) if array_comes_last else at(ids, "a")
        streams.random(skipped, np.float32)
        return streams.random(length)

    for length in (1, 2, 3, 5, 16, 17):
        drawn = draw(np.arange(1500), length)
        for i in (0, 31, 32, 159, 160, 682, 683, 1499):
            assert_same_bits(drawn[i], draw(i, length))


@pytest.mark.parametrize("array_comes_last", [True, False])
def test_calls_of_any_length_continue_the_streams(backend, array_comes_last):
    def keys(ids):
        return ("a", ids) if array_comes_last else (ids, "a")

    streams, lengths = at(*keys(np.arange(300))), [1, 2, 1, 4, 3, 2, 4, 0, 5, 249, 250, 251, 1100]
    drawn = np.hstack([streams.random(length, np.float32) for length in lengths])
    assert_same_bits(drawn, np.array([at(*keys(i)).random(sum(lengths), "f4") for i in range(300)]))


@pytest.mark.parametrize("method", ARGUMENTS)
def test_each_method_equals_that_of_one_stream(method):
    arguments = ARGUMENTS[method]
    streams, singles = at("a", IDS), [at("a", i) for i in IDS]
    for size in (None, 8, (), (2, 3), 0):
        result = getattr(streams, method)(**arguments, size=size)
        expected = [getattr(rng, method)(**arguments, size=size) for rng in singles]
        assert_same_bits(result, np.array(expected))


@each(one_type_each(c for c in CASES + ROW_CASES if c.sampler.spending == "per value"))
def test_every_sampler_on_threads_with_array_parameters(threads, started_threads, case):
    def draw(owner, call, size):
        return owner._drawer.draw(case.sampler, call.parameters, size, case.dtype, None)

    ids, call = np.arange(67), case.varied((31,))
    threads(1)
    expected = np.array([draw(at(i, 5), call, 31) for i in ids])
    threads(3)
    assert_same_bits(draw(at(ids, 5), call, 31), expected)
    assert started_threads


def test_parameters_for_each_stream():
    rates, weights = IDS + 0.5, np.eye(4)[:, None, ::-1]
    assert at(IDS).poisson(rates).tolist() == [at(i).poisson(i + 0.5) for i in IDS]
    assert at(IDS).categorical(weights, size=2).tolist() == [[3, 3], [2, 2], [1, 1], [0, 0]]
    assert at(IDS).multinomial(IDS, [0.5, 0.5]).sum(1).tolist() == IDS.tolist()
    assert at(IDS).integers(IDS, IDS + 1).tolist() == IDS.tolist()


def test_vectors_and_items():
    a, cov = np.arange(24).reshape(2, 4, 3), [[2, 1], [1, 2]]
    for size in (None, (5, 2)):
        expected = [at(i).choice(a, size, p=[0.5, 0, 0.2, 0.3], axis=1) for i in IDS]
        assert_same_bits(at(IDS).choice(a, size, p=[0.5, 0, 0.2, 0.3], axis=1), np.array(expected))
        expected = [at(i).multivariate_normal([1, 2], cov, size) for i in IDS]
        np.testing.assert_allclose(at(IDS).multivariate_normal([1, 2], cov, size), expected, 1e-13)


def test_out_gives_the_size():
    out = np.empty((4, 3), ">f4", order="F")
    assert at(IDS).gamma(2, out=out) is out
    assert np.array_equal(out, at(IDS).gamma(2, size=3, dtype=np.float32))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.gamma([1, -1, 1, 1]), "shape must not be negative"),
        (
            lambda s: s.gamma(np.ones(4), size=3),
            r"shape has shape \(4,\).* \(4, 3\).* shape\[:, None\]",
        ),
        (lambda s: s.dirichlet(np.ones((4, 2)), (3, 5)), r"pass alpha\[:, None, None\]"),
        (lambda s: s.gamma(np.ones((2, 4))), r"shape has shape \(2, 4\)"),
        (lambda s: s.random(out=np.empty((3, 4))), r"out has shape \(3, 4\)"),
        (lambda s: s.random(2, out=np.empty((4, 3))), r"out has shape \(4, 3\)"),
        (lambda s: s.choice(5, 6, replace=False), "size asks for 6 distinct items"),
    ],
)
def test_an_error_moves_nothing(call, message):
    streams = at(IDS)
    with pytest.raises(ValueError, match=message):
        call(streams)
    assert_same_bits(streams.random(), at(IDS).random())


def test_values_depend_on_no_other_key_and_nothing_that_the_parent_does():
    expected, rng = at("a", 3, IDS).normal(size=2), pb.fast_rng(1)
    before = position(rng)
    assert_same_bits(rng.at("a", 3, [9, *IDS[::-1], 7]).normal(size=2)[-2:0:-1], expected)
    assert position(rng) == before
    rng.random(5)
    child = rng.spawn(2)[0]
    restored = pb.default_rng(2)
    restored.at("a")
    restored.bit_generator.state = rng.bit_generator.state
    for parent in (rng, restored, pickle.loads(pickle.dumps(rng))):
        assert_same_bits(parent.at("a", 3, IDS).normal(size=2), expected)
    for other in (child, pb.default_rng(2), pb.fast_rng(rng.bit_generator.jumped())):
        assert not np.isin(other.at("a", 3, IDS).normal(size=2), expected).any()


def test_a_key_of_any_type_gives_the_same_values():
    forms = [IDS.astype(kind) for kind in [*np.typecodes["AllInteger"], ">i4", ">u8", object]]
    forms += [IDS.tolist(), IDS.repeat(2)[::2], np.ma.array(IDS)]
    for ids in forms:
        assert_same_bits(at(ids).random(), at(IDS).random())
        assert_same_bits(at(ids, 1).random(), at(IDS, 1).random())
    for forms in [
        [-1, np.int8(-1), 2**64 - 1, np.uint64(2**64 - 1), np.array(-1), [-1], np.int8([-1])],
        [1, True, np.True_, range(1, 2), [1, -1, 2**63]],
        ["é", np.str_("é"), np.array("é")],
    ]:
        assert len({np.ravel(at(key).random())[0] for key in forms}) == 1
    grid = np.arange(6).reshape(2, 3)
    assert_same_bits(at(grid.T, 1).random(), at(grid, 1).random().T)
    assert at([]).random(3).shape == (0, 3)


@given(
    names=st.lists(st.text(), min_size=1, max_size=4) | st.lists(INTEGERS, min_size=1, max_size=4)
)
def test_a_list_may_have_strings(names):
    assert at(names).random().tolist() == [at(name).random() for name in names]
    assert at(deque(names), 3).random().tolist() == [at(name, 3).random() for name in names]


def test_an_array_of_strings_of_any_type():
    names = [["", "é"], ["7", "a longer name 🎲" * 2], ["a\0b", " a "]]
    expected = np.array([[at("a", name).random() for name in row] for row in names])
    kinds = ["U", ">U40", object] + ["T"] * hasattr(np.dtypes, "StringDType")
    for array in (np.array(names, kind) for kind in kinds):
        assert_same_bits(at("a", array).random(), expected)
        assert_same_bits(at("a", array.T[::-1]).random(), expected.T[::-1])
        assert at("a", array[:0]).shape == (0, 2)
    assert at(["a\0"]).random()[0] == at("a\0").random() != at("a").random()


def test_one_long_name_does_not_widen_the_others():
    names = ["a"] * 1000 + ["b" * 10**4]
    with ExtraMemory() as memory:
        at(names, [names])
    assert memory.peak < 2**20


def test_keys_are_copied():
    ids = IDS.astype(np.uint64)
    streams = at(ids)
    ids[:] = 0
    assert_same_bits(streams.random(), at(IDS).random())


@pytest.mark.parametrize(
    ("key", "kind", "message"),
    [
        *(
            (key, TypeError, "not whole")
            for key in (1.5, np.float32(0.5), [1, 2.5], np.ones(2) / 3)
        ),
        *((key, TypeError, r"2\*\*53 or more") for key in (2.0**53, -np.inf, [[1], [-1e17]])),
        ([0.0, np.float32(2**24)], TypeError, r"at index 1, .*2\*\*24 or more"),
        (np.float16([5, 2048]), TypeError, r"at index 1, .*2\*\*11 or more"),
        (np.array([1e17, np.nan]), TypeError, "at index 1, it has missing values"),
        *((key, TypeError, "flatnonzero") for key in (IDS > 0, [True, False])),
        ([["a", "b"], ["c", np.nan]], TypeError, r"at index \(1, 1\), it has missing values"),
        (["a", None], TypeError, "at index 1, it has missing values"),
        (deque(["a", 1.5]), TypeError, "at index 1, .*not whole"),
        *((key, TypeError, "missing") for key in (None, np.datetime64("NaT", "s"))),
        (np.array([1, "NaT"], "m8[s]"), TypeError, "at index 1, it has missing values"),
        (np.timedelta64(1, "M"), TypeError, "no fixed length"),
        (np.array([1000, 1], "M8[ps]"), TypeError, "at index 1, .*part of a nanosecond"),
        ([Decimal(7)], TypeError, r"at index 0, it holds a Decimal.*int\(x \* 100\)"),
        (datetime.time(3), TypeError, "time of day"),
        (np.zeros(2, "i4,i4"), TypeError, "pass each column"),
        (["a", "\ud800"], ValueError, "at index 1, .*utf-8"),
        *((key, TypeError, "it holds a") for key in ({1}, 1j)),
        *((key, ValueError, r"str\(id\)") for key in (2**64, -(2**63) - 1, [1, 2**64])),
        ([1, [2]], ValueError, "inhomogeneous"),
        ("\ud800", ValueError, "utf-8"),
        (np.ma.masked_less(IDS, 1), ValueError, "at index 1, it is masked"),
    ],
    ids=ascii,
)
def test_a_bad_key_is_told_what_to_pass(key, kind, message):
    with pytest.raises(kind, match=rf"keys\[1\].*{message}"):
        at("a", key)


@pytest.mark.parametrize(
    ("key", "message"),
    [
        (("de", 7), r"a tuple is not one key; write `\*key`, or pass a list"),
        ((49, 7), "a tuple is not one key"),
        ((7,), "a tuple is not one key"),
        ([(49, 7), (49, 8)], "it holds tuples"),
        ([[("de", "a")], [("de", "b")]], "it holds tuples"),
        ([1, 2, "1", "guest"], "at index 2, integers are mixed with strings"),
        (np.array([["a", "b"], ["c", 4]], object), r"at index \(1, 1\), integers are mixed"),
    ],
    ids=str,
)
def test_ids_that_would_share_or_split_a_stream(key, message):
    for owner in pb.fast_rng(1), pb.fast_rng(1).numba:
        with pytest.raises(TypeError, match=rf"^keys\[1\] .*{message}"):
            owner.at("noise", key)


def test_other_bad_calls():
    with pytest.raises(TypeError, match="at least one key"):
        at()
    with pytest.raises(ValueError, match=r"do not broadcast together: \(4,\), \(2,\)"):
        at(IDS, [1, 2])
    with pytest.raises(TypeError, match="at needs a PhiloxTF"):
        pb.fast_rng(np.random.PCG64(1)).at(1)
    with pytest.raises(TypeError, match=r"Generator\.at"):
        pb.Streams()


@pytest.mark.parametrize("keys", [("a", IDS), (IDS[:, None], IDS)])
def test_pickles_and_copies_go_on_from_the_same_place(keys):
    streams = at(*keys)
    streams.random(3, np.float32)
    twins = [pickle.loads(pickle.dumps(streams)), copy.copy(streams), copy.deepcopy(streams)]
    expected = streams.random(2)
    for twin in twins:
        assert_same_bits(twin.random(2), expected)


def test_threads_that_share_streams_get_each_value_once():
    streams = at(IDS)
    with ThreadPoolExecutor(4) as pool:
        drawn = np.hstack(list(pool.map(streams.random, [3000] * 40)))
    assert_same_bits(np.sort(drawn), np.sort(at(IDS).random(120_000)))


def test_a_draw_needs_no_memory_but_its_result():
    streams = at(np.arange(10**6), 1, threads=1)
    with ExtraMemory() as memory:
        result = streams.gamma(2)
    assert memory.peak < result.nbytes + 2**20


def test_a_lazy_array_that_runs_into_the_next_jump_warns():
    for method in ("random", "normal"):
        rng = pb.Generator(pb.PhiloxTF(1).jumped(1))
        with pytest.warns(RuntimeWarning, match=r"next jump.*rng\.at") as caught:
            getattr(rng.lazy, method)(size=(1000, 2**62))
        assert caught[0].filename == __file__

    rng = pb.default_rng(1)
    with warnings.catch_warnings(action="error"):
        rng.lazy.random((7, 2**62))
        before = position(rng)
        with pytest.raises(RuntimeWarning):
            rng.lazy.random((2, 2**62))
    assert position(rng) == before


@pytest.mark.parametrize("dtype", ["i8", "u8", ">i8", "i4", "u4", "u2"])
@pytest.mark.parametrize("odd_one", [7, -1, 2**32 - 1, 2**32])
def test_many_small_ids_have_the_streams_that_they_have_in_short_arrays(backend, dtype, odd_one):
    """A long array of them is kept in 32 bits, as a copy."""
    rng, ids = pb.fast_rng(1), np.arange(5000)[::-1].copy()
    ids[2500] = odd_one
    ids = ids.astype(dtype).reshape(10, 500)
    streams, rows = rng.at(3, ids), [rng.at(3, row) for row in ids]
    ids[:] = 0
    calls = [
        lambda s: s.random(),
        lambda s: s.random(dtype=np.float32),
        lambda s: s.gamma(2.0, size=3),
        lambda s: s.random(130),
        lambda s: s.permutation(3),
    ]
    for call in calls:
        assert_same_bits(call(streams), np.stack([call(row) for row in rows]))
    reopened = pickle.loads(pickle.dumps(streams))
    assert_same_bits(reopened.normal(), np.stack([row.normal() for row in rows]))
