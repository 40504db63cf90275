"""Install this checkout into .venv, then run the example, the tests or the benchmarks.

It needs only Python and a C compiler. Further arguments go to pytest or the benchmarks.
"""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What to install, and Python's arguments.
JOBS = {
    "example": (".", ["examples/main_job.py"]),
    "test": (".[test]", ["-m", "pytest"]),
    "benchmark": (".[benchmark]", ["-m", "benchmarks"]),
}


def main() -> int:
    """Run one job, and return its exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    requirement, command = JOBS[options.job]

    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    print("Building philox_bitgen, which takes a minute or two...", flush=True)
    # Not editable: such an install needs its build tools at every import.
    install = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", requirement]
    return subprocess.call(install, cwd=PROJECT) or subprocess.call(
        [PYTHON, *command, *options.arguments], cwd=PROJECT
    )


if __name__ == "__main__":
    sys.exit(main())
