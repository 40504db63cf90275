"""`draw`, for a distribution that the user has tabulated."""

from __future__ import annotations

import math
from typing import Any, Generic, TypeVar

from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._arguments.scalars import ShapeLike
from .._docstrings import complete
from .._engine.native import SAMPLERS, Laws, as_laws
from . import shared_docs

_Result = TypeVar("_Result")
_CONTINUOUS, _DISCRETE = SAMPLERS["draw"], SAMPLERS["draw_discrete"]


class AnyLaw(Generic[_Result]):
    """A method for any class whose instances have a `_drawer`."""

    __slots__ = ()

    @complete(shared_docs.DISTRIBUTIONS)
    def draw(
        self: Any,
        law: Laws,
        size: ShapeLike | None = None,
        *,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike = -math.inf,
        high: ArrayLike = math.inf,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> _Result:
        """Draw samples from any distribution, which a `Tabulated` holds.

        A value is ``loc + scale * X``, where X has the law's distribution, on the condition
        that it lies in [low, high]. It is the quantile at one uniform number, so nothing is
        rejected.

        Parameters
        ----------
        law : Tabulated
            The distribution. Its shape broadcasts like that of any other parameter.
        loc, scale : float or array_like of floats, default 0 and 1
            Both are finite, and `scale` is not negative. A discrete law takes neither.
        low, high : float or array_like of floats, default -inf and inf
            The bounds, in the result's units. Both are included. They condition the
            distribution, and do not clip it: no mass piles up at a bound.
        dtype : dtype, optional
            The type of the result. A continuous law gives float64 (the default), float32,
            float16 or ``ml_dtypes.bfloat16``, and a discrete one int64 (the default) or int32.

        Returns
        -------
        float, int or ndarray
            The samples, which are the same on every CPU and thread count. If there is no
            `size` and no argument has a shape, it is one Python number.

        Raises
        ------
        TypeError
            If `law` is not a `Tabulated`.
        ValueError
            If the bounds hold none of the law's mass, or too little for its table. It gives
            the index of the first such element. The generator and `out` are then untouched.

        Notes
        -----
        NumPy has no such method. SciPy's ``rvs`` takes no bounds.

        Examples
        --------
        Claims from the density 2 / x**3, and then one above each of three deductibles:

        >>> severity = pb.Tabulated.from_pdf(lambda x: x**-3, low=1)
        >>> rng = pb.fast_rng(42)
        >>> rng.draw(severity, 3).round(3)
        array([3.868, 3.276, 1.096])
        >>> rng.draw(severity, low=[2, 50, 1000]).round(1).tolist()
        [2.1, 138.9, 1052.4]
        >>> pb.quantiles([0.25, 0.5]).draw(pb.Tabulated.from_histogram([1, 3], [0, 2, 8])).round(2)
        array([2., 4.])
        """
        result: _Result
        if as_laws(law)._table.is_discrete:
            if not (_is_number(loc, 0) and _is_number(scale, 1)):
                raise TypeError("a discrete law takes no loc or scale; apply them to the result")
            result = self._drawer.draw(_DISCRETE, (law, low, high), size, dtype, out)
        else:
            result = self._drawer.draw(_CONTINUOUS, (law, low, high, loc, scale), size, dtype, out)
        return result


def _is_number(value: Any, number: int) -> bool:
    return isinstance(value, float | int) and value == number
