"""Lazy arrays of the first items of an order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments.scalars import Shape, as_unsigned
from .._engine.boxes import Box, for_each_box
from .._engine.native import Order, Selection
from .._engine.threads import as_thread_limit
from .._methods.populations import check_sample
from .._state.fields import checking_fields
from .base import RandomArray, as_saved_shape


class OrderArray(RandomArray):
    """As many items as fill a shape, in C order."""

    __slots__ = ("_order",)

    def __init__(self, order: Order, shape: Shape, threads: int | None) -> None:
        self._shape, self._dtype, self._threads = shape, np.dtype(np.int64), threads
        self._order = order

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        target = np.asarray(out)

        def fill_box(box: Box) -> None:
            places = np.zeros((), np.int64)
            for length, along in zip(self._shape, selection.coordinates(box), strict=True):
                places = places * length + (along % length if selection.has_tables else along)
            target[*box, ...] = self._order.items_at(places)

        for_each_box(out.shape, 24, self._threads, fill_box)

    def _choices(self) -> int:
        return self._order.length

    def _on_one_thread(self) -> RandomArray:
        return OrderArray(self._order, self._shape, threads=1)

    def _description(self) -> tuple[Any, ...]:
        return self._order.length, self._order.key, self._order.substream, self._shape

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuild, (*self._description(), self._threads)


def rebuild(length: int, key: int, substream: int, shape: Shape, threads: int | None) -> OrderArray:
    """Unpickle an OrderArray."""
    with checking_fields("RandomArray"):
        length, shape = as_unsigned("length", length, 63), as_saved_shape(shape)
        check_sample(length, shape)
        order = Order(length, as_unsigned("key", key, 64), as_unsigned("substream", substream, 64))
        return OrderArray(order, shape, as_thread_limit(threads))
