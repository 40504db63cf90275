"""Read arguments as TensorFlow converts them to tensors."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..._arguments.scalars import Shape, as_integer, as_shape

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
    if dtype is float or (isinstance(dtype, str) and dtype == "float"):
        dtype = np.float32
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


def as_integer_in(name: str, value: Any, dtype: DTypeLike) -> int:
    """Accept an integer that ``dtype`` holds."""
    if hasattr(value, "__array__"):
        value = as_array(value)
    number, limits = as_integer(name, value), np.iinfo(np.dtype(dtype).name)
    if not limits.min <= number <= limits.max:
        raise ValueError(f"{name} must fit {limits.dtype}, got {number}")
    return number


def flat_integers(name: str, value: Any) -> list[int]:
    """Return every integer in a nest of sequences, none of them rounded on the way."""
    numbers = [as_integer(name, item) for item in np.asarray(value, object).flat]
    dtype = own_dtype(value)
    if dtype is None or dtype.kind not in "iu":
        return numbers
    # TensorFlow would wrap the others around to the type of a tensor among them.
    return [as_integer_in(name, number, dtype) for number in numbers]


def as_tensor_shape(shape: Any) -> Shape:
    """Accept a shape as a sequence, a tensor or a ``TensorShape``."""
    return as_shape("shape", np.asarray(shape, object).tolist())


def tensor_dtype(name: str, value: Any) -> np.dtype[Any]:
    """Return the type that TensorFlow gives integers. Without one, only their values count."""
    if (dtype := own_dtype(value)) is not None:
        return dtype
    small = all(-(2**31) <= number < 2**31 for number in flat_integers(name, value))
    return np.dtype(np.int32 if small else np.int64)


def own_dtype(value: Any) -> np.dtype[Any] | None:
    """Return the type of an array, a NumPy scalar, a tensor, or a list's first tensor."""
    typed = value if hasattr(value, "__array__") else first_tensor(value)
    return None if typed is None else as_array(typed).dtype.newbyteorder("=")


def is_tensor(value: Any) -> bool:
    """Tell TensorFlow's and Keras's tensors and variables."""
    return hasattr(value, "__tf_tensor__") or hasattr(getattr(value, "dtype", 0), "as_numpy_dtype")


def first_tensor(value: Any) -> Any:
    """Return the first in a nest of lists and tuples, or None."""
    if isinstance(value, list | tuple):
        found = (first_tensor(item) for item in value if type(item) not in (int, float))
        return next((tensor for tensor in found if tensor is not None), None)
    return value if is_tensor(value) else None


def as_array(value: Any) -> NDArray[Any]:
    """Do as ``np.asarray``, which fails on a scalar bfloat16 tensor."""
    return np.asarray(value.numpy() if is_tensor(value) else value)
