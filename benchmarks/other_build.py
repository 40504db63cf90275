"""Large calls beside another build: ``python -m benchmarks.other_build ITS_PYTHON [METHOD ...]``.

Each build runs in a process of its own, and the two are timed in turn.
"""

import argparse
import contextlib
import pickle
import statistics
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from .cases import METHODS, NUMPYS_METHODS, VALUES, Case, cases_of
from .machine import describe_cpu
from .tables import figure, print_header, print_row

# It imports nothing from here, since this folder needs today's build.
WORKER = """
import pickle, sys, timeit
import philox_bitgen as pb

bytes(30_000_000)  # After freeing this, glibc keeps its heap, so no call waits for new pages.
while sys.stdin.buffer.peek(1):
    if call := pickle.load(sys.stdin.buffer):
        timer = timeit.Timer(call[0], globals={**call[1], "rng": pb.fast_rng(1, threads=1)})
    print(min(timer.repeat(2, 1)), flush=True)
"""
SECONDS, LEAST_ROUNDS, MOST_ROUNDS = 0.5, 3, 41
KINDS = [(each, dtype) for each in (False, True) for dtype in ("float64", "float32")]


def seconds_of(worker: Any, call: tuple[str, dict[str, Any]] | None = None) -> float:
    """Time a new call, or the last one again."""
    pickle.dump(call, worker.stdin)
    worker.stdin.flush()
    return float(worker.stdout.readline())


def gain(workers: list[Any], statement: str, names: dict[str, Any]) -> float:
    """Return the median of the other build's time over ours."""
    first = sum(seconds_of(worker, (statement, names)) for worker in workers)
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


def main() -> None:
    """Print how many times faster this build is."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.other_build", description=__doc__)
    parser.add_argument("python", help="an interpreter that has the other build")
    parser.add_argument("methods", nargs="*", metavar="METHOD", help="by default, all")
    options = parser.parse_args()
    print(describe_cpu())
    with contextlib.ExitStack() as stack:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        workers = [
            stack.enter_context(subprocess.Popen([python, "-c", WORKER], **pipes))
            for python in (options.python, sys.executable)
        ]
        print_gains(workers, options.methods or list(METHODS))
        for statement, names in () if options.methods else other_calls():
            print_row(f"`{statement}`", gain(workers, statement, names), "", "", "")


if __name__ == "__main__":
    main()
