"""The user's density, as a function that gives logarithms for an array of any shape."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._arguments.arrays import as_reals
from ..._arguments.masks import has_mask
from ..tables import Flags, Floats

# What NumPy says when a function for one number meets an array.
_SCALAR_ERRORS = "truth value of an array", "arrays can be converted to Python scalars"
# The logarithm of a value that has underflowed is below this.
UNDERFLOW = -700.0
# A float below e to this power has fewer than 9 digits left.
_FADED = -725.0
# Formulas that square x fail not far beyond this, or within its inverse of 0.
_REMOTE = 2.0**300


class Density:
    """A value is *broken* if it is NaN, infinite, or has lost its digits to underflow.

    Such a value is NaN or ``inf`` here. The caller decides whether it matters.

    A source with a distribution function can give `masses`, which returns the mass from the first
    x of each row to the others. If `is_inexact`, that corrects the density's last digits.
    """

    masses: Callable[[Floats], Floats] | None = None
    is_inexact = False

    def __init__(self, function: Callable[[Floats], Any], name: str, is_log: bool) -> None:
        if not callable(function):
            raise TypeError(f"{name} must be a function, not {type(function).__name__}")
        if isinstance(function, np.vectorize) and function.otypes is None:
            # Otherwise a first result of 0 would make all the others integers too.
            function = functools.partial(_as_floats, function)
        self.function, self.name, self.is_log = function, name, is_log
        self._power_law = functools.cache(self._find_power_law)

    def __call__(self, x: Floats) -> Floats:
        """Return the logarithms. Where a formula fails far out on a power law, that goes on."""
        logs = self._logs(x.reshape(-1)).reshape(x.shape)
        is_remote = _is_remote(x) & (x != 0) & ~np.isfinite(logs)
        if is_remote.any():
            size = abs(x)
            for end in _REMOTE, -_REMOTE, 1 / _REMOTE, -1 / _REMOTE:
                own = is_remote & (x * math.copysign(1, end) > 0) & ((size > 1) == (abs(end) > 1))
                if own.any() and (law := self._power_law(end)):
                    start, log, power = law
                    logs[own] = log + power * (np.log(size[own]) - math.log(start))
        return logs

    def underflows_at(self, x: Floats) -> bool:
        """Tell whether these broken values are all known to be tiny."""
        return bool(np.isfinite(self._values(x)).all())

    def describe(self, x: float) -> str:
        """Say what is broken at x, and what to change."""
        value = self._values(np.array([x]))[0]
        if math.isnan(value):
            return f"{self.name} is NaN at x={x!r}; mend it, or leave that out with low or high"
        if value == math.inf:
            return (
                f"{self.name} is infinite around x={x!r}, so it is not integrable there or it "
                "overflows; give low or high, or use from_logpdf"
            )
        return f"{self.name} underflows at x={x!r}; use from_logpdf, with a formula in logarithms"

    def _logs(self, x: Floats) -> Floats:
        values = self._values(x)
        if self.is_log:
            # The logarithm of a density that has underflowed survives a round trip.
            faint = np.flatnonzero((values < _FADED) & (values > -746))
            values[faint[np.log(np.exp(values[faint])) == values[faint]]] = math.nan
            return values
        if (values < 0).any():
            where = np.argmax(values < 0)
            raise ValueError(
                f"{self.name} must not be negative, but it is {float(values[where])!r} at "
                f"x={float(x[where])!r}; mend it, or leave that out with low or high"
            )
        logs = np.log(values)
        logs[(values > 0) & (values < np.finfo(float).smallest_normal)] = math.nan
        return logs

    def _values(self, x: Floats) -> Floats:
        advice = (
            f"{self.name} must take an array and return one value for each item; "
            f"for a function of one number, pass np.vectorize({self.name})"
        )
        try:
            result = self.function(x.copy())
        except (TypeError, ValueError) as error:
            if any(text in str(error) for text in _SCALAR_ERRORS):
                raise ValueError(advice) from error
            raise
        except ArithmeticError:
            # Python's floats, and some of SciPy's densities, raise what NumPy's would warn of.
            is_near, values = ~_is_remote(x), np.full(len(x), math.nan)
            if is_near.all():
                raise
            values[is_near] = self._values(x[is_near]) if is_near.any() else []
            return values
        result = result.astype(float).filled(math.nan) if has_mask(result) else result
        values = as_reals(f"the result of {self.name}", result)
        if values.shape != x.shape:
            raise ValueError(f"{advice}. It gave shape {values.shape} for shape {x.shape}")
        return values.astype(np.float64)

    def _find_power_law(self, end: float) -> tuple[float, float, float] | None:
        """Return the last size of x with a sound value, that value, and the power before it."""
        exponents = np.arange(100, 1020, 8) * (1 if abs(end) > 1 else -1)
        logs = self._logs(np.ldexp(math.copysign(1, end), exponents))
        sound = int(np.argmin(np.append(np.isfinite(logs), False)))
        if sound < 9:
            return None
        first, middle, last = logs[[0, (sound - 1) // 2, sound - 1]].tolist()
        spans = (exponents[[(sound - 1) // 2, sound - 1]] - exponents[0]) * math.log(2)
        power = (last - first) / spans[1]
        is_straight = abs(first + power * spans[0] - middle) < 1e-12
        return (2.0 ** int(exponents[sound - 1]), last, power) if is_straight else None


def _is_remote(x: Floats) -> Flags:
    return (abs(x) > _REMOTE) | (abs(x) < 1 / _REMOTE)


def _as_floats(function: np.vectorize, x: Floats) -> Any:
    return np.vectorize(function.pyfunc, otypes=[float])(x)
