from typing import Any

from numpy.typing import NDArray

from .drawers import Eager

def shuffle_together(drawer: Eager, arrays: list[NDArray[Any]], axis: int) -> None: ...
def shuffle_each(drawer: Eager, arrays: list[NDArray[Any]], axis: int) -> None: ...
