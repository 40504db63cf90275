"""Threads inside a call, threads that share a generator, Ctrl-C and fork."""

import itertools
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import philox_bitgen as pb
from philox_bitgen._engine import threads as _threads
from philox_bitgen._engine.native import SAMPLERS, Request
from tests.support.digests import SINGLE_CALLS
from tests.support.helpers import assert_same_bits, position, posix_only, run_code, skip_under_asan


@pytest.fixture
def frequent_switches():
    previous = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(previous)


def on_four_threads(work):
    with ThreadPoolExecutor(4) as pool:
        return [future.result() for future in [pool.submit(work) for _ in range(4)]]


SERIAL = ("random_raw", "capsule", "integers")


@pytest.mark.parametrize("name", [name for name in SINGLE_CALLS if not name.startswith(SERIAL)])
def test_any_number_of_threads_gives_the_same_bytes(eager_threads, started_threads, name):
    results = []
    for threads in (1, 2, 3, 7):
        started_threads.clear()
        rng = pb.Generator(pb.PhiloxTF(key=1, counter=2**64 - 999).advance(3), threads=threads)
        results.append((SINGLE_CALLS[name](rng, 20_011).tobytes(), position(rng)))
        assert len(started_threads) == threads - 1
    assert results[1:] == results[:1] * 3


@given(
    st.lists(st.integers(0, 40) | st.integers(0, 12_000), max_size=6),
    st.sampled_from([name for name in SINGLE_CALLS if "mixed" not in name and name != "bytes"]),
)
def test_any_split_into_calls_gives_the_same_bytes(counts, name):
    whole, pieces = pb.default_rng(1), pb.default_rng(1)
    joined = b"".join(SINGLE_CALLS[name](pieces, count).tobytes() for count in counts)
    assert joined == SINGLE_CALLS[name](whole, sum(counts)).tobytes()
    assert position(pieces) == position(whole)


@given(st.integers(0, 10**5), st.floats(0.1, 10**6), st.integers(1, 4))
def test_tasks_cover_an_array_and_are_cut_between_groups(values, ns_per_value, threads):
    tasks = []
    _threads.schedule(values, ns_per_value, threads).run(values, lambda *ends: tasks.append(ends))
    assert [n for task in sorted(tasks) for n in range(*task)] == list(range(values))
    assert all(start % 4 == 0 and start < stop for start, stop in tasks)


def test_only_work_that_pays_is_split(started_threads):
    rng = pb.default_rng(1, threads=3)
    rng.random(10_000)
    rng.integers(1000, size=2**23)
    rng.bit_generator.random_raw(2**23)
    pb.Generator(np.random.PCG64(1), threads=3).truncated_normal(2**20)
    assert not started_threads
    rng.truncated_normal(2**22)
    assert len(started_threads) == 2
    assert not any(thread.is_alive() for thread in started_threads)


@pytest.mark.parametrize(
    ("milliseconds", "expected"), [(0.6, 1), (0.75, 2), (1.6, 3), (10, 7), (100, 23), (10**4, 64)]
)
def test_threads_grow_with_the_root_of_the_work(milliseconds, expected):
    assert _threads.schedule(10**6, milliseconds, 64).threads == expected


def test_arrays_and_layouts_count_towards_the_work(started_threads):
    def helpers(count, change_scale, change_out):
        started_threads.clear()
        out = change_out(np.empty(count))
        pb.fast_rng(1, threads=2).exponential(change_scale(np.ones(count)), out=out)
        return len(started_threads)

    request = Request.for_later(SAMPLERS["exponential"], (1.0,), 1, None, copy=False)
    too_few = int(4 * _threads.THREAD_NS / request.cost())
    assert helpers(too_few, np.max, np.asarray) == 0
    assert helpers(too_few, np.asarray, np.asarray) == 1
    assert helpers(too_few, np.max, np.flip) == 1


@pytest.mark.parametrize("bad", [-1.0, -0.0])
def test_a_long_parameter_is_checked_on_threads(started_threads, bad):
    rng, scales = pb.fast_rng(1, threads=2), np.ones((3, 2**20))
    scales[2, 77] = bad
    with pytest.raises(ValueError, match=r"^scale must .*\(2, 77\)"):
        rng.exponential(scales)
    assert len(started_threads) == 1
    assert position(rng) == position(pb.PhiloxTF(1))


@pytest.mark.parametrize(
    ("threads", "philox", "openmp", "expected"),
    [(2, "5", "4", 2), (None, "5", "4", 5), (None, "", "4,2", 4), (None, " 1 ", "4", 1)],
)
def test_the_thread_limit(
    monkeypatch, eager_threads, started_threads, threads, philox, openmp, expected
):
    monkeypatch.setenv("PHILOX_NUM_THREADS", philox)
    monkeypatch.setenv("OMP_NUM_THREADS", openmp)
    pb.default_rng(1, threads=threads).random(20_000)
    assert len(started_threads) == expected - 1


def test_bad_thread_limits(monkeypatch, eager_threads):
    for threads, error in [(0, ValueError), (-1, ValueError), (2.0, TypeError)]:
        with pytest.raises(error, match="threads"):
            pb.default_rng(1, threads=threads)
    monkeypatch.setenv("PHILOX_NUM_THREADS", "many")
    rng = pb.default_rng(1)
    with pytest.raises(ValueError, match="PHILOX_NUM_THREADS"):
        rng.random(20_000)
    assert position(rng) == position(pb.PhiloxTF(1))


def test_the_caller_does_the_work_when_no_thread_starts(monkeypatch, eager_threads):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    expected = pb.default_rng(1, threads=1).random(20_000)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert_same_bits(pb.default_rng(1, threads=4).random(20_000), expected)


def test_an_error_on_one_thread_stops_all(started_threads):
    calls = itertools.count()

    def fail_on_a_helper(start, stop):
        next(calls)
        if threading.current_thread() is not threading.main_thread():
            raise MemoryError

    with pytest.raises(MemoryError):
        _threads.Schedule(3, 1).run(10**7, fail_on_a_helper)
    assert next(calls) < 10**7
    assert not any(thread.is_alive() for thread in started_threads)


def test_a_thread_is_awaited_until_it_has_freed_its_locals():
    # By then it has left threading.enumerate().
    local, both_work, freeing = threading.local(), threading.Barrier(2), threading.Event()
    freed = []

    class SlowToFree:
        def __del__(self):
            freeing.set()
            time.sleep(0.2)
            freed.append(True)

    def fill_task(start, stop):
        both_work.wait(60)
        if threading.current_thread() is threading.main_thread():
            assert freeing.wait(60)
        else:
            local.value = SlowToFree()

    _threads.Schedule(2, 1).run(2, fill_task)
    assert freed


def test_threads_that_share_a_generator_draw_each_value_once(frequent_switches):
    rng = pb.default_rng(1)
    plain = np.random.Generator(rng.bit_generator)

    def work():
        calls = [(rng, 1), (rng, 9000), (plain, 500), (rng, None), (rng.lazy, 7)] * 20
        return np.concatenate([np.ravel(owner.random(size)) for owner, size in calls])

    drawn = np.concatenate(on_four_threads(work))
    assert_same_bits(np.sort(drawn), np.sort(pb.default_rng(1).random(drawn.size)))


def test_threads_that_spawn_get_distinct_children(frequent_switches):
    parent = pb.PhiloxTF(key=1)
    keys = on_four_threads(lambda: [parent.spawn(1)[0].key for _ in range(2000)])
    assert len(set(itertools.chain(*keys))) == 8000


@pytest.mark.parametrize("kind", [np.random.Generator, pb.Generator])
def test_the_state_is_whole_during_fills(frequent_switches, kind):
    generator, count = pb.PhiloxTF(key=1), 2**16
    starts = [pb.PhiloxTF(key=key).state for key in (1, 2)]
    streams = [pb.Generator(pb.PhiloxTF(key=key)).random((40, count)) for key in (1, 2)]
    with ThreadPoolExecutor(1) as pool:
        fills = pool.submit(lambda: [kind(generator).random(count) for _ in range(40)])
        for turn in itertools.count():
            state = generator.state["state"]
            assert state["offset"] == state["counter"][0] % (count // 2) == 0
            generator.state = starts[turn % 2]
            if fills.done():
                break
    expected = {row[0]: row for stream in streams for row in stream}
    for fill in fills.result():
        assert_same_bits(fill, expected[fill[0]])


@posix_only
@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_a_long_fill(threads):
    # The signal comes from a thread that runs only if the fill lets go of the GIL. With a stride
    # of zero the fill needs no memory and would take hours, so it cannot end by itself.
    run_code(f"""
        import os, signal, threading
        import numpy as np, philox_bitgen as pb

        signal.signal(signal.SIGINT, signal.default_int_handler)
        rng = pb.Generator(pb.PhiloxTF(key=1), threads={threads})
        out = np.lib.stride_tricks.as_strided(np.zeros(1), (2**42,), (0,))

        def interrupt():
            while out[0] == 0:
                pass
            os.kill(os.getpid(), signal.SIGINT)

        interrupter = threading.Thread(target=interrupt)
        interrupter.start()
        try:
            rng.truncated_normal(out=out)
        except KeyboardInterrupt:
            interrupter.join()
        assert threading.enumerate() == [threading.main_thread()]
        assert rng.bit_generator.counter == 2**41
    """)


def test_ctrl_c_while_a_thread_starts_leaves_none_behind():
    # Thread.start launches the thread, then waits on an Event for it to run.
    run_code("""
        import threading
        from unittest import mock
        import philox_bitgen as pb

        with mock.patch("threading.Event.wait", side_effect=KeyboardInterrupt):
            for _ in range(20):
                try:
                    pb.default_rng(1, threads=2).truncated_normal(2**22, low=9)
                except KeyboardInterrupt:
                    assert threading.enumerate() == [threading.main_thread()]
                else:
                    raise AssertionError("no thread was started")
    """)


def test_ctrl_c_just_before_a_thread_is_launched_does_not_hang():
    # Thread.start has listed the thread by then, and it stays listed for ever.
    run_code("""
        import sys, threading
        import philox_bitgen as pb

        def interrupt(frame, event, function):
            if event == "c_call" and function.__name__.startswith(("start_new", "start_joinable")):
                raise KeyboardInterrupt

        sys.setprofile(interrupt)
        try:
            pb.default_rng(1, threads=2).truncated_normal(2**22, low=9)
        except KeyboardInterrupt:
            assert [thread.is_alive() for thread in threading.enumerate()] == [True, False]
        else:
            raise AssertionError("the interrupt was lost")
    """)


@posix_only
def test_ctrl_c_during_the_last_task_waits_for_it():
    run_code("""
        import signal, threading, time
        from philox_bitgen._engine.threads import Schedule

        signal.signal(signal.SIGINT, signal.default_int_handler)
        main, helper_began, finished = threading.main_thread(), threading.Event(), []

        def fill_task(start, stop):
            if threading.current_thread() is main:
                helper_began.wait()
                return
            helper_began.set()
            time.sleep(0.1)
            signal.pthread_kill(main.ident, signal.SIGINT)
            time.sleep(0.1)
            finished.append(start)

        try:
            Schedule(threads=2, task_values=1).run(2, fill_task)
        except KeyboardInterrupt:
            assert finished
            assert threading.enumerate() == [main]
        else:
            raise AssertionError("the interrupt was lost")
    """)


@posix_only
@skip_under_asan("ASan's own allocator can stay locked in the child")
def test_a_child_forked_during_fills_can_draw():
    run_code("""
        import os, signal, threading
        import philox_bitgen as pb

        rng, stop = pb.default_rng(1, threads=2), threading.Event()

        def keep_filling():
            while not stop.is_set():
                rng.truncated_normal(500_000), rng.random(500_000), rng.random(100)

        filler = threading.Thread(target=keep_filling)
        filler.start()
        try:
            for _ in range(25):
                if (child := os.fork()) == 0:
                    signal.alarm(60)
                    rng.random(), rng.truncated_normal(500_000), rng.spawn(1)
                    os._exit(0)
                assert os.waitpid(child, 0)[1] == 0
        finally:
            stop.set()
    """)
