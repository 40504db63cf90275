from typing import Any

import numpy as np
from numpy.random import BitGenerator

# The sampling methods have RandomState's signatures, so type checkers go on reading its overloads.
class FastRandomState(np.random.RandomState):
    __slots__ = ("_drawer", "_rng")
    def __init__(self, seed: Any = None, *, threads: int | None = None) -> None: ...
    @property
    def threads(self) -> int | None: ...
    def seed(self, seed: Any = None) -> None: ...
    def get_state(self, legacy: bool = True) -> dict[str, Any]: ...

def rebuild(
    cls: type[FastRandomState], bit_generator: BitGenerator, threads: int | None
) -> FastRandomState: ...
