"""Common methods at small sizes, beside every peer."""

import random

from . import methods, peers
from .cases import Case, typical_case
from .tables import print_header, print_row
from .timing import Call

METHODS = "random", "standard_normal", "integers", "gamma", "poisson", "choice"
# None is a call without a size.
SIZES = None, 10, 100, 1000, 10_000


def python(case: Case) -> Call | None:
    """Call Python's own module, which draws only one value at a time."""
    own, given = random.Random(1), tuple(case.arguments.values())
    calls = {
        "random": lambda: own.random(),
        "standard_normal": lambda: own.gauss(),
        "integers": lambda: own.randrange(*given),
        "gamma": lambda: own.gammavariate(*given),
    }
    return None if case.size else calls.get(case.method)


PEERS = peers.PEERS | {"Python": python}


def run() -> dict[str, list[methods.Ratios]]:
    """Print how many times faster than NumPy each library is, and return that for each size."""
    libraries = methods.OURS, *PEERS
    print_header("Method", "Values", "NumPy's µs", *libraries)
    ratios: dict[str, list[methods.Ratios]] = {method: [] for method in METHODS}
    for method in METHODS:
        for size in SIZES:
            result = methods.measure(typical_case(method)._replace(size=size), PEERS)
            cells = (methods.cell([result], library) for library in libraries)
            print_row(f"`{method}`", f"{size or 1:,}", result.numpy_ns / 1000, *cells)
            ratios[method].append(result.ratios)
    return ratios
