from typing import Self, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .drawers import Drawer

@final
class Lockstep(Drawer):
    def __new__(
        cls, keys: ArrayLike, lanes: ArrayLike, position: int, threads: int | None
    ) -> Self: ...
    @property
    def keys(self) -> NDArray[np.uint64]: ...
    @property
    def lanes(self) -> NDArray[np.uint64]: ...
    @property
    def position(self) -> int: ...
    @property
    def threads(self) -> int | None: ...
