"""`Generator.numba` and its keyed streams, as Python sees them. This does not import numba."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from .._engine.native import Eager, SmallStream, small_stream_at
from .._methods.continuous import Continuous
from .._methods.discrete import Discrete
from .._orders.methods import Orders


class _Draws(
    Continuous[float, NDArray[np.floating[Any]]], Orders, Discrete[int, bool, NDArray[Any]]
):
    """`FastGenerator`'s methods, for a function that runs without numba."""

    __slots__ = ("_address", "_drawer")

    def __init__(self, drawer: Eager, address: int) -> None:
        self._drawer, self._address = drawer, address

    # numba reads this of every argument that it does not know, so it needs no entry point.
    @property
    def _numba_type_(self) -> Any:
        from .._numba import HANDLE, STREAM

        # From now on these hide the property, which would slow each jitted call.
        for owner, numba_type in (Handle, HANDLE), (Stream, STREAM):
            setattr(owner, "_numba_type_", numba_type)  # noqa: B010
        return self._numba_type_

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "rng.numba and its streams cannot be pickled or copied; "
            "do that to rng, and take rng.numba again"
        )

    def uniform(self, *args: Any, **kwargs: Any) -> Any:
        # Raise the error that a jitted function does.
        try:
            return super().uniform(*args, **kwargs)
        except OverflowError as error:
            raise ValueError(str(error)) from None

    uniform.__doc__ = Continuous.uniform.__doc__


class Stream(_Draws):
    """A keyed stream. Drawing from it moves nothing else."""

    __slots__ = ()


def stream_in(memory: SmallStream) -> Stream:
    """Return the stream whose position is there."""
    return Stream(Eager(memory, 1), memory.address)


class Handle(_Draws):
    """What `Generator.numba` returns: a generator for jitted functions.

    It has `at`, and `FastGenerator`'s methods whose value is one number. In a jitted
    function, each parameter is one number. The handle is one stream, so Python's threads
    take turns with it, and a parallel loop that draws from it is refused.

    Examples
    --------
    >>> pb.fast_rng(42).numba.gamma(2.5) == pb.fast_rng(42).gamma(2.5)
    True
    """

    __slots__ = ()

    def at(self, *keys: int | np.integer[Any] | str) -> Stream:
        """Return the keyed stream of `Generator.at`, in a form that numba can compile.

        Parameters
        ----------
        *keys : int or str
            Names for the draw. They cannot be arrays. In a jitted function, a string
            must be written in the call.

        Returns
        -------
        stream
            It has the handle's sampling methods. Drawing from it moves nothing else, so
            each turn of a parallel loop can have its own.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.numba.at("infect", 3, 8).normal() == rng.at("infect", 3, 8).normal()
        True
        """
        bit_generator: Any = self._drawer.bit_generator
        return stream_in(small_stream_at(bit_generator, keys))
