"""The types that arguments are cast to in a jitted function, and the values that they then have."""

from typing import Any

import numpy as np
from numba import from_dtype
from numba.core import cgutils, errors, types

from .library import PAIR, REAL, SIZE, Emitter, Value

_BITS_OF_2_TO_63 = PAIR((1023 + 63) << 52)

# An argument's numba type, and its value.
Argument = tuple[Any, Value]


def refusal(name: str, requirement: str, given: Any) -> Any:
    """Return the error for an argument of the wrong type."""
    return errors.TypingError(f"in a jitted function, {name} must be {requirement}, not {given}")


def as_integer(given: Any) -> Any:
    """Return int64, uint64, or None for any other type."""
    given = given.dtype if isinstance(given, types.IntEnumMember) else types.unliteral(given)
    if isinstance(given, types.Integer | types.Boolean):
        return types.uint64 if given == types.uint64 else types.int64
    return None


def is_number(given: Any) -> bool:
    """Whether it is a float or an integer."""
    return isinstance(given, types.Float) or as_integer(given) is not None


def key_type(place: int, given: Any) -> Any:
    """Return the type of one key of `at`."""
    kind = given if isinstance(given, types.StringLiteral) else as_integer(given)
    if kind is None:
        raise refusal(f"keys[{place}]", "one integer or a literal string", given)
    return kind


def _size_type(given: Any) -> Any:
    if as_integer(given):
        return types.intp
    if isinstance(given, types.BaseTuple) and all(map(as_integer, given)):
        return types.BaseTuple.from_types([types.intp] * len(given))
    raise refusal("size", "an integer or a tuple of them", given)


def _named_type(given: Any) -> Any:
    builtin = getattr(given, "typing_key", None)
    if builtin in (bool, float, int):
        return from_dtype(np.dtype(builtin))
    return given.dtype if isinstance(given, types.DTypeSpec) else None


def option_type(name: str, given: Any, value_type: Any) -> Any:
    """Return the type of `size`, `dtype`, `method` or `out`."""
    if name == "size":
        return _size_type(given)
    if name == "out":
        raise refusal(name, "None; assign the result", given)
    if name == "dtype" and _named_type(given) != value_type:
        raise refusal(name, f"the default, {value_type}", given)
    if name == "method" and getattr(given, "literal_value", None) not in ("zig", "inv"):
        raise refusal(name, "the literal 'zig' or 'inv'", given)
    return given


def unwrapped(emit: Emitter, argument: Argument) -> tuple[Argument, Value]:
    """Return an argument as if it were not None, and whether that is so."""
    kind, value = argument
    if isinstance(kind, types.Optional):
        optional = emit.context.make_helper(emit.builder, kind, value)
        return (kind.type, optional.data), optional.valid
    if kind == types.none:
        return (types.int64, PAIR(0)), cgutils.false_bit
    return argument, cgutils.true_bit


def as_count(emit: Emitter, name: str, argument: Argument) -> Value:
    """Return an int64. As in Python, a float is truncated."""
    builder, (kind, value) = emit.builder, argument
    if kind == types.float64:
        size = builder.and_(builder.bitcast(value, PAIR), PAIR(2**63 - 1))
        emit.require(
            builder.icmp_unsigned("<", size, _BITS_OF_2_TO_63), f"{name} must fit an int64"
        )
        return builder.fptosi(value, PAIR)
    if kind == types.uint64:
        emit.require(builder.icmp_signed(">=", value, PAIR(0)), f"{name} must fit an int64")
    return value


def as_exact(emit: Emitter, name: str, argument: Argument) -> Value:
    """Return an integer as a float64. As in Python, one that a count can reach must not round."""
    builder, (kind, value) = emit.builder, argument
    real = (builder.sitofp if kind.signed else builder.uitofp)(value, REAL)
    is_beyond = builder.icmp_unsigned(">=", value, PAIR(2**63 - 1))
    is_kept = builder.icmp_unsigned("==", builder.fptoui(real, PAIR), value)
    emit.require(
        builder.select(is_beyond, cgutils.true_bit, is_kept),
        f"{name} must be a number that float64 holds exactly",
    )
    return real


def shape_of(emit: Emitter, size: Argument) -> list[Value]:
    """Return the lengths of the axes."""
    builder, (kind, value) = emit.builder, size
    shape = [value] if kind == types.intp else cgutils.unpack_tuple(builder, value, len(kind))
    for length in shape:
        emit.require(builder.icmp_signed(">=", length, SIZE(0)), "size must not be negative")
    return shape
