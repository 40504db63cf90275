"""Lazy arrays of the first items of an order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import Shape, as_unsigned
from ._engine.blocks import Block, for_each_block
from ._engine.orders import Order
from ._engine.selection import Selection
from ._engine.threads import as_thread_limit
from ._methods.populations import check_sample
from ._random_array import RandomArray, as_saved_shape
from ._state.fields import checking_fields


class OrderArray(RandomArray):
    """As many items as fill a shape, in C order."""

    __slots__ = ("_order", "_shape")

    def __init__(self, order: Order, shape: Shape, threads: int | None) -> None:
        self._order, self._shape, self._threads = order, shape, threads

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return self._shape

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of the values."""
        return np.dtype(np.int64)

    def _fill(self, selection: Selection, out: NDArray[Any]) -> None:
        target = np.asarray(out)

        def fill_block(block: Block) -> None:
            places = np.zeros((), np.int64)
            for length, along in zip(self._shape, selection.coordinates(block), strict=True):
                places = places * length + (along % length if selection.has_tables else along)
            target[*block, ...] = self._order.items_at(places)

        for_each_block(out.shape, 24, self._threads, fill_block)

    def _choices(self) -> int:
        return self._order.length

    def _on_one_thread(self) -> RandomArray:
        return OrderArray(self._order, self._shape, threads=1)

    def _description(self) -> tuple[Any, ...]:
        return self._order.length, self._order.key, self._order.lane, self._shape

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (*self._description(), self._threads)


def _rebuild(length: int, key: int, lane: int, shape: Shape, threads: int | None) -> OrderArray:
    """Unpickle an OrderArray. Saved pickles name this function."""
    with checking_fields("RandomArray"):
        length, shape = as_unsigned("length", length, 63), as_saved_shape(shape)
        check_sample(length, shape)
        order = Order(length, as_unsigned("key", key, 64), as_unsigned("lane", lane, 64))
        return OrderArray(order, shape, as_thread_limit(threads))
