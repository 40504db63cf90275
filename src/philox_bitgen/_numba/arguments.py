"""The arguments that a method takes in a jitted function, and the types that they are cast to."""

import inspect
from typing import Any

import numpy as np
from numba import typeof
from numba.core import errors, types
from numba.np.numpy_support import from_dtype

from .._method_table import METHODS, Method

ORDERS = "permutation", "shuffle"
JITTED = {
    name: method
    for name, method in METHODS.items()
    if method.is_elementwise or name in ("categorical", *ORDERS)
}


def python_signature(method: Method) -> inspect.Signature:
    """Return it without ``self``."""
    return method.signature.replace(parameters=list(method.signature.parameters.values())[1:])


def value_type(method: Method) -> Any:
    """Return the numba type of a method's values."""
    return from_dtype(np.dtype(next(iter(method.sampler.words)) if method.sampler else np.int64))


def _refusal(name: str, requirement: str, given: Any) -> Any:
    return errors.TypingError(f"in a jitted function, {name} must be {requirement}, not {given}")


def _as_integer(given: Any) -> Any:
    """Return int64, uint64, or None for any other type."""
    given = given.dtype if isinstance(given, types.IntEnumMember) else types.unliteral(given)
    if isinstance(given, types.Integer | types.Boolean):
        return types.uint64 if given == types.uint64 else types.int64
    return None


def _is_number(given: Any) -> bool:
    return isinstance(given, types.Float) or _as_integer(given) is not None


def key_type(place: int, given: Any) -> Any:
    """Return the type of one key of `at`."""
    kind = given if isinstance(given, types.StringLiteral) else _as_integer(given)
    if kind is None:
        raise _refusal(f"keys[{place}]", "one integer or a literal string", given)
    return kind


def _size_type(given: Any) -> Any:
    if _as_integer(given):
        return types.intp
    if isinstance(given, types.BaseTuple) and all(map(_as_integer, given)):
        return types.BaseTuple.from_types([types.intp] * len(given))
    raise _refusal("size", "an integer or a tuple of them", given)


def _list_type(name: str, given: Any) -> Any:
    if isinstance(given, types.BaseTuple) and len(given) > 0 and all(map(_is_number, given)):
        return types.UniTuple(types.float64, len(given))
    is_list = isinstance(given, types.List | types.ListType)
    if (is_list or (isinstance(given, types.Array) and given.ndim == 1)) and _is_number(
        given.dtype
    ):
        return given
    raise _refusal(name, "a 1-D array, a list or a tuple of numbers", given)


def _order_type(method: Method, name: str, given: Any) -> Any:
    if name == "axis":
        if getattr(given, "literal_value", None) != 0:
            raise _refusal(name, "0", given)
    elif method.name == "permutation":
        if not _as_integer(given):
            raise _refusal(
                name, "an integer; for an array, write x[rng.permutation(len(x))]", given
            )
        return _as_integer(given)
    elif not (isinstance(given, types.Array) and given.ndim == 1 and given.mutable):
        raise _refusal(name, "a writable 1-D array", given)
    return given


def _named_type(given: Any) -> Any:
    builtin = getattr(given, "typing_key", None)
    if builtin in (bool, float, int):
        return from_dtype(np.dtype(builtin))
    return given.dtype if isinstance(given, types.DTypeSpec) else None


def _option_type(method: Method, name: str, given: Any) -> Any:
    if name == "out":
        raise _refusal(name, "None; assign the result", given)
    if name == "dtype" and _named_type(given) != value_type(method):
        raise _refusal(name, f"the default, {value_type(method)}", given)
    if name == "method" and getattr(given, "literal_value", None) not in ("zig", "inv"):
        raise _refusal(name, "the literal 'zig' or 'inv'", given)
    return given


def _number_type(method: Method, name: str, given: Any) -> Any:
    if isinstance(given, types.Optional):
        return types.Optional(_number_type(method, name, given.type))
    if method.name == "integers":
        kind = _as_integer(given)
        if kind is None:
            raise _refusal(name, "one integer", given)
        return types.boolean if name == "endpoint" else kind
    if not _is_number(given):
        raise _refusal(name, "one number", given)
    return (method.parameters[name].is_integer and _as_integer(given)) or types.float64


def argument_type(method: Method, parameter: inspect.Parameter, given: Any) -> Any:
    """Return the type that an argument is cast to. That of None stands for the default."""
    name = parameter.name
    if isinstance(given, types.Omitted):  # the default of the caller's own parameter
        given = types.maybe_literal(given.value) or typeof(given.value)
    if given == types.none and parameter.default is None:
        return given
    if method.name in ORDERS:
        return _order_type(method, name, given)
    if name == "size":
        return _size_type(given)
    if name in ("dtype", "method", "out"):
        return _option_type(method, name, given)
    if method.name == "categorical":
        return _list_type(name, given)
    return _number_type(method, name, given)


def result_type(method: Method, kinds: dict[str, Any]) -> Any:
    """Return the type of a call's result, from those of its arguments."""
    if method.name in ORDERS:
        return types.none if method.name == "shuffle" else types.Array(types.int64, 1, "C")
    if method.name == "categorical" and (kinds["p"] == types.none) == (
        kinds["logits"] == types.none
    ):
        raise errors.TypingError("categorical takes either p or logits")
    if kinds["size"] == types.none:
        return value_type(method)
    return types.Array(value_type(method), getattr(kinds["size"], "count", 1), "C")
