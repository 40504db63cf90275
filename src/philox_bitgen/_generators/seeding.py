"""Make a generator from a seed, or from another generator."""

from typing import Any

import numpy as np

from .._bit_generator import PhiloxTF
from .fast import FastGenerator
from .generator import Generator


def default_rng(seed: Any = None, *, threads: int | None = None) -> Generator:
    """Return a `Generator` on a `PhiloxTF`.

    Parameters
    ----------
    seed : int, sequence of ints, SeedSequence, BitGenerator or Generator, optional
        A seed for a new `PhiloxTF`. A bit generator, or the one inside a Generator or
        RandomState, is used as it is and shared with its owner. A `FastGenerator` stays one.
    threads : int, optional
        As for `Generator`.

    Returns
    -------
    Generator

    Examples
    --------
    >>> default_rng(42).random() == np.random.Generator(PhiloxTF(42)).random()
    True
    """
    if isinstance(seed, Generator) and threads is None:
        return seed
    cls = FastGenerator if isinstance(seed, FastGenerator) else Generator
    return cls(bit_generator_for(seed), threads=threads)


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
