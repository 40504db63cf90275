"""Calls and loops beside another build: ``python -m benchmarks.other_build ITS_PYTHON [PART ...]``.

Each build runs in a process of its own, and the two are timed in turn.
"""

import argparse
import contextlib
import inspect
import pickle
import statistics
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import loop_bodies
from .cases import METHODS, NUMPYS_METHODS, VALUES, Case, cases_of
from .loops import LOOPS, Loop, arrays
from .machine import describe_cpu
from .tables import figure, print_header, print_row

# It imports nothing from here, since this folder needs today's build.
WORKER = """
import pickle, sys, timeit
import philox_bitgen as pb

bytes(30_000_000)  # After freeing this, glibc keeps its heap, so no call waits for new pages.
while sys.stdin.buffer.peek(1):
    if call := pickle.load(sys.stdin.buffer):
        statement, names, setup = call
        exec(setup, names := {**names, "pb": pb, "rng": pb.fast_rng(1, threads=1)})
        timer = timeit.Timer(statement, globals=names)
    print(min(timer.repeat(2, 1)), flush=True)
"""
SECONDS, LEAST_ROUNDS, MOST_ROUNDS = 0.5, 3, 41
KINDS = [(each, dtype) for each in (False, True) for dtype in ("float64", "float32")]
SMALL_CALLS = [
    "rng.random()",
    "rng.normal(1.0, 2.0)",
    "rng.gamma(2.5)",
    "rng.poisson(30.0)",
    "rng.zipf(2.5)",
    "rng.integers(10)",
    "rng.normal(size=10)",
    "rng.normal(x, 1.0, out=out)",
    "rng.choice(x)",
    "rng.choice(10, p=x)",
    "rng.multivariate_normal(x, cov)",
    "rng.at('a', 3).random()",
    "rng.at(ids).random()",
    "rng.lazy.normal(size=99)[5]",
    "pb.quantiles(x).poisson(4.0)",
    "enter(rng.numba)",
]
SMALL_SETUP = """
import numba, numpy as np
x, out, cov, ids = np.full(10, 0.1), np.empty(10), np.eye(10), np.arange(10)
enter = numba.njit(lambda handle: handle.random())
"""
KEYED_LOOPS = [
    Loop("keyed agents", loop_bodies.agents_by_key, 0),
    Loop("keyed normals", loop_bodies.keyed_normals, 0),
]


def seconds_of(worker: Any, call: tuple[str, dict[str, Any], str] | None = None) -> float:
    """Time a new call, or the last one again."""
    pickle.dump(call, worker.stdin)
    worker.stdin.flush()
    return float(worker.stdout.readline())


def gain(workers: list[Any], statement: str, names: dict[str, Any], setup: str = "") -> float:
    """Return the median of the other build's time over ours."""
    first = sum(seconds_of(worker, (statement, names, setup)) for worker in workers)
    rounds = min(MOST_ROUNDS, max(LEAST_ROUNDS, int(SECONDS / first)))
    return statistics.median(seconds_of(workers[0]) / seconds_of(workers[1]) for _ in range(rounds))


def other_calls() -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the calls whose time goes into keys, or into waits for memory."""
    for count in (1, 2, 3, 5):
        yield f"rng.at(7, ids).random({count})", {"ids": np.arange(VALUES // count)}
    for power in (6, 7):
        weights = np.random.default_rng(0).dirichlet(np.ones(10**power))
        yield f"rng.choice(10**{power}, 10**{power}, p=p)", {"p": weights}


def print_gains(workers: list[Any], methods: list[str]) -> None:
    """Print a row for each method, and the means of those that NumPy has."""

    def gain_of(case: Case) -> float:
        return gain(workers, case.call("rng"), case.names())

    print_header("Method", *(dtype + ", arrays" * each for each, dtype in KINDS))
    shared = []
    for method in methods:
        gains = {(case.per_element, case.dtype): gain_of(case) for case in cases_of(method)}
        print_row(f"`{method}`", *(figure(gains[kind]) if kind in gains else "" for kind in KINDS))
        shared += [gains] if method in NUMPYS_METHODS else []
    columns = ([gains[kind] for gains in shared if kind in gains] for kind in KINDS)
    print_row("Geometric mean", *(statistics.geometric_mean(c) if c else "" for c in columns))


def print_small_gains(workers: list[Any]) -> None:
    """Print a row for each call of a few values."""
    print_header("Small call", "Gain")
    for call in SMALL_CALLS:
        print_row(f"`{call}`", gain(workers, f"for _ in range(1000): {call}", {}, SMALL_SETUP))


def print_loop_gains(workers: list[Any]) -> None:
    """Print a row for each loop in numba."""
    print_header("Loop", "Gain")
    on_a_stream = Loop("`random` on one keyed stream", loop_bodies.uniforms, 0)
    for loop in [*LOOPS, *KEYED_LOOPS, on_a_stream]:
        setup = f"{inspect.getsource(loop_bodies)}\nimport numba\n"
        setup += f"loop = numba.njit({loop.body.__name__})"
        source = "rng.numba.at(1)" if loop is on_a_stream else "rng.numba"
        names = {"given": arrays(loop.means)}
        print_row(loop.name, gain(workers, f"loop({source}, *given)", names, setup))


def main() -> None:
    """Print how many times faster this build is."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.other_build", description=__doc__)
    parser.add_argument("python", help="an interpreter that has the other build")
    parser.add_argument("parts", nargs="*", metavar="PART", help="small, loops or a method")
    options = parser.parse_args()
    print(describe_cpu())
    with contextlib.ExitStack() as stack:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        workers = [
            stack.enter_context(subprocess.Popen([python, "-c", WORKER], **pipes))
            for python in (options.python, sys.executable)
        ]
        parts = options.parts or [*METHODS, "small", "loops"]
        if methods := [part for part in parts if part not in ("small", "loops")]:
            print_gains(workers, methods)
        for statement, names in () if options.parts else other_calls():
            print_row(f"`{statement}`", gain(workers, statement, names), "", "", "")
        if "small" in parts:
            print_small_gains(workers)
        if "loops" in parts:
            print_loop_gains(workers)


if __name__ == "__main__":
    main()
