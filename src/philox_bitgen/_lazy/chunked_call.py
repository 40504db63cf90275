"""A call of a method that has Dask arrays among its arguments, which it leaves where they are."""

import copy
import itertools
import math
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._arguments.arrays import as_counts, as_reals, check_broadcasts_to, to_array, unbroadcast
from .._arguments.scalars import Shape, as_shape
from .._engine.native import Drawer, Laws, Request, Sampler, Selection, fill_part
from .._methods.any_law import AnyLaw
from .._methods.continuous import Continuous
from .._methods.discrete import Discrete, choose_indices
from .._state.position import Position
from .operators import is_dask_collection

# The values of these are vectors.
_REFUSED = "dirichlet", "multinomial", "multivariate_hypergeometric"
# The arrays of these have one more axis than the result, which is never cut.
_WITH_LISTS = "categorical", "choice"


def dask_array_in(value: Any) -> Any:
    """Return the Dask array that a value is, or holds as an xarray does; or else None."""
    if not (is_dask_collection(value) and hasattr(value, "chunks") and hasattr(value, "shape")):
        return None
    return value if hasattr(type(value), "vindex") else value.data


class _Requests(Drawer):
    def __init__(self, threads: int | None) -> None:
        self.threads = threads

    def draw(
        self, sampler: Sampler, parameters: tuple[Any, ...], size: Any, dtype: Any, out: Any
    ) -> Request:
        return Request.for_later(sampler, parameters, size, dtype, False, self.threads)


class _Methods(Continuous[Any, Any], Discrete[Any, Any, Any], AnyLaw[Any]):
    """Each reads and checks its arguments as usual, and returns the request."""

    def __init__(self, threads: int | None) -> None:
        self._drawer = _Requests(threads)

    def choice(self, a: int, p: Any, size: Shape | None, dtype: Any) -> Any:
        return choose_indices(self._drawer, a, size, p, True)


class ChunkedCall:
    """A method and its arguments. All that can be checked without computing them has been."""

    def __init__(self, method: str, arguments: dict[str, Any], size: Any, dtype: Any) -> None:
        self.method, self.list_axes = method, int(method in _WITH_LISTS)
        chunked = {n: x for n, own in arguments.items() if (x := dask_array_in(own)) is not None}
        if method in _REFUSED:
            raise TypeError(
                f"{' and '.join(chunked)} cannot be a Dask array, since each value of {method} is "
                "a vector; call its compute(), or draw by key in map_blocks"
            )
        if method.startswith("_") or not hasattr(_Methods, method):
            raise ValueError(f"this release has no method {method!r}; upgrade to load it")
        self.arguments = arguments | chunked
        self.shape = self._shape_for(None if size is None else as_shape("size", size))
        # Arrays of no values, which broadcast with any other.
        empty = (0,) + (1,) * len(self.shape)
        stand_ins = {
            name: np.empty(empty + array.shape[array.ndim - self.list_axes :], array.dtype)
            for name, array in chunked.items()
        }
        request = self._request(stand_ins, None, dtype, 1)
        self.dtype, self.words = request.dtype, request.words_per_element
        counts = {each.name for each in request.sampler.parameters if each.is_integer}
        self.arrays = [name for name in arguments if name in chunked or self._whole_shape(name)]
        for name in set(self.arrays) - set(chunked):
            self.arguments[name] = self._copy(name, name in counts)
        for name, value in arguments.items():
            if isinstance(value, np.ndarray) and value.ndim == 0:
                self.arguments[name] = value[()]

    def _whole_shape(self, name: str) -> Shape:
        value = self.arguments[name]
        return tuple(value.shape) if hasattr(value, "shape") else to_array(value, object).shape

    def shape_of(self, name: str) -> Shape:
        """Return that of an argument, without the axis of its lists."""
        shape = self._whole_shape(name)
        return shape[: max(len(shape) - self.list_axes, 0)]

    def _shape_for(self, size: Shape | None) -> Shape:
        shapes = {name: self.shape_of(name) for name in self.arguments}
        for name in shapes:
            if math.isnan(sum(self._whole_shape(name))):
                raise ValueError(
                    f"{name} has chunks of unknown size; call its compute_chunk_sizes() first"
                )
        owner = "the others' shape" if size is None else "size"
        if size is None or self.method == "categorical":
            size = _widest([*shapes.values(), size or ()])
        for name, shape in shapes.items():
            check_broadcasts_to(name, shape, owner, size)
        return size

    def _copy(self, name: str, is_count: bool) -> Any:
        if isinstance(value := self.arguments[name], Laws):
            return value
        if self.method == "integers":  # It may be that no one type holds a list's integers.
            array = to_array(value, object if isinstance(value, list | tuple) else None)
        else:
            array = as_counts(name, value) if is_count else as_reals(name, value)
        return unbroadcast(array, self.list_axes).copy()

    def _request(
        self, parts: dict[str, Any], size: Shape | None, dtype: Any, threads: int | None
    ) -> Request:
        method = getattr(_Methods(threads), self.method)
        request: Request = method(**self.arguments | parts, size=size, dtype=dtype)
        return request

    def without(self, names: list[str]) -> Self:
        """Return a copy for a caller that brings its own parts of those arrays."""
        bare = copy.copy(self)
        bare.arguments = self.arguments | dict.fromkeys(names)
        bare.arrays = [name for name in self.arrays if name not in names]
        return bare

    def parts_at(self, key: list[Any]) -> dict[str, Any]:
        """Index each array by slices, or by coordinates, for each axis of the result."""
        return {name: _part(self.arguments[name], self.shape_of(name), key) for name in self.arrays}

    def fill(
        self,
        parts: dict[str, Any],
        start: Position,
        selection: Selection,
        out: NDArray[Any],
        threads: int | None,
    ) -> None:
        """Draw the selected values, with the computed parts of the arrays."""
        try:
            request = self._request(parts, out.shape, self.dtype, threads)
        except (OverflowError, ValueError) as error:
            raise type(error)(f"{error}, within {_part_text(selection)}") from None
        fill_part(request, start, selection, out, threads, has_own_arrays=True)


def _widest(shapes: Iterable[Shape]) -> Shape:
    """NumPy's own broadcasting overflows on the shapes of large lazy arrays."""
    axes = itertools.zip_longest(*(shape[::-1] for shape in shapes), fillvalue=1)
    return tuple(max({*lengths} - {1}, default=1) for lengths in axes)[::-1]


def _part(array: Any, shape: Shape, key: list[Any]) -> Any:
    pairs = list(zip(shape, key[len(key) - len(shape) :], strict=True))
    if all(isinstance(index, slice) for _, index in pairs):
        return array[*(slice(None) if length == 1 else index for length, index in pairs), ...]
    coordinates = [np.zeros((), int) if length == 1 else index % length for length, index in pairs]
    if dask_array_in(array) is None:
        return array[*coordinates]
    # This reads only the chunks that hold the points.
    spread = np.broadcast_arrays(*coordinates)
    points = array.vindex[*(each.ravel() for each in spread)]
    return points.rechunk(-1).reshape(spread[0].shape + array.shape[len(shape) :])


def _part_text(selection: Selection) -> str:
    if selection.has_tables:
        return "the part that the index picks"
    slices = selection.key_of([slice(None)] * len(selection.shape))
    texts = (f"{s.start}:{'' if s.stop is None else s.stop}:{s.step}" for s in slices)
    return f"the part [{', '.join(text.removesuffix(':1') for text in texts)}] of the result"
