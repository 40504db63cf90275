"""Arrays of keyed streams."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments.masks import masked_like
from .._arguments.scalars import Shape, ShapeLike, as_shape, as_unsigned
from .._docstrings import complete
from .._engine.native import Lockstep, draw_first_of_orders
from .._engine.threads import as_thread_limit
from .._methods.any_law import AnyLaw
from .._methods.continuous import Continuous
from .._methods.discrete import Discrete, choose_indices
from .._methods.multivariate_normal import MultivariateNormal
from .._methods.populations import check_sample, read_items, read_population, take, taken_shape
from .._methods.shared_docs import ORDERS
from .._state.fields import checking_fields
from .weights import choose_by_weights, sample_by_weights

_Array = NDArray[Any]


class Streams(
    Continuous[_Array, _Array], Discrete[_Array, _Array, _Array], AnyLaw[_Array], MultivariateNormal
):
    """An array of keyed streams, which `Generator.at` returns if a key is an array.

    It has the distributions of `FastGenerator`, and `choice` and `permutation`. Here
    ``size`` is the shape of the draws for **each** stream. So a result, or ``out``, has
    the shape ``streams.shape + size``, and parameters broadcast to that. Each call
    continues the streams.

    Examples
    --------
    >>> rng = pb.fast_rng(42)
    >>> both = rng.at("wait", [7, 12]).gamma(2.0, size=8)
    >>> both.shape
    (2, 8)
    >>> np.array_equal(both[1], rng.at("wait", 12).gamma(2.0, size=8))
    True
    """

    __module__ = "philox_bitgen"
    __slots__ = ("_drawer",)

    _drawer: Lockstep
    _size_broadcasts = False

    def __init__(self) -> None:
        raise TypeError("a Streams comes from Generator.at")

    @property
    def shape(self) -> Shape:
        """The shape of the keys, broadcast together."""
        return self._drawer.offsets.shape

    @complete(ORDERS)
    def choice(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> NDArray[Any]:
        """Draw a random sample of the items of `a` for each stream.

        Parameters
        ----------
        size : int or tuple of ints, optional
            The shape of each stream's sample. By default, each draws one item.
        p : array_like of floats, optional
            The probability of each item, on the last axis. Any other axes give each stream
            its own, and broadcast to the streams' `shape`.

        Returns
        -------
        ndarray
            The streams' axes come first, and then those of `FastGenerator.choice`'s result.

        Notes
        -----
        NumPy has no such method. Each stream's sample is what `FastGenerator.choice` gives
        for its keys alone. Without replacement and without `p`, it takes time and memory
        only for its own items, however large an integer `a` is.

        Examples
        --------
        >>> pb.fast_rng(42).at("friends", ["u-17", "u-3"]).choice(1000, 3, replace=False).tolist()
        [[935, 197, 699], [685, 547, 443]]
        """
        population, axis, length = read_population(a, axis)
        each = () if size is None else as_shape("size", size)
        if not replace:
            check_sample(length, each)

        def draw_indices(_: bool) -> _Array:
            if p is not None:
                by_weights = choose_by_weights if replace else sample_by_weights
                return by_weights(self._drawer, length, each, p)
            if replace:
                return np.asarray(choose_indices(self._drawer, length, each, None))
            return self._first_of_orders(length, each)

        return self._take(population, axis, each, draw_indices)

    @complete(ORDERS)
    def permutation(self, x: ArrayLike, axis: int = 0) -> NDArray[Any]:
        """Return ``range(x)``, or a copy of an array, in another random order for each stream.

        Returns
        -------
        ndarray
            The streams' axes come first, and then those of the items.

        Notes
        -----
        NumPy has no such method. Each stream's order is what `FastGenerator.permutation`
        gives for its keys alone.

        Examples
        --------
        >>> pb.fast_rng(42).at("deal", ["north", "south"]).permutation(5).tolist()
        [[4, 3, 2, 1, 0], [0, 4, 2, 1, 3]]
        """
        items, axis, length = read_items(x, axis)
        return self._take(
            items, axis, (length,), lambda _: self._first_of_orders(length, (length,))
        )

    def _first_of_orders(self, length: int, size: Shape) -> _Array:
        out = np.empty(self.shape + size, np.int64)
        draw_first_of_orders(self._drawer, length, out)
        return out

    def _take(
        self,
        population: _Array | None,
        axis: int,
        size: Shape,
        draw_indices: Callable[[bool], _Array],
    ) -> _Array:
        if population is None:
            return draw_indices(False)
        shape = self.shape + taken_shape(population, axis, size)
        out = masked_like(population, np.empty(shape, population.dtype))
        own = range(len(self.shape))
        taken = np.moveaxis(out, own, [place + axis for place in own]) if axis else out
        take(population, axis, draw_indices, taken, self._drawer.threads)
        return out

    def __repr__(self) -> str:
        return f"Streams(shape={self.shape})"

    def __reduce__(self) -> tuple[Any, ...]:
        drawer = self._drawer
        return rebuild, (drawer.keys, drawer.substreams(), drawer.position, drawer.threads)


def streams_at(
    keys: ArrayLike, offsets: ArrayLike, position: int, threads: int | None, base: int | None = None
) -> Streams:
    """Return streams that have each given that many words."""
    streams = object.__new__(Streams)
    streams._drawer = Lockstep(keys, offsets, position, threads, base)
    return streams


def rebuild(keys: Any, substreams: Any, position: Any, threads: Any) -> Streams:
    """Unpickle a Streams."""
    with checking_fields("Streams"):
        for name, array in [("keys", keys), ("substreams", substreams)]:
            if type(array) is not np.ndarray or array.dtype.name != "uint64":
                raise TypeError(f"{name} must be an array of uint64")
        if substreams.ndim == 0 or (keys.size != 1 and keys.shape != substreams.shape):
            raise ValueError(f"keys has shape {keys.shape}, and substreams {substreams.shape}")
        position = as_unsigned("position", position, 66)
        return streams_at(keys, substreams, position, as_thread_limit(threads))
