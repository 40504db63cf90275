"""The distributions for C and Cython."""

import re
import textwrap

from philox_bitgen._engine.native import Sampler
from philox_bitgen._method_table import METHODS, Method

# `random` is in rng.h, since it needs no library.
DISTRIBUTIONS = [m for m in METHODS.values() if m.is_elementwise and m.name != "random"]
# Each kind of law has a function, which is named for its sampler.
LAW_SAMPLERS = [sampler for m in METHODS.values() if m.takes_a_law for sampler in m.samplers]
SAMPLERS = sorted({each.name for each in (*(m.sampler for m in DISTRIBUTIONS), *LAW_SAMPLERS)})


def arguments_of(method: Method) -> tuple[str | float, ...]:
    """Return a name or a fixed value for each of the sampler's parameters."""
    return ("low", "high", 0) if method.sampler.has_bounds else method.arguments


def parameters_of(method: Method) -> dict[str, str]:
    """Return the C type of each parameter."""
    pairs = zip(arguments_of(method), method.sampler.parameters, strict=True)
    return {a: "int64_t" if p.is_integer else "double" for a, p in pairs if isinstance(a, str)}


def result_of(method: Method) -> str:
    """Return the C type of a value."""
    return "double" if "float64" in method.sampler.words else "int64_t"


BROKEN = r"(\n        \1\n    )\n"


def prototype(method: Method) -> str:
    """Return a declaration that C and Cython both read."""
    listed = "".join(f", {kind} {name}" for name, kind in parameters_of(method).items())
    return f"{result_of(method)} philox_{method.name}(philox_rng *r{listed})"


def definition(method: Method) -> str:
    """Return the function that hands a method's parameters to the library."""
    pairs = list(zip(arguments_of(method), method.sampler.parameters, strict=True))
    reals, lines = [], []
    for i, (argument, parameter) in enumerate(pairs):
        if parameter.is_passed_as_integer:  # C++ can initialize only a union's first member.
            lines.append(f"given[{i}].integer = {argument};")
            reals.append("{0}")
        else:
            reals.append(f"{{{'(double)' * parameter.is_integer}{argument}}}")
    if pairs:
        lines.insert(0, f"philox_number given[] = {{{', '.join(reals)}}};")
    field = "real" if result_of(method) == "double" else "integer"
    call = SAMPLERS.index(method.sampler.name)
    lines.append(f"return philox_call_with(r, {call}, {'given' if pairs else 'NULL'}).{field};")
    body = "".join(f"    {line}\n" for line in lines)
    return f"\nstatic inline {prototype(method)}\n{{\n{body}}}\n"


def law_prototype(sampler: Sampler, indent: str = "") -> str:
    """Return the declaration of a function that draws from a law, in Python's order."""
    names = {parameter.name for parameter in sampler.parameters[1:]}
    listed = ", ".join(f"double {n}" for n in METHODS["draw"].signature.parameters if n in names)
    start = f"{'double' if 'float64' in sampler.words else 'int64_t'} philox_{sampler.name}("
    margin = indent + " " * len(start)
    return f"{start}philox_rng *r, const philox_law *law, int64_t index,\n{margin}{listed})"


def law_definition(sampler: Sampler) -> str:
    """Return that function."""
    reals = "".join(f", {{{parameter.name}}}" for parameter in sampler.parameters[1:])
    call, field = SAMPLERS.index(sampler.name), "real" if "float64" in sampler.words else "integer"
    return (
        f"\nstatic inline {law_prototype(sampler, ' ' * len('static inline '))}\n{{\n"
        f"    philox_number given[] = {{{{0}}{reals}}};\n"
        "    given[0].integer = index;\n"
        f"    return philox_call_with_law(r, {call}, law, given).{field};\n}}\n"
    )


def for_c() -> str:
    """Return the names of the samplers, and the functions."""
    quoted = ", ".join(f'"{name}"' for name in SAMPLERS)
    lines = textwrap.wrap(quoted, 96, initial_indent="    ", subsequent_indent="    ")
    names = " \\\n".join(["#define PHILOX_SAMPLER_NAMES {", *lines, "}\n"])
    return names + "".join([*map(definition, DISTRIBUTIONS), *map(law_definition, LAW_SAMPLERS)])


def for_cython() -> str:
    """Return the declarations of those functions."""
    laws = (law_prototype(sampler, "    ") for sampler in LAW_SAMPLERS)
    lines = [f"    {each}" for each in (*map(prototype, DISTRIBUTIONS), *laws)]
    # A long one gets a line for its parameters.
    return "".join(
        f"{line}\n" if len(line) <= 100 or "\n" in line else re.sub(r"\((.*)\)", BROKEN, line)
        for line in lines
    )
