"""Threads never draw from one stream at once, and a loop's errors reach only its caller."""

import contextlib
import ctypes
import functools
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest
from numba.core.errors import TypingError
from numba.experimental import jitclass

import philox_bitgen as pb
from tests.support.helpers import PROJECT, interrupting, position, posix_only, run_python

RNG = pb.fast_rng(1)
HANDLE, STREAM = numba.typeof(RNG.numba), numba.typeof(RNG.numba.at(0))
ADVICE = r"rng\.at\(i\)\.normal"
two_threads = pytest.mark.skipif(numba.config.NUMBA_NUM_THREADS < 2, reason="needs two threads")


@functools.cache
def parallel(function, **options):
    return numba.njit(parallel=True, **options)(function)


@numba.njit
def helper(source, scale=1.0):
    return source.normal(0, scale)


@numba.njit
def second_of(pair):
    return pair[1].random()


@jitclass([("rng", HANDLE), ("stream", STREAM)])
class Model:
    def __init__(self, rng):
        self.rng, self.stream = rng, rng.at("model")

    def by_handle(self):
        return self.rng.gamma(2.0)

    def by_stream(self):
        return self.stream.random()


@jitclass([("model", Model.class_type.instance_type)])
class World:
    def __init__(self, model):
        self.model = model


def directly(rng, out):
    for i in numba.prange(len(out)):
        out[i] = rng.normal()


def by_another_name_in_an_inner_loop(rng, out):
    pair = rng, 1
    for i in numba.prange(len(out)):
        own = pair[0]
        for _ in numba.prange(2):
            out[i] += own.normal()


def in_a_comprehension(rng, out):
    return np.array([rng.normal() for _ in range(len(out))])


def from_one_stream(rng, out):
    stream = rng.at(1)
    for index in numba.pndindex(out.shape):
        out[index] = stream.normal()


def from_one_stream_by_a_helper(rng, out):
    stream = rng.at(1)
    for i in numba.prange(len(out)):
        out[i] = helper(stream)


@pytest.mark.parametrize(
    ("function", "no_rewrites"),
    [
        (by_another_name_in_an_inner_loop, False),
        *itertools.product(
            [directly, in_a_comprehension, from_one_stream, from_one_stream_by_a_helper],
            [False, True],
        ),
    ],
)
def test_a_loop_that_plainly_shares_a_stream_does_not_compile(function, no_rewrites):
    with pytest.raises(TypingError, match=ADVICE):
        parallel(function, no_rewrites=no_rewrites)(RNG.numba, np.zeros(4))


def test_a_parallel_stencil_may_not_draw():
    kernel = numba.stencil(lambda scales, rng: rng.normal(0, scales[0]))
    with pytest.raises(TypingError, match="stencil cannot draw"):
        parallel(lambda rng, scales: kernel(scales, rng))(RNG.numba, np.ones(4))


def by_a_helper(rng, out):
    for i in numba.prange(len(out)):
        out[i] = helper(rng)


def by_a_tuple(rng, out):
    pair = 1, rng
    for i in numba.prange(len(out)):
        out[i] = second_of(pair)


def by_a_tuple_of_a_stream(rng, out):
    pair = 1, rng.at(1)
    for i in numba.prange(len(out)):
        out[i] = second_of(pair)


def by_a_jitclass(rng, out):
    model = Model(rng)
    for i in numba.prange(len(out)):
        out[i] = model.by_handle()


def by_a_stream_in_a_jitclass_in_another(rng, out):
    world = World(Model(rng))
    for i in numba.prange(len(out)):
        out[i] = world.model.by_stream()


@pytest.mark.parametrize(
    ("function", "no_rewrites"),
    [
        (by_a_helper, False),
        (by_a_helper, True),
        (by_a_tuple, False),
        (by_a_tuple_of_a_stream, True),
        (by_a_jitclass, False),
        (by_a_stream_in_a_jitclass_in_another, False),
    ],
)
def test_a_hidden_draw_is_refused_every_time_and_moves_nothing(function, no_rewrites):
    rng = pb.fast_rng(1)
    for length in [1, 2, 1000] * 50:
        out = np.zeros(length)
        with pytest.raises(RuntimeError, match=ADVICE):
            parallel(function, no_rewrites=no_rewrites)(rng.numba, out)
        assert not out.any()
    assert helper(rng.numba) == pb.fast_rng(1).normal()


def from_a_list(sources, picks, out):
    for i in numba.prange(len(out)):
        out[i] = helper(sources[picks[i]])


LISTS = {
    "streams": lambda count: [pb.fast_rng(1).numba.at(i) for i in range(count)],
    "handles": lambda count: [child.numba for child in pb.fast_rng(1).spawn(count)],
}


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_may_have_one_for_each_turn(kind):
    sources, twins, out = numba.typed.List(LISTS[kind](30)), LISTS[kind](30), np.empty(30)
    for picks in np.arange(30), np.arange(30)[::-1].copy():
        parallel(from_a_list)(sources, picks, out)
        assert out.tolist() == [twins[pick].normal() for pick in picks]
    assert sources[7].normal() == twins[7].normal()


@two_threads
@pytest.mark.parametrize("kind", LISTS)
def test_two_threads_that_pick_one_from_a_list_are_refused_every_time(kind):
    sources = numba.typed.List(LISTS[kind](9))
    for picks in [np.zeros(2, int), np.zeros(10**4, int), np.arange(10) % 9] * 100:
        with pytest.raises(RuntimeError, match=ADVICE):
            parallel(from_a_list)(sources, picks, np.empty(len(picks)))


def test_a_handle_that_is_in_the_list_may_also_serve_for_keys():
    def both(rng, handles, out):
        for i in numba.prange(len(out)):
            out[i] = handles[np.int64(i)].normal() + rng.at(i).normal()

    handles, twins, out = (
        numba.typed.List(LISTS["handles"](4)),
        LISTS["handles"](4),
        np.empty((2, 4)),
    )
    parallel(both)(handles[0], handles, out[0])
    both(twins[0], twins, out[1])
    assert out[0].tolist() == out[1].tolist()


def test_a_list_may_have_one_for_each_thread():
    @parallel
    def by_thread(rng, out):
        streams = [rng.at(k) for k in range(numba.get_num_threads())]
        for i in numba.prange(len(out)):
            out[i] = streams[numba.get_thread_id()].normal()

    for chunk in [0, 10] * 50:
        with numba.parallel_chunksize(chunk):
            by_thread(RNG.numba, out := np.empty(1000))
        assert len(set(out)) == len(out)


@two_threads
def test_a_claim_in_an_inner_loop_lasts_for_the_outer_one():
    inner, one = parallel(from_a_list), np.zeros(1, int)

    @parallel
    def outer(sources, picks, out):
        for i in numba.prange(len(out)):
            inner(sources, picks[i], out[i])
            inner(sources, picks[i], out[i])

    sources, out = numba.typed.List(LISTS["streams"](2)), np.empty((2, 1))
    inner(sources, one, out[0])
    if numba.threading_layer() == "workqueue":
        pytest.skip("numba runs one parallel loop at a time there")
    for _ in range(50):
        outer(sources, np.array([one, one + 1]), out)
        with pytest.raises(RuntimeError, match=ADVICE):
            outer(sources, np.array([one, one]), out)


def test_a_turn_may_call_python_after_its_function_has_drawn():
    rng = pb.fast_rng(1)
    read_offset = ctypes.CFUNCTYPE(ctypes.c_int)(lambda: rng.bit_generator.offset)

    @parallel
    def offsets(handle, out):
        first = handle.normal()
        for i in numba.prange(len(out)):
            out[i] = read_offset() + handle.at(i).integers(1)
        return [first, handle.normal()]

    assert offsets(rng.numba, out := np.empty(4)) == pb.fast_rng(1).normal(size=2).tolist()
    assert out.tolist() == [2] * 4


def test_a_helper_may_fetch_its_stream_from_python():
    @numba.njit
    def fetched(i):
        with numba.objmode(stream=STREAM):
            stream = RNG.numba.at(i)
        return stream.normal() + stream.normal()

    assert numba.njit(lambda: fetched(3))() == RNG.at(3).normal(size=2).sum()


def test_two_loops_on_one_list_are_not_fused():
    def twice(rng, count):
        streams, first, second = [rng.at(i) for i in range(count)], np.empty(count), np.empty(count)
        for i in numba.prange(count):
            first[i] = streams[i].random()
        for i in numba.prange(count):
            second[i] = streams[count - 1 - i].random()
        return first, second

    assert np.array_equal(parallel(twice)(RNG.numba, 9), twice(RNG.numba, 9))


@pytest.mark.filterwarnings("ignore::numba.core.errors.NumbaPerformanceWarning")
def test_a_loop_that_numba_leaves_serial_may_draw_from_the_handle():
    out = np.empty(9)
    numba.njit(parallel={"prange": False})(directly)(pb.fast_rng(1).numba, out)
    assert out.tolist() == pb.fast_rng(1).normal(size=9).tolist()


@numba.njit(nogil=True)
def fill(source, out):
    for i in range(len(out)):
        out[i] = source.normal()


@numba.njit(nogil=True)
def fill_by_model(model, out):
    for i in range(len(out)):
        out[i] = helper(model.rng)


def at_once(*calls):
    """Start them together, each on a thread, and return their futures once all are done."""
    gate = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return [pool.submit(lambda call=call: (gate.wait(), call())[1]) for call in calls]


ROUTES = {
    "a handle": lambda rng, out: fill(rng.numba, out),
    "a jitclass": lambda rng, out: fill_by_model(Model(rng.numba), out),
    "Python": lambda rng, out: [rng.normal(out=part) for part in out.reshape(100, -1)],
}


@pytest.mark.parametrize("other", ROUTES)
def test_pythons_threads_take_turns(other):
    for _ in range(10):
        rng, out = pb.fast_rng(1), np.empty((2, 200_000))
        calls = zip([ROUTES["a handle"], ROUTES[other]], out, strict=True)
        for future in at_once(*(functools.partial(route, rng, own) for route, own in calls)):
            future.result()
        assert np.array_equal(np.sort(out, None), np.sort(pb.fast_rng(1).normal(size=out.size)))


HAS_DRAWN, MAY_END = threading.Event(), threading.Event()


@ctypes.CFUNCTYPE(None)
def pause():
    HAS_DRAWN.set()
    MAY_END.wait(60)


@numba.njit(nogil=True)
def draw_and_pause(source):
    source.normal()
    pause()


@contextlib.contextmanager
def in_use_on_another_thread(source):
    HAS_DRAWN.clear()
    MAY_END.clear()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(draw_and_pause, source)
        assert HAS_DRAWN.wait(60)
        try:
            yield
        finally:
            MAY_END.set()
        future.result()


def test_a_stream_that_another_thread_is_using_is_refused_every_time():
    for _ in range(20):
        stream = RNG.numba.at(1)
        with in_use_on_another_thread(stream):
            for draw in helper, lambda own: own.normal():
                with pytest.raises(RuntimeError, match=ADVICE):
                    draw(stream)
        assert helper(stream) == RNG.at(1).normal(size=2)[1]


def test_keyed_draws_wait_for_no_thread():
    by_key = numba.njit(lambda rng: rng.at(5).normal())
    with in_use_on_another_thread((rng := pb.fast_rng(1)).numba):
        assert by_key(rng.numba) == rng.at(5).normal() == rng.numba.at(5).normal()


def test_a_call_that_holds_one_generator_does_not_wait_for_another():
    both = numba.njit(lambda first, second: first.normal() + second.normal())
    own, busy = pb.fast_rng(1), pb.fast_rng(2)
    with in_use_on_another_thread(busy.numba), pytest.raises(RuntimeError, match=ADVICE):
        both(own.numba, busy.numba)
    assert at_once(own.normal)[0].result() == pb.fast_rng(1).normal(size=2)[1]


@posix_only
def test_ctrl_c_ends_the_wait_for_a_turn():
    helper((rng := pb.fast_rng(1)).numba)
    with in_use_on_another_thread(rng.numba):
        polls = iter([False] * 20 + [True])
        with pytest.raises(KeyboardInterrupt), interrupting(polls.__next__):
            helper(rng.numba)
    assert helper(rng.numba) == pb.fast_rng(1).normal(size=3)[2]


def test_the_state_cannot_change_under_a_jitted_function():
    rng = pb.fast_rng(1)

    def reseed():
        rng.bit_generator.state = pb.PhiloxTF(2).state

    @numba.njit
    def step(handle):
        with numba.objmode():
            reseed()
        return handle.at(1).random()

    with pytest.raises(RuntimeError, match="set it between calls"):
        step(rng.numba)
    assert position(rng) == position(pb.fast_rng(1))


def by_key(rng, scales, sizes, out):
    for i in numba.prange(len(out)):
        out[i] = rng.at(i).normal(0, scales[i], size=sizes[i])[0]


@pytest.mark.parametrize("no_rewrites", [False, True])
@pytest.mark.parametrize(
    ("scale", "size", "kind", "message"),
    [
        (-1, 1, ValueError, "scale must not be negative"),
        (1, 10**14, MemoryError, "not enough memory"),
        (1, 2**62, ValueError, "size is too big"),
    ],
)
def test_no_error_of_a_turn_is_lost(scale, size, kind, message, no_rewrites):
    for turn in 0, 4, 9:
        scales, sizes = np.ones(10), np.ones(10, int)
        scales[turn], sizes[turn] = scale, size
        with pytest.raises(kind, match=message):
            parallel(by_key, no_rewrites=no_rewrites)(RNG.numba, scales, sizes, np.empty(10))


def test_an_error_reaches_only_the_thread_whose_loop_had_it():
    run, count = parallel(by_key, nogil=True), 20_000
    good, sizes, out = np.ones(count), np.ones(count, int), np.empty((2, count))
    run(RNG.numba, good, sizes, out[0])
    if numba.threading_layer() == "workqueue":
        pytest.skip("numba runs one parallel loop at a time there")
    bad = np.where(np.arange(count) % (count // 2) == count // 4, -1.0, 1.0)
    for _ in range(50):
        failed, passed = at_once(
            lambda: run(pb.fast_rng(2).numba, bad, sizes, out[0]),
            lambda: run(RNG.numba, good, sizes, out[1]),
        )
        assert isinstance(failed.exception(), ValueError)
        assert passed.exception() is None
    assert np.array_equal(out[1], RNG.at(np.arange(count)).normal())


@pytest.mark.parametrize("layer", ["omp", "workqueue"])
def test_the_other_threading_layers(layer):
    tests = "(pick_one or each_turn or by_a_helper-False) and not compile"
    options = "-q", "-p", "no:cacheprovider", "--rootdir", PROJECT, "-k", tests
    result = run_python(
        "-m", "pytest", __file__, *options, NUMBA_THREADING_LAYER=layer, NUMBA_NUM_THREADS="2"
    )
    assert "5 passed" in result.stdout
