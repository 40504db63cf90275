"""What the benchmarks ran on."""

import platform
from importlib import metadata
from pathlib import Path

import philox_bitgen as pb

from .tables import print_header, print_row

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


def run() -> None:
    """Print the CPU, the system and the peers that are installed."""
    installed = (each for name in PACKAGES for each in metadata.distributions(name=name))
    print_header("Part", "In this run")
    print_row("CPU and backend", describe_cpu())
    print_row("System", f"{platform.system()}, Python {platform.python_version()}")
    print_row("Packages", ", ".join(f"{each.name} {each.version}" for each in installed))
