"""Every method of FastGenerator, beside NumPy and each peer that has it."""

import contextlib
import statistics
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from . import peers
from .cases import METHODS, NUMPYS_METHODS, VALUES, Case, cases_of
from .tables import figure, print_header, print_row
from .timing import median_ns

OURS = "Ours"
# Whether each element has its own parameters, and the library.
COLUMNS = [(False, name) for name in (OURS, *peers.PEERS)]
COLUMNS += [(True, name) for name in (OURS, *peers.PEERS) if name != "randompack"]


class Result(NamedTuple):
    """NumPy's time for a value, and how many times faster each library is."""

    method: str
    dtype: str
    per_element: bool
    numpy_ns: float
    ratios: dict[str, float]


def measure(case: Case, others: Iterable[str] = peers.PEERS) -> Result:
    """Time the libraries that are installed and have the call."""
    calls = {OURS: peers.ours(case)}
    for name in others:
        with contextlib.suppress(ImportError):
            if call := peers.PEERS[name](case):
                calls[name] = call
    numpy_ns, *times = median_ns([peers.numpy(case), *calls.values()])
    ratios = {name: numpy_ns / ns for name, ns in zip(calls, times, strict=True)}
    return Result(case.method, case.dtype, case.per_element, numpy_ns / VALUES, ratios)


def cell(results: Sequence[Result], per_element: bool, library: str) -> str:
    """Format the ratio for each type, in bold where it beats ours."""
    pairs = [
        (figure(result.ratios[library]), result.ratios[library] > result.ratios[OURS])
        for result in results
        if result.per_element == per_element and library in result.ratios
    ]
    return " / ".join(f"**{text}**" if wins else text for text, wins in pairs)


def means(results: Sequence[Result], per_element: bool, library: str, of: str) -> str:
    """Format the geometric mean for each type, over the calls that `library` has."""
    by_type: dict[str, list[float]] = {}
    for result in results:
        if result.per_element == per_element and library in result.ratios:
            by_type.setdefault(result.dtype, []).append(result.ratios[of])
    ordered = sorted(by_type.items(), reverse=True)
    return " / ".join(figure(statistics.geometric_mean(ratios)) for _, ratios in ordered)


def run() -> list[Result]:
    """Print the table, and return the results for NumPy's methods."""
    print_header("Method", "NumPy's ns", *(name + ", arrays" * each for each, name in COLUMNS))
    shared = []
    for method in METHODS:
        results = [measure(case) for case in cases_of(method)]
        name = f"`{method}`" + ("" if method in NUMPYS_METHODS else " †")
        print_row(name, results[0].numpy_ns, *(cell(results, *column) for column in COLUMNS))
        shared += results if method in NUMPYS_METHODS else []
    print_row("Geometric mean", "", *(means(shared, *column, column[1]) for column in COLUMNS))
    print_row("Ours on those methods", "", *(means(shared, *column, OURS) for column in COLUMNS))
    return shared
