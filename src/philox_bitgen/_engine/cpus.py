"""How many CPUs this process may keep busy."""

import functools
import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

ROOT = Path("/")


def usable_cpus() -> int:
    """Return Python's count for this process, or the CPU quota of its cgroup if that is less."""
    if hasattr(os, "process_cpu_count"):  # It obeys PYTHON_CPU_COUNT and -X cpu_count.
        count = os.process_cpu_count()
    elif hasattr(os, "sched_getaffinity"):
        count = len(os.sched_getaffinity(0))
    else:
        count = os.cpu_count()
    return min([count or 1, *cgroup_quotas(ROOT)])


@functools.cache
def cgroup_quotas(root: Path) -> list[int]:
    """Return the limits on this process's cgroup and those above it, rounded up to whole CPUs."""
    quotas = []
    for folder in _cgroup_folders(root):
        version_1 = _read(folder / "cpu.cfs_quota_us") + " " + _read(folder / "cpu.cfs_period_us")
        match (_read(folder / "cpu.max") or version_1).split():
            case [quota, period] if quota.isdecimal():  # No limit is "max" or -1.
                quotas.append(math.ceil(int(quota) / int(period)))
    return quotas


def _cgroup_folders(root: Path) -> Iterator[Path]:
    """Yield its own and those above: a container may see its own at the top."""
    for line in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        own = PurePosixPath(name.lstrip("/"))
        # Such a group is outside the namespace, so nothing that is mounted here limits it.
        if ".." not in own.parts:
            for top in _cpu_mounts(root / "sys/fs/cgroup", controllers):
                yield from (top / group for group in (own, *own.parents))


def _cpu_mounts(folder: Path, controllers: str) -> list[Path]:
    """Version 1 names a mount for its controllers, but not always all of them, or in that order."""
    if not controllers:
        return [folder]
    mounts = folder.glob("*cpu*") if "cpu" in controllers.split(",") else []
    return [mount for mount in mounts if "cpu" in mount.name.split(",")]


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
