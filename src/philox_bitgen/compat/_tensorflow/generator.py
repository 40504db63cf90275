"""The counterpart of ``tf.random.Generator``."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ..._arguments.scalars import ShapeLike, as_unsigned
from ..._bit_generator import PhiloxTF, reserve
from ..._docstrings import complete
from ..._state.attributes import attributes_of
from ..._state.position import Position
from . import samplers
from .arguments import INTEGERS, as_dtype, as_integer_in, check_algorithm, flat_integers
from .samplers import BLOCKS_PER_VALUE
from .shared_docs import ARGUMENTS, STARTS, TENSOR


@complete(ARGUMENTS)
class Generator:
    """The values and states of ``tf.random.Generator`` on a CPU, as NumPy arrays.

    Usually you start with `from_seed`, `from_state` or `from_key_counter`.

    Parameters
    ----------
    copy_from : Generator, optional
        A generator whose state this one starts with.
    state : array_like of 3 ints, optional
        The state to start with, in place of `copy_from`.

    Examples
    --------
    >>> from philox_bitgen.compat import tensorflow
    >>> tensorflow.Generator.from_seed(1).normal([2]).round(4)
    array([ 0.4384, -0.5344], dtype=float32)
    """

    def __init__(
        self, copy_from: Generator | None = None, state: ArrayLike | None = None, alg: Any = None
    ) -> None:
        check_algorithm(alg)
        if (copy_from is None) == (state is None):
            raise ValueError("give copy_from or state, or use Generator.from_seed")
        if not (copy_from is None or hasattr(copy_from, "state")):
            raise TypeError(f"copy_from must be a Generator, not {type(copy_from).__name__}")
        self._stream = PhiloxTF(key=0)
        self.reset(state if copy_from is None else copy_from.state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (None, self.state.tolist(), "philox"), attributes_of(self, "_stream")

    @classmethod
    @complete(STARTS, ARGUMENTS)
    def from_seed(cls, seed: ArrayLike, alg: Any = None) -> Self:
        """Return a generator that starts at a seed.

        Returns
        -------
        Generator
            The new generator.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> tensorflow.Generator.from_seed(7).state.tolist()
        [7, 0, 0]
        """
        return cls(state=_state_from_seed(seed), alg=alg)

    @classmethod
    @complete(STARTS, ARGUMENTS)
    def from_state(cls, state: ArrayLike, alg: Any = None) -> Self:
        """Return a generator that starts at a saved state.

        Returns
        -------
        Generator
            The new generator.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> tensorflow.Generator.from_state([1, 0, 0]).normal([2]).round(4)
        array([ 0.4384, -0.5344], dtype=float32)
        """
        return cls(state=state, alg=alg)

    @classmethod
    @complete(STARTS, ARGUMENTS)
    def from_key_counter(cls, key: int, counter: ArrayLike, alg: Any = None) -> Self:
        """Return a generator that starts at a key and a counter.

        Returns
        -------
        Generator
            The new generator.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> tensorflow.Generator.from_key_counter(5, [1, 2]).state.tolist()
        [1, 2, 5]
        """
        return cls(state=_state_from_key_counter(key, counter), alg=alg)

    @complete(STARTS)
    def reset(self, state: Any) -> None:
        """Move to a saved state.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> generator = tensorflow.Generator.from_seed(1)
        >>> saved, first = generator.state, generator.uniform([2])
        >>> generator.reset(saved)
        >>> np.array_equal(generator.uniform([2]), first)
        True
        """
        low, high, key = _as_int64s("state", state, 3)
        self._stream.state = PhiloxTF(key=key, counter=low | high << 64).state

    @complete(STARTS)
    def reset_from_seed(self, seed: ArrayLike) -> None:
        """Move to where `from_seed` starts.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> generator = tensorflow.Generator.from_seed(1)
        >>> generator.reset_from_seed(7)
        >>> generator.state.tolist()
        [7, 0, 0]
        """
        self.reset(_state_from_seed(seed))

    @complete(STARTS)
    def reset_from_key_counter(self, key: int, counter: ArrayLike) -> None:
        """Move to where `from_key_counter` starts.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> generator = tensorflow.Generator.from_seed(1)
        >>> generator.reset_from_key_counter(5, [1, 2])
        >>> generator.state.tolist()
        [1, 2, 5]
        """
        self.reset(_state_from_key_counter(key, counter))

    @property
    def state(self) -> NDArray[np.int64]:
        """A copy of the counter's low half, its high half and the key."""
        return _as_state(self._reserve(0))

    @property
    def key(self) -> np.int64:
        """The last item of `state`."""
        return np.int64(self.state[-1])

    @property
    def algorithm(self) -> int:
        """TensorFlow's number for Philox."""
        return 1

    def to_bit_generator(self) -> PhiloxTF:
        """Return a NumPy bit generator at this generator's position.

        Returns
        -------
        PhiloxTF
            Its next word is this generator's next word, and it moves on its own. The floats
            that NumPy makes of those words are not TensorFlow's.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> generator = tensorflow.Generator.from_seed(1)
        >>> generator.to_bit_generator().random_raw(2).tolist()
        [4175744164, 1555169499]
        >>> generator.uniform_full_int([2], np.uint32).tolist()
        [4175744164, 1555169499]
        """
        key, counter, _ = self._reserve(0)
        return PhiloxTF(key=key, counter=counter)

    def skip(self, delta: int) -> NDArray[np.int64]:
        """Move as far as a draw of `delta` values would.

        Parameters
        ----------
        delta : int
            The number of values. TensorFlow moves the counter by 256 for each.

        Returns
        -------
        ndarray of int64
            The state before the move.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> generator = tensorflow.Generator.from_seed(1)
        >>> generator.skip(10).tolist(), generator.state.tolist()
        ([1, 0, 0], [2561, 0, 0])
        """
        dtype = np.uint64 if isinstance(delta, np.uint64) else np.int64
        blocks = BLOCKS_PER_VALUE * as_integer_in("delta", delta, dtype) % 2**64
        with self._stream.lock:
            # TensorFlow adds the low word's carry to the increment's high word, which can wrap.
            if blocks + self._stream.counter % 2**32 >= 2**64:
                blocks -= 2**64
            return _as_state(reserve(self._stream, 4 * blocks))

    def _reserve(self, values: int) -> Position:
        return reserve(self._stream, 4 * BLOCKS_PER_VALUE * values)

    @complete(ARGUMENTS, TENSOR)
    def uniform(
        self,
        shape: ShapeLike,
        minval: ArrayLike | None = 0,
        maxval: ArrayLike | None = None,
        dtype: DTypeLike = np.float32,
        name: str | None = None,
    ) -> NDArray[Any]:
        """Draw uniform values from [minval, maxval).

        For the whole range of an integer type, pass None as both bounds.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> tensorflow.Generator.from_seed(1).uniform([5], 1, 7, np.int32).tolist()
        [5, 4, 4, 2, 6]
        """
        try:
            return samplers.uniform(self._reserve, shape, minval, maxval, dtype)
        except samplers.EmptyRangeError as error:
            # TensorFlow has moved by the time it refuses, and later values depend on that.
            self._reserve(error.size)
            raise

    @complete(ARGUMENTS, TENSOR)
    def uniform_full_int(
        self, shape: ShapeLike, dtype: DTypeLike = np.uint64, name: str | None = None
    ) -> NDArray[Any]:
        """Draw integers from the whole range of their type.

        Parameters
        ----------
        dtype : dtype, default uint64
            A signed or unsigned integer type of 32 or 64 bits.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> tensorflow.Generator.from_seed(1).uniform_full_int([2], np.int32).tolist()
        [-119223132, 1555169499]
        """
        return self.uniform(shape, None, None, as_dtype(dtype, INTEGERS))

    @complete(ARGUMENTS, TENSOR)
    def normal(
        self,
        shape: ShapeLike,
        mean: ArrayLike = 0.0,
        stddev: ArrayLike = 1.0,
        dtype: DTypeLike = np.float32,
        name: str | None = None,
    ) -> NDArray[Any]:
        """Draw normal values.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> tensorflow.Generator.from_seed(1).normal([2], mean=10.0).round(3)
        array([10.438,  9.466], dtype=float32)
        """
        return samplers.normal(self._reserve, shape, mean, stddev, dtype)

    @complete(ARGUMENTS, TENSOR)
    def truncated_normal(
        self,
        shape: ShapeLike,
        mean: ArrayLike = 0.0,
        stddev: ArrayLike = 1.0,
        dtype: DTypeLike = np.float32,
        name: str | None = None,
    ) -> NDArray[Any]:
        """Draw normal values that lie within two standard deviations of their mean.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> tensorflow.Generator.from_seed(1).truncated_normal([2]).round(4)
        array([ 0.4384, -0.5344], dtype=float32)
        """
        return samplers.normal(self._reserve, shape, mean, stddev, dtype, truncated=True)

    def make_seeds(self, count: int = 1) -> NDArray[np.int64]:
        """Draw seeds for the stateless functions.

        Parameters
        ----------
        count : int, default 1
            How many to draw.

        Returns
        -------
        ndarray of int64, shape (2, count)
            Each column is one seed.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> tensorflow.Generator.from_seed(1).make_seeds(1).tolist()
        [[6679402142117448868], [0]]
        """
        keys = self.uniform_full_int([as_unsigned("count", count, 63)], np.int64)
        return np.stack([keys, np.zeros_like(keys)])

    def split(self, count: int = 1) -> list[Self]:
        """Return independent generators, each with a newly drawn key.

        Parameters
        ----------
        count : int, default 1
            How many to make.

        Returns
        -------
        list of Generator
            The new generators.

        Examples
        --------
        >>> from philox_bitgen.compat import tensorflow
        >>> [int(child.key) for child in tensorflow.Generator.from_seed(1).split(2)]
        [6679402142117448868, 684265014234019051]
        """
        return [self.from_state([0, 0, key]) for key in self.make_seeds(count)[0]]


def _as_state(position: Position) -> NDArray[np.int64]:
    high, low = divmod(position.counter, 2**64)
    return np.array([low, high, position.key], np.uint64).view(np.int64)


def _as_int64s(name: str, value: Any, count: int | None = None) -> list[int]:
    """Accept signed or unsigned 64-bit integers, and return them unsigned."""
    numbers = flat_integers(name, value)
    if count not in (None, len(numbers)):
        raise ValueError(f"{name} must have {count} integers for Philox, got {len(numbers)}")
    if not all(-(2**63) <= number < 2**64 for number in numbers):
        raise ValueError(f"each integer in {name} must fit 64 bits")
    return [number % 2**64 for number in numbers]


def _state_from_seed(seed: Any) -> list[int]:
    # Only a Python int fills the state from the left. Even a NumPy integer counts as a list.
    if isinstance(seed, int):
        return [(seed >> shift) % 2**64 for shift in (0, 64, 128)]
    return [0, 0, 0, *_as_int64s("seed", seed)[:3]][-3:]


def _state_from_key_counter(key: Any, counter: Any) -> list[int]:
    return _as_int64s("counter", counter, 2) + _as_int64s("key", key, 1)
