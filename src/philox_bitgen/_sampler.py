"""Fill arrays from samplers that spend a fixed number of words on each value."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.random import BitGenerator
from numpy.typing import NDArray

from . import _fill
from ._bit_generator import PhiloxTF, reserve
from ._blocks import COPIED_BLOCK_VALUES, Block
from ._costs import ns_per_value
from ._sources import Source
from ._threads import Schedule, schedule

Parameter: TypeAlias = float | NDArray[Any] | None

# Up to here, releasing the GIL and planning blocks would cost a good part of the fill.
SHORT_FILL_VALUES = 8192


class Sampler(NamedTuple):
    """A function of ``_fill``, with its native dtype and its validated parameters."""

    kernel: Callable[..., None]
    dtype: np.dtype[Any]
    parameters: tuple[Parameter, ...] = ()

    @property
    def words_per_value(self) -> int:
        """Two for 64-bit values, else one."""
        return 2 if self.dtype.itemsize == 8 else 1

    @property
    def has_arrays(self) -> bool:
        """Whether any parameter varies from value to value."""
        return any(isinstance(parameter, np.ndarray) for parameter in self.parameters)

    def cost(self) -> float:
        """Return the predicted nanoseconds for one value."""
        if self.kernel is not _fill.truncated_normal:
            name = self.kernel.__name__
        elif self.has_arrays:
            name = "varying"
        else:
            name = _fill.regime(*self.parameters)
        return ns_per_value(name, self.dtype.itemsize)

    def map_arrays(self, change: Callable[[NDArray[Any]], Parameter]) -> "Sampler":
        """Return this sampler with ``change`` applied to each parameter that is an array."""
        parameters = [change(p) if isinstance(p, np.ndarray) else p for p in self.parameters]
        return Sampler(self.kernel, self.dtype, tuple(parameters))

    def fill_block(self, source: Source | BitGenerator, out: NDArray[Any]) -> None:
        """Fill ``out`` with one call of the kernel."""
        self.kernel(source, out, *self.parameters)

    def fill(self, bit_generator: BitGenerator, out: NDArray[Any], threads: int | None) -> None:
        """Fill ``out`` in C order with the bit generator's next values."""
        if out.size <= SHORT_FILL_VALUES:
            self.fill_block(bit_generator, out)
        elif isinstance(bit_generator, PhiloxTF):
            plan = self._schedule(out, threads)
            start = reserve(bit_generator, out.size * self.words_per_value)
            self._run(plan, out, lambda index: Source.at(start.after(index * self.words_per_value)))
        else:
            source = Source.of_locked(bit_generator, self.words_per_value == 2)
            with bit_generator.lock:
                self._run(self._schedule(out, 1), out, lambda _: source)

    def _schedule(self, out: NDArray[Any], threads: int | None) -> Schedule:
        copies = not (out.flags.carray and out.dtype.isnative) or any(
            isinstance(p, np.ndarray) and not _is_read_in_place(p, out) for p in self.parameters
        )
        return schedule(out.size, self.cost(), threads, COPIED_BLOCK_VALUES if copies else None)

    def _run(self, plan: Schedule, out: NDArray[Any], source_at: Callable[[int], Source]) -> None:
        if out.size <= plan.block_values:
            self.fill_block(source_at(0), out)
            return
        spread = self.map_arrays(lambda array: np.broadcast_to(array, out.shape))

        def fill_block(block: Block) -> None:
            part = spread.map_arrays(lambda array: array[block.slices])
            part.fill_block(source_at(block.start), out[block.slices])

        plan.run(out.shape, fill_block)


def _is_read_in_place(parameter: NDArray[Any], out: NDArray[Any]) -> bool:
    flags = parameter.flags
    return (
        parameter.dtype == np.float64
        and parameter.shape == out.shape
        and flags.c_contiguous
        and flags.aligned
    )


WORDS = Sampler(_fill.words, np.dtype(np.uint32))
UNIFORM = {dtype: Sampler(_fill.uniform, dtype) for dtype in map(np.dtype, ("f4", "f8"))}
