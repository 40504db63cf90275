import numpy as np
from numpy.typing import NDArray

def rank_fastest(speeds: NDArray[np.float64], items: NDArray[np.int64], wanted: int) -> None: ...
