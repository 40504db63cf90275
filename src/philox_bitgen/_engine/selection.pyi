from typing import Any, final

from .._arguments import Shape

MOST_AXES: int

@final
class Selection:
    @property
    def has_tables(self) -> bool: ...
    def key_of(self, block: list[slice]) -> list[Any]: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def is_scalar(self) -> bool: ...

def select(shape: Shape, key: Any) -> Selection: ...
