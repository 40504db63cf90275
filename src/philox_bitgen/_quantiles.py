"""The distributions that are quantiles of one uniform, on uniforms that the caller made."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arguments.scalars import Shape
from ._docstrings import complete
from ._engine.native import Inverse
from ._engine.threads import as_thread_limit
from ._methods.continuous import Continuous
from ._methods.discrete import Discrete

_Type: TypeAlias = DTypeLike | None
_Out: TypeAlias = NDArray[Any] | None
# A number, if there is no array among `u`, the parameters and `out`.
_Values: TypeAlias = NDArray[Any] | Any

_OTHER_SAMPLERS = "bytes", "choice", "multivariate_normal", "permutation", "permuted", "shuffle"


def quantiles(u: ArrayLike, *, threads: int | None = None) -> Quantiles:
    """Return an object whose methods turn your own uniform numbers into a distribution's.

    The quantile at u is the value that has a share u of the distribution below it. Use
    this for quasi-random points, antithetic pairs, strata, copulas or hashes.

    Parameters
    ----------
    u : array_like of floats
        Numbers from 0 to 1, in any float type and layout. An array is not copied, so a
        method sees any change to it.
    threads : int, optional
        The most threads that one call may use, as for `Generator`. It changes no value.

    Returns
    -------
    Quantiles
        It has ``shape``, and each method whose value is a quantile of one uniform
        number.

    Raises
    ------
    ValueError
        If a number is outside [0, 1], or NaN. It gives the index of the first.

    Notes
    -----
    A method gives the value that `FastGenerator`'s would make from the leading binary
    digits of each number: 64 of them, or 32 for a float type narrower than float64. So
    unlike SciPy's ``ppf``, it gives finite values for 0 and 1. And a number at a step
    of a count's cumulative distribution gives the upper count, so that each stratum
    gets its share.

    Examples
    --------
    >>> pb.quantiles([0.05, 0.5, 0.95]).poisson(40).tolist()
    [30, 40, 51]
    >>> pb.quantiles([[0.025], [0.975]]).normal(scale=[1, 10]).round(2).tolist()
    [[-1.96, -19.6], [1.96, 19.6]]
    """
    return Quantiles(Inverse(u, as_thread_limit(threads)))


class _AllMethods(Continuous[_Values, _Values], Discrete[_Values, _Values, _Values]):
    """Most of them need more words than a uniform has, so `Quantiles` passes on only the rest."""

    __slots__ = ("_drawer",)

    def __init__(self, drawer: Inverse) -> None:
        self._drawer = drawer


class Quantiles:
    """What `quantiles` returns: the distributions that are quantiles of one uniform number.

    Its methods have the parameters, ``dtype`` and ``out`` of `FastGenerator`'s. They
    take no ``size``, since the uniforms and the parameters broadcast. ``out`` may be
    the uniforms.

    Examples
    --------
    >>> pb.quantiles([0.1, 0.5, 0.9])
    Quantiles(shape=(3,))
    """

    __slots__ = ("_all",)

    def __init__(self, drawer: Inverse) -> None:
        self._all = _AllMethods(drawer)

    @property
    def shape(self) -> Shape:
        """The shape of the uniforms."""
        return self._all._drawer.u.shape

    def uniform(
        self, low: ArrayLike = 0.0, high: ArrayLike = 1.0, *, dtype: _Type = None, out: _Out = None
    ) -> _Values:
        """Return the quantiles of the uniform distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).uniform(10, 20).round(2)
        array([11., 15., 19.])
        """
        return self._all.uniform(low, high, dtype=dtype, out=out)

    def standard_normal(self, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the standard normal distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).standard_normal().round(2)
        array([-1.28,  0.  ,  1.28])
        """
        return self._all.standard_normal(dtype=dtype, out=out)

    def normal(
        self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, *, dtype: _Type = None, out: _Out = None
    ) -> _Values:
        """Return the quantiles of the normal distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).normal(100, 15).round(2)
        array([ 80.78, 100.  , 119.22])
        """
        return self._all.normal(loc, scale, dtype=dtype, out=out)

    def truncated_normal(
        self,
        *,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
        dtype: _Type = None,
        out: _Out = None,
    ) -> _Values:
        """Return the quantiles of the truncated normal distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).truncated_normal(low=0.0).round(2)
        array([0.13, 0.67, 1.64])
        """
        return self._all.truncated_normal(
            loc=loc, scale=scale, low=low, high=high, dtype=dtype, out=out
        )

    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        *,
        dtype: _Type = None,
        out: _Out = None,
    ) -> _Values:
        """Return the quantiles of the log-normal distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).lognormal(0.0, 0.5).round(2)
        array([0.53, 1.  , 1.9 ])
        """
        return self._all.lognormal(mean, sigma, dtype=dtype, out=out)

    def standard_exponential(self, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the standard exponential distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).standard_exponential().round(2)
        array([0.11, 0.69, 2.3 ])
        """
        return self._all.standard_exponential(dtype=dtype, out=out)

    def exponential(
        self, scale: ArrayLike = 1.0, *, dtype: _Type = None, out: _Out = None
    ) -> _Values:
        """Return the quantiles of the exponential distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).exponential(5.0).round(2)
        array([ 0.53,  3.47, 11.51])
        """
        return self._all.exponential(scale, dtype=dtype, out=out)

    def laplace(
        self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, *, dtype: _Type = None, out: _Out = None
    ) -> _Values:
        """Return the quantiles of the Laplace distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).laplace(10.0, 2.0).round(2)
        array([ 6.78, 10.  , 13.22])
        """
        return self._all.laplace(loc, scale, dtype=dtype, out=out)

    def logistic(
        self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, *, dtype: _Type = None, out: _Out = None
    ) -> _Values:
        """Return the quantiles of the logistic distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).logistic(10.0, 2.0).round(2)
        array([ 5.61, 10.  , 14.39])
        """
        return self._all.logistic(loc, scale, dtype=dtype, out=out)

    def gumbel(
        self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, *, dtype: _Type = None, out: _Out = None
    ) -> _Values:
        """Return the quantiles of the Gumbel distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).gumbel(4.0, 0.5).round(2)
        array([3.58, 4.18, 5.13])
        """
        return self._all.gumbel(loc, scale, dtype=dtype, out=out)

    def weibull(self, a: ArrayLike, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the Weibull distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).weibull(3.0).round(2)
        array([0.47, 0.88, 1.32])
        """
        return self._all.weibull(a, dtype=dtype, out=out)

    def pareto(self, a: ArrayLike, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the Pareto II (Lomax) distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).pareto(2.5).round(2)
        array([0.04, 0.32, 1.51])
        """
        return self._all.pareto(a, dtype=dtype, out=out)

    def power(self, a: ArrayLike, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the power distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).power(3.0).round(2)
        array([0.46, 0.79, 0.97])
        """
        return self._all.power(a, dtype=dtype, out=out)

    def rayleigh(self, scale: ArrayLike = 1.0, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the Rayleigh distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).rayleigh(2.0).round(2)
        array([0.92, 2.35, 4.29])
        """
        return self._all.rayleigh(scale, dtype=dtype, out=out)

    def triangular(
        self,
        left: ArrayLike,
        mode: ArrayLike,
        right: ArrayLike,
        *,
        dtype: _Type = None,
        out: _Out = None,
    ) -> _Values:
        """Return the quantiles of the triangular distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).triangular(2, 3, 10).round(2)
        array([2.89, 4.71, 7.63])
        """
        return self._all.triangular(left, mode, right, dtype=dtype, out=out)

    def standard_cauchy(self, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the standard Cauchy distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).standard_cauchy().round(2)
        array([-3.08,  0.  ,  3.08])
        """
        return self._all.standard_cauchy(dtype=dtype, out=out)

    def poisson(self, lam: ArrayLike = 1.0, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the Poisson distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).poisson(40).tolist()
        [32, 40, 48]
        """
        return self._all.poisson(lam, dtype=dtype, out=out)

    def binomial(
        self, n: ArrayLike, p: ArrayLike, *, dtype: _Type = None, out: _Out = None
    ) -> _Values:
        """Return the quantiles of the binomial distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).binomial(100, 0.5).tolist()
        [44, 50, 56]
        """
        return self._all.binomial(n, p, dtype=dtype, out=out)

    def geometric(self, p: ArrayLike, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the geometric distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).geometric(1 / 6).tolist()
        [1, 4, 13]
        """
        return self._all.geometric(p, dtype=dtype, out=out)

    def hypergeometric(
        self,
        ngood: ArrayLike,
        nbad: ArrayLike,
        nsample: ArrayLike,
        *,
        dtype: _Type = None,
        out: _Out = None,
    ) -> _Values:
        """Return the quantiles of the hypergeometric distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).hypergeometric(13, 39, 13).tolist()
        [2, 3, 5]
        """
        return self._all.hypergeometric(ngood, nbad, nsample, dtype=dtype, out=out)

    def bernoulli(self, p: ArrayLike, *, dtype: _Type = None, out: _Out = None) -> _Values:
        """Return the quantiles of the Bernoulli distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).bernoulli(0.3).tolist()
        [False, False, True]
        """
        return self._all.bernoulli(p, dtype=dtype, out=out)

    def categorical(
        self,
        p: ArrayLike | None = None,
        *,
        logits: ArrayLike | None = None,
        dtype: _Type = None,
        out: _Out = None,
    ) -> _Values:
        """Return the quantiles of the categorical distribution.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).categorical([1, 2, 1]).tolist()
        [0, 1, 2]
        """
        return self._all.categorical(p, logits=logits, dtype=dtype, out=out)

    if not TYPE_CHECKING:  # A type checker would take any name for a member.

        def __getattr__(self, name: str) -> NoReturn:
            problem = f"quantiles(u) has no attribute {name!r}"
            if name == "random":
                problem += ", which would be u itself; uniform scales it"
            elif name[:1] != "_" and (hasattr(_AllMethods, name) or name in _OTHER_SAMPLERS):
                problem += ": it is no quantile of one uniform"
            raise AttributeError(problem, name=name, obj=self)

    def __repr__(self) -> str:
        return f"Quantiles(shape={self.shape})"

    def __reduce__(self) -> tuple[Any, ...]:
        drawer = self._all._drawer
        return partial(quantiles, threads=drawer.threads), (drawer.u,)


_SHARED_DOCS = """
Returns
-------
ndarray or number
    The uniforms and the parameters broadcast together to give its shape. If none of
    them is an array, and there is no `out`, it is one Python number.

See Also
--------
philox_bitgen.FastGenerator.{name} : Draws the uniforms too.

Notes
-----
NumPy has no such method. Unlike SciPy's ``ppf``, it gives finite values for 0 and 1.
"""
for _name in vars(Quantiles):
    if not _name.startswith("_") and hasattr(_AllMethods, _name):
        _drawn = getattr(_AllMethods, _name).__doc__
        complete(_SHARED_DOCS.format(name=_name), _drawn)(getattr(Quantiles, _name))
