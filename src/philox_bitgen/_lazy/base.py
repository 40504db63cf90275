"""What every lazy array does, whichever way it finds its values."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._arguments.scalars import Shape, as_shape, as_unsigned, check_fits, check_is_array
from .._engine.native import MOST_AXES, Selection, select
from .._state.position import Position
from .operators import WholeArrayOperators

# An array's words are numbered in 128 bits.
_MAX_WORDS = 2**128
_MAX_SIZE = _MAX_WORDS // 4

# Windows has no sysconf, and does not overcommit.
_MEMORY = sys.maxsize
if hasattr(os, "sysconf"):
    _MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


class RandomArray(WholeArrayOperators):
    """A read-only array of random values, none of which is drawn until it is indexed.

    Get one from a method of `Generator.lazy`. Any part equals that part of the array
    that `FastGenerator`'s method would have returned, and costs time and memory for
    that part only. Its pickle is small, apart from any array parameters.

    An operator, a NumPy function or a conversion to a tensor draws the whole array.

    Examples
    --------
    >>> big = pb.fast_rng(42).lazy.standard_normal((10**6, 10**6))
    >>> big.nbytes
    8000000000000
    >>> big[500_000, :3].round(3)
    array([ 0.598, -0.749, -0.364])
    """

    __module__ = "philox_bitgen"
    __slots__ = ("_dtype", "_shape", "_threads")

    _shape: Shape
    _dtype: np.dtype[Any]
    _threads: int | None

    def __init__(self) -> None:
        raise TypeError("a RandomArray comes from a method of Generator.lazy")

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return self._shape

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of the values."""
        return self._dtype

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of values."""
        return math.prod(self.shape)

    @property
    def itemsize(self) -> int:
        """The bytes in a value."""
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        """The bytes that all the values would take."""
        return self.size * self.itemsize

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("len() of unsized object")
        return self.shape[0]

    # Python's defaults for these would quietly give other answers than an array's.
    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ValueError(f"the truth value of an array of {self.size} values is ambiguous")
        return bool(self[...])

    def __repr__(self) -> str:
        return f"RandomArray(shape={self.shape}, dtype={self.dtype})"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a RandomArray has no memory to share, so copy=False is impossible")
        return np.asanyarray(self[...], dtype)

    # Without these, PyTorch would index one value at a time.
    def __dlpack__(self, *, copy: bool | None = None, **options: Any) -> Any:
        if copy is False:
            raise BufferError("a RandomArray has no memory to share, so copy=False is impossible")
        given = {name: value for name, value in options.items() if value is not None}
        return np.asarray(self).__dlpack__(**given)

    def __dlpack_device__(self) -> tuple[int, int]:
        return np.empty(0).__dlpack_device__()

    def __getitem__(self, key: Any) -> Any:
        return self.read(key)

    def read(self, key: Any = ..., *, out: NDArray[Any] | None = None) -> Any:
        """Draw a part of the array, as ``self[key]`` does, or write it into `out`.

        Parameters
        ----------
        key : index, optional
            Any index that NumPy takes. Write slices with ``np.s_``. By default, the part is
            the whole array.
        out : ndarray, optional
            An array of the part's shape and type, in any layout and byte order. It may be a
            memory map, or a tensor's memory, as from ``tensor.detach().numpy()``. No
            temporary array of its size is made.

        Returns
        -------
        ndarray or scalar
            The part, or `out`.

        Examples
        --------
        >>> big, rows = pb.fast_rng(42).lazy.random((10**6, 3)), np.empty((2, 3))
        >>> big.read(np.s_[7:9], out=rows).round(3)
        array([[0.427, 0.487, 0.81 ],
               [0.064, 0.069, 0.194]])
        """
        if out is None:
            selection = select(self._shape, key)
            result = self._allocate(selection.shape)
            self._fill(selection, result)
            return result[()] if selection.is_scalar else result
        check_is_array(out)
        selection = select(self.shape, key, out)
        check_fits(out, selection.shape, self.dtype, "equiv")
        self._fill(selection, out)
        return out

    def to_dask(self, chunks: Any = "auto") -> Any:
        """Return a Dask array of the same values, each chunk drawn where it is needed.

        Parameters
        ----------
        chunks : int, tuple or str, default "auto"
            As for ``dask.array.from_array``. It has no effect on the values. By default,
            an axis that a Dask array among the parameters runs along has its chunks.

        Returns
        -------
        dask.array.Array
            Its name depends only on the values and the chunks.

        Examples
        --------
        >>> big = pb.fast_rng(42).lazy.random((1000, 1000))
        >>> np.array_equal(big.to_dask(chunks=300)[500].compute(), big[500])
        True
        """
        try:
            import dask.array
            from dask.base import tokenize
        except ImportError as error:
            raise ImportError("to_dask needs Dask: pip install 'dask[array]'") from error
        # Dask will not guess the size of objects. Ours only refer to the items of a choice.
        sized: Any = np.dtype((np.void, self.itemsize)) if self.dtype.hasobject else self.dtype
        chunks = self._own_chunks() if isinstance(chunks, str) and chunks == "auto" else chunks
        chunks = dask.array.core.normalize_chunks(chunks, self.shape, dtype=sized)
        return self._in_chunks(chunks, f"philox-{tokenize(self, chunks)}")

    def __dask_tokenize__(self) -> Any:
        from dask.base import normalize_token

        return normalize_token(self._description())

    # Each kind of lazy array has its own of the next three, and may replace the rest.
    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        """Write the selected values into an array of the selection's shape."""
        raise NotImplementedError

    def _on_one_thread(self) -> RandomArray:
        """Return the same array with a thread limit of 1."""
        raise NotImplementedError

    def _description(self) -> tuple[Any, ...]:
        """Return what decides the values, in types that will always unpickle."""
        raise NotImplementedError

    def _choices(self) -> int | None:
        """If the values are the indices of a choice, return how many items it is among."""
        return None

    def _allocate(self, shape: Shape) -> NDArray[Any]:
        return allocate(shape, self._dtype)

    def _own_chunks(self) -> Any:
        return "auto"

    def _in_chunks(self, chunks: tuple[Shape, ...], name: str) -> Any:
        """Return the Dask array."""
        import dask.array

        return dask.array.from_array(
            self._on_one_thread(),  # Dask already runs a task on every core.
            chunks,
            name=name,
            asarray=False,
            meta=self._allocate((0,) * self.ndim),
        )


def as_saved_shape(shape: Any) -> Shape:
    """Accept the shape in a pickle."""
    if not isinstance(shape, tuple):
        raise TypeError(f"shape must be a tuple, not {type(shape).__name__}")
    check_shape(lengths := as_shape("shape", shape))
    return lengths


def as_saved_position(start: Any) -> Position:
    """Accept the place of the first word in a pickle."""
    key, counter, offset = start
    return Position(
        as_unsigned("key", key, 64),
        as_unsigned("counter", counter, 128),
        as_unsigned("offset", offset, 2),
    )


def check_shape(shape: Shape, words: int = 0) -> None:
    """Refuse a shape that no lazy array can have."""
    is_too_long = math.prod(shape) > _MAX_SIZE or words > _MAX_WORDS
    if is_too_long or max(shape, default=0) > sys.maxsize or len(shape) > MOST_AXES:
        raise ValueError(
            f"size must have at most 2**126 values, of 2**128 words, {MOST_AXES} axes, and "
            f"{sys.maxsize} values along an axis"
        )


def allocate(shape: Shape, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Refuse at once what a system that overcommits memory would grant and then kill."""
    needed = math.prod(shape) * dtype.itemsize
    try:
        if needed <= _MEMORY:
            return np.empty(shape, dtype)
    except MemoryError:
        pass
    raise MemoryError(
        f"a part of shape {shape} needs {needed / 2**30:.3g} GiB, more than this machine has "
        "free; index a smaller part, read it into a memory map, or use to_dask()"
    )
