from collections.abc import Mapping
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from .._engine.native import GuardedBitGenerator

@disjoint_base
class LegacyPhilox(GuardedBitGenerator):
    def __init__(
        self, seed: SupportsIndex | ISeedSequence, seed2: SupportsIndex | None = None
    ) -> None: ...
    def jump_step(self, n: SupportsIndex) -> Self: ...
    def spawn(self, n_children: SupportsIndex) -> list[Self]: ...
    @property
    def state(self) -> dict[str, Any]: ...
    @state.setter
    def state(self, value: Mapping[str, Any]) -> None: ...

def fill_normal(generator: LegacyPhilox, out: NDArray[np.float32]) -> None: ...
