"""How time and memory grow with the size of a fill, and what a second thread gains."""

import functools
import threading
import tracemalloc
from typing import Any

import numpy as np

import philox_bitgen as pb

from .tables import figure, print_header, print_row, verdict
from .timing import Call, median_ns

POWERS, ROW = (7, 8, 9), 10**4
LARGE_CALLS = {
    "fast.random(out=out)": "float64",
    "fast.gamma(2.5, out=out)": "float32",
    "fast.truncated_normal(loc=row, low=0, out=out)": "float32",
    "fast.poisson(row, out=out)": "int32",
    "order.read(out=out.ravel())": "int64",
    "fast.shuffle(out.ravel())": "int32",
}
LEAST_AUTOMATIC_GAIN, LEAST_SHARE = 0.91, 0.9


def time_and_memory(statement: str, dtype: str, count: int) -> str:
    """Format the nanoseconds for a value, and the MiB that tracemalloc sees."""
    fast = pb.fast_rng(1)
    names = {"fast": fast, "out": np.ones((count // ROW, ROW), dtype)}
    names |= {"row": np.linspace(0, 30, ROW), "order": fast.lazy.permutation(count)}
    tracemalloc.start()
    (ns,) = median_ns([statement], names)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{figure(ns / count)} ns, {figure(peak / 2**20)} MiB"


def run_sizes() -> None:
    """Print time and extra memory as a fill grows to 8 GB."""
    print_header("Call", "Type", *(f"10^{power}" for power in POWERS))
    for statement, dtype in LARGE_CALLS.items():
        cells = (time_and_memory(statement, dtype, 10**power) for power in POWERS)
        print_row(f"`{statement}`", dtype, *cells)


def filler(method: str, dtype: str, count: int, threads: int) -> Call:
    """Return a call that fills an array of its own."""
    draw: Any = getattr(pb.fast_rng(1, threads=threads), method)
    return functools.partial(draw, out=np.ones(count, dtype))


def side_by_side(first: Call, second: Call) -> None:
    """Run two calls at once: what they gain is all that this machine's two cores can give."""
    helper = threading.Thread(target=second)
    helper.start()
    first()
    helper.join()


def run_threads() -> None:
    """Print the gain of allowing two threads: the least at any size, and that for a large fill."""
    print_header("Method", "Least gain", "Gain at 2^24", "Two independent fills", "Share")
    for method in ("random", "truncated_normal"):
        for dtype in ("float64", "float32"):
            fill, gains = functools.partial(filler, method, dtype), []
            for power in (0, 6, 12, *range(16, 23)):
                one, two = median_ns([fill(2**power, 1), fill(2**power, 2)], seconds=0.5)
                gains.append(one / two)
            halves = functools.partial(side_by_side, fill(2**23, 1), fill(2**23, 1))
            one, two, apart = median_ns([fill(2**24, 1), fill(2**24, 2), halves], seconds=4)
            least, share = (
                verdict(min(gains), LEAST_AUTOMATIC_GAIN),
                verdict(apart / two, LEAST_SHARE),
            )
            print_row(f"`{method}`, {dtype}", least, one / two, one / apart, share)
