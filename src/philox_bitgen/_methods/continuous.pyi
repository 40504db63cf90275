from types import GenericAlias
from typing import Any, Generic, Literal, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._arguments import ShapeLike

# What a call returns for one value, and for an array.
_One = TypeVar("_One")
_Many = TypeVar("_Many")

_Method: TypeAlias = Literal["zig", "inv"]
_Real: TypeAlias = float | np.floating[Any] | np.integer[Any]
_Out: TypeAlias = NDArray[Any] | None

def is_inverse(method: str) -> bool: ...

class Continuous(Generic[_One, _Many]):
    __slots__ = ()
    def __class_getitem__(cls, item: Any, /) -> GenericAlias: ...
    @overload
    def random(
        self, size: None = None, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def random(
        self, size: ShapeLike | None = None, dtype: DTypeLike | None = None, out: _Out = None
    ) -> _Many: ...
    @overload
    def uniform(
        self,
        low: _Real = 0.0,
        high: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def standard_normal(
        self,
        size: None = None,
        dtype: DTypeLike | None = None,
        out: None = None,
        *,
        method: _Method = "inv",
    ) -> _One: ...
    @overload
    def standard_normal(
        self,
        size: ShapeLike | None = None,
        dtype: DTypeLike | None = None,
        out: _Out = None,
        *,
        method: _Method = "inv",
    ) -> _Many: ...
    @overload
    def normal(
        self,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        size: None = None,
        *,
        method: _Method = "inv",
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        method: _Method = "inv",
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def truncated_normal(
        self,
        size: None = None,
        *,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        low: _Real | None = None,
        high: _Real | None = None,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def truncated_normal(
        self,
        size: ShapeLike | None = None,
        *,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def lognormal(
        self,
        mean: _Real = 0.0,
        sigma: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def standard_exponential(
        self,
        size: None = None,
        dtype: DTypeLike | None = None,
        method: _Method = "zig",
        out: None = None,
    ) -> _One: ...
    @overload
    def standard_exponential(
        self,
        size: ShapeLike | None = None,
        dtype: DTypeLike | None = None,
        method: _Method = "zig",
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def exponential(
        self,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def exponential(
        self,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def laplace(
        self,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def laplace(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def logistic(
        self,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def logistic(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def gumbel(
        self,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def gumbel(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def weibull(
        self, a: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def weibull(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def pareto(
        self, a: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def pareto(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def power(
        self, a: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def power(
        self,
        a: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def rayleigh(
        self,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def rayleigh(
        self,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def triangular(
        self,
        left: _Real,
        mode: _Real,
        right: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def triangular(
        self,
        left: ArrayLike,
        mode: ArrayLike,
        right: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def standard_cauchy(
        self, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def standard_cauchy(
        self, size: ShapeLike | None = None, *, dtype: DTypeLike | None = None, out: _Out = None
    ) -> _Many: ...
    @overload
    def standard_gamma(
        self, shape: _Real, size: None = None, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def standard_gamma(
        self,
        shape: ArrayLike,
        size: ShapeLike | None = None,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def gamma(
        self,
        shape: _Real,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def gamma(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def loggamma(
        self, shape: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def loggamma(
        self,
        shape: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def chisquare(
        self, df: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def chisquare(
        self,
        df: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def noncentral_chisquare(
        self,
        df: _Real,
        nonc: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def noncentral_chisquare(
        self,
        df: ArrayLike,
        nonc: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def beta(
        self,
        a: _Real,
        b: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def beta(
        self,
        a: ArrayLike,
        b: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def f(
        self,
        dfnum: _Real,
        dfden: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def noncentral_f(
        self,
        dfnum: _Real,
        dfden: _Real,
        nonc: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def noncentral_f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        nonc: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def standard_t(
        self, df: _Real, size: None = None, *, dtype: DTypeLike | None = None, out: None = None
    ) -> _One: ...
    @overload
    def standard_t(
        self,
        df: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def wald(
        self,
        mean: _Real,
        scale: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def wald(
        self,
        mean: ArrayLike,
        scale: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    @overload
    def vonmises(
        self,
        mu: _Real,
        kappa: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> _One: ...
    @overload
    def vonmises(
        self,
        mu: ArrayLike,
        kappa: ArrayLike,
        size: ShapeLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out = None,
    ) -> _Many: ...
    def dirichlet(self, alpha: ArrayLike, size: ShapeLike | None = None) -> _Many: ...
