from types import GenericAlias
from typing import Any, Generic, TypeVar

from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._arguments import ShapeLike

_Result = TypeVar("_Result")

class Continuous(Generic[_Result]):
    __slots__ = ()
    def __class_getitem__(cls, item: Any, /) -> GenericAlias: ...
    def random(
        self, size: ShapeLike | None = None, dtype: DTypeLike = ..., out: NDArray[Any] | None = None
    ) -> _Result: ...
    def standard_normal(
        self,
        size: ShapeLike | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> _Result: ...
    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> _Result: ...
    def truncated_normal(
        self,
        size: ShapeLike | None = None,
        *,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> _Result: ...
