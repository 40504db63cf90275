"""Each descriptor's cost beside a measurement, on every backend that this CPU runs."""

import functools

import numpy as np

import philox_bitgen as pb
from philox_bitgen._engine.native import SAMPLERS, Eager, Request, Sampler, fill_reserved
from philox_bitgen._state.position import Position

from .tables import figure, print_header, print_row
from .timing import Call, median_ns, on_each

# About where threads begin to pay, which is where the model matters.
VALUES = 2**19
COMPONENTS = 4


def cases() -> dict[tuple[str, str], tuple[Sampler, tuple, str]]:
    """Return a call for each sampler and type, and another with an array if it takes one."""
    found = {}
    for name, sampler in SAMPLERS.items():
        typical = tuple(
            [p.typical] * COMPONENTS if p.is_list else p.typical for p in sampler.parameters
        )
        for dtype in (dtype for dtype in sampler.words if dtype in np.sctypeDict):
            found[name, dtype] = sampler, typical, dtype
            if typical and not (sampler.scalars_only or sampler.parameters[0].is_list):
                first = (typical[0] * np.linspace(0.5, 1, VALUES)).astype(type(typical[0]))
                found[f"{name}, an array", dtype] = sampler, (first, *typical[1:]), dtype
    return found


def call_for(sampler: Sampler, parameters: tuple, dtype: str) -> Call:
    """Return a call that fills a prepared array, if the sampler takes one."""
    draw = functools.partial(Eager(pb.PhiloxTF(1), 1).draw, sampler, parameters)
    if sampler.draws_rows:
        return functools.partial(draw, VALUES, dtype, None)
    out = np.empty(VALUES, dtype)
    if sampler.spending == "in groups":
        return functools.partial(fill_reserved, sampler, parameters, out, lambda _: Position(1, 0))
    return functools.partial(draw, None, None, out)


def run() -> None:
    """Print predicted and measured nanoseconds per value."""
    rows = cases()
    cells: dict[tuple[str, str], list[str]] = {row: [] for row in rows}
    for _ in on_each(pb.available_backends()):
        times = median_ns([call_for(*case) for case in rows.values()], seconds=10)
        for (row, (sampler, parameters, dtype)), ns in zip(rows.items(), times, strict=True):
            predicted = Request.for_later(sampler, parameters, VALUES, dtype, copy=False).cost()
            measured = ns / VALUES
            cells[row].append(
                f"{figure(predicted)} / {figure(measured)} ({predicted / measured - 1:+.0%})"
            )
    print_header(
        "Sampler", "Type", *(f"{b}: predicted / measured" for b in pb.available_backends())
    )
    for row, results in cells.items():
        print_row(*row, *results)
