"""The stubs of the distributions and of `quantiles`, with one line for each signature."""

import inspect

from philox_bitgen._method_table import METHODS, Method
from philox_bitgen._quantiles import Quantiles

# In a call for one value, and in any other.
OPTIONS = {
    "size": ("None", "ShapeLike | None"),
    "out": ("None", "_Out"),
    "dtype": ("DTypeLike | None",) * 2,
    "endpoint": ("bool",) * 2,
}


def annotation(method: Method, given: inspect.Parameter, for_one: bool) -> str:
    """Return a parameter's type."""
    if given.name in OPTIONS:
        return OPTIONS[given.name][not for_one]
    if given.name == "method":
        choices = ("zig", "inv") if given.default in ("zig", "inv") else ("marginals", "count")
        return 'Literal["{}", "{}"]'.format(*choices)
    described = method.parameters.get(given.name)
    if described and described.is_law:
        return "Laws"
    kind = "ArrayLike"
    if described and not described.is_list and (for_one or method.sampler.scalars_only):
        kind = "_Integer" if described.is_integer else "_Real"
    return f"{kind} | None" if given.default is None else kind


def declaration(method: Method, signature: inspect.Signature, for_one: bool, result: str) -> str:
    """Return a method, or one overload of it."""
    parts = ["self"]
    for given in list(signature.parameters.values())[1:]:
        if given.kind is given.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        default = "" if given.default is given.empty else f" = {given.default!r}".replace("'", '"')
        default = " = ..." if default.endswith("inf") else default
        parts.append(f"{given.name}: {annotation(method, given, for_one)}{default}")
    return f"    def {method.name}({', '.join(parts)}) -> {result}: ...\n"


def overloads(method: Method) -> str:
    """Return the declarations for one value and for many."""
    many = declaration(method, method.signature, False, "_Many")
    if method.sampler.draws_rows:
        return many
    one = "_Flag" if next(iter(method.sampler.words)) == "bool" else "_One"
    # A list may have other axes, which its type does not show.
    one = one if method.is_elementwise else "_Many | Any"
    return f"    @overload\n{declaration(method, method.signature, True, one)}    @overload\n{many}"


def distributions(module: str) -> str:
    """Return the methods that one module of `_methods` defines."""
    path = f"philox_bitgen._methods.{module}"
    return "".join(overloads(m) for m in METHODS.values() if m.function.__module__ == path)


def truncated() -> str:
    """Return the methods that `Generator` shares with `FastGenerator`."""
    parts = []
    for name, method in METHODS.items():
        if name.startswith("truncated_"):
            one, many = (
                ("int", "_Counts") if "int64" in method.sampler.words else ("float", "_Floats")
            )
            parts.append(overloads(method).replace("_One", one).replace("_Many", many))
    return "".join(parts)


def quantiles() -> str:
    """Return the methods of `quantiles`."""
    return "".join(
        declaration(method, inspect.signature(getattr(Quantiles, name)), False, "_Values")
        for name, method in METHODS.items()
        if method.has_quantiles
    )
