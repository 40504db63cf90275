"""`Generator.numba` and its keyed streams. They import numba only when it meets one."""

from typing import Any

import numpy as np

from .._engine.native import Eager, small_stream_at
from .._handle_methods import HandleMethods


class _TypedOnDemand(HandleMethods):
    __slots__ = ()

    # numba reads this of every argument that it does not know, so it needs no entry point.
    @property
    def _numba_type_(self) -> Any:
        from .._numba import HANDLE, STREAM

        # From now on these hide the property, which would slow each jitted call.
        for owner, numba_type in (Handle, HANDLE), (Stream, STREAM):
            setattr(owner, "_numba_type_", numba_type)  # noqa: B010
        return self._numba_type_


class Stream(_TypedOnDemand):
    """A keyed stream. Drawing from it moves nothing else."""

    __slots__ = ()


class Handle(_TypedOnDemand):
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
        memory = small_stream_at(bit_generator, keys)
        return Stream(Eager(memory, 1), memory.address)
