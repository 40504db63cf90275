"""NumPy's distributions on this library's own kernels."""

import builtins
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._generator import Generator, bit_generator_for
from ._methods.continuous import Continuous
from ._methods.multivariate_normal import MultivariateNormal
from ._methods.orders import Orders


class FastGenerator(  # type: ignore[misc]
    Continuous[float, NDArray[np.floating[Any]]], Orders, MultivariateNormal, Generator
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
        Any kind. Threads, `lazy` and `at` need a `PhiloxTF`.
    threads : int, optional
        As for `Generator`.
    """

    __module__ = "philox_bitgen"
    __slots__ = ()

    def bytes(self, length: int) -> builtins.bytes:
        """Return the random bytes of `Generator.bytes`."""
        # NumPy's method would call this class's `integers`.
        return Generator(self.bit_generator, threads=self.threads).bytes(length)


def fast_rng(seed: Any = None, *, threads: int | None = None) -> FastGenerator:
    """Return a `FastGenerator` on a `PhiloxTF`.

    Parameters
    ----------
    seed : int, sequence of ints, SeedSequence, BitGenerator or Generator, optional
        As for `default_rng`.
    threads : int, optional
        As for `Generator`. One of this package's generators passes its own limit on.

    Returns
    -------
    FastGenerator

    Examples
    --------
    >>> values = fast_rng(42).gamma(2.5, size=1000)
    >>> np.array_equal(values, fast_rng(42).lazy.gamma(2.5, size=10**12)[:1000])
    True
    """
    if isinstance(seed, Generator) and threads is None:
        if isinstance(seed, FastGenerator):
            return seed
        threads = seed.threads
    return FastGenerator(bit_generator_for(seed), threads=threads)
