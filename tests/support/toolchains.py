"""Build the C core with other systems' compilers, by the project's own Meson files."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]
CORE = PROJECT / "src/philox_bitgen/csrc"
FIXTURES = PROJECT / "tests/compilers"
ZIG = [sys.executable, "-m", "ziglang"]
LLVM = "/usr/lib/llvm-14/bin/"
MINGW = "x86_64-w64-mingw32-"

# The system, the CPU and the tools.
TOOLCHAINS = {
    "gcc": ("linux", "x86_64", {"c": ["gcc"], "ar": ["ar"]}),
    "mingw": ("windows", "x86_64", {"c": [MINGW + "gcc"], "ar": [MINGW + "ar"]}),
    "clang-cl": (
        "windows",
        "x86_64",
        {
            "c": [LLVM + "clang-cl", f"/imsvc{FIXTURES / 'stubs'}"],
            "c_ld": [LLVM + "lld-link"],
            "ar": [LLVM + "llvm-lib"],
        },
    ),
    **{
        f"macos-{cpu}": (
            "darwin",
            cpu,
            {"c": [*ZIG, "cc", "-target", f"{cpu}-macos"], "ar": [*ZIG, "ar"]},
        )
        for cpu in ("x86_64", "aarch64")
    },
}


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy_without_python(folder):
    """Leave out the extension modules, which need the target system's Python."""
    lines = (PROJECT / "meson.build").read_text().splitlines()
    kept = [line for line in lines if "'cython'" not in line and "import('python')" not in line]
    (folder / "meson.build").write_text(
        "\n".join(kept).replace("philox_bitgen'", "philox_bitgen/csrc'")
    )
    (folder / "src").symlink_to(PROJECT / "src")


def configure(name, folder, only_portable=False):
    system, cpu, tools = TOOLCHAINS[name]
    cpu = "riscv64" if only_portable else cpu  # It has no vector backend.
    copy_without_python(folder)
    machine = {"system": system, "cpu_family": cpu, "cpu": cpu, "endian": "little"}
    sections = {
        "host_machine": machine,
        "binaries": tools,
        "properties": {"needs_exe_wrapper": True},
    }
    (folder / "cross.ini").write_text(
        "".join(
            f"[{section}]\n" + "".join(f"{key} = {value!r}\n" for key, value in entries.items())
            for section, entries in sections.items()
        ).replace("True", "true")
    )
    run(
        "meson",
        "setup",
        "--cross-file=cross.ini",
        "-Dwerror=true",
        "-Doptimization=1",
        "build",
        cwd=folder,
    )
    return folder / "build"


def flags_of(build, backend):
    """Return the flags that choose a backend's instructions."""
    commands = json.loads((build / "compile_commands.json").read_text())
    command = next(
        c["command"] for c in commands if f"PHILOX_SIMD_{backend.upper()}" in c["command"]
    )
    return [word for word in shlex.split(command) if re.match(r"-m\w|/arch|-Wa,", word)]
