"""Run benchmarks and print their results as Markdown tables."""

import argparse
import platform
from importlib import metadata
from pathlib import Path

import philox_bitgen as pb

from . import categorical, costs, distributions, keyed, scaling, sizes, small, targets

BENCHMARKS = {
    "targets": targets.run,
    "small": small.run,
    "distributions": distributions.run,
    "small-distributions": distributions.run_small,
    "categorical": categorical.run,
    "keyed": keyed.run,
    "sizes": sizes.run,
    "costs": costs.run,
    "threads": scaling.run_threads,
    "lazy": scaling.run_lazy,
    "memory": scaling.run_memory,
    "dask": scaling.run_dask,
}
PACKAGES = [
    "numpy",
    "scipy",
    "randomgen",
    "mkl_random",
    "randompack",
    "tensorflow-cpu",
    "tensorflow",
    "jax",
    "torch",
    "dask",
]


def describe_machine() -> str:
    """Name the CPU, the backend and the installed peers."""
    cpu = platform.processor() or platform.machine()
    if (cpuinfo := Path("/proc/cpuinfo")).exists():
        rows = (line.partition(":") for line in cpuinfo.read_text().splitlines())
        fields = {name.strip(): value.strip() for name, _, value in rows}
        if "model name" in fields:
            cpu = f"{fields['model name']} (family {fields.get('cpu family')})"
    versions = [
        f"{d.name} {d.version}" for name in PACKAGES for d in metadata.distributions(name=name)
    ]
    return (
        f"{cpu}, backend {pb.backend()}, Python {platform.python_version()}\n{', '.join(versions)}"
    )


def main() -> None:
    """Run the benchmarks that the command line names."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)} or all")
    parser.add_argument("--chart", type=Path, help="with sizes, the image file to draw")
    options = parser.parse_args()
    names = list(BENCHMARKS) if options.names == ["all"] else options.names or ["targets"]
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {', '.join(unknown)}")
    print(describe_machine())
    for name in names:
        print(f"\n## {name}\n")
        if name == "sizes":
            sizes.run(options.chart)
        else:
            BENCHMARKS[name]()


if __name__ == "__main__":
    main()
