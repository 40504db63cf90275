"""Choices and shuffles, for a generator that draws at once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy import ndarray  # Looking it up in NumPy each time would slow short calls.
from numpy.typing import ArrayLike, NDArray

from .._arguments.masks import has_mask, is_masked_array, masked_like, pair_up
from .._arguments.scalars import Shape, ShapeLike, as_axis, as_shape, check_fits, check_is_array
from .._bit_generator import PhiloxTF
from .._docstrings import complete
from .._engine.boxes import BOX_BYTES, copy_in_boxes
from .._engine.native import Eager, Order, shuffle_each, shuffle_sequence, shuffle_together
from .._lazy.base import RandomArray
from .._lazy.methods import Deferred
from .._lazy.order import OrderArray
from .._methods.discrete import choose_indices
from .._methods.populations import (
    as_array,
    check_sample,
    empty_for,
    read_items,
    read_population,
    take,
)
from .._methods.shared_docs import ORDERS
from .._methods.weighted import weighted_sample
from . import containers

# Up to this size, shuffling a copy is faster than indexing, and gives the same order.
_SHUFFLED_BYTES = 2**13


class Orders:
    """Methods for `FastGenerator`."""

    __slots__ = ()

    _drawer: Eager

    @complete(ORDERS)
    def choice(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> Any:
        """Draw a random sample of the items of an array, or of ``range(a)``.

        Returns
        -------
        item or ndarray
            The sample. Its shape is that of `a`, with `size` in place of the items' axis.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. With
        replacement, the indices are those of `integers`, or with `p` those of
        `categorical`. An item of probability 0 is never drawn.

        Without replacement, the sample is the start of `permutation`, and costs time and
        memory only for its own items. With `p` too, the items are as if drawn in turn, and
        every item of `a` costs time.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.choice(["sun", "rain"], size=4, p=[0.7, 0.3]).tolist()
        ['rain', 'rain', 'sun', 'sun']
        >>> rng.choice(10**12, size=2, replace=False).tolist()
        [855648753141, 738897174672]
        """
        population, axis, length = read_population(a, axis)
        if replace and population is None:
            return choose_indices(self._drawer, length, size, p)
        shape = () if size is None else as_shape("size", size)
        if not replace:
            check_sample(length, shape)

        def draw_indices(lazily: bool) -> Any:
            if not replace and p is None:
                return self._first_of_order(length, shape, lazily)
            if not replace:
                return weighted_sample(self._drawer, length, shape, p)
            bit_generator = self._drawer.bit_generator
            if lazily and isinstance(bit_generator, PhiloxTF):
                return choose_indices(Deferred(bit_generator, 1), length, size, p)
            return choose_indices(self._drawer, length, size, p)

        if population is None:
            return draw_indices(False).item() if size is None else draw_indices(False)
        # A record would be a view of the population.
        is_plain = type(population) is ndarray and population.dtype.kind != "V"
        if size is None and is_plain and population.ndim == 1:
            return population[int(draw_indices(False))]
        out = self._take(population, axis, shape, draw_indices)
        return out[()] if size is None and population.ndim == 1 else out

    @complete(ORDERS)
    def permutation(self, x: ArrayLike, axis: int = 0) -> NDArray[Any]:
        """Return ``range(x)``, or a copy of an array, in random order.

        Returns
        -------
        ndarray
            The items in their new order.

        Notes
        -----
        The order for a given seed is not NumPy's. It takes 128 bits from the stream,
        whatever the length, and ``lazy.permutation`` can give any part of it alone. Above
        16,384 items it comes from a keyed bijection, and is not the order of `shuffle`.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.permutation(8).tolist()
        [4, 0, 1, 2, 7, 3, 6, 5]
        >>> rng.permutation(["a", "b", "c"]).tolist()
        ['b', 'a', 'c']
        """
        items, axis, length = read_items(x, axis)
        if items is None:
            return np.asarray(self._first_of_order(length, (length,), False))
        if type(items) is ndarray and 0 < items.nbytes <= _SHUFFLED_BYTES:
            shuffle_together(self._drawer, [out := items.copy()], axis)
            return out
        return self._take(
            items, axis, (length,), lambda lazily: self._first_of_order(length, (length,), lazily)
        )

    def shuffle(self, x: Any, axis: int = 0) -> None:
        """Put the items of a sequence, an array or a tensor in random order, in place.

        Parameters
        ----------
        x : mutable sequence or array
            The items. The mask of a masked array moves with them.
        axis : int, default 0
            The axis along which the items lie. It must be 0 unless `x` is an array.

        Raises
        ------
        TypeError
            If whole items of `x` cannot be moved, as in a pandas DataFrame. Nothing has
            then changed.

        Notes
        -----
        The order for a given seed is not NumPy's. It takes 128 bits from the stream, and
        depends only on those and the length. Up to 16,384 items, it is the order of
        `permutation`.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> cards = ["ace", "king", "queen", "jack"]
        >>> rng.shuffle(cards)
        >>> cards
        ['queen', 'ace', 'king', 'jack']
        """
        if type(x) is list and axis == 0:
            shuffle_sequence(self._drawer, x, len(x), None)
            return
        try:
            length = len(x)
        except TypeError as error:
            raise TypeError(f"x must be a mutable sequence or an array: {error}") from None
        is_plain = type(x) in containers.PLAIN_SEQUENCES
        if not is_plain and (arrays := containers.memory_of(x)):
            shuffle_together(self._drawer, arrays, as_axis("x", axis, arrays[0].ndim))
            return
        if axis != 0:
            raise NotImplementedError("axis must be 0 unless x is an array")
        read = None if is_plain else containers.item_reader(x, length)
        shuffle_sequence(self._drawer, x, length, read)

    def permuted(
        self, x: ArrayLike, *, axis: int | None = None, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """Shuffle each line of an array along an axis, independently of the others.

        Parameters
        ----------
        x : array_like
            The array. It is not changed, unless it is also `out`.
        axis : int, optional
            The axis along which the lines lie. By default, all the items make one line.
        out : ndarray, optional
            An array of the shape of `x`, to fill and return. It may be `x` itself.

        Returns
        -------
        ndarray
            The shuffled copy, or `out`.

        Notes
        -----
        The orders for a given seed are not NumPy's. They are those of calling `shuffle` on
        each line, in C order.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.permuted([[1, 2, 3, 4], [1, 2, 3, 4]], axis=1).tolist()
        [[3, 1, 2, 4], [2, 1, 4, 3]]
        """
        items = x if type(x) is ndarray else as_array("x", x)
        if axis is not None and not (type(axis) is int and 0 <= axis < items.ndim):
            axis = as_axis("x", axis, items.ndim)
        if items.ndim == 0:
            raise TypeError("x must have an axis; to shuffle range(x), use permutation")
        order: Literal["C", "K"] = "C" if axis is None else "K"
        if out is None and type(items) is ndarray and 0 < items.nbytes <= BOX_BYTES:
            arrays = [out := items.copy(order)]
        else:
            if out is None:
                out = masked_like(items, np.empty_like(items, order=order, subok=False))
            elif is_masked_array(out) and out is not x and not has_mask(items):
                raise TypeError("out must not be a masked array unless x has a mask")
            arrays = _copy_into(out, items)
        if axis is not None or items.ndim == 1:
            shuffle_each(self._drawer, arrays, axis or 0)
        elif all(array.flags.c_contiguous for array in arrays):
            shuffle_each(self._drawer, [array.reshape(-1) for array in arrays], 0)
        else:
            copies = [array.copy() for array in arrays]
            shuffle_each(self._drawer, [array.reshape(-1) for array in copies], 0)
            # In a loop, Ctrl-C could come between the data and the mask.
            list(map(np.copyto, arrays, copies))
        return out

    def _first_of_order(
        self, length: int, shape: Shape, lazily: bool
    ) -> RandomArray | NDArray[np.int64]:
        if lazily:
            return OrderArray(Order.drawn(self._drawer, length), shape, threads=1)
        out = np.empty(shape, np.int64)
        Order.draw_first(self._drawer, length, out)
        return out

    def _take(
        self, population: NDArray[Any], axis: int, size: Shape, draw_indices: Callable[[bool], Any]
    ) -> NDArray[Any]:
        """Take items by indices that are drawn once there is room, and lazily if they are many."""
        out = empty_for(population, axis, size)
        take(population, axis, draw_indices, out, self._drawer.threads)
        return out


def _copy_into(out: Any, items: NDArray[Any]) -> list[NDArray[Any]]:
    """Return the plain arrays that were written."""
    check_is_array(out)
    check_fits(out, items.shape, items.dtype, "safe")
    pairs = pair_up(out, items)
    for target, _ in pairs:
        containers.check_separate("out", target)
    for target, source in pairs:
        copy_in_boxes(target, source)
    return [target for target, _ in pairs]
