"""The counterparts of ``tf.random.set_seed`` and the ops that obey it."""

from __future__ import annotations

import random
import threading
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ..._arguments.scalars import ShapeLike, as_integer
from ..._docstrings import complete
from ..._state.position import Position
from . import samplers
from .arguments import FLOATS, SIGNED, as_dtype, is_tensor, tensor_dtype
from .samplers import Reserve
from .shared_docs import ARGUMENTS, OP_SEED, TENSOR

_SEED_MODULUS = 2**31 - 1
_DEFAULT_GLOBAL_SEED = 87654321


class _Context:
    """What eager TensorFlow remembers between two calls of ``set_seed``."""

    def __init__(self, global_seed: int | None) -> None:
        self.global_seed = global_seed
        self.op_seeds = random.Random(global_seed)
        self.values_drawn: dict[tuple[Any, ...], int] = {}
        self.lock = threading.Lock()

    def seed_pair(self, op_seed: int | None) -> tuple[int, int]:
        """Return the key and the counter's upper half."""
        if op_seed is None:
            op_seed = self.op_seeds.randint(0, _SEED_MODULUS)
        global_seed = _DEFAULT_GLOBAL_SEED if self.global_seed is None else self.global_seed
        pair = global_seed % _SEED_MODULUS, op_seed % _SEED_MODULUS
        return (0, _SEED_MODULUS) if pair == (0, 0) else pair


_context = _Context(None)


def set_seed(seed: int | None) -> None:
    """Set the global seed and restart every op, as ``tf.random.set_seed`` does.

    Parameters
    ----------
    seed : int or None
        The seed of `uniform`, `normal` and `truncated_normal`. None clears it.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.set_seed(1)
    >>> first = tensorflow.uniform([2])
    >>> tensorflow.set_seed(1)
    >>> np.array_equal(tensorflow.uniform([2]), first)
    True
    """
    global _context
    _context = _Context(_as_seed(seed))


@complete(ARGUMENTS, OP_SEED, TENSOR)
def uniform(
    shape: ShapeLike,
    minval: ArrayLike = 0,
    maxval: ArrayLike | None = None,
    dtype: DTypeLike = np.float32,
    seed: int | None = None,
    name: str | None = None,
) -> NDArray[Any]:
    """Return the values of ``tf.random.uniform``.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.set_seed(1)
    >>> tensorflow.uniform([1])
    array([0.16513085], dtype=float32)
    """
    dtype = as_dtype(dtype, FLOATS + SIGNED)
    if maxval is None and dtype.name in SIGNED:
        raise ValueError(f"maxval must be given for {dtype}")
    start = _op("uniform", shape, dtype, seed)
    shift = not (isinstance(minval, int) and minval == 0)
    try:
        return samplers.uniform(start, shape, minval, maxval, dtype, shift)
    except samplers.EmptyRangeError:
        start(0)  # TensorFlow has used up an op seed by the time it refuses.
        raise


@complete(ARGUMENTS, OP_SEED, TENSOR)
def normal(
    shape: ShapeLike,
    mean: ArrayLike = 0.0,
    stddev: ArrayLike = 1.0,
    dtype: DTypeLike = np.float32,
    seed: int | None = None,
    name: str | None = None,
) -> NDArray[Any]:
    """Return the values of ``tf.random.normal``.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.set_seed(1)
    >>> tensorflow.normal([2]).round(4)
    array([-1.1012,  1.5458], dtype=float32)
    """
    return samplers.normal(_op("normal", shape, dtype, seed), shape, mean, stddev, dtype)


@complete(ARGUMENTS, OP_SEED, TENSOR)
def truncated_normal(
    shape: ShapeLike,
    mean: ArrayLike = 0.0,
    stddev: ArrayLike = 1.0,
    dtype: DTypeLike = np.float32,
    seed: int | None = None,
    name: str | None = None,
) -> NDArray[Any]:
    """Return the values of ``tf.random.truncated_normal``.

    They lie within two standard deviations of their mean.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.set_seed(1)
    >>> tensorflow.truncated_normal([2]).round(4)
    array([-1.1012,  1.5458], dtype=float32)
    """
    start = _op("truncated_normal", shape, dtype, seed)
    return samplers.normal(start, shape, mean, stddev, dtype, truncated=True)


def _as_seed(seed: Any) -> int | None:
    if is_tensor(seed) and tensor_dtype("seed", seed).itemsize < 4:
        raise TypeError("a tensor as seed must have 32 or 64 bits: TensorFlow overflows in fewer")
    return None if seed is None else as_integer("seed", seed)


def _op(distribution: str, shape: Any, dtype: DTypeLike, seed: Any) -> Reserve:
    """Continue the stream of the kernel that TensorFlow would have cached for this call."""
    context = _context
    if seed is None and context.global_seed is None:
        raise ValueError(
            "give seed, or call set_seed first: with neither, TensorFlow's values are not "
            "repeatable, so there is nothing to reproduce"
        )
    op_seed = _as_seed(seed)

    def start(values: int) -> Position:
        types = as_dtype(dtype, FLOATS + SIGNED), tensor_dtype("shape", shape)
        with context.lock:
            key, high = context.seed_pair(op_seed)
            kernel = distribution, *types, key, high
            drawn = context.values_drawn.get(kernel, 0)
            context.values_drawn[kernel] = drawn + values
        return Position(key, high << 64).after(4 * samplers.BLOCKS_PER_VALUE * drawn)

    return start
