from typing import Any

from numpy.typing import NDArray

from .._state.position import Position
from .request import Request
from .selection import Selection

def fill_part(
    whole: Request, start: Position, selection: Selection, out: NDArray[Any], threads: int | None
) -> None: ...
