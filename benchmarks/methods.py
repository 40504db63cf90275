"""Every method of FastGenerator, beside NumPy and each peer that has it."""

import contextlib
import statistics
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import philox_bitgen as pb

from . import peers
from .cases import METHODS, NUMPYS_METHODS, VALUES, Case, cases_of, typical_case
from .tables import figure, print_header, print_row, verdict
from .timing import Call, median_ns, on_each, share_of_target

OURS = "Ours"
MEAN_TARGET, LEAST_TARGET = 5, 2
# Most of their time goes into memory or into NumPy's linear algebra.
WITHOUT_LEAST_TARGET = {"multivariate_normal", "shuffle"}
# How many times faster than the baseline each library is.
Ratios: TypeAlias = dict[str, float]


class Result(NamedTuple):
    """NumPy's time for a call, and each library's ratio to it."""

    dtype: str
    numpy_ns: float
    ratios: Ratios


def measure(case: Case, others: Mapping[str, Callable[[Case], Call | None]]) -> Result:
    """Time the libraries that are installed and have the call."""
    calls = {OURS: peers.ours(case)}
    for name, call_for in others.items():
        with contextlib.suppress(ImportError):
            if call := call_for(case):
                calls[name] = call
    numpy_ns, *times = median_ns([peers.numpy(case), *calls.values()])
    ratios = {name: numpy_ns / ns for name, ns in zip(calls, times, strict=True)}
    return Result(case.dtype, numpy_ns, ratios)


def cell(results: Sequence[Result], library: str) -> str:
    """Format the ratio for each type, in bold where it beats ours."""
    pairs = [
        (figure(result.ratios[library]), result.ratios[library] > result.ratios[OURS])
        for result in results
        if library in result.ratios
    ]
    return " / ".join(f"**{text}**" if wins else text for text, wins in pairs)


def means(results: Sequence[Result], library: str, of: str) -> str:
    """Format the geometric mean for each type, over the calls that `library` has."""
    by_type: dict[str, list[float]] = {}
    for result in results:
        if library in result.ratios:
            by_type.setdefault(result.dtype, []).append(result.ratios[of])
    ordered = sorted(by_type.items(), reverse=True)
    return " / ".join(figure(statistics.geometric_mean(ratios)) for _, ratios in ordered)


def print_table(per_element: bool) -> dict[str, Ratios]:
    """Print a row for each method, and return the ratios of NumPy's in their default type."""
    libraries = [OURS, *(name for name in peers.PEERS if name != "randompack" or not per_element)]
    print_header("Method", "NumPy's ns", *libraries)
    numpys: dict[str, list[Result]] = {}
    for method in METHODS:
        cases = [case for case in cases_of(method) if case.per_element == per_element]
        if results := [measure(case, peers.PEERS) for case in cases]:
            name = f"`{method}`" + ("" if method in NUMPYS_METHODS else " †")
            print_row(name, results[0].numpy_ns / VALUES, *(cell(results, n) for n in libraries))
            numpys |= {method: results} if method in NUMPYS_METHODS else {}
    counted = [result for results in numpys.values() for result in results]
    print_row("Geometric mean", "", *(means(counted, name, name) for name in libraries))
    print_row("Ours on those methods", "", *(means(counted, name, OURS) for name in libraries))
    return {method: results[0].ratios for method, results in numpys.items()}


def print_summary(backends: Mapping[str, Mapping[str, Ratios]]) -> None:
    """Print a row for each backend, from its ratios for NumPy's methods."""
    print_header("Backend", "Geometric mean", "Methods that beat NumPy's", "Least")
    for backend, methods in backends.items():
        ours = {method: ratios[OURS] for method, ratios in methods.items()}
        share = share_of_target(backend)
        least = min(ours.keys() - WITHOUT_LEAST_TARGET, key=ours.__getitem__)
        print_row(
            f"`{backend}`",
            verdict(statistics.geometric_mean(ours.values()), share * MEAN_TARGET),
            f"{sum(ratio > 1 for ratio in ours.values())} of {len(ours)}",
            f"{verdict(ours[least], share * LEAST_TARGET)} (`{least}`)",
        )


def run() -> dict[str, Ratios]:
    """Print a table for shared parameters and one for arrays, and return the first's ratios.

    Two summaries follow: of the first table, and of the same calls on the other backends.
    """
    shared = print_table(per_element=False)
    print_table(per_element=True)
    print_summary({pb.backend(): shared})
    others = [backend for backend in pb.available_backends() if backend != pb.backend()]
    print_summary(
        {
            backend: {method: measure(typical_case(method), {}).ratios for method in shared}
            for backend in on_each(others)
        }
    )
    return shared
