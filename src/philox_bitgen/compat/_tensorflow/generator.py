"""The counterpart of ``tf.random.Generator``."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ..._arguments.scalars import ShapeLike, as_unsigned
from ..._bit_generator import PhiloxTF, reserve
from ..._state.attributes import attributes_of
from ..._state.position import Position
from . import samplers
from .arguments import INTEGERS, as_dtype, as_integer_in, check_algorithm, flat_integers
from .samplers import BLOCKS_PER_VALUE


class Generator:
    """The values and states of ``tf.random.Generator`` on a CPU, as NumPy arrays.

    Start with `from_seed`, `from_state` or `from_key_counter`. Arguments mean what they do in
    TensorFlow, and ``name`` is ignored.

    Examples
    --------
    >>> Generator.from_seed(1).normal([2])
    array([ 0.43842274, -0.53439844], dtype=float32)
    """

    def __init__(
        self, copy_from: "Generator | None" = None, state: ArrayLike | None = None, alg: Any = None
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
    def from_seed(cls, seed: ArrayLike, alg: Any = None) -> Self:
        """Start at a seed, which is not hashed: seeds s and s + 1 overlap after four words."""
        return cls(state=_state_from_seed(seed), alg=alg)

    @classmethod
    def from_state(cls, state: ArrayLike, alg: Any = None) -> Self:
        """Start at a `state`."""
        return cls(state=state, alg=alg)

    @classmethod
    def from_key_counter(cls, key: int, counter: ArrayLike, alg: Any = None) -> Self:
        """Start at a 64-bit key and the counter's two 64-bit halves, low half first."""
        return cls(state=_state_from_key_counter(key, counter), alg=alg)

    def reset(self, state: Any) -> None:
        """Move to a `state`."""
        low, high, key = _as_int64s("state", state, 3)
        self._stream.state = PhiloxTF(key=key, counter=low | high << 64).state

    def reset_from_seed(self, seed: ArrayLike) -> None:
        """Move to where `from_seed` starts."""
        self.reset(_state_from_seed(seed))

    def reset_from_key_counter(self, key: int, counter: ArrayLike) -> None:
        """Move to where `from_key_counter` starts."""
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
        """Return a new `PhiloxTF` whose next word is this generator's next word."""
        key, counter, _ = self._reserve(0)
        return PhiloxTF(key=key, counter=counter)

    def skip(self, delta: int) -> NDArray[np.int64]:
        """Move as a draw of ``delta`` values would, and return the state before."""
        dtype = np.uint64 if isinstance(delta, np.uint64) else np.int64
        blocks = BLOCKS_PER_VALUE * as_integer_in("delta", delta, dtype) % 2**64
        with self._stream.lock:
            # TensorFlow adds the low word's carry to the increment's high word, which can wrap.
            if blocks + self._stream.counter % 2**32 >= 2**64:
                blocks -= 2**64
            return _as_state(reserve(self._stream, 4 * blocks))

    def _reserve(self, values: int) -> Position:
        return reserve(self._stream, 4 * BLOCKS_PER_VALUE * values)

    def uniform(
        self,
        shape: ShapeLike,
        minval: ArrayLike | None = 0,
        maxval: ArrayLike | None = None,
        dtype: DTypeLike = np.float32,
        name: str | None = None,
    ) -> NDArray[Any]:
        """Draw from [minval, maxval). An integer type with both None gives its full range."""
        try:
            return samplers.uniform(self._reserve, shape, minval, maxval, dtype)
        except samplers.EmptyRangeError as error:
            # TensorFlow has moved by the time it refuses, and later values depend on that.
            self._reserve(error.size)
            raise

    def uniform_full_int(
        self, shape: ShapeLike, dtype: DTypeLike = np.uint64, name: str | None = None
    ) -> NDArray[Any]:
        """Draw from the whole range of a 32- or 64-bit integer type."""
        return self.uniform(shape, None, None, as_dtype(dtype, INTEGERS))

    def normal(
        self,
        shape: ShapeLike,
        mean: ArrayLike = 0.0,
        stddev: ArrayLike = 1.0,
        dtype: DTypeLike = np.float32,
        name: str | None = None,
    ) -> NDArray[Any]:
        """Draw from a normal distribution."""
        return samplers.normal(self._reserve, shape, mean, stddev, dtype)

    def truncated_normal(
        self,
        shape: ShapeLike,
        mean: ArrayLike = 0.0,
        stddev: ArrayLike = 1.0,
        dtype: DTypeLike = np.float32,
        name: str | None = None,
    ) -> NDArray[Any]:
        """Draw from a normal distribution, within two standard deviations of its mean."""
        return samplers.normal(self._reserve, shape, mean, stddev, dtype, truncated=True)

    def make_seeds(self, count: int = 1) -> NDArray[np.int64]:
        """Return seeds for the stateless functions, one in each column."""
        keys = self.uniform_full_int([as_unsigned("count", count, 63)], np.int64)
        return np.stack([keys, np.zeros_like(keys)])

    def split(self, count: int = 1) -> list[Self]:
        """Return generators with fresh keys."""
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
