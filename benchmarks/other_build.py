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

from . import _one_thread, c_loops, loop_bodies  # noqa: F401 (the workers inherit its settings)
from .cases import METHODS, NUMPYS_METHODS, VALUES, Case, cases_of, typical_case
from .loops import C_LOOPS, C_SOURCE, KEYED_NORMALS, LOOPS, Loop, arrays
from .machine import describe_cpu
from .tables import figure, print_header, print_row

# It imports nothing from here, since this folder needs today's build.
WORKER = """
import pickle, sys, timeit
import philox_bitgen as pb

# After freeing this, glibc keeps its heap, so no call waits for new pages.
bytes(30_000_000 if sys.argv[1] == "kept" else 0)
print(*dir(pb.FastGenerator), flush=True)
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
# Calls in which each value has its own parameters or key, and two more that gain little on NumPy.
OWN_CALLS = [
    "rng.truncated_normal(loc=loc, low=0)",
    "rng.truncated_normal(loc=loc, low=0, dtype=np.float32)",
    "rng.truncated_normal(loc=loc, low=low, high=high)",
    "rng.truncated_normal(loc=loc, low=low, high=high, dtype=np.float32)",
    "rng.truncated_normal(loc=loc, low=-1, high=2)",
    "rng.truncated_normal(low=far)",
    "rng.at(3, ids).random()",
    "rng.at(3, ids).normal()",
    "rng.at(3, hashes).random()",
    "rng.noncentral_chisquare(5, 3, len(loc))",
    "rng.permuted(ids.reshape(-1, 1024), axis=1)",
]
OWN_SETUP = """
import numpy as np
given, count = np.random.default_rng(0), 2**18
loc, far = given.normal(size=count), given.uniform(5, 8, count)
ids, hashes = np.arange(count), given.integers(2**63, size=count)
low = np.where(given.normal(loc) > 0, 0, -np.inf)
high = np.where(low == 0, np.inf, 0)
"""
KEYED_SETUP = """
import numba, numpy as np
shares, out = np.random.default_rng(0).uniform(0.5, 1, 20_000), np.empty(20_000)
@numba.njit
def loop(rng, shares, out):
    for i in range(len(out)):
        out[i] = rng.at(3, i).{call}
"""
MORE_LOOPS = [
    Loop("`truncated_normal`, a new mean each time", loop_bodies.new_truncated_normals, 0, (-2, 2)),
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
    """Print a row for each loop in numba and in C."""
    print_header("Loop", "Gain")
    on_a_stream = Loop("`random` on one keyed stream", loop_bodies.uniforms, 0)
    for loop in [*LOOPS, *MORE_LOOPS, *KEYED_NORMALS, on_a_stream]:
        setup = f"{inspect.getsource(loop_bodies)}\nimport numba\n"
        setup += f"loop = numba.njit({loop.body.__name__})"
        source = "rng.numba.at(1)" if loop is on_a_stream else "rng.numba"
        names = {"given": arrays(loop.means)}
        print_row(loop.name, gain(workers, f"loop({source}, *given)", names, setup))
    for name, function, _ in C_LOOPS:
        setup = f"{inspect.getsource(c_loops)}\nloop = calls_in_c(source, name, *given)[0]"
        names = {"source": C_SOURCE, "name": function, "given": arrays()}
        print_row(name, gain(workers, "loop()", names, setup))


def print_keyed_gains(workers: list[Any], methods: list[str]) -> None:
    """Print a row for each method, in a numba loop over its last key."""

    def gain_of(method: str, factor: str) -> float:
        pairs = typical_case(method).arguments.items()
        given = ", ".join(f"{name}={type(x).__name__}({x}{factor})" for name, x in pairs)
        setup = KEYED_SETUP.format(call=f"{method}({given})")
        return gain(workers, "loop(rng.numba, shares, out)", {}, setup)

    print_header("Keyed loop", "The same parameters", "New ones")
    for method in methods:
        print_row(f"`{method}`", gain_of(method, ""), gain_of(method, " * shares[i]"))


@contextlib.contextmanager
def both_builds(python: str, heap: str = "kept") -> Iterator[tuple[list[Any], list[str]]]:
    """Yield the other build's worker and ours, and the methods that both have."""
    with contextlib.ExitStack() as stack:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        workers = [
            stack.enter_context(subprocess.Popen([own, "-c", WORKER, heap], **pipes))
            for own in (python, sys.executable)
        ]
        theirs, _ = (worker.stdout.readline().decode().split() for worker in workers)
        yield workers, [method for method in METHODS if method in theirs]


def print_own_gains(workers: list[Any], python: str) -> None:
    """Print a row for each of OWN_CALLS, also in new processes, which give memory back."""
    print_header("Call", "Heap kept", "New process")
    for call in OWN_CALLS:
        with both_builds(python, "new") as (new_workers, _):
            gains = [gain(pair, call, {}, OWN_SETUP) for pair in (workers, new_workers)]
        print_row(f"`{call}`", *gains)


def main() -> None:
    """Print how many times faster this build is."""
    tables = ["own", "small", "loops", "keyed"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.other_build", description=__doc__)
    parser.add_argument("python", help="an interpreter that has the other build")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(tables)} or a method")
    options = parser.parse_args()
    print(describe_cpu())
    with both_builds(options.python) as (workers, shared):
        parts = options.parts or [*shared, *tables]
        if methods := [part for part in parts if part not in tables]:
            print_gains(workers, methods)
        for statement, names in () if options.parts else other_calls():
            print_row(f"`{statement}`", gain(workers, statement, names), "", "", "")
        if "own" in parts:
            print_own_gains(workers, options.python)
        if "small" in parts:
            print_small_gains(workers)
        if "loops" in parts:
            print_loop_gains(workers)
        if "keyed" in parts:
            print_keyed_gains(workers, [name for name in shared if METHODS[name].is_elementwise])


if __name__ == "__main__":
    main()
