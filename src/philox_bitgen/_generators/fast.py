"""NumPy's distributions on this library's own kernels."""

import builtins
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._methods.continuous import Continuous
from .._methods.discrete import Discrete
from .._methods.multivariate_normal import MultivariateNormal
from .._orders.methods import Orders
from .generator import Generator, used_for_keys


@used_for_keys
class FastGenerator(  # type: ignore[misc]
    Continuous[float, NDArray[np.floating[Any]]],
    Orders,
    Discrete[int, bool, NDArray[Any]],
    MultivariateNormal,
    Generator,
):
    """A Generator whose distributions run on vectors and threads, and are the same on any CPU.

    Its methods have NumPy's names, arguments, errors and distributions, but values of their own.
    A distribution spends a fixed number of words on each value, so two calls for n values equal
    one for 2n.

    Every method that works element by element takes these:

    ``size``
        The result's shape. By default that of ``out``, else of the broadcast parameters. With none
        of them the result is a Python number.
    ``dtype``
        float64, float32, float16 or ``ml_dtypes.bfloat16``; for a count, int64 or int32. By default
        that of ``out``, else the first. Results are inside the support after rounding, and
        saturate in place of overflowing.
    ``out``
        A writable array of any layout and byte order, which is filled in C order. It may be a
        parameter too.

    An error names the argument and its first bad element, and nothing has then moved.

    Parameters
    ----------
    bit_generator : BitGenerator
        Any kind. Threads, `lazy`, `at` and `numba` need a `PhiloxTF`.
    threads : int, optional
        As for `Generator`.
    """

    __module__ = "philox_bitgen"
    __slots__ = ()

    def bytes(self, length: int) -> builtins.bytes:
        """Return the random bytes of `Generator.bytes`."""
        # NumPy's method would call this class's `integers`.
        return Generator(self.bit_generator, threads=self.threads).bytes(length)
