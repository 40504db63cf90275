"""Each of NumPy's 43 methods at every small size, so that no slow call can hide."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import philox_bitgen as pb

from .cases import NUMPYS_METHODS, typical_case
from .tables import print_header, print_row, verdict
from .timing import median_ns, on_each, vector_backends

TARGET = 0.9
# None is a call without a size.
SIZES = [None, 1, 2, 3, 5, 10, 20, 50, 100, 300, 1000]
# The arguments of the methods that take no `size`, or that have several common forms.
FORMS = {
    "bytes": ["n"],
    "choice": [
        "1000, size",
        "thousand, size",
        "1000, size, p=weights",
        "1000, size, False",
        "thousand, size, False",
        "1000, size, False, weights",
    ],
    "permutation": ["n", "array", "items", "rows"],
    "permuted": ["array", "rows, axis=1"],
    "shuffle": ["array", "items", "rows"],
}
WEIGHTS = np.random.default_rng(0).dirichlet(np.ones(1000))


def calls() -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each call without its generator, and the parameters that it names."""
    for method in NUMPYS_METHODS:
        if method in FORMS:
            yield from ((f"{method}({form})", {}) for form in FORMS[method])
        else:
            arguments = typical_case(method).arguments
            yield f"{method}({', '.join([*arguments, 'size'])})", arguments


def names_for(size: int | None) -> dict[str, Any]:
    """Return what a call of that size names, apart from its parameters."""
    n = size or 1
    return {
        "numpy": np.random.default_rng(1),
        "fast": pb.fast_rng(1),
        "rng": pb.default_rng(1),
        "size": size,
        "n": n,
        "array": np.arange(n),
        "items": list(range(n)),
        "rows": np.ones((n, 4)),
        "thousand": np.arange(1000),
        "weights": WEIGHTS,
    }


def least_ratios(call: str, parameters: dict[str, Any]) -> list[str]:
    """Format the least ratio among the sizes, and its size, for each of our generators."""
    statements = [f"{owner}.{call}" for owner in ("numpy", "fast", "rng")]
    ratios = {}
    for size in SIZES if "size" in call else SIZES[1:]:
        other, *own = median_ns(statements, names_for(size) | parameters, seconds=0.25)
        ratios[size] = [other / ns for ns in own]
    return [cell({size: both[i] for size, both in ratios.items()}) for i in range(2)]


def cell(ratios: dict[int | None, float]) -> str:
    """Format the least ratio, and any sizes that miss the target."""
    least = min(ratios, key=ratios.__getitem__)
    missed = ", ".join(str(size) for size, ratio in ratios.items() if ratio < TARGET)
    return f"{verdict(ratios[least], TARGET, f'at {missed}')} at {least}"


def run() -> None:
    """Print a row for each call."""
    backends = vector_backends()
    print_header("Call", *(f"`{owner}`, {name}" for name in backends for owner in ("fast", "rng")))
    for call, parameters in calls():
        print_row(
            f"`{call}`", *(c for _ in on_each(backends) for c in least_ratios(call, parameters))
        )
