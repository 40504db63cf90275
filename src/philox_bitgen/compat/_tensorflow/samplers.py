"""TensorFlow's distributions, apart from the rules that choose their key and counter.

Each function validates its arguments and allocates the result. Only then does it ask
``reserve`` for the position of its first word, so a refused call moves no generator.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..._engine.native import SAMPLERS, fill_reserved, in_default_mode
from ..._state.position import Position
from .arguments import FLOATS, INTEGERS, SIGNED, as_dtype, as_integer_in, as_tensor_shape
from .rounding import converted
from .scaling import Scaling, terms_of_maximum, terms_of_normal, terms_of_range

# Given the number of values, returns the position of the first word. It may move a generator.
Reserve: TypeAlias = Callable[[int], Position]

# A stateful draw moves the counter this far for each value, whatever it really used.
BLOCKS_PER_VALUE = 256


@in_default_mode
def uniform(
    reserve: Reserve, shape: Any, minval: Any, maxval: Any, dtype: DTypeLike, shift: bool = True
) -> NDArray[Any]:
    """Draw floats or integers. Without ``shift``, floats are not moved by ``minval``."""
    dtype = as_dtype(dtype, FLOATS + INTEGERS)
    if dtype.name in INTEGERS:
        return _integers(reserve, shape, minval, maxval, dtype)
    low = converted("minval", minval, dtype)
    high = converted("maxval", 1 if maxval is None else maxval, dtype)
    out = _allocate(shape, dtype, minval=low, maxval=high)
    scaling = Scaling(low, high, terms_of_range if shift else terms_of_maximum)
    return _floats(reserve, out, "tf_uniform", scaling)


@in_default_mode
def normal(
    reserve: Reserve, shape: Any, mean: Any, stddev: Any, dtype: DTypeLike, truncated: bool = False
) -> NDArray[Any]:
    """Draw normal values, or only those within two standard deviations."""
    dtype = as_dtype(dtype, FLOATS)
    mean, stddev = converted("mean", mean, dtype), converted("stddev", stddev, dtype)
    out = _allocate(shape, dtype, mean=mean, stddev=stddev)
    name = "tf_truncated_normal" if truncated else "tf_normal"
    return _floats(reserve, out, name, Scaling(mean, stddev, terms_of_normal))


def _allocate(shape: Any, dtype: np.dtype[Any], **parameters: NDArray[Any]) -> NDArray[Any]:
    out = np.empty(as_tensor_shape(shape), dtype)
    shapes = {name: value.shape for name, value in parameters.items() if value.ndim}
    try:
        np.broadcast_shapes(out.shape, *shapes.values())
    except ValueError:
        listed = " and ".join(f"{name} {own}" for name, own in shapes.items())
        raise ValueError(f"{listed} must broadcast with shape {out.shape}") from None
    return out


def _floats(reserve: Reserve, out: NDArray[Any], name: str, scaling: Scaling) -> NDArray[Any]:
    finish = scaling.for_blocks_of(out.reshape(-1)) if scaling.is_scalar else None
    fill_reserved(SAMPLERS[name], (), out, reserve, finish)
    return out if scaling.is_scalar else scaling.apply_to_whole(out)


def _integers(
    reserve: Reserve, shape: Any, minval: Any, maxval: Any, dtype: np.dtype[Any]
) -> NDArray[Any]:
    if (minval is None) != (maxval is None):
        raise ValueError(f"for {dtype}, give minval and maxval, or None for both")
    out = _allocate(shape, dtype)
    low = high = 0
    if minval is not None:
        if dtype.name not in SIGNED:
            raise ValueError(f"for {dtype}, minval and maxval must be None, as in TensorFlow")
        low, high = as_integer_in("minval", minval, dtype), as_integer_in("maxval", maxval, dtype)
        if low >= high and out.size:
            raise EmptyRangeError(low, high, out.size)
    fill_reserved(SAMPLERS["tf_integers"], (low % 2**64, (high - low) % 2**64), out, reserve)
    return out


class EmptyRangeError(ValueError):
    """Integer bounds that hold no value, for a tensor of ``size`` elements."""

    def __init__(self, low: int, high: int, size: int) -> None:
        super().__init__(low, high, size)
        self.size = size

    def __str__(self) -> str:
        return f"minval must be below maxval, got {self.args[0]} and {self.args[1]}"
