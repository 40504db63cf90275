"""Columns of strings as keys, and a Dask array as a parameter."""

import hashlib
from functools import partial
from typing import Any

import numpy as np

import philox_bitgen as pb

from .tables import print_header, print_row, verdict
from .timing import median_ns

KEYS, LEVELS, RATES, CHUNK = 10**6, 1000, 2**26, 2**22
STRINGS_TARGET, CATEGORICAL_TARGET, DASK_TARGET = 5, 20, 3


def by_hashlib(column: Any) -> Any:
    """Hash each string in turn with the standard library, to the same numbers."""
    digests = (
        hashlib.blake2b(key.encode(), digest_size=8).digest() for key in np.asarray(column, object)
    )
    return np.frombuffer(b"".join(digests), "<u8")


def key_columns() -> dict[str, tuple[Any, float]]:
    """Return each column, with its target."""
    import pandas as pd
    import polars as pl
    import pyarrow as pa

    names = [f"customer-{number:07}" for number in range(KEYS)]
    few = [names[number] for number in np.random.default_rng(0).integers(LEVELS, size=KEYS)]
    strings = {"NumPy": np.array(names, object), "pandas": pd.Series(names)}
    strings |= {"polars": pl.Series(names), "Arrow": pa.array(names)}
    coded = {"pandas": pd.Series(few, dtype="category")}
    coded |= {
        "polars": pl.Series(few, dtype=pl.Categorical),
        "Arrow": pa.array(few).dictionary_encode(),
    }
    return {
        **{f"distinct strings, {name}": (own, STRINGS_TARGET) for name, own in strings.items()},
        **{f"{LEVELS} levels, {name}": (own, CATEGORICAL_TARGET) for name, own in coded.items()},
    }


def print_keys() -> None:
    """Print the time of `at` for each key."""
    print_header("Keys of `at`", "Our ns", "Times as fast as a loop over `hashlib`")
    for name, (column, target) in key_columns().items():
        ours, theirs = median_ns([partial(pb.fast_rng(1).at, column), partial(by_hashlib, column)])
        print_row(name, ours / KEYS, verdict(theirs / ours, target))


def print_cluster() -> None:
    """Print the time to draw and sum counts on two workers, which already hold the rates."""
    import dask.array as da
    from distributed import Client, wait

    options: dict[str, Any] = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options):
        wait(rates := da.random.default_rng(0).uniform(1, 50, RATES, CHUNK).persist())
        # Each call draws anew, or Dask would find the last result.
        rng, theirs = pb.fast_rng(1), da.random.default_rng(1)
        calls = (
            lambda: rng.lazy.poisson(rates).to_dask().sum().compute(),
            lambda: theirs.poisson(rates, chunks=CHUNK).sum().compute(),
        )
        ours_ns, theirs_ns = median_ns(calls)
    print_header("On two workers", "Our ns", "Times as fast as `dask.array.random`")
    call = "`lazy.poisson(rates).to_dask().sum()`"
    print_row(call, ours_ns / RATES, verdict(theirs_ns / ours_ns, DASK_TARGET))


def run() -> None:
    """Print both tables."""
    print_keys()
    print_cluster()
