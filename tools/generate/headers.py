"""The distributions for C and Cython."""

import textwrap

from philox_bitgen._method_table import METHODS, Method

# `random` is in rng.h, since it needs no library.
DISTRIBUTIONS = [m for m in METHODS.values() if m.is_elementwise and m.name != "random"]
SAMPLERS = sorted({method.sampler.name for method in DISTRIBUTIONS})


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
    lines.append(f"return philox_draw(r, {call}, {'given' if pairs else 'NULL'}).{field};")
    body = "".join(f"    {line}\n" for line in lines)
    return f"\nstatic inline {prototype(method)}\n{{\n{body}}}\n"


def for_c() -> str:
    """Return the names of the samplers, and the functions."""
    quoted = ", ".join(f'"{name}"' for name in SAMPLERS)
    lines = textwrap.wrap(quoted, 96, initial_indent="    ", subsequent_indent="    ")
    names = " \\\n".join(["#define PHILOX_SAMPLER_NAMES {", *lines, "}\n"])
    return names + "".join(map(definition, DISTRIBUTIONS))


def for_cython() -> str:
    """Return the declarations of those functions."""
    return "".join(f"    {prototype(method)}\n" for method in DISTRIBUTIONS)
