"""Print the worst errors of the gamma and beta quantiles and the cut counts, beside mpmath."""

import argparse
import itertools
import sys
from concurrent.futures import ProcessPoolExecutor

from tests.support.truncation_sweeps import KINDS, TOLERANCES, worst_of


def main() -> None:
    """Print the manual's table, and fail if an error is above its tolerance."""
    parser = argparse.ArgumentParser(prog="python -m tools.sweep_truncated", description=__doc__)
    parser.add_argument("--cases", type=int, default=2000, help="of each kind, for each method")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| Method | Worst error | Tolerance |\n|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for method, tolerance in TOLERANCES.items():
            shared = map(itertools.repeat, (options.cases, options.seed))
            error, case = max(pool.map(worst_of, [method] * len(KINDS), KINDS, *shared))
            print(f"| `{method}` | {error:.1e} | {tolerance:.0e} |", flush=True)
            if error > tolerance:
                sys.exit(f"too inexact: {case}")


if __name__ == "__main__":
    main()
