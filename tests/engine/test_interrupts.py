"""Calls of any shape see Ctrl-C soon, free their results, and end whatever other threads do."""

import gc
import itertools
import weakref
from unittest import mock

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._engine import threads as _threads
from philox_bitgen._engine.native import rank_fastest
from tests.support.helpers import ScriptedBits, interrupting, position, posix_only, run_code
from tests.support.sampler_cases import CASES, ROW_CASES, each, generator


def tasks_of(call):
    """Return the length of the tasks in which the call does its last piece of work."""
    with mock.patch.object(_threads.Schedule, "run", autospec=True) as run:
        call()
    return run.call_args.args[0].task_values


@each(ROW_CASES)
def test_a_long_row_is_a_task(case):
    case, rng = case.with_list(2 * 10**6), pb.fast_rng(1)
    if case.sampler.name == "multinomial":
        case = case.replacing(1, case.parameters[1] / 2000)
    method, parameters = case.sampler.name, case.parameters[:2]
    for call in (
        lambda: case.draw(generator(), 64),
        lambda: case.draw(np.random.SFC64(1), 64),
        lambda: getattr(rng.at([1, 2]), method)(*parameters, 32),
        lambda: case.lazy(generator(), 64)[:, 5],
        lambda: case.lazy(generator(), 64).read(np.s_[:, :2], out=np.empty((2, 64), case.dtype).T),
    ):
        assert tasks_of(call) == 1


@posix_only
def test_ctrl_c_stops_within_a_row():
    out = np.zeros((64, 2))
    lazy = pb.fast_rng(1, threads=1).lazy.dirichlet(np.ones(2 * 10**6), 64)
    with pytest.raises(KeyboardInterrupt), interrupting(out.any):
        lazy.read(np.s_[:, :2], out=out)
    assert np.count_nonzero(out[:, 0]) <= 3


@posix_only
def test_no_collection_can_swallow_a_simulated_ctrl_c():
    with interrupting(lambda: False):
        collections = gc.get_stats()[0]["collections"]
        containers = [[] for _ in range(10**5)]
        assert gc.get_stats()[0]["collections"] == collections
    assert gc.isenabled()
    del containers


def test_a_long_list_has_shorter_tasks():
    rng = pb.fast_rng(1, threads=1)
    short, long = (tasks_of(lambda n=n: rng.categorical(np.ones(n), 10**7)) for n in (9, 2**22))
    assert long < short / 3


@pytest.mark.parametrize("length", [0, 1])
def test_lines_with_nothing_to_shuffle_only_move_the_generator(length):
    rng, x = pb.fast_rng(1), np.empty((10**13, length), "V0")
    assert rng.permuted(x, axis=1, out=x) is x
    assert rng.permuted(np.zeros((10**13, 0)), axis=1).shape == (10**13, 0)
    assert position(rng) == position(pb.PhiloxTF(1).advance(8 * 10**13))


def windows(dtype):
    return np.lib.stride_tricks.sliding_window_view(np.ones(2 * 10**6, dtype), 10**6)


# Each would take many minutes, and needs little memory.
ENDLESS = {
    "empty lines": lambda _: pb.fast_rng(np.random.SFC64(1)).permuted(
        np.zeros((10**13, 0)), axis=1
    ),
    "a domain": lambda rng: rng.lazy.gamma(windows(np.float32)),
    "a count's domain": lambda rng: rng.lazy.binomial(windows(np.int8), 0.5),
}


@posix_only
@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_ends_an_endless_call(name):
    rng, ticks = pb.fast_rng(1), itertools.count()
    with pytest.raises(KeyboardInterrupt), interrupting(lambda: next(ticks) > 50):
        ENDLESS[name](rng)
    assert position(rng) == position(pb.fast_rng(1))


@posix_only
def test_ctrl_c_is_seen_throughout_a_weighted_sample():
    # Without its own checks, the ranking would let a handler run once or twice.
    speeds, ticks = pb.fast_rng(1).random(4 * 10**6), itertools.count()
    with pytest.raises(KeyboardInterrupt), interrupting(lambda: next(ticks) > 10):
        rank_fastest(speeds, np.empty(len(speeds), np.int64), len(speeds))
    assert (np.diff(speeds) > 0).any()


@posix_only
@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupted_fill_frees_its_result_without_a_collection(threads):
    memory = np.zeros(1)
    outs = [np.lib.stride_tricks.as_strided(memory, (2**42,), (0,))]
    result = weakref.ref(outs[0])
    gc.disable()
    try:
        # The traceback is kept, as in a console.
        with pytest.raises(KeyboardInterrupt) as caught, interrupting(memory.any):
            pb.fast_rng(1, threads=threads).gamma(2, out=outs.pop())
        assert caught.tb is not None
        assert result() is None
    finally:
        gc.enable()


def test_a_large_fill_at_exit_ends():
    result = run_code("""
        import os, philox_bitgen as pb

        class Saver:
            def __del__(self, rng=pb.fast_rng(1, threads=2), write=os.write):
                write(1, repr(float(rng.gamma(2, size=5 * 10**6)[-1])).encode())

        saver = Saver()
    """)
    assert float(result.stdout) == pb.fast_rng(1).lazy.gamma(2, size=5 * 10**6)[-1]


REALS = [0.5, 0, -0.5, -3, 2, 1e-300, 30, 1e18, -1e18, 1e308, np.inf, -np.inf, np.nan]
COUNTS = [0, 1, -1, -5, 3, 70_000, 2**33, -(2**33), 2**45, 2**63 - 1, -(2**63)]


@each(
    case
    for case in CASES + ROW_CASES
    if case.dtype in ("float64", "int64", "int8") and not case.sampler.scalars_only
    if case.numbers
)
def test_a_fill_ends_though_a_parameter_changes_after_its_check(backend, case):
    """The first word that is read stands in for another thread."""
    words = pb.default_rng(1).integers(2**64, size=999, dtype=np.uint64).tolist()
    for index, parameter in case.numbers:
        if parameter.name == "slack" or case.parameters[index] is None:
            continue
        bad = COUNTS if isinstance(parameter.typical, int) else REALS
        array = np.full(4 * len(bad), case.parameters[index], type(parameter.typical))
        source = ScriptedBits(words, lambda array=array, bad=bad: np.copyto(array, bad * 4))
        assert len(case.replacing(index, array).draw(source)) == len(array)
        assert array[1] == bad[1]


def test_a_long_search_survives_a_thread_that_writes_to_its_result():
    run_code("""
        import threading
        import numpy as np, philox_bitgen as pb

        rng, weights = pb.fast_rng(1, threads=1), np.ones(10**5)
        out, stop = np.empty(2**14, np.int64), threading.Event()

        def scribble():
            while not stop.is_set():
                out[:] = 2**50

        writer = threading.Thread(target=scribble)
        writer.start()
        for _ in range(100):
            rng.categorical(weights, out=out)
        stop.set()
        writer.join()
        assert rng.categorical(weights, out=out).max() < len(weights)
    """)
