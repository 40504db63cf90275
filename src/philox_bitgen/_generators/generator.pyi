import builtins
import datetime
from collections.abc import Sequence
from typing import Any, Literal, Self, TypeAlias, overload
from uuid import UUID

import numpy as np
from numpy.random import BitGenerator
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._arguments.scalars import ShapeLike
from .._engine.native import Laws
from .._keyed.streams import Streams
from .._lazy.methods import LazySamplers
from .._methods.continuous import Continuous
from .._methods.discrete import Discrete
from .._methods.multivariate_normal import MultivariateNormal
from .._orders.methods import Orders
from .handles import Handle

_Method: TypeAlias = Literal["zig", "inv"]
_Real: TypeAlias = float | np.floating[Any] | np.integer[Any]
_Time: TypeAlias = datetime.date | datetime.timedelta | np.datetime64 | np.timedelta64
_Key: TypeAlias = _Real | str | bytes | UUID | _Time
_Integer: TypeAlias = int | np.integer[Any]
_Floats: TypeAlias = NDArray[np.floating[Any]]
_Counts: TypeAlias = NDArray[np.signedinteger[Any]]
_Out: TypeAlias = NDArray[Any] | None

# random, bytes and integers keep NumPy's signatures, so type checkers go on reading its overloads.
class Generator(np.random.Generator):
    __slots__ = ("_drawer",)
    def __init__(self, bit_generator: BitGenerator, *, threads: int | None = None) -> None: ...
    def __getstate__(self) -> Any: ...
    def __setstate__(self, state: Any) -> None: ...
    @property
    def threads(self) -> int | None: ...
    @property
    def lazy(self) -> LazySamplers: ...
    @overload
    def at(self, *keys: _Key) -> FastGenerator: ...  # type: ignore[overload-overlap]
    @overload
    def at(self, *keys: ArrayLike | _Key | Sequence[_Key]) -> Streams: ...
    @property
    def numba(self) -> Handle: ...
    def draw(
        self,
        law: Laws,
        size: ShapeLike | None = None,
        *,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike = ...,
        high: ArrayLike = ...,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> Any: ...
    def spawn(self, n_children: int) -> list[Self]: ...  # type: ignore[override]
    # python -m tools.generate writes what follows.
    @overload
    def truncated_beta(self, a: _Real, b: _Real, size: None = None, *, low: _Real = 0.0, high: _Real = 1.0, dtype: DTypeLike | None = None, out: None = None) -> float: ...
    @overload
    def truncated_beta(self, a: ArrayLike, b: ArrayLike, size: ShapeLike | None = None, *, low: ArrayLike = 0.0, high: ArrayLike = 1.0, dtype: DTypeLike | None = None, out: _Out = None) -> _Floats: ...
    @overload
    def truncated_binomial(self, n: _Integer, p: _Real, size: None = None, *, low: _Real = 0, high: _Real = ..., dtype: DTypeLike | None = None, out: None = None) -> int: ...
    @overload
    def truncated_binomial(self, n: ArrayLike, p: ArrayLike, size: ShapeLike | None = None, *, low: ArrayLike = 0, high: ArrayLike = ..., dtype: DTypeLike | None = None, out: _Out = None) -> _Counts: ...
    @overload
    def truncated_gamma(self, shape: _Real, scale: _Real = 1.0, size: None = None, *, low: _Real = 0.0, high: _Real = ..., dtype: DTypeLike | None = None, out: None = None) -> float: ...
    @overload
    def truncated_gamma(self, shape: ArrayLike, scale: ArrayLike = 1.0, size: ShapeLike | None = None, *, low: ArrayLike = 0.0, high: ArrayLike = ..., dtype: DTypeLike | None = None, out: _Out = None) -> _Floats: ...
    @overload
    def truncated_negative_binomial(self, n: _Real, p: _Real, size: None = None, *, low: _Real = 0, high: _Real = ..., dtype: DTypeLike | None = None, out: None = None) -> int: ...
    @overload
    def truncated_negative_binomial(self, n: ArrayLike, p: ArrayLike, size: ShapeLike | None = None, *, low: ArrayLike = 0, high: ArrayLike = ..., dtype: DTypeLike | None = None, out: _Out = None) -> _Counts: ...
    @overload
    def truncated_normal(self, size: None = None, *, loc: _Real = 0.0, scale: _Real = 1.0, low: _Real | None = None, high: _Real | None = None, dtype: DTypeLike | None = None, out: None = None) -> float: ...
    @overload
    def truncated_normal(self, size: ShapeLike | None = None, *, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, low: ArrayLike | None = None, high: ArrayLike | None = None, dtype: DTypeLike | None = None, out: _Out = None) -> _Floats: ...
    @overload
    def truncated_poisson(self, lam: _Real = 1.0, size: None = None, *, low: _Real = 0, high: _Real = ..., dtype: DTypeLike | None = None, out: None = None) -> int: ...
    @overload
    def truncated_poisson(self, lam: ArrayLike = 1.0, size: ShapeLike | None = None, *, low: ArrayLike = 0, high: ArrayLike = ..., dtype: DTypeLike | None = None, out: _Out = None) -> _Counts: ...
    # End of what is generated.
    @overload  # type: ignore[override]
    def standard_normal(
        self,
        size: None = None,
        dtype: DTypeLike | None = None,
        out: None = None,
        *,
        method: _Method = "zig",
    ) -> float: ...
    @overload
    def standard_normal(
        self,
        size: ShapeLike | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        *,
        method: _Method = "zig",
    ) -> _Floats: ...
    @overload  # type: ignore[override]
    def normal(
        self,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        size: None = None,
        *,
        method: _Method = "zig",
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        method: _Method = "zig",
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> _Floats: ...

class FastGenerator(  # type: ignore[misc]
    Continuous[float, _Floats],
    Orders,
    Discrete[int, bool, NDArray[Any]],
    MultivariateNormal,
    Generator,
):
    __slots__ = ()
    def bytes(self, length: int) -> builtins.bytes: ...

def rebuild(
    cls: type[Generator], bit_generator: BitGenerator, threads: int | None
) -> Generator: ...
@overload
def truncated_normal(
    rng: np.random.Generator,
    size: None = None,
    *,
    loc: _Real = 0.0,
    scale: _Real = 1.0,
    low: _Real | None = None,
    high: _Real | None = None,
    dtype: DTypeLike | None = None,
    out: None = None,
) -> float: ...
@overload
def truncated_normal(
    rng: np.random.Generator,
    size: ShapeLike | None = None,
    *,
    loc: ArrayLike = 0.0,
    scale: ArrayLike = 1.0,
    low: ArrayLike | None = None,
    high: ArrayLike | None = None,
    dtype: DTypeLike | None = None,
    out: NDArray[Any] | None = None,
) -> _Floats: ...
