from typing import Any

from numpy.typing import NDArray

from .drawers import Drawer

def shuffle_together(drawer: Drawer, arrays: list[NDArray[Any]], axis: int) -> None: ...
def shuffle_each(drawer: Drawer, x: NDArray[Any], axis: int) -> None: ...
