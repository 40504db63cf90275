"""Integers, shapes, axes and ``out``."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Shape: TypeAlias = tuple[int, ...]
ShapeLike: TypeAlias = SupportsIndex | Sequence[SupportsIndex] | NDArray[np.integer[Any]]


def as_integer(name: str, value: Any) -> int:
    """Accept any kind of integer, and nothing that would need rounding."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None


def as_unsigned(name: str, value: Any, bits: int) -> int:
    """Accept an integer that fits in ``bits`` bits."""
    number = as_integer(name, value)
    if not 0 <= number < 1 << bits:
        problem = "is negative" if number < 0 else f"has {number.bit_length()} bits"
        raise ValueError(f"{name} must be from 0 to 2**{bits} - 1, but it {problem}")
    return number


def is_sequence(value: Any) -> bool:
    """Tell a list, tuple, range or array of items from a single item."""
    return isinstance(value, list | tuple | range) or (
        isinstance(value, np.ndarray) and value.ndim > 0
    )


def as_shape(name: str, value: Any) -> Shape:
    """Accept a length or a sequence of lengths."""
    if type(value) is int and value >= 0:
        return (value,)
    lengths = value if is_sequence(value) or _lists_lengths(value) else (value,)
    shape = tuple([as_integer(name, length) for length in lengths])
    if shape and min(shape) < 0:
        raise ValueError(f"{name} is {value}, but negative dimensions are not allowed")
    return shape


def _lists_lengths(value: Any) -> bool:
    """Tell another kind of sequence, or an array of another library, from one length."""
    if isinstance(value, np.generic | str | Mapping) or getattr(value, "ndim", None) == 0:
        return False
    return hasattr(value, "__len__") and hasattr(value, "__getitem__")


def check_is_array(out: Any) -> None:
    """Refuse an ``out`` that NumPy's own methods would read as an array without looking."""
    if not isinstance(out, np.ndarray):
        hint = "; for a tensor, pass tensor.detach().numpy()" if hasattr(out, "detach") else ""
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}{hint}")


def check_fits(
    out: NDArray[Any], shape: Shape, dtype: np.dtype[Any], casting: Literal["equiv", "safe"]
) -> None:
    """Refuse an array that cannot take a result."""
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    if out.shape != shape:
        raise ValueError(f"out has shape {out.shape}, but the result has shape {shape}")
    if not np.can_cast(dtype, out.dtype, casting):
        raise TypeError(f"out has dtype {out.dtype}, but the values are {dtype}")


def as_axis(array_name: str, axis: Any, axes: int) -> int:
    """Accept an axis of the named array, and count it from the front."""
    number = axis if type(axis) is int else as_integer("axis", axis)
    if not -axes <= number < axes:
        raise np.exceptions.AxisError(number, axes, array_name)
    return number % axes
