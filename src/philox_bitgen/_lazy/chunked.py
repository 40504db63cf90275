"""Lazy arrays whose parameters are Dask arrays."""

import importlib
import itertools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments.arrays import to_array, unbroadcast
from .._arguments.scalars import Shape
from .._engine.native import Laws, Selection, select
from .._engine.threads import as_thread_limit
from .._state.fields import checking_fields
from .._state.position import Position
from .base import RandomArray, as_saved_position, as_saved_shape, check_shape
from .chunked_call import ChunkedCall, dask_array_in


class ChunkedArray(RandomArray):
    """The values of a call, whose words are those from ``start`` on."""

    __slots__ = ("_call", "_start")

    def __init__(self, call: ChunkedCall, start: Position, threads: int | None) -> None:
        self._shape, self._dtype, self._threads = call.shape, call.dtype, threads
        self._call, self._start = call, start

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        if out.size == 0:
            return
        key, out = selection.key_of([slice(None)] * out.ndim), np.asarray(out)
        parts = self._call.parts_at(key)
        if chunked := {name: x for name, x in parts.items() if dask_array_in(x) is not None}:
            parts |= importlib.import_module("dask").compute(chunked)[0]
        if not selection.has_tables:  # The parts have kept an axis for each of the array's.
            selection = select(self.shape, tuple(key))
            out = out.reshape(selection.shape)
        self._call.fill(parts, self._start, selection, out, self._threads)

    def _own_chunks(self) -> Any:
        """Cut each axis wherever a parameter that runs along it is cut."""
        edges: list[set[int]] = [set() for _ in self.shape]
        for name in self._call.arrays:
            shape, array = self._call.shape_of(name), dask_array_in(self._call.arguments[name])
            for own, length in enumerate(shape if array is not None else ()):
                if length == self.shape[axis := own - len(shape)] > 1:
                    edges[axis] |= {0, *itertools.accumulate(array.chunks[own])}
        return tuple(tuple(np.diff(sorted(each)).tolist()) or "auto" for each in edges)

    def _in_chunks(self, chunks: tuple[Shape, ...], name: str) -> Any:
        import dask.array

        call = self._call
        names = [own for own in call.arrays if not isinstance(call.arguments[own], Laws)]
        edges = [np.cumsum([0, *lengths]) for lengths in chunks]
        # What the tasks share is in the graph only once.
        shared = _Blocks(call.without(names), self._start, names, edges)
        return dask.array.map_blocks(
            _draw_block,
            dask.delayed(shared, name=f"call-{name}", traverse=False),
            *(self._aligned(own, chunks) for own in names),
            name=name,
            chunks=chunks,
            drop_axis=[self.ndim] * call.list_axes,
            meta=self._allocate((0,) * self.ndim),
        )

    def _aligned(self, name: str, chunks: tuple[Shape, ...]) -> Any:
        """Return a parameter as a Dask array with the result's shape and chunks."""
        import dask.array

        value, shape = self._call.arguments[name], self._call.shape_of(name)
        lists = value.shape[len(shape) :]
        pairs = zip(shape, chunks[self.ndim - len(shape) :], strict=True)
        whole = tuple((length,) for length in lists)
        own = tuple((1,) if length == 1 else lengths for length, lengths in pairs) + whole
        is_plain = dask_array_in(value) is None
        value = dask.array.from_array(value, own) if is_plain else value.rechunk(own)
        return dask.array.broadcast_to(value, self.shape + lists, chunks + whole)

    def _choices(self) -> int | None:
        return self._call.arguments["a"] if self._call.method == "choice" else None

    def _on_one_thread(self) -> RandomArray:
        return ChunkedArray(self._call, self._start, threads=1)

    def _description(self) -> tuple[Any, ...]:
        call = self._call
        return call.method, self.dtype.name, call.arguments, self.shape, tuple(self._start)

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuild, (*self._description(), self._threads)


@dataclass(eq=False)
class _Blocks:
    call: ChunkedCall
    start: Position
    names: list[str]  # of the parameters that each task is handed
    edges: list[NDArray[Any]]  # of the chunks, along each axis


def _draw_block(blocks: _Blocks, *parameters: Any, block_id: Shape = ()) -> NDArray[Any]:
    call = blocks.call
    key = [slice(*own[i : i + 2].tolist()) for own, i in zip(blocks.edges, block_id, strict=True)]
    parts = call.parts_at(key)
    for name, value in zip(blocks.names, parameters, strict=True):
        parts[name] = unbroadcast(to_array(value), call.list_axes)
    selection = select(call.shape, tuple(key))
    out = np.empty(selection.shape, call.dtype)
    if out.size > 0:  # Dask already runs a task on every core.
        call.fill(parts, blocks.start, selection, out, threads=1)
    return out


def rebuild(
    method: str, dtype: str, arguments: Any, shape: Shape, start: Any, threads: int | None
) -> RandomArray:
    """Unpickle a ChunkedArray."""
    if dtype == "bfloat16":
        importlib.import_module("ml_dtypes")  # It gives NumPy the name.
    with checking_fields("RandomArray"):
        call = ChunkedCall(str(method), dict(arguments), as_saved_shape(shape), dtype)
        check_shape(call.shape, math.prod(call.shape) * call.words)
        return ChunkedArray(call, as_saved_position(start), as_thread_limit(threads))
