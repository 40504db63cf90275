"""The counterparts of ``tf.random``'s stateless functions."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ..._arguments.scalars import ShapeLike, as_unsigned
from ..._arguments.words import join_words
from ..._bit_generator import PhiloxTF
from ..._docstrings import complete
from ..._state.position import Position
from . import samplers
from .arguments import INTEGERS, as_integer_in, check_algorithm, flat_integers, tensor_dtype
from .samplers import Reserve
from .shared_docs import ARGUMENTS, SEED_PAIR, TENSOR

_SCRAMBLING_KEY = 0x02461E293EC8F720


@complete(ARGUMENTS, SEED_PAIR, TENSOR)
def stateless_uniform(
    shape: ShapeLike,
    seed: ArrayLike,
    minval: ArrayLike | None = 0,
    maxval: ArrayLike | None = None,
    dtype: DTypeLike = np.float32,
    name: str | None = None,
    alg: Any = "auto_select",
) -> NDArray[Any]:
    """Return the values of ``tf.random.stateless_uniform``.

    For the whole range of an integer type, pass None as both bounds.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.stateless_uniform([2], seed=(1, 2))
    array([0.8440604 , 0.19204533], dtype=float32)
    """
    return samplers.uniform(_start_at(seed, alg), shape, minval, maxval, dtype)


@complete(ARGUMENTS, SEED_PAIR, TENSOR)
def stateless_normal(
    shape: ShapeLike,
    seed: ArrayLike,
    mean: ArrayLike = 0.0,
    stddev: ArrayLike = 1.0,
    dtype: DTypeLike = np.float32,
    name: str | None = None,
    alg: Any = "auto_select",
) -> NDArray[Any]:
    """Return the values of ``tf.random.stateless_normal``.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.stateless_normal([2], seed=(1, 2)).round(4)
    array([0.5441, 0.2074], dtype=float32)
    """
    return samplers.normal(_start_at(seed, alg), shape, mean, stddev, dtype)


@complete(ARGUMENTS, SEED_PAIR, TENSOR)
def stateless_truncated_normal(
    shape: ShapeLike,
    seed: ArrayLike,
    mean: ArrayLike = 0.0,
    stddev: ArrayLike = 1.0,
    dtype: DTypeLike = np.float32,
    name: str | None = None,
    alg: Any = "auto_select",
) -> NDArray[Any]:
    """Return the values of ``tf.random.stateless_truncated_normal``.

    They lie within two standard deviations of their mean.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.stateless_truncated_normal([2], seed=(1, 2)).round(4)
    array([0.5441, 0.2074], dtype=float32)
    """
    return samplers.normal(_start_at(seed, alg), shape, mean, stddev, dtype, truncated=True)


@complete(ARGUMENTS, SEED_PAIR)
def split(seed: ArrayLike, num: int = 2, alg: Any = "auto_select") -> NDArray[Any]:
    """Make several new seeds from one, as ``tf.random.split`` does.

    Parameters
    ----------
    num : int, default 2
        How many to make.

    Returns
    -------
    ndarray, shape (num, 2)
        Each row is a seed. They depend on the type of `seed`, which is int32 for a list
        of small Python ints.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.split([1, 2]).tolist()
    [[1105988140, 1738052849], [-335576002, 370444179]]
    """
    shape = as_unsigned("num", num, 63), 2
    return stateless_uniform(shape, seed, None, None, _integer_dtype("seed", seed), alg=alg)


@complete(ARGUMENTS, SEED_PAIR)
def fold_in(seed: ArrayLike, data: int, alg: Any = "auto_select") -> NDArray[Any]:
    """Make a new seed from a seed and an integer, as ``tf.random.fold_in`` does.

    Parameters
    ----------
    data : int
        The integer, such as the number of a step.

    Returns
    -------
    ndarray, shape (2,)
        The seed. It has the type of `data`, and depends on that type.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.fold_in([1, 2], 3).tolist()
    [1105988140, 3]
    """
    dtype = _integer_dtype("data", data)
    first = stateless_uniform((), seed, None, None, dtype, alg=alg)
    return np.array([int(first), as_integer_in("data", data, dtype)], dtype)


def _integer_dtype(name: str, value: Any) -> np.dtype[Any]:
    dtype = tensor_dtype(name, value)
    if dtype.name not in INTEGERS:
        raise TypeError(f"{name} must have a 32- or 64-bit integer type, not {dtype}")
    return dtype


def _start_at(seed: Any, alg: Any) -> Reserve:
    check_algorithm(alg)
    if seed is None or np.shape(np.asarray(seed, object)) != (2,):
        raise ValueError(f"seed must be two integers, got {seed!r}")
    dtype = _integer_dtype("seed", seed)
    low, high = (as_integer_in("seed", item, dtype) % 2**64 for item in flat_integers("seed", seed))
    words = PhiloxTF(key=_SCRAMBLING_KEY, counter=low | high << 64).random_raw(4).tolist()
    return lambda _: Position(join_words(words[:2]), join_words(words[2:]) << 64)
