"""The samplers behind ``Generator.lazy``."""

import math
import sys
from typing import Any

from ._bit_generator import PhiloxTF, reserve
from ._engine.drawers import Drawer
from ._engine.registry import Sampler
from ._engine.request import Request
from ._engine.selection import MOST_AXES
from ._methods.continuous import Continuous
from ._random_array import RandomArray, new_array

# At up to four words a value, an array's words can then be numbered in 128 bits.
_MAX_SIZE = 2**126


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
        if out is not None:
            raise TypeError("out must be None: a lazy array draws nothing until it is indexed")
        request = Request.for_later(sampler, parameters, size, dtype, copy=True)
        shape = request.shape
        values = math.prod(shape)
        if values > _MAX_SIZE or max(shape, default=0) > sys.maxsize or len(shape) > MOST_AXES:
            raise ValueError(
                f"size must have at most 2**126 values, {MOST_AXES} axes, and {sys.maxsize} "
                "values along an axis"
            )
        start = reserve(self.bit_generator, values * request.words_per_value)
        return new_array(request, start, self.threads)


class LazySamplers(Continuous[RandomArray]):
    """The methods of `Generator.lazy`.

    Each takes the arguments of the eager method, apart from ``out``, moves the generator as that
    would, and returns a `RandomArray` of the same values. Array parameters are copied.
    """

    def __init__(self, bit_generator: PhiloxTF, threads: int | None) -> None:
        self._drawer = Deferred(bit_generator, threads)

    # Saved pickles name this class and these two keys.
    def __getstate__(self) -> dict[str, Any]:
        return {"_bit_generator": self._drawer.bit_generator, "_threads": self._drawer.threads}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._drawer = Deferred(state["_bit_generator"], state["_threads"])
