"""Continuous distributions, each written once for every kind of drawer."""

from .._engine.drawers cimport Drawer
from .._engine.registry cimport Sampler, sampler_named

import math
from types import GenericAlias

import numpy as np

cdef Sampler UNIFORM = sampler_named("uniform")
cdef Sampler TRUNCATED_NORMAL = sampler_named("truncated_normal")
cdef object NO_LOW = -math.inf


cdef inline draw(owner, Sampler sampler, tuple parameters, size, dtype, out):
    return (<Drawer?>owner._drawer).draw(sampler, parameters, size, dtype, out)


cdef draw_normal(owner, loc, scale, size, dtype, out):
    return draw(owner, TRUNCATED_NORMAL, (loc, scale, NO_LOW, None), size, dtype, out)


class Continuous:
    """Methods for any class whose instances have a `_drawer`."""

    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)

    def random(self, size=None, dtype=np.float64, out=None):
        """Draw uniform values on [0, 1), with the bits of `Generator.random`."""
        return draw(self, UNIFORM, (), size, dtype, out)

    def standard_normal(self, size=None, dtype=None, out=None):
        """Draw the values of `Generator.standard_normal` with ``method="inv"``."""
        return draw_normal(self, 0.0, 1.0, size, dtype, out)

    def normal(self, loc=0.0, scale=1.0, size=None, *, dtype=None, out=None):
        """Draw the values of `Generator.normal` with ``method="inv"``."""
        return draw_normal(self, loc, scale, size, dtype, out)

    def truncated_normal(
        self, size=None, *, loc=0.0, scale=1.0, low=None, high=None, dtype=None, out=None
    ):
        """Draw from a normal distribution restricted to [low, high].

        Each value is the distribution's quantile at one uniform draw, so it is accurate in
        any tail and any interval, and the same on every CPU and thread count.

        Parameters
        ----------
        size : int or tuple of ints, optional
            The result's shape. By default that of `out`, else of the broadcast parameters.
        loc, scale : float or array_like, default 0 and 1
            Mean and standard deviation before truncation.
        low, high : float or array_like, optional
            Bounds in the data's units, not in sigmas. With neither, they are
            ``loc - 2 * scale`` and ``loc + 2 * scale``. With one, the other side is open.
        dtype : {float64, float32, float16}, optional
            By default that of `out`, else float64.
        out : ndarray, optional
            A writable float array of any layout and byte order. It may be a parameter too.

        Returns
        -------
        float or ndarray
            A float if there is no `size`, no `out` and no array parameter.

        Raises
        ------
        ValueError
            For NaN, an infinite `loc` or `scale`, a negative `scale`, or bounds that hold
            no finite value of `dtype`. It gives the index of the first bad element. The
            generator and `out` are then untouched.

        Examples
        --------
        >>> rng = default_rng(42)
        >>> weights = rng.truncated_normal((64, 32), scale=0.02, dtype=np.float32)
        >>> bool(np.abs(weights).max() <= 0.04)
        True
        >>> 0.0 < rng.truncated_normal(loc=-1e8, low=0.0) < 1e-6
        True
        """
        return draw(self, TRUNCATED_NORMAL, (loc, scale, low, high), size, dtype, out)
