"""The samplers behind ``Generator.lazy``."""

from __future__ import annotations

import functools
import inspect
import itertools
import math
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

from numpy import ndarray
from numpy.typing import ArrayLike, NDArray

from .._arguments.scalars import Shape, ShapeLike, as_shape
from .._bit_generator import PhiloxTF, reserve
from .._docstrings import complete_methods
from .._engine.native import Drawer, Eager, Order, Request, Sampler
from .._engine.threads import as_thread_limit
from .._methods.any_law import AnyLaw
from .._methods.continuous import Continuous
from .._methods.discrete import Discrete, choose_indices
from .._methods.populations import check_sample, read_items, read_population, taken_shape
from .._methods.shared_docs import ORDERS
from .._state.fields import checking_fields
from .._state.position import Position
from .base import RandomArray, check_shape
from .chunked import ChunkedArray
from .chunked_call import ChunkedCall, dask_array_in
from .drawn import DrawnArray
from .order import OrderArray
from .taken import take_lazily

_JUMP_WORDS = 2**66
# A smaller array reaches a jump only from a counter that was put just before one.
_FEWEST_WARNED_WORDS = 2**40
_PLAIN_TYPES = frozenset({float, int, tuple, ndarray})

_SHARED_DOCS = """
Parameters
----------
size : int or tuple of ints, optional
    The shape of the samples. It may be far larger than the machine's memory.

Returns
-------
RandomArray
    The samples, none of which is drawn until it is indexed.

Notes
-----
NumPy has no lazy arrays. The values are those of `FastGenerator`'s method of this
name, and the generator moves as far as that would move it.
"""


def _warn_of_overlap(bit_generator: PhiloxTF, words: int) -> None:
    if (4 * bit_generator.counter + bit_generator.offset) % _JUMP_WORDS + words < _JUMP_WORDS:
        return
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    own = sum(1 for _ in itertools.takewhile(lambda frame: frame.f_globals is globals(), frames))
    warnings.warn(
        f"this lazy array takes {words:.3g} words, and so runs into the stream of the next jump "
        "or key, 2**66 words on, which will share its values. To give each index a stream of its "
        "own, use rng.at(...)",
        RuntimeWarning,
        stacklevel=own + 1,
    )


class Deferred(Drawer):
    """Reserves a call's words now, and leaves the drawing to a `RandomArray`."""

    def __init__(self, bit_generator: PhiloxTF, threads: int | None) -> None:
        self.bit_generator, self.threads = bit_generator, threads

    def draw(
        self, sampler: Sampler, parameters: tuple[Any, ...], size: Any, dtype: Any, out: Any
    ) -> RandomArray:
        """Return the array that an eager call would have filled."""
        if sampler.spending != "per value":
            raise TypeError(f"{sampler.name} has no lazy form: its values share their words")
        _refuse_out(out)
        request = Request.for_later(sampler, parameters, size, dtype, True, self.threads)
        start = self._reserve(request.shape, request.words_per_element)
        return DrawnArray(request, start, self.threads)

    def draw_in_chunks(self, method: str, arguments: dict[str, Any]) -> RandomArray:
        """Do the same for a call that has a Dask array among its arguments."""
        size, dtype = arguments.pop("size", None), arguments.pop("dtype", None)
        _refuse_out(arguments.pop("out", None))
        call = ChunkedCall(method, arguments, size, dtype)
        return ChunkedArray(call, self._reserve(call.shape, call.words), self.threads)

    def _reserve(self, shape: Shape, words_per_element: int) -> Position:
        words = math.prod(shape) * words_per_element
        check_shape(shape, words)
        if words >= _FEWEST_WARNED_WORDS:
            _warn_of_overlap(self.bit_generator, words)
        return reserve(self.bit_generator, words)


def _refuse_out(out: Any) -> None:
    if out is not None:
        raise TypeError("out must be None: a lazy array draws nothing until it is indexed")


def _taking_dask_arrays(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    """Return the method, for `lazy`. Its own reading of a Dask array would compute that."""

    @functools.wraps(method, assigned=("__name__", "__doc__"))
    def lazy_method(self: LazySamplers, *arguments: Any, **keywords: Any) -> Any:
        for value in (*arguments, *keywords.values()):
            if type(value) not in _PLAIN_TYPES and dask_array_in(value) is not None:
                given = inspect.signature(method).bind(self, *arguments, **keywords).arguments
                del given["self"]
                return self._drawer.draw_in_chunks(name, given)
        return method(self, *arguments, **keywords)

    lazy_method.__qualname__ = f"LazySamplers.{name}"
    return lazy_method


@complete_methods(_SHARED_DOCS, ORDERS)
class LazySamplers(
    Continuous[RandomArray, RandomArray],
    Discrete[RandomArray, RandomArray, RandomArray],
    AnyLaw[RandomArray],
):
    """What `Generator.lazy` returns: sampling methods that draw nothing yet.

    Each takes the arguments of `FastGenerator`'s method, apart from ``out``. It moves
    the generator as that would, and returns a `RandomArray` of the same values. Array
    parameters are copied, apart from Dask arrays, and xarrays that hold them. Those are
    computed only where a part of the result needs them.

    Examples
    --------
    >>> pb.fast_rng(42).lazy.gamma(2.5, size=10**15)
    RandomArray(shape=(1000000000000000,), dtype=float64)
    """

    def __init__(self, bit_generator: PhiloxTF, threads: int | None) -> None:
        self._drawer = Deferred(bit_generator, threads)

    def choice(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> RandomArray:
        """Return a lazy random sample of the items of an array, or of ``range(a)``.

        Parameters
        ----------
        a : int or array_like
            The items to choose from. An array is copied, so for large data pass its length.
        replace : bool, default True
            Whether an item can be drawn more than once. With `p`, it must be true.

        Examples
        --------
        >>> sample = pb.fast_rng(42).lazy.choice(10**12, size=10**9, replace=False)
        >>> sample[-2:].tolist()
        [856013051630, 245337279600]
        """
        population, axis, length = read_population(a, axis)
        shape = () if size is None else as_shape("size", size)
        if replace:
            return self._take(population, axis, shape, lambda: self._indices(length, size, p))
        if p is not None:
            raise ValueError("with p, replace must be true: any item would depend on all of p")
        check_sample(length, shape)
        return self._take(population, axis, shape, lambda: self._first_of_order(length, shape))

    def permutation(self, x: ArrayLike, axis: int = 0) -> RandomArray:
        """Return a lazy random order of ``range(x)``, or of an array.

        Parameters
        ----------
        x : int or array_like
            Any length below 2**63, or the items. An array is copied, so for large data pass
            its length.

        Examples
        --------
        >>> order = pb.fast_rng(42).lazy.permutation(10**12)
        >>> order[5_000_000:5_000_002].tolist()
        [576473907880, 27116842845]
        """
        items, axis, length = read_items(x, axis)
        return self._take(items, axis, (length,), lambda: self._first_of_order(length, (length,)))

    def _indices(self, length: int, size: ShapeLike | None, p: Any) -> RandomArray:
        if dask_array_in(p) is None:
            indices: RandomArray = choose_indices(self._drawer, length, size, p)
            return indices
        if p.shape != (length,):
            raise ValueError(
                f"p must have shape {(length,)} to match a, but its shape is {p.shape}"
            )
        return self._drawer.draw_in_chunks("choice", {"a": length, "p": p, "size": size})

    def _first_of_order(self, length: int, shape: Shape) -> RandomArray:
        order = Order.drawn(Eager(self._drawer.bit_generator, 1), length)
        return OrderArray(order, shape, self._drawer.threads)

    def _take(
        self,
        items: NDArray[Any] | None,
        axis: int,
        size: Shape,
        draw_indices: Callable[[], RandomArray],
    ) -> RandomArray:
        check_shape(size if items is None else taken_shape(items, axis, size))
        if items is None:
            return draw_indices()
        return take_lazily(items.copy(), axis, draw_indices(), self._drawer.threads)

    # Saved pickles hold these two keys.
    def __getstate__(self) -> dict[str, Any]:
        return {"_bit_generator": self._drawer.bit_generator, "_threads": self._drawer.threads}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with checking_fields("Generator.lazy"):
            if not isinstance(state["_bit_generator"], PhiloxTF):
                raise TypeError("its bit generator must be a PhiloxTF")
            self._drawer = Deferred(state["_bit_generator"], as_thread_limit(state["_threads"]))


for _name, _method in (vars(Continuous) | vars(Discrete) | vars(AnyLaw)).items():
    if not _name.startswith("_"):
        setattr(LazySamplers, _name, _taking_dask_arrays(_name, _method))
