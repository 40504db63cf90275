"""Build c_loops.c. This imports nothing from here, so that another build can run its text."""

import ctypes
import shlex
import subprocess
import sysconfig
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import philox_bitgen as pb


def calls_in_c(source: Path, name: str, means: Any, out: Any) -> list[Callable[[], object]]:
    """Return a call of our loop of that name, and one of NumPy's."""
    includes = pb.get_include(), np.get_include(), sysconfig.get_path("include")
    numpys = Path(np.__file__).parent / "random/lib/libnpyrandom.a"
    link = shlex.split(sysconfig.get_config_var("LDSHARED"))
    with tempfile.TemporaryDirectory() as folder:
        files = [source, numpys, "-lm", "-o", built := Path(folder, "loops.so")]
        subprocess.run([*link, "-O3", "-fPIC", *(f"-I{i}" for i in includes), *files], check=True)
        library = ctypes.PyDLL(built)
    memory, pcg = (means.ctypes, out.ctypes, ctypes.c_size_t(len(out))), np.random.PCG64(1)
    keys = map(ctypes.py_object, [pb.fast_rng(1), ("infect", 3)])
    theirs = library[f"numpys_{name}"]
    return [
        partial(library[name], *keys, *memory),
        lambda: theirs(pcg.ctypes.bit_generator, *memory),
    ]
