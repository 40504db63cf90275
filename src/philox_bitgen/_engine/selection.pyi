from typing import Any, final

from .._arguments import Shape

MOST_AXES: int

@final
class Selection:
    @property
    def shape(self) -> Shape: ...
    @property
    def is_scalar(self) -> bool: ...

def select(shape: Shape, key: Any) -> Selection: ...
