"""Read arguments as TensorFlow converts them to tensors."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..._arguments import as_integer

FLOATS = ("float16", "bfloat16", "float32", "float64")
SIGNED = ("int32", "int64")
INTEGERS = (*SIGNED, "uint32", "uint64")
# The names and numbers of tf.random.Algorithm's PHILOX and AUTO_SELECT.
_PHILOX_ALGORITHMS = (None, "philox", "auto_select", "autoselect", 1, 3)


def check_algorithm(alg: Any) -> None:
    """Refuse an algorithm that is not Philox on a CPU."""
    name = alg.strip().lower().replace("-", "_") if isinstance(alg, str) else alg
    if getattr(name, "value", name) not in _PHILOX_ALGORITHMS:
        raise ValueError(
            f"alg must be 'philox' or 'auto_select', got {alg!r}: no other is reproduced here"
        )


def as_dtype(dtype: DTypeLike, names: tuple[str, ...]) -> np.dtype[Any]:
    """Return the native form of a NumPy or TensorFlow dtype that has one of these names."""
    try:
        # np.dtype(None) would be float64, which is no default of TensorFlow's.
        result = None if dtype is None else np.dtype(getattr(dtype, "as_numpy_dtype", dtype))
    except TypeError:
        result = None
    if result is None or result.name not in names:
        hint = " (for bfloat16, pass ml_dtypes.bfloat16)" if "bfloat16" in names else ""
        raise TypeError(
            f"dtype must be one of {', '.join(names)}{hint}; TensorFlow's values for {dtype!r} "
            "cannot be reproduced"
        )
    return result.newbyteorder("=")


def as_floats(name: str, value: Any, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Round a parameter to ``dtype``; a 16-bit type is reached by way of float32."""
    array = np.asarray(value)
    if not np.can_cast(array.dtype, np.float64, "same_kind"):
        raise TypeError(f"{name} must be a real number or an array of them, got {value!r}")
    with np.errstate(all="ignore"):
        wide = array.astype(np.float64 if dtype.itemsize == 8 else np.float32, copy=False)
        return wide.astype(dtype, copy=False)


def as_integer_in(name: str, value: Any, dtype: DTypeLike) -> int:
    """Accept an integer that ``dtype`` holds."""
    number, limits = as_integer(name, value), np.iinfo(np.dtype(dtype).name)
    if not limits.min <= number <= limits.max:
        raise ValueError(f"{name} must fit {limits.dtype}, got {number}")
    return number


def flat_integers(name: str, value: Any) -> list[int]:
    """Return every integer in a nest of sequences, none of them rounded on the way."""
    return [as_integer(name, item) for item in np.asarray(value, object).flat]


def tensor_dtype(name: str, value: Any) -> np.dtype[Any]:
    """Return the type that TensorFlow gives integers. In a list, only their values count."""
    if hasattr(value, "dtype"):
        return np.asarray(value).dtype.newbyteorder("=")
    small = all(-(2**31) <= number < 2**31 for number in flat_integers(name, value))
    return np.dtype(np.int32 if small else np.int64)
