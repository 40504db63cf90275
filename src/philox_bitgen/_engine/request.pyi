from typing import Any, final

import numpy as np

from .._arguments import Shape
from .registry import Sampler

@final
class Request:
    @staticmethod
    def for_later(
        sampler: Sampler,
        parameters: tuple[Any, ...],
        size: Any,
        dtype: Any,
        copy: bool,
        threads: int | None = None,
    ) -> Request: ...
    @property
    def sampler(self) -> Sampler: ...
    @property
    def dtype(self) -> np.dtype[Any]: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def parameters(self) -> tuple[Any, ...]: ...
    @property
    def words_per_element(self) -> int: ...
    def cost(self) -> float: ...
