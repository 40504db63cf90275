"""Make a generator from a seed, or from another generator."""

from typing import Any

import numpy as np

from .._bit_generator import PhiloxTF
from .generator import FastGenerator, Generator


def default_rng(seed: Any = None, *, threads: int | None = None) -> Generator:
    """Return a `Generator`, which gives NumPy's values for a Philox stream.

    It draws what ``np.random.Generator(PhiloxTF(seed))`` does, and has more methods.
    For speed in every distribution, use `fast_rng`.

    Parameters
    ----------
    seed : int, sequence of ints, SeedSequence, BitGenerator or Generator, optional
        A seed for a new `PhiloxTF`. Without one, the operating system supplies it. A
        bit generator, or the one inside a Generator or RandomState, is used as it is
        and shared with its owner.
    threads : int, optional
        The most threads that one call may use, as for `Generator`. It changes no value.

    Returns
    -------
    Generator
        If `seed` is a `FastGenerator`, the result is one too.

    Notes
    -----
    NumPy's function of this name uses PCG64, so a seed gives other values there.

    Examples
    --------
    >>> pb.default_rng(42).gamma(2.5) == np.random.Generator(pb.PhiloxTF(42)).gamma(2.5)
    True
    """
    if isinstance(seed, Generator) and threads is None:
        return seed
    cls = FastGenerator if isinstance(seed, FastGenerator) else Generator
    return cls(bit_generator_for(seed), threads=threads)


def fast_rng(seed: Any = None, *, threads: int | None = None) -> FastGenerator:
    """Return a `FastGenerator`, to use in place of ``np.random.default_rng(seed)``.

    Parameters
    ----------
    seed : int, sequence of ints, SeedSequence, BitGenerator or Generator, optional
        A seed for a new `PhiloxTF`. Without one, the operating system supplies it. A
        bit generator, or the one inside a Generator or RandomState, is used as it is
        and shared with its owner.
    threads : int, optional
        The most threads that one call may use, as for `Generator`. It changes no value.
        If `seed` is one of this package's generators, the default is its limit.

    Returns
    -------
    FastGenerator
        It is an instance of `numpy.random.Generator` too.

    Notes
    -----
    The methods and distributions are NumPy's, but the values for a given seed are not.
    They are the same on every CPU, thread count and NumPy version.

    Examples
    --------
    >>> rng = pb.fast_rng(42)
    >>> rng.normal(size=3).round(3)
    array([ 1.5  ,  1.321, -0.962])
    """
    if isinstance(seed, Generator | np.random.RandomState) and threads is None:
        if isinstance(seed, FastGenerator):
            return seed
        threads = getattr(seed, "threads", None)
    return FastGenerator(bit_generator_for(seed), threads=threads)


def bit_generator_for(seed: Any) -> Any:
    """Return the bit generator that `seed` is or holds, or else a PhiloxTF seeded with it."""
    if isinstance(seed, np.random.Generator):
        return seed.bit_generator
    if isinstance(seed, np.random.RandomState):
        return seed._bit_generator
    return seed if hasattr(seed, "capsule") else PhiloxTF(seed)
