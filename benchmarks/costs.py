"""The cost table's predictions beside measurements, on every backend that this CPU runs."""

import functools

import numpy as np

import philox_bitgen as pb
from philox_bitgen import _backend, _costs
from philox_bitgen.compat import mindspore, tensorflow

from . import calls
from .timing import Call, figure, median_ns, print_header, print_row

# About where threads begin to pay, which is where the model matters.
VALUES = 2**19
REGIMES = {
    "central": {},
    "tail": {"low": 9.0},
    "narrow": {"low": 0.7, "high": 0.75},
    "varying": {"loc": calls.probit_means, "low": 0.0},
}
MINDSPORE_PARAMETERS = {"uniform": (0, 1), "normal": (0, 1), "truncated_normal": (-2, 2, 0, 1)}


def call_for(sampler: str, itemsize: int) -> Call:
    """Return a call that a row of the table describes."""
    dtype = f"f{itemsize}"
    family, _, method = sampler.partition("_")
    if sampler in REGIMES:
        return calls.ours("truncated_normal", dtype, **REGIMES[sampler])(VALUES)
    if sampler == "words":
        return functools.partial(pb.default_rng(1).bytes, 4 * VALUES)
    if sampler == "tf_integers":
        draw = tensorflow.Generator.from_seed(1).uniform
        return functools.partial(draw, [VALUES], 0, 1000, np.dtype(f"i{itemsize}"))
    if family == "tf":
        return calls.compat_tensorflow(method, dtype)(VALUES)
    if family == "mindspore":
        return functools.partial(
            getattr(mindspore, method), VALUES, *MINDSPORE_PARAMETERS[method], seed=1
        )
    return calls.ours("random", dtype)(VALUES)


def run() -> None:
    """Print predicted and measured nanoseconds per value."""
    chosen, rows = pb.backend(), {row: [] for row in _costs.NS_PER_VALUE}
    for backend in pb.available_backends():
        _backend.select(backend)
        times = median_ns([call_for(*row) for row in rows], seconds=10)
        for (row, cells), ns in zip(rows.items(), times, strict=True):
            predicted, measured = _costs.ns_per_value(*row), ns / VALUES
            cells.append(
                f"{figure(predicted)} / {figure(measured)} ({predicted / measured - 1:+.0%})"
            )
    _backend.select(chosen)
    print_header(
        "Sampler", "Bytes", *(f"{b}: predicted / measured" for b in pb.available_backends())
    )
    for (sampler, itemsize), cells in rows.items():
        print_row(sampler, str(itemsize), *cells)
