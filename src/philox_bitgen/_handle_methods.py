"""What `Generator.numba` and its keyed streams can do in Python. This does not import numba."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ._engine.native import Eager
from ._methods.any_law import AnyLaw
from ._methods.continuous import Continuous
from ._methods.discrete import Discrete
from ._orders.methods import Orders


class HandleMethods(
    Continuous[float, NDArray[np.floating[Any]]],
    Orders,
    Discrete[int, bool, NDArray[Any]],
    AnyLaw[Any],
):
    """`FastGenerator`'s methods, for a function that runs without numba."""

    __slots__ = ("_address", "_drawer")

    def __init__(self, drawer: Eager, address: int) -> None:
        self._drawer, self._address = drawer, address

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "rng.numba and its streams cannot be pickled or copied; "
            "do that to rng, and take rng.numba again"
        )

    def uniform(self, *args: Any, **kwargs: Any) -> Any:
        # Raise the error that a jitted function does.
        try:
            return super().uniform(*args, **kwargs)
        except OverflowError as error:
            raise ValueError(str(error)) from None

    uniform.__doc__ = Continuous.uniform.__doc__
