"""Choices and shuffles, for a generator that draws at once."""

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import Shape, ShapeLike, as_axis, as_shape, check_fits, check_is_array
from .._bit_generator import PhiloxTF
from .._engine.blocks import BLOCK_BYTES
from .._engine.drawers import Eager
from .._engine.lines import shuffle_each, shuffle_together
from .._engine.orders import Order
from .._engine.selection import select
from .._lazy import LazySamplers
from .._order_array import OrderArray
from .._random_array import RandomArray
from .._taken_array import TakenArray
from .continuous import Continuous
from .discrete import Discrete
from .populations import as_array, check_sample, read_items, read_population, taken_shape


class Orders(Discrete[int, bool, NDArray[Any]]):
    """Methods for `FastGenerator`."""

    __slots__ = ()

    _drawer: Eager

    def choice(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> Any:
        """Draw items of `a` along an axis, or of ``range(a)``.

        With replacement, their indices are those of `integers`, or with `p` of `categorical`.

        Parameters
        ----------
        a : int or array_like
        size : int or tuple of ints, optional
            The shape that takes the place of `axis`.
        replace : bool, default True
            Without replacement, they are the first of `permutation`, and cost time and memory only
            for themselves. With `p` too, they are as if drawn in turn, and every item of `a` costs.
        p : array_like, optional
            Each item's probability. They must sum to 1 within the square root of their type's
            precision. An item with 0 is never drawn.
        axis : int, default 0
        shuffle : bool, default True
            It changes no value.
        """
        population, axis, length = read_population(a, axis)
        if replace and population is None:
            return self._choose_indices(length, size, p)
        shape = () if size is None else as_shape("size", size)
        if not replace:
            check_sample(length, shape)

        def draw_indices(lazily: bool) -> Any:
            if not replace and p is None:
                return self._first_of_order(length, shape, lazily)
            if not replace:
                return self._race(length, shape, p)
            bit_generator, threads = self._drawer.bit_generator, self._drawer.threads
            if lazily and isinstance(bit_generator, PhiloxTF):
                return LazySamplers(bit_generator, threads)._choose_indices(length, size, p)
            return self._choose_indices(length, size, p)

        if population is None:
            return draw_indices(False).item() if size is None else draw_indices(False)
        out = self._take(population, axis, shape, draw_indices)
        return out[()] if size is None and population.ndim == 1 else out

    def permutation(self, x: ArrayLike, axis: int = 0) -> NDArray[Any]:
        """Return ``range(x)``, or a copy of an array along an axis, in a random order.

        It takes four words, whatever the length. ``lazy.permutation`` gives any part of it.
        """
        items, axis, length = read_items(x, axis)
        if items is None:
            return np.asarray(self._first_of_order(length, (length,), False))
        return self._take(
            items, axis, (length,), lambda lazily: self._first_of_order(length, (length,), lazily)
        )

    def shuffle(self, x: Any, axis: int = 0) -> None:
        """Shuffle a mutable sequence in place, or an array or tensor along an axis.

        It takes four words, and the order depends on them and the length alone. Up to a length of
        16,384, it is that of `permutation`.
        """
        try:
            length = len(x)
        except TypeError as error:
            raise TypeError(f"x must be a mutable sequence or an array: {error}") from None
        # Swapping a tensor's rows one by one would overwrite them: each is a view.
        if isinstance(x, np.ndarray) or (hasattr(x, "__dlpack__") and hasattr(x, "__setitem__")):
            arrays = _writable_parts(x)
            axis = as_axis("x", axis, arrays[0].ndim)
            shuffle_together(self._drawer, arrays, axis)
            return
        if axis != 0:
            raise NotImplementedError("axis must be 0 unless x is an array")
        try:
            if length > 1:
                x[0] = x[0]
        except TypeError as error:
            raise TypeError(f"x must be mutable: {error}") from None
        if not isinstance(x, Sequence):
            problem = f"x is a {type(x).__name__}, not a Sequence; items that are views may repeat"
            warnings.warn(problem, UserWarning, stacklevel=2)
        Order.drawn(self._drawer, length).swap_items(x)

    def permuted(
        self, x: ArrayLike, *, axis: int | None = None, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """Return a copy in which each line along an axis has an order of its own.

        The lines are as if `shuffle` were called on each, in C order.

        Parameters
        ----------
        x : array_like
        axis : int, optional
            By default, all the items make one line.
        out : ndarray, optional
            It may be `x`.
        """
        items = as_array("x", x)
        axis = None if axis is None else as_axis("x", axis, items.ndim)
        if items.ndim == 0:
            raise TypeError("x must have an axis; to shuffle range(x), use permutation")
        if out is None:
            out = items.copy("C" if axis is None else "K")
        else:
            _copy_into(out, items)
        lines = np.asarray(out)
        if axis is not None:
            shuffle_each(self._drawer, lines, axis)
            return out
        line = lines.reshape(-1)
        shuffle_each(self._drawer, line, 0)
        if not np.may_share_memory(line, lines):
            lines[...] = line.reshape(lines.shape)
        return out

    def _first_of_order(
        self, length: int, shape: Shape, lazily: bool
    ) -> RandomArray | NDArray[np.int64]:
        if lazily:
            return OrderArray(Order.drawn(self._drawer, length), shape, threads=1)
        out = np.empty(shape, np.int64)
        Order.drawn(self._drawer, length).fill(out, self._drawer.threads)
        return out

    def _race(self: Any, length: int, shape: Shape, p: Any) -> NDArray[np.int64]:
        """Each item waits an exponential time at the rate `p`. Return the first to come."""
        count = math.prod(shape)
        self._choose_indices(length, 0, p)  # It checks p, and draws nothing.
        # The scale keeps the least weight from underflowing.
        speeds = np.asarray(p, np.float64) * 2.0**500
        if (positive := np.count_nonzero(speeds)) < count:
            raise ValueError(f"p has only {positive} entries above 0, but size asks for {count}")
        speeds /= Continuous.standard_exponential(self, length)
        if count == 0:
            return np.empty(shape, np.int64)
        # NumPy's selection breaks ties in ways that differ between CPUs.
        leaders: NDArray[np.int64] = np.flatnonzero(speeds >= np.partition(speeds, -count)[-count])
        return leaders[np.argsort(-speeds[leaders], kind="stable")[:count]].reshape(shape)

    def _take(
        self, population: NDArray[Any], axis: int, size: Shape, draw_indices: Callable[[bool], Any]
    ) -> NDArray[Any]:
        """Take items by indices that are drawn once there is room, and lazily if they are many."""
        out = np.empty(taken_shape(population, axis, size), population.dtype)
        indices = draw_indices(2 * out.nbytes + 8 * math.prod(size) > BLOCK_BYTES)
        if isinstance(indices, RandomArray):
            taken = TakenArray(population, axis, indices, self._drawer.threads)
            taken._fill(select(out.shape, ...), out)
        elif population.flags.c_contiguous and population.flags.aligned and not out.dtype.hasobject:
            # This is faster, but would copy any other population, and in its default mode `out`.
            population.take(indices, axis, out, "wrap")
        else:
            out[...] = population[*[slice(None)] * axis, indices, ...]
        return out


def _writable_parts(x: Any) -> list[NDArray[Any]]:
    """Return plain views of an array's or a tensor's memory, and of its mask if it has one."""
    try:
        parts = [np.asarray(x)]
    except (RuntimeError, TypeError) as error:
        raise TypeError(f"NumPy cannot view x, so index it with a permutation: {error}") from None
    if isinstance(x, np.ma.MaskedArray) and x.mask is not np.ma.nomask:
        parts.append(np.asarray(x.mask))
    for name, part in zip(("x", "the mask of x"), parts, strict=False):
        if not part.flags.writeable:
            raise ValueError(f"{name} is read-only")
    return parts


def _copy_into(out: Any, items: NDArray[Any]) -> None:
    check_is_array(out)
    if isinstance(out, np.ma.MaskedArray):
        raise TypeError("out must not be a masked array: its mask would not move")
    check_fits(out, items.shape, items.dtype, "safe")
    np.copyto(out, items)
