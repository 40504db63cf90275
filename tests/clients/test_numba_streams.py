"""A keyed stream is right wherever it goes, and costs no allocation where it goes nowhere."""

import gc
import threading

import numba
import numpy as np
import pytest
from numba.core.runtime import _nrt_python, rtsys
from numba.experimental import jitclass

import philox_bitgen as pb
from tests.support.helpers import EXAMPLES, run_python

RNG = pb.fast_rng(1)


@pytest.fixture
def allocations():
    """Return a function that runs a call, and counts what numba allocated. None of it may leak."""

    def count(function, *arguments):
        function(*arguments)
        before = rtsys.get_allocation_stats()
        function(*arguments)
        gc.collect()
        after = rtsys.get_allocation_stats()
        assert after.alloc - before.alloc == after.free - before.free
        return after.alloc - before.alloc

    _nrt_python.memsys_enable_stats()
    yield count
    _nrt_python.memsys_disable_stats()


@numba.njit
def made(rng, i):
    return rng.at("made", i)


@numba.njit
def drawn_from(stream, scale=1.0):
    return stream.normal(0, scale)


@numba.njit
def lent_on(stream):
    return drawn_from(stream) + drawn_from(scale=2.0, stream=stream)


@numba.njit
def same(stream):
    return stream


@numba.njit
def stored(streams, stream):
    streams.append(stream)


@numba.njit
def first_of(*streams):
    return streams[0]


@numba.njit
def endless(stream):
    while True:
        yield stream.random()


def returned(rng, n):
    a, b = made(rng, 1), made(rng, 2)
    return [a.random() + b.random() for _ in range(n)]


def in_a_list(rng, n):
    streams = [rng.at(i) for i in range(n)]
    return [stream.random() for stream in streams + streams]


def stored_by_a_helper(rng, n):
    streams = numba.typed.List([rng.at(-1)])
    for i in range(n):
        stored(streams, rng.at(i))
    return [stream.random() for stream in streams]


def in_a_dict_or_a_tuple(rng, n):
    streams, pair = {}, (rng.at(-1), 0)
    for i in range(n):
        streams[i] = pair[0]
        pair = rng.at(i), i
    return [stream.random() for stream in streams.values()]


def kept_for_the_next_turn(rng, n):
    values, last = [0.0], rng.at(-1)
    for i in range(n):
        own = rng.at(i)
        values.append(own.random() - last.random())
        last = own
    return values


def kept_from_one_turn(rng, n):
    values = [0.0]
    for i in range(n):
        own = rng.at(i)
        if i == 0:
            first = own
        values.append(own.random() - first.random())
    return values


def kept_as_a_method(rng, n):
    values, draw = [0.0], rng.at(-1).random
    for i in range(n):
        own = rng.at(i)
        values.append(draw())
        draw = own.random
    return values


def handed_back_by_helpers(rng, n):
    values, last, other = [0.0], rng.at(-1), rng.at(-2)
    for i in range(n):
        own, second = rng.at(i), rng.at(i, 2)
        values.append(last.random() - other.random())
        last, other = same(own), first_of(second)
    return values


def two_names(rng, n):
    values = [0.0]
    for i in range(n):
        own = rng.at(i)
        alias = own if i % 2 else rng.at(i, 1)
        values.append(alias.random() - own.random())
    return values


@pytest.mark.parametrize(
    "function",
    [
        returned,
        in_a_list,
        stored_by_a_helper,
        in_a_dict_or_a_tuple,
        kept_for_the_next_turn,
        kept_from_one_turn,
        kept_as_a_method,
        handed_back_by_helpers,
        two_names,
    ],
)
def test_streams_that_escape(function, allocations):
    compiled = numba.njit(function)
    assert compiled(RNG.numba, 5) == function(RNG.numba, 5)
    allocations(compiled, RNG.numba, 5)


def test_a_method_of_the_users_own_may_keep_its_stream():
    numba.extending.overload_method(type(numba.typeof(RNG.numba.at(1))), "itself")(
        lambda stream: lambda stream: stream
    )

    @numba.njit
    def values(rng):
        streams = [rng.at(i).itself() for i in range(3)]
        return [stream.random() for stream in streams]

    assert values(RNG.numba) == RNG.at(range(3)).random().tolist()


def test_generators():
    @numba.njit
    def own_stream(rng):
        stream = rng.at(3)
        while True:
            yield stream.random()

    given_one = numba.njit(lambda rng: endless(rng.at(3)))
    for values in own_stream(RNG.numba), given_one(RNG.numba):
        assert [next(values) for _ in range(3)] == RNG.at(3).random(3).tolist()


def test_python_and_jitted_code_move_one_stream(allocations):
    @jitclass([("stream", numba.typeof(RNG.numba.at(0)))])
    class Agent:
        def __init__(self, rng):
            self.stream = rng.at("made", 7)

        def step(self):
            return self.stream.normal()

    expected = RNG.at("made", 7).normal(size=4).tolist()
    for stream in made(RNG.numba, 7), RNG.numba.at("made", 7):
        assert same(stream) is stream
        listed = numba.typed.List([stream])
        assert [
            stream.normal(),
            drawn_from(stream),
            listed[0].normal(),
            stream.normal(),
        ] == expected
    agent = Agent(RNG.numba)
    assert [agent.step(), agent.stream.normal(), drawn_from(agent.stream), agent.step()] == expected
    allocations(lambda: drawn_from(made(RNG.numba, 1)))


@pytest.mark.parametrize("parallel", [False, True])
def test_the_common_loop_neither_allocates_nor_counts_references(parallel, allocations):
    @numba.njit(parallel=parallel)
    def step(rng, weights, out):
        for i in numba.prange(len(out)):
            own = rng.at("step", i)
            out[i] = own.poisson(3.0) if own.random() < 0.5 else own.categorical(weights)
            out[i] += lent_on(own) + rng.at("other", i).normal()

    few, many, expected = np.empty(2), np.empty(50), np.empty(50)
    arguments = RNG.numba, np.ones(4)
    assert allocations(step, *arguments, few) == allocations(step, *arguments, many)
    step.py_func(*arguments, expected)
    assert many.tolist() == expected.tolist()


def test_no_reference_is_counted_inside_a_loop():
    @numba.njit
    def total(rng, n):
        result = 0.0
        for i in range(n):
            result += rng.at(i).poisson(3.0) + rng.normal() + rng.gamma(2.0)
        return result

    total(RNG.spawn(1)[0].numba, 1)
    code = total.inspect_llvm(total.signatures[0])
    own = code[code.index("\ndefine ") :].split("\n}")[0]
    assert "philox_bitgen_rng_draw" in own
    assert "NRT_incref" not in own


def test_an_array_comprehension_loses_no_error():
    @numba.njit(parallel=True)
    def values(rng, scales):
        return np.array([rng.at(i).normal(0, scales[i]) for i in range(len(scales))])

    assert values(RNG.numba, np.ones(6)).tolist() == RNG.at(range(6)).normal().tolist()
    with pytest.raises(ValueError, match="scale must not be negative"):
        values(RNG.numba, np.arange(4.0, -2, -1))


def test_what_threads_do_not_share_is_allowed():
    def mixed(rng, out):
        streams, shift = [rng.at("listed", i) for i in range(len(out))], rng.normal()
        for i in numba.prange(len(out)):
            own = rng.at(i)
            out[i] = streams[i].random() + shift
            for _ in numba.prange(2):
                out[i] += own.random()
            if i > 5:
                some = rng.at(i, 1)
            elif i > 2:
                some = rng.at(i, 2)
            if i > 2:
                out[i] += some.random()
        return rng.normal()

    def directly(rng, out):
        for i in numba.prange(len(out)):
            out[i] = rng.normal()

    for compiled in numba.njit(parallel=True)(mixed), numba.njit(directly):
        found, expected = np.zeros(9), np.zeros(9)
        assert compiled(pb.fast_rng(1).numba, found) == compiled.py_func(
            pb.fast_rng(1).numba, expected
        )
        assert found.tolist() == expected.tolist()


def test_arrays_and_orders_in_prange():
    @numba.njit(parallel=True)
    def rows(rng, out):
        for i in numba.prange(len(out)):
            own, items = rng.at(i), np.arange(5.0)
            own.shuffle(items)
            out[i] = items + own.permutation(5) * own.random(5) + own.normal(scale=2, size=5)
            out[i, 0] = rng.at(0).categorical([1.0, 2.0, i]) + rng.at(0).random()
        return rng.standard_normal(3) + 1

    found, expected = np.empty((2, 40, 5))
    last = rows(pb.fast_rng(1).numba, found), rows.py_func(pb.fast_rng(1), expected)
    assert (found.tolist(), last[0].tolist()) == (expected.tolist(), last[1].tolist())


def test_an_error_in_prange_stops_the_function_and_no_other():
    @numba.njit(parallel=True, nogil=True)
    def total(rng, scales, reached):
        result = 0.0
        if len(scales) > 0:
            for i in numba.prange(len(scales)):
                result += drawn_from(rng.at(i), scales[i])
        reached[0] = True
        return result

    scales, reached = np.ones(10**5), np.zeros(1, bool)
    scales[-1] = -1
    with pytest.raises(ValueError, match="scale must not be negative"):
        total(RNG.numba, scales, reached)
    assert not reached[0]
    assert total(RNG.numba, scales[:0], reached) == 0

    def fail_meanwhile():
        while not done.is_set():
            with pytest.raises(ValueError, match="scale"):
                drawn_from(RNG.numba.at(1), -1.0)

    done, expected = threading.Event(), RNG.at(np.arange(10**5 - 1)).normal().sum()
    (other := threading.Thread(target=fail_meanwhile)).start()
    try:
        for _ in range(20):
            assert total(RNG.numba, scales[:-1], reached) == pytest.approx(expected)
    finally:
        done.set()
        other.join()


def test_the_example_gives_the_array_versions_result_on_any_thread_count():
    lines = run_python(EXAMPLES / "numba_agents.py", NUMBA_NUM_THREADS="3").stdout.splitlines()
    assert [line.split(":")[0] for line in lines] == [
        "arrays",
        "1 thread",
        "2 threads",
        "3 threads",
    ]
    assert len({line.split(":")[1] for line in lines}) == 1
    assert int(lines[0].split()[1].replace(",", "")) > 10_000
