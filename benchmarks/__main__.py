"""Run benchmarks and print their results as Markdown tables."""

import argparse
import platform
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any

from . import (
    costs,
    lengths,
    loops,
    methods,
    packages,
    programs,
    rows,
    scaling,
    scipy_calls,
    small,
    targets,
    torch_cuda,
)
from .machine import describe_cpu

# The tables of docs/performance.md.
PAGE: dict[str, Callable[[], Any]] = {
    "methods": methods.run,
    "programs": programs.run,
    "packages": packages.run,
    "scipy": scipy_calls.run,
    "loops": loops.run,
    "quantiles": rows.run_quantiles,
    "rows": rows.run_rows,
    "torch_cuda": torch_cuda.run,
    "targets": targets.run,
    "small": small.run,
    "lengths": lengths.run,
    "sizes": scaling.run_sizes,
    "threads": scaling.run_threads,
}
BENCHMARKS = PAGE | {"costs": costs.run}
PACKAGES = [
    "numpy",
    "numba",
    "scipy",
    "scikit-learn",
    "scikit-image",
    "arch",
    "starsim",
    "randomgen",
    "mkl_random",
    "randompack",
    "tensorflow-cpu",
    "tensorflow",
    "jax",
    "torch",
]


def main() -> None:
    """Run the benchmarks that the command line names."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    choices = f"any of {', '.join(BENCHMARKS)}; by default, all but the last"
    parser.add_argument("names", nargs="*", metavar="NAME", help=choices)
    parser.add_argument("--chart", type=Path, help="the image file in which to draw the methods")
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {', '.join(unknown)}")
    installed = (each for name in PACKAGES for each in metadata.distributions(name=name))
    print(f"{describe_cpu()}, Python {platform.python_version()}")
    print(", ".join(f"{each.name} {each.version}" for each in installed))
    for name in options.names or PAGE:
        print(f"\n## {name}\n")
        results = BENCHMARKS[name]()
        if name == "methods" and options.chart:
            from . import chart

            chart.draw(results, describe_cpu(), options.chart)


if __name__ == "__main__":
    main()
