"""The samplers behind ``Generator.lazy``."""

import math
import sys

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _normal
from ._arguments import Shape, ShapeLike, as_shape
from ._bit_generator import PhiloxTF, reserve
from ._random_array import RandomArray, new_array
from ._sampler import UNIFORM, Sampler

# At two words a value, an array's words can then be counted in 128 bits.
_MAX_SIZE = 2**126


class LazySamplers:
    """The methods of `Generator.lazy`.

    Each takes the arguments of the eager method, moves the generator as that would, and
    returns a `RandomArray` of the same values. Array parameters are copied.
    """

    def __init__(self, bit_generator: PhiloxTF, threads: int | None) -> None:
        self._bit_generator = bit_generator
        self._threads = threads

    def random(self, size: ShapeLike | None = None, dtype: DTypeLike = np.float64) -> RandomArray:
        """Return uniform values on [0, 1), as `Generator.random` would."""
        sampler = UNIFORM.get(np.dtype(dtype))
        if sampler is None:
            raise TypeError(f"dtype must be float64 or float32, got {np.dtype(dtype)}")
        return self._reserve(sampler, () if size is None else as_shape("size", size))

    def standard_normal(
        self, size: ShapeLike | None = None, dtype: DTypeLike | None = None
    ) -> RandomArray:
        """Return the values of `Generator.standard_normal` with ``method="inv"``."""
        return self.normal(size=size, dtype=dtype)

    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> RandomArray:
        """Return the values of `Generator.normal` with ``method="inv"``."""
        return self.truncated_normal(size, loc=loc, scale=scale, low=-math.inf, dtype=dtype)

    def truncated_normal(
        self,
        size: ShapeLike | None = None,
        *,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> RandomArray:
        """Return the values of `Generator.truncated_normal`."""
        sampler, shape = _normal.prepare(size, (loc, scale, low, high), dtype)
        return self._reserve(sampler.map_arrays(lambda a: a.astype(np.float64, order="C")), shape)

    def _reserve(self, sampler: Sampler, shape: Shape) -> RandomArray:
        size = math.prod(shape)
        if size > _MAX_SIZE or max(shape, default=0) > sys.maxsize:
            raise ValueError(
                f"size must have at most 2**126 values, and at most {sys.maxsize} along an axis"
            )
        start = reserve(self._bit_generator, size * sampler.words_per_value)
        return new_array(sampler, shape, start, self._threads)
