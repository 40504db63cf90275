"""Write the distributions for C and Cython from the table: ``python -m tools.write_headers``."""

import textwrap
from pathlib import Path

from philox_bitgen._method_table import METHODS, Method

PACKAGE = Path(__file__).parents[1] / "src/philox_bitgen"
# `random` is in rng.h, since it needs no library.
DISTRIBUTIONS = [m for m in METHODS.values() if m.is_elementwise and m.name != "random"]
SAMPLERS = sorted({method.sampler.name for method in DISTRIBUTIONS})

HEADER = """\
/* The distributions of <philox_bitgen/samplers.h>. tools/write_headers.py writes this file.
 *
 * Each draws one value, and needs no GIL. A bad parameter gives NaN or -1: see philox_error. */
#ifndef PHILOX_BITGEN_DISTRIBUTIONS_H
#define PHILOX_BITGEN_DISTRIBUTIONS_H

#include "library.h"

/* clang-format off */
#define PHILOX_SAMPLER_NAMES {{ \\
{names} \\
}}
{functions}/* clang-format on */

#endif
"""
PXD = """\
# FastGenerator's distributions for Cython. tools/write_headers.py writes this file.
# Add philox_bitgen.get_include() to the C compiler's include path.
from libc.stdint cimport int64_t, uint64_t


cdef extern from "philox_bitgen/samplers.h":
    ctypedef struct philox_keys:
        pass

    ctypedef struct philox_rng:
        pass

    int philox_import() except -1
    int philox_get_keys(object rng, object leading_keys, philox_keys *keys) except -1
    int philox_get_rng(object rng, philox_rng *r) except -1
    int philox_put_rng(object rng, const philox_rng *r) except -1


cdef extern from "philox_bitgen/samplers.h" nogil:
    philox_keys philox_add_key(philox_keys keys, uint64_t key)
    philox_rng philox_at(philox_keys keys, uint64_t last_key)
    const char *philox_error(const philox_rng *r)

    double philox_random(philox_rng *r)
"""


def arguments_of(method: Method) -> tuple[str | float, ...]:
    """Return a name or a fixed value for each of the sampler's parameters."""
    return ("low", "high", 0) if method.name == "integers" else method.arguments


def parameters_of(method: Method) -> dict[str, str]:
    """Return the C type of each parameter."""
    pairs = zip(arguments_of(method), method.sampler.parameters, strict=True)
    return {a: "int64_t" if p.is_integer else "double" for a, p in pairs if isinstance(a, str)}


def result_of(method: Method) -> str:
    """Return the C type of a value."""
    return "double" if "float64" in method.sampler.words else "int64_t"


def prototype(method: Method) -> str:
    """Return a declaration that C and Cython both read."""
    listed = "".join(f", {kind} {name}" for name, kind in parameters_of(method).items())
    return f"{result_of(method)} philox_{method.name}(philox_rng *r{listed})"


def definition(method: Method) -> str:
    """Return the function that hands a method's parameters to the library."""
    pairs = list(zip(arguments_of(method), method.sampler.parameters, strict=True))
    lines = [f"philox_number given[{len(pairs)}];"] if pairs else []
    for i, (argument, parameter) in enumerate(pairs):
        if parameter.is_passed_as_integer:
            lines.append(f"given[{i}].integer = {argument};")
        else:
            lines.append(f"given[{i}].real = {'(double)' * parameter.is_integer}{argument};")
    field = "real" if result_of(method) == "double" else "integer"
    call = SAMPLERS.index(method.sampler.name)
    lines.append(f"return philox_draw(r, {call}, {'given' if pairs else 'NULL'}).{field};")
    body = "".join(f"    {line}\n" for line in lines)
    return f"\nstatic inline {prototype(method)}\n{{\n{body}}}\n"


def texts() -> dict[Path, str]:
    """Return what each file should hold."""
    quoted = ", ".join(f'"{name}"' for name in SAMPLERS)
    names = " \\\n".join(textwrap.wrap(quoted, 96, initial_indent="    ", subsequent_indent="    "))
    functions = "".join(map(definition, DISTRIBUTIONS))
    declarations = "".join(f"    {prototype(method)}\n" for method in DISTRIBUTIONS)
    return {
        PACKAGE / "include/philox_bitgen/distributions.h": HEADER.format(
            names=names, functions=functions
        ),
        PACKAGE / "samplers.pxd": PXD + declarations,
    }


if __name__ == "__main__":
    for path, text in texts().items():
        path.write_text(text)
