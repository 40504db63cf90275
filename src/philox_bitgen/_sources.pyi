from typing import Never

import numpy as np
from numpy.random import BitGenerator
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from ._position import Position

@disjoint_base
class Source:
    def __init__(self, *args: Never, **kwargs: Never) -> None: ...
    @staticmethod
    def at(position: Position) -> Source: ...
    @staticmethod
    def of_runs(
        origin: Position,
        coordinates: NDArray[np.uint64],
        strides: NDArray[np.uint64],
        run_words: int,
    ) -> Source: ...
    @staticmethod
    def of_locked(bit_generator: BitGenerator, in_pairs: bool) -> Source: ...
