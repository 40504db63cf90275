"""What the benchmarks ran on."""

import platform
from pathlib import Path

import philox_bitgen as pb


def describe_cpu() -> str:
    """Name the CPU and the backend."""
    cpu = platform.processor() or platform.machine()
    if (cpuinfo := Path("/proc/cpuinfo")).exists():
        rows = (line.partition(":") for line in cpuinfo.read_text().splitlines())
        fields = {name.strip(): value.strip() for name, _, value in rows}
        if "model name" in fields:
            cpu = "{model name} (family {cpu family}, model {model})".format_map(fields)
    return f"{cpu}, {pb.backend()}"
