"""NumPy's distributions on this library's own kernels."""

import builtins
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import ShapeLike, as_shape
from ._bit_generator import PhiloxTF
from ._engine.selection import select
from ._generator import Generator, bit_generator_for
from ._methods.continuous import Continuous
from ._methods.discrete import Discrete, read_population
from ._methods.multivariate_normal import Correlator
from ._taken_array import BLOCK_BYTES, TakenArray, taken_shape


class FastGenerator(  # type: ignore[misc]
    Continuous[float, NDArray[np.floating[Any]]], Discrete[int, bool, NDArray[Any]], Generator
):
    """A Generator whose distributions run on vectors and threads, and are the same on any CPU.

    Its methods have NumPy's names, arguments, errors and distributions, but values of their own.
    Each value is made from a fixed number of words, so two calls for n values equal one for 2n.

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
        Any kind. Threads and `lazy` need a `PhiloxTF`.
    threads : int, optional
        As for `Generator`.
    """

    __module__ = "philox_bitgen"
    __slots__ = ()

    def bytes(self, length: int) -> builtins.bytes:
        """Return the random bytes of `Generator.bytes`."""
        # NumPy's method would call this class's `integers`.
        return Generator(self.bit_generator, threads=self.threads).bytes(length)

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
            Without replacement, the values are those of `Generator.choice`.
        p : array_like, optional
            Each item's probability. They must sum to 1 within the square root of their type's
            precision. An item with 0 is never drawn.
        axis : int, default 0
        shuffle : bool, default True
            It matters only without replacement.
        """
        if not replace:
            plain: Any = np.random.Generator(self.bit_generator)
            return plain.choice(a, size, replace, p, axis, shuffle)
        population, axis, length = read_population(a, axis)
        if population is None:
            return self._choose_indices(length, size, p)
        shape = () if size is None else as_shape("size", size)
        out = np.empty(taken_shape(population, axis, shape), population.dtype)
        if out.nbytes + 8 * out.size > BLOCK_BYTES and isinstance(self.bit_generator, PhiloxTF):
            indices = self.lazy._choose_indices(length, size, p)
            TakenArray(population, axis, indices, self.threads)._fill(select(out.shape, ...), out)
        else:
            out[...] = population[*[slice(None)] * axis, self._choose_indices(length, size, p), ...]
        return out[()] if size is None and population.ndim == 1 else out

    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: ShapeLike | None = None,
        check_valid: Literal["warn", "raise", "ignore"] = "warn",
        tol: float = 1e-8,
        *,
        method: Literal["svd", "eigh", "cholesky"] = "svd",
    ) -> NDArray[np.float64]:
        """Draw normal vectors with that mean and covariance, along a new last axis.

        It uses NumPy's linear algebra, so machines agree to rounding error, not bit for bit.

        Parameters
        ----------
        mean : array_like, shape (n,)
        cov : array_like, shape (n, n)
            Symmetric and positive semidefinite.
        size : int or tuple of ints, optional
            The shape without its last axis.
        check_valid : {"warn", "raise", "ignore"}
            What to do if `cov` is not, to within `tol`.
        tol : float, default 1e-8
            Absolute and relative.
        method : {"svd", "eigh", "cholesky"}
            It changes no value. As in NumPy, ``"cholesky"`` refuses a singular `cov`.
        """
        correlator = Correlator(mean, cov, check_valid, tol, method)
        shape = *(() if size is None else as_shape("size", size)), len(correlator.mean)
        return correlator.apply(Continuous.standard_normal(self, shape))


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
