"""Each descriptor's cost beside a measurement, on every backend that this CPU runs."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

import philox_bitgen as pb
from philox_bitgen._engine.native import SAMPLERS, Eager, Request, Sampler, fill_reserved
from philox_bitgen._state.position import Position

from .tables import figure, print_header, print_row, verdict
from .timing import Call, median_ns, on_each

# About where threads begin to pay, which is where the model matters.
SHAPE = (2**9, 2**10)
VALUES = SHAPE[0] * SHAPE[1]
COMPONENTS = 4
LAWS = {
    "draw": pb.Tabulated.from_pdf(lambda x: x**1.5 * np.exp(-x), low=0),
    "draw_discrete": pb.Tabulated.from_weights(np.arange(1000, 0, -1)),
}
TOLERANCE, LEAST_SHARE = 0.3, 0.9


class Case(NamedTuple):
    """A sampler's call, and the array that it fills, if it takes one."""

    sampler: Sampler
    parameters: tuple
    dtype: str
    out: np.ndarray | None

    def call(self) -> Call:
        """Return the call, on today's backend."""
        given = self.sampler, self.parameters
        if self.sampler.spending == "in groups":
            return functools.partial(fill_reserved, *given, self.out, lambda _: Position(1, 0))
        draw = functools.partial(Eager(pb.PhiloxTF(1), 1).draw, *given)
        return functools.partial(draw, SHAPE, self.dtype, self.out)

    def predicted(self) -> float:
        """Return the model's nanoseconds for a value."""
        request = Request.for_later(self.sampler, self.parameters, SHAPE, self.dtype, copy=False)
        return request.cost(self.out)


def forms_of(sampler: Sampler, dtype: str, has_layouts: bool) -> Iterator[tuple[str, Case]]:
    """Yield a call with scalars, one with an array if it takes one, and some in other layouts."""
    typical = tuple(
        LAWS[sampler.name] if p.is_law else [p.typical] * COMPONENTS if p.is_list else p.typical
        for p in sampler.parameters
    )
    case = Case(sampler, typical, dtype, None if sampler.draws_rows else np.empty(SHAPE, dtype))
    yield "scalars", case
    if has_layouts and sampler.spending != "in groups" and not sampler.draws_rows:
        yield "a strided out", case._replace(out=np.empty((*SHAPE, 2), dtype)[..., 0])
    if sampler.name in LAWS:
        lows = np.linspace(0.5, 3, VALUES).reshape(SHAPE)
        yield "an array", case._replace(parameters=(typical[0], lows, *typical[2:]))
    elif typical and not (sampler.scalars_only or sampler.parameters[0].is_list):
        first = (typical[0] * np.linspace(0.5, 1, VALUES)).astype(type(typical[0])).reshape(SHAPE)
        yield "an array", case._replace(parameters=(first, *typical[1:]))
        if has_layouts and not sampler.draws_rows:
            yield "a column", case._replace(parameters=(first[:, :1].copy(), *typical[1:]))


def cases() -> dict[tuple[str, str, str], Case]:
    """Return the calls by sampler, type and form. Only the default type gets the layouts."""
    return {
        (name, dtype, form): case
        for name, sampler in SAMPLERS.items()
        for number, dtype in enumerate(sampler.words)
        if dtype in np.sctypeDict
        for form, case in forms_of(sampler, dtype, number == 0)
    }


def run() -> None:
    """Print predicted and measured nanoseconds for a value, and how often they agree."""
    rows = cases()
    cells: dict[tuple[str, ...], list[str]] = {row: [] for row in rows}
    shares = []
    for _ in on_each(pb.available_backends()):
        times = median_ns([case.call() for case in rows.values()], seconds=20)
        errors = []
        for (row, case), ns in zip(rows.items(), times, strict=True):
            predicted, measured = case.predicted(), ns / VALUES
            errors.append(predicted / measured - 1)
            cells[row].append(f"{figure(predicted)} / {figure(measured)} ({errors[-1]:+.0%})")
        shares.append(verdict(float(np.mean(np.abs(errors) <= TOLERANCE)), LEAST_SHARE))
    backends = (f"{backend}: predicted / measured" for backend in pb.available_backends())
    print_header("Sampler", "Type", "With", *backends)
    for row, results in cells.items():
        print_row(*row, *results)
    print_row(f"The share within {TOLERANCE:.0%}", "", "", *shares)
