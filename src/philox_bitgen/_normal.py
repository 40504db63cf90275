"""Arguments of the truncated normal and the inverse-CDF normal: read, check, draw."""

import math
from typing import Any

import numpy as np
from numpy.random import BitGenerator
from numpy.typing import DTypeLike, NDArray

from . import _fill
from ._arguments import Shape, as_shape, check_is_array
from ._blocks import COPIED_BLOCK_VALUES, split
from ._sampler import Parameter, Sampler

_NAMES = ("loc", "scale", "low", "high")
_DTYPES = {code: np.dtype(code) for code in "efd"}
# Enough to tell interleaved views of one array apart; past it, assume that they overlap.
_OVERLAP_WORK: Any = 1000


def draw(
    bit_generator: BitGenerator,
    threads: int | None,
    size: Any,
    parameters: tuple[Any, Any, Any, Any],
    dtype: DTypeLike | None,
    out: NDArray[Any] | None,
) -> float | NDArray[Any]:
    """Draw for (loc, scale, low, high). Nothing changes unless every argument is valid."""
    if out is not None:
        dtype = _check_out(out, size, dtype)
        sampler, _ = prepare(out.shape, parameters, dtype, "out")
        target = np.asarray(out)
        sampler.map_arrays(lambda array: _safe_from(target, array)).fill(
            bit_generator, target, threads
        )
        return out
    if size is None and dtype is None:
        value = _fill.truncated_normal_value(bit_generator, *parameters)
        if value is not None:
            return value
    sampler, shape = prepare(size, parameters, dtype)
    result = np.empty(shape, sampler.dtype)
    sampler.fill(bit_generator, result, threads)
    return float(result) if size is None and not shape else result


def prepare(
    size: Any, parameters: tuple[Any, Any, Any, Any], dtype: DTypeLike | None, owner: str = "size"
) -> tuple[Sampler, Shape]:
    """Validate the arguments, and return their sampler and the result's shape."""
    result_type = _DTYPES["d"] if dtype is None else _as_float_dtype("dtype", dtype)
    values = [_as_parameter(name, value) for name, value in zip(_NAMES, parameters, strict=True)]
    shapes = {
        name: value.shape
        for name, value in zip(_NAMES, values, strict=True)
        if isinstance(value, np.ndarray)
    }
    shape = _result_shape(None if size is None else as_shape(owner, size), shapes, owner)
    sampler = Sampler(_fill.truncated_normal, result_type, tuple(values))
    if shapes:
        sampler = sampler.map_arrays(_unbroadcast)
    _check_values(sampler)
    return sampler, shape


def _as_float_dtype(name: str, dtype: DTypeLike) -> np.dtype[Any]:
    try:
        return _DTYPES[np.dtype(dtype).char]
    except (KeyError, TypeError):
        raise TypeError(f"{name} must be float64, float32 or float16, got {dtype!r}") from None


def _check_out(out: NDArray[Any], size: Any, dtype: DTypeLike | None) -> np.dtype[Any]:
    """Return the native form of the dtype of ``out``."""
    check_is_array(out)
    out_type = _as_float_dtype("the dtype of out", out.dtype)
    if dtype is not None and _as_float_dtype("dtype", dtype) != out_type:
        raise TypeError(f"dtype is {np.dtype(dtype)}, but the dtype of out is {out.dtype}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    if size is not None and as_shape("size", size) != out.shape:
        raise ValueError(f"size is {size}, but out has shape {out.shape}")
    return out_type


def _as_parameter(name: str, value: Any) -> Parameter:
    """Return a float, or an array that kernels can cast block by block."""
    if type(value) is float or (value is None and name in ("low", "high")):
        return value
    try:
        array = np.asarray(value)
        if array.dtype == object:
            array = np.vectorize(_as_real, otypes="d")(array)
        elif not np.can_cast(array.dtype, np.float64, "same_kind"):
            raise TypeError(f"its dtype is {array.dtype}")
        elif array.itemsize > 8:
            # This cast can overflow, which must not happen in the middle of a fill.
            array = array.astype(np.float64)
    except TypeError as error:
        raise TypeError(f"{name} must be a real number or an array of them: {error}") from None
    except (OverflowError, ValueError) as error:
        raise ValueError(f"{name} cannot be read as float64: {error}") from None
    return array if array.ndim else float(array)


def _as_real(item: Any) -> float:
    if isinstance(item, str | bytes | complex | np.complexfloating):
        raise TypeError(f"it holds {item!r}")
    return float(item)


def _result_shape(shape: Shape | None, shapes: dict[str, Shape], owner: str) -> Shape:
    if shape is None:
        try:
            return np.broadcast_shapes(*shapes.values())
        except ValueError:
            listed = ", ".join(f"{name} {own}" for name, own in shapes.items())
            raise ValueError(f"these shapes do not broadcast together: {listed}") from None
    # NumPy's own check overflows on the shapes of large lazy arrays.
    for name, own in shapes.items():
        pairs = zip(reversed(own), reversed(shape), strict=False)
        if len(own) > len(shape) or any(length not in (1, full) for length, full in pairs):
            raise ValueError(f"{name} has shape {own}, which does not broadcast to {owner} {shape}")
    return shape


def _unbroadcast(array: NDArray[Any]) -> Parameter:
    """Drop the repeats of a broadcast view, and turn a single value into a float."""
    if 0 in array.strides:
        array = array[tuple(slice(None) if stride else slice(1) for stride in array.strides)]
    return float(array.flat[0]) if array.size == 1 else array


def _safe_from(out: NDArray[Any], array: NDArray[Any]) -> NDArray[Any]:
    """Copy a parameter if writing ``out`` could change it before it is read."""
    if not np.may_share_memory(array, out, _OVERLAP_WORK):
        return array
    spread = np.broadcast_to(array, out.shape)
    element_for_element = (
        spread.ctypes.data == out.ctypes.data
        and spread.itemsize == out.itemsize
        and spread.squeeze().strides == out.squeeze().strides
    )
    return array if element_for_element else array.copy()


def _extremes(value: Parameter) -> tuple[float, ...]:
    """Return the values that decide whether a parameter is valid. Both are NaN if any is."""
    if isinstance(value, np.ndarray):
        return (float(value.min()), float(value.max())) if value.size else ()
    return () if value is None else (value,)


def _check_values(sampler: Sampler) -> None:
    loc, scale, low, high = sampler.parameters
    for value in _extremes(loc):
        if not math.isfinite(value):
            raise ValueError(f"loc must be finite, got {value}")
    for value in _extremes(scale):
        if not 0 <= value < math.inf:
            raise ValueError(f"scale must be finite and not negative, got {value}")
    if low is None and high is None:
        return
    bounds = _first_empty_interval(
        -math.inf if low is None else low, math.inf if high is None else high, sampler.dtype
    )
    if bounds is None:
        return
    for name, value in zip(("low", "high"), bounds, strict=True):
        if math.isnan(value):
            raise ValueError(f"{name} must not be NaN")
    found = f"got low={bounds[0]!r}, high={bounds[1]!r}"
    if bounds[0] > bounds[1]:
        raise ValueError(f"low must not be above high, {found}")
    raise ValueError(f"low and high must have a finite {sampler.dtype} between them, {found}")


def _first_empty_interval(
    low: float | NDArray[Any], high: float | NDArray[Any], dtype: np.dtype[Any]
) -> tuple[float, float] | None:
    if not (isinstance(low, np.ndarray) and isinstance(high, np.ndarray)):
        tightest = max(_extremes(low), default=-math.inf), min(_extremes(high), default=math.inf)
        return _fill.first_empty_interval(*tightest, dtype.itemsize)

    if low.shape != high.shape:
        low, high = _pair_up(low, high)
    for block in split(low.shape, COPIED_BLOCK_VALUES):
        bounds = _fill.first_empty_interval(low[block.slices], high[block.slices], dtype.itemsize)
        if bounds is not None:
            return bounds
    return None


def _pair_up(low: NDArray[Any], high: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """Give two bounds one shape, without visiting every pair of a row and a column."""
    lows, highs = np.broadcast_arrays(low, high)
    if lows.size <= max(low.size, high.size):
        return lows, highs
    low, high = (bound[(np.newaxis,) * (lows.ndim - bound.ndim)] for bound in (low, high))
    return (
        low.max(tuple(np.flatnonzero(np.equal(high.shape, 1))), keepdims=True),
        high.min(tuple(np.flatnonzero(np.equal(low.shape, 1))), keepdims=True),
    )
