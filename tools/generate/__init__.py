"""Write all that follows from the table of methods: ``python -m tools.generate``.

In each file it replaces what comes after the line that names this command, up to the line that says
"End of what is generated", if there is one.
"""

import re
from pathlib import Path

from philox_bitgen._method_table import METHODS
from philox_bitgen._quantiles import Quantiles

from . import headers, stubs

PROJECT = Path(__file__).parents[2]
PACKAGE = PROJECT / "src/philox_bitgen"
GENERATED = re.compile(r"(tools\.generate .*\n)(?s:.*?)(?=^.*End of what is generated|\Z)", re.M)


def quantiles_for_the_manual() -> str:
    """Return their list in the API reference."""
    names = ["shape", *(name for name in METHODS if name in vars(Quantiles))]
    return (
        "```{eval-rst}\n.. currentmodule:: philox_bitgen._quantiles\n.. autosummary::\n"
        "   :toctree: generated\n   :signatures: none\n\n   Quantiles\n"
        + "".join(f"   Quantiles.{name}\n" for name in names)
        + "```\n"
    )


def texts() -> dict[Path, str]:
    """Return what each file should hold."""
    parts = {
        PACKAGE / "_methods/continuous.pyi": stubs.distributions("continuous"),
        PACKAGE / "_methods/discrete.pyi": stubs.distributions("discrete"),
        PACKAGE / "_generators/generator.pyi": stubs.truncated(),
        PACKAGE / "_quantile_methods.pyi": stubs.quantiles(),
        PACKAGE / "include/philox_bitgen/distributions.h": headers.for_c(),
        PACKAGE / "samplers.pxd": headers.for_cython(),
        PROJECT / "docs/api.md": quantiles_for_the_manual(),
    }
    found = {}
    for path, part in parts.items():
        before, marker, after = GENERATED.split(path.read_text("utf-8"))
        found[path] = before + marker + part + after
    return found
