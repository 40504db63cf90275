"""Lazy arrays of one sampler's values."""

import importlib
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments.scalars import Shape
from .._engine.native import SAMPLERS, Request, Selection, check_wrapped, fill_part
from .._engine.threads import as_thread_limit
from .._state.fields import checking_fields
from .._state.position import Position
from .base import RandomArray, as_saved_position, as_saved_shape, check_shape

# Pickles hold a sampler's name. If its values were corrected, that name stays with the old ones.
_SAVED_NAMES = {"saturated_zipf": "zipf", "zipf": "conditioned_zipf"}
_SAVED_SAMPLERS = {_SAVED_NAMES.get(name, name): sampler for name, sampler in SAMPLERS.items()}


class DrawnArray(RandomArray):
    """The values of a request, whose words are those from ``start`` on."""

    __slots__ = ("_request", "_start")

    def __init__(self, request: Request, start: Position, threads: int | None) -> None:
        self._shape, self._dtype, self._threads = request.shape, request.dtype, threads
        self._request, self._start = request, start

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        fill_part(self._request, self._start, selection, np.asarray(out), self._threads)

    def _choices(self) -> int | None:
        name, parameters = self._request.sampler.name, self._request.parameters
        if name == "categorical" and parameters[0].ndim == 1:
            return len(parameters[0])
        if name == "integers" and all(type(parameter) is int for parameter in parameters):
            low, high, endpoint = parameters
            return high if low == endpoint == 0 else None
        return None

    def _on_one_thread(self) -> RandomArray:
        return DrawnArray(self._request, self._start, threads=1)

    def _description(self) -> tuple[Any, ...]:
        name, parameters = self._request.sampler.name, self._request.parameters
        saved_name = _SAVED_NAMES.get(name, name)
        return saved_name, self.dtype.name, parameters, self.shape, tuple(self._start)

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuild, (*self._description(), self._threads)


def rebuild(
    name: str,
    dtype: str,
    parameters: Any,
    shape: Shape,
    start: tuple[int, int, int],
    threads: int | None,
) -> RandomArray:
    """Unpickle a DrawnArray."""
    with checking_fields("RandomArray"):
        if not (isinstance(name, str) and isinstance(dtype, str)):
            raise TypeError(f"the sampler and the dtype must be names, got {name!r} and {dtype!r}")
    sampler = _SAVED_SAMPLERS.get(name)
    if sampler is None or sampler.spending != "per value" or dtype not in sampler.words:
        raise ValueError(
            f"this RandomArray needs a {dtype} sampler named {name!r}, which this release of "
            "philox_bitgen lacks: a newer release wrote it, so upgrade to load it"
        )
    if dtype == "bfloat16":
        importlib.import_module("ml_dtypes")  # It gives NumPy the name.
    with checking_fields("RandomArray"):
        shape, threads = as_saved_shape(shape), as_thread_limit(threads)
        if name == "integers":
            check_wrapped(parameters, dtype)
        size = shape[:-1] if sampler.draws_rows else shape
        request = Request.for_later(sampler, parameters, size, dtype, copy=False, threads=threads)
        if request.shape != shape:
            raise ValueError(f"shape is {shape}, but the parameters give {request.shape}")
        check_shape(shape, math.prod(shape) * request.words_per_element)
        return DrawnArray(request, as_saved_position(start), threads)
