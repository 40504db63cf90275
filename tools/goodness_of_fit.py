"""Test the fit of FastGenerator's distributions on a large sample, and print a Markdown table.

It runs the harness of ``tests/support/fit.py`` at every point of the grids in
``tests/oracles/distributions.py``.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from tests.oracles.distributions import GRIDS
from tests.support.fit import Fit, fits

BINS = 256
# For the least p-value times how many there are.
SIGNIFICANCE = 0.01


def main() -> None:
    """Print each method's least p-values, and fail if chance cannot explain the least of all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", default=list(GRIDS), help="by default, all")
    parser.add_argument("--values", type=float, default=1e9, help="at each point of a grid")
    options = parser.parse_args()
    if unknown := set(options.methods) - set(GRIDS):
        parser.error(f"no grid is named {', '.join(unknown)}")

    print("| Method | Samples | Bins | Lower tail | Upper tail |\n|---|---|---|---|---|")
    everything: list[Fit] = []
    with ProcessPoolExecutor() as pool:
        jobs = {
            method: [
                pool.submit(fits, method, point, int(options.values), BINS)
                for point in GRIDS[method]
            ]
            for method in options.methods
        }
        for method, futures in jobs.items():
            results = [result for future in futures for result in future.result()]
            least = " | ".join(f"{min(column):.2g}" for column in zip(*results, strict=True))
            print(f"| `{method}` | {len(results)} | {least} |", flush=True)
            everything += results
    p_values = [p for result in everything for p in result]
    print(f"\nThe least of {len(p_values)} p-values is {min(p_values):.2g}.")
    sys.exit(min(p_values) * len(p_values) < SIGNIFICANCE)


if __name__ == "__main__":
    main()
