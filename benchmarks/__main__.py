"""Run benchmarks and print their results as Markdown tables."""

import argparse
import platform
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any

import philox_bitgen as pb

from . import (
    costs,
    lengths,
    loops,
    methods,
    packages,
    programs,
    scaling,
    scipy_calls,
    small,
    targets,
)

# The tables of docs/performance.md.
PAGE: dict[str, Callable[[], Any]] = {
    "methods": methods.run,
    "programs": programs.run,
    "packages": packages.run,
    "scipy": scipy_calls.run,
    "loops": loops.run,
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


def describe_cpu() -> str:
    """Name the CPU and the backend."""
    cpu = platform.processor() or platform.machine()
    if (cpuinfo := Path("/proc/cpuinfo")).exists():
        rows = (line.partition(":") for line in cpuinfo.read_text().splitlines())
        fields = {name.strip(): value.strip() for name, _, value in rows}
        if "model name" in fields:
            cpu = "{model name} (family {cpu family}, model {model})".format_map(fields)
    return f"{cpu}, {pb.backend()}"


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
