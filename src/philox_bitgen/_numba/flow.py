"""Read numba's typed IR of a function that has handles or streams."""

from collections.abc import Iterable, Iterator
from typing import Any

from .internals import Assign, Expr, Var
from .types import PREFIX


def assignments(blocks: Iterable[Any]) -> Iterator[Any]:
    """Yield each one in these blocks."""
    return (statement for block in blocks for statement in block.find_insts(Assign))


def is_operation(value: Any, *names: str) -> bool:
    """Whether the right side of an assignment is an expression of one of these kinds."""
    return isinstance(value, Expr) and value.op in names


def method_called(state: Any, value: Any) -> str | None:
    """Return the method's name, if this calls one of ours, and not one that a user has added."""
    is_call = is_operation(value, "call")
    key = getattr(state.typemap[value.func.name], "typing_key", None) if is_call else None
    return key.removeprefix(PREFIX) if isinstance(key, str) and key.startswith(PREFIX) else None


def origin_of(value: Any) -> str | None:
    """Return the variable of which this is a copy or a fixed part, such as a method."""
    if is_operation(value, "getattr", "static_getitem", "exhaust_iter"):
        value = value.value
    return value.name if isinstance(value, Var) else None


def with_copies(names: set[str], among: list[Any]) -> set[str]:
    """Add the variables that these assignments make copies or fixed parts of those."""
    while more := {each.target.name for each in among if origin_of(each.value) in names} - names:
        names = names | more
    return names
