from typing import Any

import numpy as np

def check_wrapped(parameters: tuple[Any, ...], dtype: np.dtype[Any]) -> None: ...
