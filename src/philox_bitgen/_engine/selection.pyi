from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from .._arguments import Shape

MOST_AXES: int

@final
class Selection:
    def coordinates(self) -> list[NDArray[np.int64]]: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def is_scalar(self) -> bool: ...

def select(shape: Shape, key: Any) -> Selection: ...
