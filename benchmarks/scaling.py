"""How time and memory grow with the size of a fill, and what a second thread gains."""

import functools
import threading
import tracemalloc

import numpy as np

import philox_bitgen as pb

from .tables import figure, print_header, print_row, target_note, verdict
from .timing import Call, median_ns

POWERS, ROW = (7, 8, 9), 10**4
MOST_MIB = 4
LARGE_CALLS = {
    "fast.random(out=out)": "float64",
    "fast.gamma(2.5, out=out)": "float32",
    "fast.truncated_normal(loc=row, low=0, out=out)": "float32",
    "fast.poisson(row, out=out)": "int32",
    "order.read(out=out.ravel())": "int64",
    "fast.shuffle(out.ravel())": "int32",
}
THREADED_CALLS = {
    "fast.random(out=out)": "float64",
    "fast.exponential(out=out)": "float32",
    "fast.truncated_normal(out=out)": "float64",
    "fast.gamma(2.5, out=out)": "float64",
    "fast.poisson(30.5, out=out)": "int64",
    "fast.normal(means, out=out)": "float64",
    "fast.random(out=out[::-1])": "float64",
}
LEAST_GAIN = 0.91
# By a call's milliseconds on one thread.
LEAST_SHARES = {1: 0.75, 10: 0.9}
OTHER_MILLISECONDS = (0.001, 0.1, 0.4, 0.55, 0.7, 0.85, 2, 4)


def time_and_memory(statement: str, dtype: str, count: int) -> str:
    """Format the nanoseconds for a value, and the MiB that tracemalloc sees."""
    fast = pb.fast_rng(1)
    names = {"fast": fast, "out": np.ones((count // ROW, ROW), dtype)}
    names |= {"row": np.linspace(0, 30, ROW), "order": fast.lazy.permutation(count)}
    tracemalloc.start()
    (ns,) = median_ns([statement], names)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    note = target_note(f"at most {MOST_MIB}", peak > MOST_MIB * 2**20)
    return f"{figure(ns / count)} ns, {figure(peak / 2**20)} MiB{note}"


def run_sizes() -> None:
    """Print time and extra memory as a fill grows to 8 GB."""
    print_header("Call", "Type", *(f"10^{power}" for power in POWERS))
    for statement, dtype in LARGE_CALLS.items():
        cells = (time_and_memory(statement, dtype, 10**power) for power in POWERS)
        print_row(f"`{statement}`", dtype, *cells)


def filler(statement: str, count: int, threads: int) -> Call:
    """Return a call that fills an array of its own."""
    out, means = np.ones(count, THREADED_CALLS[statement]), np.linspace(0, 1, count)
    names = {"fast": pb.fast_rng(1, threads=threads), "out": out, "means": means}
    return functools.partial(eval, compile(statement, "", "eval"), names)


def side_by_side(first: Call, second: Call) -> None:
    """Run two calls at once: what they gain is all that this machine's two cores can give."""
    helper = threading.Thread(target=second)
    helper.start()
    first()
    helper.join()


def gains(statement: str, milliseconds: float) -> tuple[float, float]:
    """Return the gain of allowing two threads, and that of two fills of half the size at once."""
    count = 2**18
    for _ in range(2):
        (ns,) = median_ns([filler(statement, count, 1)], seconds=0.1)
        count = int(count * milliseconds * 1e6 / ns) + 2
    halves = functools.partial(side_by_side, *(filler(statement, count // 2, 1) for _ in range(2)))
    one, two, apart = median_ns([filler(statement, count, 1), filler(statement, count, 2), halves])
    return one / two, one / apart


def run_threads() -> None:
    """Print the gain of allowing two threads, by the time that a call takes on one."""
    columns = (f"{each} at {ms} ms" for ms in LEAST_SHARES for each in ("Gain", "Share"))
    print_header("Call", "Type", "Least gain", *columns)
    for statement, dtype in THREADED_CALLS.items():
        found = {ms: gains(statement, ms) for ms in (*OTHER_MILLISECONDS, *LEAST_SHARES)}
        cells: list[float | str] = [verdict(min(own for own, _ in found.values()), LEAST_GAIN)]
        for ms, least in LEAST_SHARES.items():
            own, apart = found[ms]
            cells += [own, verdict(own / apart, least)]
        print_row(f"`{statement}`", dtype, *cells)
