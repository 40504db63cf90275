"""Arrays of keyed streams."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments.masks import masked_like
from .._arguments.scalars import Shape, ShapeLike, as_shape, as_unsigned
from .._engine.native import Lockstep
from .._engine.threads import as_thread_limit
from .._methods.continuous import Continuous
from .._methods.discrete import Discrete, choose_indices
from .._methods.multivariate_normal import MultivariateNormal
from .._methods.populations import read_population, take, taken_shape
from .._state.fields import checking_fields

_Array = NDArray[Any]


class Streams(Continuous[_Array, _Array], Discrete[_Array, _Array, _Array], MultivariateNormal):
    """An array of `FastGenerator` streams that move in lockstep. Get one from `Generator.at`.

    It has the distributions of `FastGenerator`, and `choice` with replacement. ``size`` is the
    shape of the draws for **each** stream. So a result, or ``out``, has the shape
    ``streams.shape + size``, and parameters broadcast to that. Each call continues the streams.

    Examples
    --------
    >>> rng = fast_rng(1)
    >>> both = rng.at("wait", [7, 12]).gamma(2.0, size=8)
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
        return self._drawer.substreams.shape

    def choice(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> NDArray[Any]:
        """Draw each stream's `FastGenerator.choice`, with replacement."""
        if not replace:
            raise ValueError("replace must be true: draw without it from one key at a time")
        population, axis, length = read_population(a, axis)
        if population is None:
            return np.asarray(choose_indices(self._drawer, length, size, p))
        each = taken_shape(population, axis, () if size is None else as_shape("size", size))
        out = masked_like(population, np.empty(self.shape + each, population.dtype))
        own = range(len(self.shape))
        taken = np.moveaxis(out, own, [place + axis for place in own]) if axis else out
        threads = self._drawer.threads
        take(
            population,
            axis,
            lambda _: choose_indices(self._drawer, length, size, p),
            taken,
            threads,
        )
        return out

    def __repr__(self) -> str:
        return f"Streams(shape={self.shape})"

    def __reduce__(self) -> tuple[Any, ...]:
        drawer = self._drawer
        return rebuild, (drawer.keys, drawer.substreams, drawer.position, drawer.threads)


def streams_at(
    keys: ArrayLike, substreams: ArrayLike, position: int, threads: int | None
) -> Streams:
    """Return streams that have each given that many words."""
    streams = object.__new__(Streams)
    streams._drawer = Lockstep(keys, substreams, position, threads)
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
