"""The default number of threads obeys Python's CPU count and a container's quota."""

import os
import sys

import pytest

import philox_bitgen as pb
from philox_bitgen._engine import cpus
from tests.support.helpers import run_code

V1 = "5:memory:/other\n4:cpu,cpuacct:/docker/a:b\n0::/\n"


def version_1(folder, quota, mount="cpu,cpuacct"):
    top = f"{mount}/{folder}"
    return {f"{top}/cpu.cfs_quota_us": f"{quota}\n", f"{top}/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        (None, {}, 6),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 6),
        ("0::/\n", {"cpu.max": "100000 100000\n"}, 1),
        ("0::/\n", {"cpu.max": "10000 100000\n"}, 1),
        ("0::/\n", {"cpu.max": "125000 50000\n"}, 3),
        ("0::/\n", {"cpu.max": "6400000 100000\n"}, 6),
        ("0::/pod/job\n", {"pod/cpu.max": "2 1\n", "pod/job/cpu.max": "4 1\n"}, 2),
        ("0::/pod/job\n", {"pod/other/cpu.max": "1 1\n", "pod/job/cpu.max": "4 1\n"}, 4),
        (V1, version_1(".", 200000), 2),
        (V1, version_1(".", -1), 6),
        (V1, version_1(".", -1) | version_1("docker", 300000), 3),
        ("3:cpuacct,cpu:/job\n", version_1("job", 200000), 2),
        ("3:cpu,cpuacct:/job\n", version_1("job", 200000, "cpu"), 2),
        ("3:cpuset:/job\n2:cpu:/\n", version_1("job", 200000, "cpuset"), 6),
        ("0::/../other\n", {"cpu.max": "1 1\n", "../other/cpu.max": "2 1\n"}, 6),
        ("3:cpu,cpuacct:/../..\n", version_1(".", 100000), 6),
    ],
)
def test_a_cgroups_quota(
    monkeypatch, tmp_path, eager_threads, started_threads, membership, files, expected
):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": membership} if membership else {}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cpus, "ROOT", tmp_path)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 6, raising=False)
    monkeypatch.delenv("PHILOX_NUM_THREADS", raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", "auto")
    pb.default_rng(1).random(30_000)
    assert len(started_threads) == expected - 1


def test_older_pythons_use_the_affinity(monkeypatch, tmp_path):
    monkeypatch.setattr(cpus, "ROOT", tmp_path)
    monkeypatch.delattr(os, "process_cpu_count", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 5, 9}, raising=False)
    assert cpus.usable_cpus() == 3


@pytest.mark.skipif(sys.version_info < (3, 13), reason="Python has no such setting")
def test_pythons_own_setting():
    code = """
        import threading, philox_bitgen as pb
        threading.Thread.start = lambda self: print("started")
        pb.default_rng(1).random(10**7)
    """
    limits = {"PYTHON_CPU_COUNT": "1", "PHILOX_NUM_THREADS": "", "OMP_NUM_THREADS": ""}
    assert run_code(code, **limits).stdout == ""
