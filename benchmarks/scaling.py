"""Threads, parts of lazy arrays, memory and Dask."""

import functools
import os
import threading
import tracemalloc

import numpy as np

import philox_bitgen as pb

from . import calls
from .timing import Call, median_ns, print_header, print_row, verdict


def run_threads() -> None:
    """Print the speed-up of automatic threading over one thread. Below 0.91 is a miss."""
    samplers = [("random", "float32"), ("random", "float64")]
    samplers += [("truncated_normal", "float32"), ("truncated_normal", "float64")]
    os.environ["PHILOX_NUM_THREADS"] = "2"
    print_header("Values", *(f"`{method}`, {dtype}" for method, dtype in samplers))
    for power in (0, 6, 12, 14, *range(16, 23), 24):
        ratios = []
        for sampler in samplers:
            one, automatic = median_ns([calls.ours(*sampler, t)(2**power) for t in (1, None)])
            ratios.append(one / automatic)
        print_row(f"2^{power}", *ratios)
    os.environ["PHILOX_NUM_THREADS"] = "1"

    print()
    print_header("2^24 values", "Two threads", "Two independent fills", "Share", "Target")
    for method, dtype in samplers:
        halves = [calls.ours(method, dtype)(2**23) for _ in range(2)]
        wholes = [calls.ours(method, dtype, threads)(2**24) for threads in (1, 2)]
        one, two, apart = median_ns([*wholes, functools.partial(side_by_side, *halves)], 4)
        share = apart / two
        print_row(f"`{method}`, {dtype}", one / two, one / apart, share, verdict(share, 0.9))


def side_by_side(first: Call, second: Call) -> None:
    """Run two calls at once: what they gain is all that this machine's two cores can give."""
    helper = threading.Thread(target=second)
    helper.start()
    first()
    helper.join()


def run_lazy() -> None:
    """Print what a part of a huge lazy array costs beside a contiguous fill of its size."""
    rng = pb.default_rng(1)
    parts = {
        "1024 x 1024 block": np.s_[5001:6025, 70_003:71_027],
        "row": np.s_[5001],
        "column": np.s_[:, 5001],
    }
    print_header("Part of 10^6 x 10^6", "Sampler", "ns per value", "Contiguous", "Ratio")
    for name, key in parts.items():
        for method, dtype in [
            ("random", "float32"),
            ("random", "float64"),
            ("truncated_normal", "float32"),
            ("truncated_normal", "float64"),
        ]:
            lazy = getattr(rng.lazy, method)((10**6, 10**6), dtype=dtype)
            size = lazy[key].size
            eager = functools.partial(getattr(rng, method), size, dtype=dtype)
            part, whole = median_ns([functools.partial(lazy.__getitem__, key), eager])
            print_row(name, f"`{method}`, {dtype}", part / size, whole / size, part / whole)


def run_memory() -> None:
    """Print time and extra memory as float32 fills on two threads grow to 4 GB."""
    rng = pb.default_rng(1, threads=2)
    print_header("Values", "Parameters", "ns per value", "Extra MiB per thread")
    for power in (7, 8, 9):
        out = np.zeros((10 ** (power - 4), 10**4), np.float32)
        for name, options in [
            ("scalars", {}),
            ("a row of means", {"loc": calls.probit_means(10**4), "low": 0}),
        ]:
            fill = functools.partial(rng.truncated_normal, out=out, **options)
            (ns,) = median_ns([fill])
            tracemalloc.start()
            fill()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print_row(f"10^{power}", name, ns / out.size, peak / 2**20 / 2)


def run_dask() -> None:
    """Print the time to sum a matrix of normals on two threads, graph building included."""
    try:
        import dask.array
    except ImportError:
        print("Dask is not installed.")
        return
    shape, chunks = (16_384, 16_384), 2048
    arrays = {
        "`lazy.standard_normal(...).to_dask(...)`": lambda: (
            pb.default_rng(1).lazy.standard_normal(shape).to_dask(chunks)
        ),
        "`dask.array.random.default_rng(1).standard_normal(...)`": lambda: (
            dask.array.random.default_rng(1).standard_normal(shape, chunks=chunks)
        ),
    }
    times = median_ns(
        [lambda a=array: a().sum().compute(num_workers=2) for array in arrays.values()]
    )
    print_header("Sum of 16,384 x 16,384 float64 normals", "ns per value", "Times ours")
    for name, ns in zip(arrays, times, strict=True):
        print_row(name, ns / np.prod(shape), ns / times[0])
