"""Random arrays whose parts are drawn only when they are asked for."""

import importlib
import math
import os
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arguments import Shape
from ._engine.parts import fill_part
from ._engine.registry import SAMPLERS
from ._engine.request import Request
from ._engine.selection import Selection, select
from ._state.position import Position

_MEMORY = sys.maxsize
if hasattr(os, "sysconf"):
    _MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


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
    __slots__ = ("_request", "_start", "_threads")

    _request: Request
    _start: Position
    _threads: int | None

    def __init__(self) -> None:
        raise TypeError("a RandomArray comes from a method of Generator.lazy")

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return self._request.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of the values."""
        return self._request.dtype

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of values."""
        return math.prod(self.shape)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("len() of unsized object")
        return self.shape[0]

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
        return f"RandomArray(shape={self.shape}, dtype={self.dtype})"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a RandomArray has no memory to share, so copy=False is impossible")
        return np.asarray(self[...], dtype)

    def __getitem__(self, key: Any) -> Any:
        selection = select(self.shape, key)
        result = allocate(selection.shape, self.dtype)
        self._fill(selection, result)
        return result[()] if selection.is_scalar else result

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        fill_part(self._request, self._start, selection, out, self._threads)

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
        chunks = dask.array.core.normalize_chunks(chunks, self.shape, dtype=self.dtype)
        return dask.array.from_array(
            self._on_one_thread(),  # Dask already runs a task on every core.
            chunks,
            name=f"philox-{tokenize(self, chunks)}",
            asarray=False,
            meta=np.empty((0,) * self.ndim, self.dtype),
        )

    def _on_one_thread(self) -> "RandomArray":
        return new_array(self._request, self._start, threads=1)

    def __dask_tokenize__(self) -> Any:
        from dask.base import normalize_token

        return normalize_token(self._description())

    def _description(self) -> tuple[Any, ...]:
        """Return what decides the values, in types that will always unpickle."""
        name, parameters = self._request.sampler.name, self._request.parameters
        return name, self.dtype.name, parameters, self.shape, tuple(self._start)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (*self._description(), self._threads)


def _rebuild(
    name: str,
    dtype: str,
    parameters: Any,
    shape: Shape,
    start: tuple[int, int, int],
    threads: int | None,
) -> RandomArray:
    """Unpickle a RandomArray. Saved pickles name this function."""
    sampler = SAMPLERS.get(name)
    if sampler is None or sampler.spending != "per value" or dtype not in sampler.words:
        raise ValueError(
            f"this RandomArray needs a {dtype} sampler named {name!r}, which this release of "
            "philox_bitgen lacks: a newer release wrote it, so upgrade to load it"
        )
    if dtype == "bfloat16":
        importlib.import_module("ml_dtypes")  # It gives NumPy the name.
    size = shape[:-1] if sampler.draws_rows else shape
    request = Request.for_later(sampler, parameters, size, dtype, copy=False, threads=threads)
    return new_array(request, Position(*start), threads)


def new_array(request: Request, start: Position, threads: int | None) -> RandomArray:
    """Return the array of a request's values from ``start`` on."""
    array = object.__new__(RandomArray)
    array._request, array._start, array._threads = request, start, threads
    return array


def allocate(shape: Shape, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Refuse at once what a system that overcommits memory would grant and then kill."""
    needed = math.prod(shape) * dtype.itemsize
    if needed > _MEMORY:
        raise MemoryError(
            f"a part of shape {shape} needs {needed / 2**30:.3g} GiB, more than this machine "
            "has; index a smaller part, or use to_dask()"
        )
    return np.empty(shape, dtype)
