from types import GenericAlias
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._arguments import ShapeLike

# What a call returns for one count, for one truth value, and for an array.
_One = TypeVar("_One")
_Flag = TypeVar("_Flag")
_Many = TypeVar("_Many")

_Real: TypeAlias = float | np.floating[Any] | np.integer[Any]
_Whole: TypeAlias = int | np.integer[Any]
_Out: TypeAlias = NDArray[Any] | None

class Discrete(Generic[_One, _Flag, _Many]):
    __slots__ = ()
    _size_broadcasts: ClassVar[bool]
    def __class_getitem__(cls, item: Any, /) -> GenericAlias: ...
    @overload
    def integers(
        self,
        low: _Whole,
        high: _Whole | None = None,
        size: None = None,
        dtype: DTypeLike | None = None,
        endpoint: bool = False,
        *,
        out: None = None,
    ) -> _One: ...
    @overload
    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: ShapeLike | None = None,
        dtype: DTypeLike | None = None,
        endpoint: bool = False,
        *,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def bernoulli(
        self, p: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _Flag: ...
    @overload
    def bernoulli(
        self,
        p: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def binomial(
        self,
        n: _Whole,
        p: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def binomial(
        self,
        n: ArrayLike,
        p: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def poisson(
        self,
        lam: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def poisson(
        self,
        lam: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def geometric(
        self, p: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def geometric(
        self,
        p: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def negative_binomial(
        self,
        n: _Real,
        p: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def negative_binomial(
        self,
        n: ArrayLike,
        p: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def hypergeometric(
        self,
        ngood: _Whole,
        nbad: _Whole,
        nsample: _Whole,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def hypergeometric(
        self,
        ngood: ArrayLike,
        nbad: ArrayLike,
        nsample: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def zipf(
        self, a: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def zipf(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def logseries(
        self, p: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def logseries(
        self,
        p: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def categorical(
        self,
        p: ArrayLike | None = None,
        size: None = None,
        *,
        logits: ArrayLike | None = None,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _Many | Any: ...
    @overload
    def categorical(
        self,
        p: ArrayLike | None = None,
        size: ShapeLike | None = None,
        *,
        logits: ArrayLike | None = None,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    def multinomial(
        self, n: ArrayLike, pvals: ArrayLike, size: ShapeLike | None = None
    ) -> _Many: ...
    def multivariate_hypergeometric(
        self,
        colors: ArrayLike,
        nsample: _Whole,
        size: ShapeLike | None = None,
        method: Literal["marginals", "count"] = "marginals",
    ) -> _Many: ...
    def _choose_indices(self, length: int, size: ShapeLike | None, p: ArrayLike | None) -> Any: ...
