"""Random arrays whose parts are drawn only when they are asked for."""

import math
import os
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _fill
from ._arguments import Shape
from ._blocks import COPIED_BLOCK_VALUES, Block
from ._costs import NS_PER_RUN
from ._position import Position
from ._sampler import UNIFORM, Sampler
from ._selection import Selection, select
from ._sources import Source
from ._threads import schedule


class RandomArray:
    """A read-only array of random values, none of which is drawn until it is indexed.

    Any part equals that part of the array that the eager method would have returned, and
    costs time and memory for that part only. It pickles small, apart from array parameters.
    Get one from `Generator.lazy`.

    Examples
    --------
    >>> big = default_rng(1).lazy.standard_normal((10**6, 10**6))
    >>> big[500_000, :10].shape
    (10,)
    """

    __module__ = "philox_bitgen"
    __slots__ = ("_sampler", "_shape", "_start", "_threads")

    _sampler: Sampler
    _shape: Shape
    _start: Position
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
        return self._sampler.dtype

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self._shape)

    @property
    def size(self) -> int:
        """The number of values."""
        return math.prod(self._shape)

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("len() of unsized object")
        return self._shape[0]

    # Python's defaults for these would quietly give other answers than an array's.
    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, value: object) -> bool:
        return value in self[...]

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ValueError(f"the truth value of an array of {self.size} values is ambiguous")
        return bool(self[...])

    def __eq__(self, other: object) -> Any:
        return self[...] == other

    def __ne__(self, other: object) -> Any:
        return self[...] != other

    def __repr__(self) -> str:
        return f"RandomArray(shape={self._shape}, dtype={self.dtype})"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a RandomArray has no memory to share, so copy=False is impossible")
        return np.asarray(self[...], dtype)

    def __getitem__(self, key: Any) -> Any:
        selection = select(self._shape, key)
        result = _allocate(selection.shape, self.dtype)
        if result.size:
            self._fill(selection, result)
        return result[()] if selection.is_scalar else result

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        width = self._sampler.words_per_value
        strides = [math.prod(self._shape[axis + 1 :]) for axis in range(self.ndim)]
        run_axis = selection.first_contiguous_axis(strides)
        run_values = math.prod(out.shape[run_axis:])
        word_strides = np.array(
            [divmod(stride * width, 2**64)[::-1] for stride in strides], np.uint64
        )

        def source_of(block: Block, shape: Shape) -> Source:
            firsts = [slice(part.start, part.start + 1) for part in block.slices[run_axis:]]
            indices = selection.indices((*block.slices[:run_axis], *firsts))
            if run_axis == 0:
                first = sum(int(np.sum(i)) * n for i, n in zip(indices, strides, strict=True))
                return Source.at(self._start.after(first * width))
            starts = np.empty((*shape[:run_axis], *[1] * len(firsts), self.ndim), np.uint64)
            for axis, index in enumerate(indices):
                starts[..., axis] = index
            run_words = math.prod(shape[run_axis:]) * width
            return Source.of_runs(
                self._start, starts.reshape(-1, self.ndim), word_strides, run_words
            )

        def fill_block(block: Block) -> None:
            part, sampler = out[block.slices] if out.ndim else out, self._sampler
            if sampler.has_arrays:
                indices = selection.indices(block.slices)
                sampler = sampler.map_arrays(lambda array: _take(array, indices))
            sampler.fill_block(source_of(block, part.shape), part)

        if self._sampler.has_arrays:
            most_values = COPIED_BLOCK_VALUES // 2
        else:
            most_values = COPIED_BLOCK_VALUES * run_values
        cost = self._sampler.cost() + NS_PER_RUN / run_values
        schedule(out.size, cost, self._threads, most_values // max(1, self.ndim // 2)).run(
            out.shape, fill_block
        )

    def to_dask(self, chunks: Any = "auto") -> Any:
        """Return a Dask array of the same values, each chunk drawn where it is needed.

        Parameters
        ----------
        chunks : int, tuple or str, default "auto"
            As for ``dask.array.from_array``. It has no effect on the values.

        Returns
        -------
        dask.array.Array
            Its name depends only on the values and the chunks.
        """
        try:
            import dask.array
            from dask.base import tokenize
        except ImportError as error:
            raise ImportError("to_dask needs Dask: pip install 'dask[array]'") from error
        # Dask already runs a task on every core.
        serial = new_array(self._sampler, self._shape, self._start, threads=1)
        chunks = dask.array.core.normalize_chunks(chunks, self._shape, dtype=self.dtype)
        return dask.array.from_array(
            serial,
            chunks,
            name=f"philox-{tokenize(self, chunks)}",
            asarray=False,
            meta=np.empty((0,) * self.ndim, self.dtype),
        )

    def __dask_tokenize__(self) -> Any:
        from dask.base import normalize_token

        return normalize_token(self._description())

    def _description(self) -> tuple[Any, ...]:
        """Return what decides the values, in types that will always unpickle."""
        kernel, dtype, parameters = self._sampler
        return kernel.__name__, dtype.name, parameters, self._shape, tuple(self._start)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (*self._description(), self._threads)


def _rebuild(
    kernel: str,
    dtype: str,
    parameters: Any,
    shape: Shape,
    start: tuple[int, int, int],
    threads: int | None,
) -> RandomArray:
    """Unpickle a RandomArray. Saved pickles name this function."""
    if kernel == "uniform":
        sampler = UNIFORM[np.dtype(dtype)]
    else:
        sampler = Sampler(_fill.truncated_normal, np.dtype(dtype), parameters)
    return new_array(sampler, shape, Position(*start), threads)


def new_array(sampler: Sampler, shape: Shape, start: Position, threads: int | None) -> RandomArray:
    """Return the array of a sampler's values from ``start`` on."""
    array = object.__new__(RandomArray)
    array._sampler, array._shape, array._start, array._threads = sampler, shape, start, threads
    return array


def _take(parameter: NDArray[Any], indices: list[Any]) -> Any:
    """Return a parameter's values at those indices of the array that it broadcasts to."""
    own = zip(indices[-parameter.ndim :], parameter.shape, strict=True)
    return parameter[tuple(index if length > 1 else 0 for index, length in own)]


def _allocate(shape: Shape, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Refuse at once what a system that overcommits memory would grant and then kill."""
    needed = math.prod(shape) * dtype.itemsize
    memory = sys.maxsize
    if hasattr(os, "sysconf"):
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    if needed > memory:
        raise MemoryError(
            f"a part of shape {shape} needs {needed / 2**30:.3g} GiB, more than this machine "
            "has; index a smaller part, or use to_dask()"
        )
    return np.empty(shape, dtype)
