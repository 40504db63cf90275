"""Install this checkout into .venv, then run the example, the tests or the benchmarks.

It needs only Python and a C compiler, and builds again only if the source has changed. Further
arguments go to pytest or the benchmarks.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The extra to install, and Python's arguments.
JOBS = {
    "example": (None, ["examples/main_job.py"]),
    "test": (
        "test",
        ["-m", "pytest", "-n", "auto", "--maxprocesses=4", "--dist=worksteal"],
    ),
    "benchmark": ("benchmark", ["-m", "benchmarks"]),
}


def source_digest() -> str:
    """Hash the name and the content of every file that the build reads."""
    digest = hashlib.sha256()
    for path in [
        PROJECT / "pyproject.toml",
        PROJECT / "meson.build",
        *sorted(PROJECT.glob("src/**/*")),
    ]:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(repr((path.relative_to(PROJECT).as_posix(), path.read_bytes())).encode())
    return digest.hexdigest()


def install_once(name: str, version: str, requirements: list[str]) -> None:
    """Run pip, unless it last succeeded with that version of what has that name."""
    stamp = ENVIRONMENT / f"installed-{name}"
    if stamp.exists() and stamp.read_text() == version:
        return
    stamp.unlink(missing_ok=True)
    print(f"Installing {name}, which may take a minute or two...", flush=True)
    pip = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if status := subprocess.call([*pip, *requirements], cwd=PROJECT):
        sys.exit(status)
    stamp.write_text(version)


def main() -> int:
    """Run one job, and return its exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    extra, command = JOBS[options.job]

    if not PYTHON.exists():
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    # Not editable: such an install needs its build tools at every import.
    install_once("philox_bitgen", source_digest(), ["."])
    if extra:
        project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
        requirements = project["optional-dependencies"][extra]
        install_once(f"{extra}-tools", repr(requirements), project["dependencies"] + requirements)
    return subprocess.call([PYTHON, *command, *options.arguments], cwd=PROJECT)


if __name__ == "__main__":
    sys.exit(main())
