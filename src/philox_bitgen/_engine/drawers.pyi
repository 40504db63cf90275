from collections.abc import Callable
from typing import Any, Self, final

from numpy.random import BitGenerator
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from .._state.position import Position
from .registry import Sampler

@disjoint_base
class Drawer:
    def draw(
        self, sampler: Sampler, parameters: tuple[Any, ...], size: Any, dtype: Any, out: Any
    ) -> Any: ...

@final
class Eager(Drawer):
    def __new__(cls, bit_generator: BitGenerator, threads: int | None) -> Self: ...
    @property
    def bit_generator(self) -> BitGenerator: ...
    @property
    def threads(self) -> int | None: ...

def fill_reserved(
    sampler: Sampler,
    parameters: tuple[Any, ...],
    out: NDArray[Any],
    reserve: Callable[[int], Position],
    finish: Callable[[int, int], None] | None = None,
) -> None: ...
