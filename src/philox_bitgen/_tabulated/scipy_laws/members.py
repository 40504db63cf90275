"""One interface to each law of a frozen distribution or of a new-style one."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._arguments.scalars import Shape
from ..tables import Floats

_NEW_NAMES = {"sf": "ccdf", "ppf": "icdf"}


def shape_of(dist: Any) -> Shape:
    """Return the shape of its parameters. Refuse anything but a distribution of one variable."""
    if isinstance(dist, type) or getattr(dist, "numargs", 0) > 0:
        raise TypeError("dist must have its parameters: call it, as in gamma(2.5) or Normal()")
    has_density = hasattr(dist, "logpdf") or hasattr(dist, "logpmf")
    if not (has_density and hasattr(dist, "support") and hasattr(dist, "cdf")):
        raise TypeError(
            f"dist must be a distribution of one variable from scipy.stats, not "
            f"{type(dist).__name__}; for a density of your own, use from_pdf"
        )
    return tuple(np.shape(dist.cdf(np.nan)))


def is_rounded(chances: Any) -> Any:
    """Tell which chances have so few digits that they are most likely 1 less a rounded number."""
    return (chances * 2**58 % 1 == 0) & (chances < 1e-3)


class Member:
    """The law at one index of a distribution's parameters."""

    def __init__(self, dist: Any, shape: Shape, index: tuple[int, ...]) -> None:
        self._dist, self._shape, self._index = dist, shape, index
        self._arguments: tuple[Any, ...] = ()
        self._keywords: dict[str, Any] = {}
        if shape and hasattr(dist, "kwds"):
            self._dist, self._shape, self._index = dist.dist, (), ()
            # The last axis of this one distribution's `p` is not a part of its shape.
            vector = dist.dist.name == "poisson_binom"
            self._arguments = tuple(
                _item(value, shape, index, vector and i == 0) for i, value in enumerate(dist.args)
            )
            self._keywords = {
                name: _item(value, shape, index, vector and name == "p")
                for name, value in dist.kwds.items()
            }
        ends = self._dist.support(*self._arguments, **self._keywords)
        self.low, self.high = (
            float(np.broadcast_to(end, self._shape)[self._index]) for end in ends
        )
        if not self.low <= self.high:
            raise ValueError("dist has parameters that are not valid: its support is NaN")
        self.is_discrete = hasattr(dist, "pmf") and (not hasattr(dist, "pdf") or self._has_atom())

    def _has_atom(self) -> bool:
        """Tell the kind of a new-style distribution, whose density is infinite at an atom."""
        around = self("ppf", 0.5) + np.array([-0.25, 0, 0.25])
        return bool(around[1] % 1 == 0 and self("pdf", around).tolist() == [0, np.inf, 0])

    def __call__(self, name: str, x: Any) -> Floats:
        """Call the method that has this name in a frozen distribution."""
        method = getattr(self._dist, name if hasattr(self._dist, name) else _NEW_NAMES[name])
        # A new-style distribution has no public way to take one law, so all of them are computed.
        x = np.reshape(x, np.shape(x) + (1,) * len(self._shape)).astype(np.float64)
        values: Any = np.asarray(method(x, *self._arguments, **self._keywords), np.float64)
        return np.asarray(values[..., *self._index])

    def mass_between(self, low: float, high: float) -> tuple[float, float]:
        """Return that of (low, high] by its own functions, and the greater of their two values."""
        is_upper = low > self.low and self("cdf", low) > 0.5
        ends = self("sf" if is_upper else "cdf", np.array([low, high]))
        return float(abs(ends[1] - ends[0])), float(ends.max())

    def masses_along(self, x: Floats) -> Floats:
        """Return the mass from the first x of each row to the others."""
        below, above = self("cdf", x), self("sf", x)
        return np.where(below[:, :1] < above[:, -1:], below - below[:, :1], above[:, :1] - above)

    def standard_form(self) -> tuple[Member, float, float] | None:
        """Return a frozen distribution without its loc and scale, and those two."""
        dist, arguments, keywords = self._dist, self._arguments, self._keywords
        if hasattr(dist, "kwds"):
            dist, arguments, keywords = dist.dist, dist.args, dist.kwds
        if not hasattr(dist, "numargs"):
            return None
        given = dict(zip(("loc", "scale"), arguments[dist.numargs :], strict=False)) | keywords
        loc, scale = float(given.pop("loc", 0)), float(given.pop("scale", 1))
        if (loc, scale) == (0, 1):
            return None
        return Member(dist(*arguments[: dist.numargs], **given), (), ()), loc, scale

    def atoms(self) -> tuple[Floats, Floats] | None:
        """Return the values and chances of an ``rv_discrete(values=...)``."""
        owner = getattr(self._dist, "dist", self._dist)
        if not (hasattr(owner, "xk") and hasattr(owner, "pk")):
            return None
        values = np.asarray(owner.xk, np.float64)
        return values + (self.low - values[0]), np.asarray(owner.pk, np.float64)

    def landmarks(self) -> Floats:
        """Return the edges of a histogram, or the ends and the median of each part of a mixture.

        The builder does not need them, but they save its time.
        """
        edges = getattr(getattr(self._dist, "dist", self._dist), "_hbins", None)
        if edges is not None:
            edges = np.asarray(edges, np.float64)
            scale = (self.high - self.low) / (edges[-1] - edges[0])
            return np.asarray((self.low - scale * edges[0]) + scale * edges)
        parts = getattr(self._dist, "components", ())
        return np.array([(*part.support(), part.median()) for part in parts], float).reshape(-1)


def _item(value: Any, shape: Shape, index: tuple[int, ...], is_vector: bool) -> Any:
    return np.broadcast_to(value, shape + np.shape(value)[-1:] * is_vector)[index]
