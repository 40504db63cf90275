"""Continuous distributions, each written once for every kind of drawer."""

from libc.math cimport INFINITY

from .._engine.native cimport Sampler, draw, sampler_named

import sys
from types import GenericAlias

from .._docstrings import complete_methods
from . import shared_docs

cdef Sampler BETA = sampler_named("beta")
cdef Sampler CHISQUARE = sampler_named("chisquare")
cdef Sampler DIRICHLET = sampler_named("dirichlet")
cdef Sampler EXPONENTIAL = sampler_named("exponential")
cdef Sampler F = sampler_named("f")
cdef Sampler GAMMA = sampler_named("gamma")
cdef Sampler GUMBEL = sampler_named("gumbel")
cdef Sampler LAPLACE = sampler_named("laplace")
cdef Sampler LOGGAMMA = sampler_named("loggamma")
cdef Sampler LOGISTIC = sampler_named("logistic")
cdef Sampler LOGNORMAL = sampler_named("lognormal")
cdef Sampler NONCENTRAL_CHISQUARE = sampler_named("noncentral_chisquare")
cdef Sampler NONCENTRAL_F = sampler_named("noncentral_f")
cdef Sampler NORMAL = sampler_named("normal")
cdef Sampler PARETO = sampler_named("pareto")
cdef Sampler POWER = sampler_named("power")
cdef Sampler RAYLEIGH = sampler_named("rayleigh")
cdef Sampler STANDARD_CAUCHY = sampler_named("standard_cauchy")
cdef Sampler STANDARD_T = sampler_named("standard_t")
cdef Sampler TRIANGULAR = sampler_named("triangular")
cdef Sampler TRUNCATED_BETA = sampler_named("truncated_beta")
cdef Sampler TRUNCATED_GAMMA = sampler_named("truncated_gamma")
cdef Sampler TRUNCATED_NORMAL = sampler_named("truncated_normal")
cdef Sampler UNIFORM = sampler_named("uniform")
cdef Sampler UNIFORM_BETWEEN = sampler_named("uniform_between")
cdef Sampler VONMISES = sampler_named("vonmises")
cdef Sampler WALD = sampler_named("wald")
cdef Sampler WEIBULL = sampler_named("weibull")

cdef object ZIG = sys.intern("zig"), INV = sys.intern("inv")


cpdef bint is_inverse(method) except -1:
    """Read the `method` of a normal, and refuse an unknown one."""
    # Literals are interned, so a comparison of their letters is seldom needed.
    if method is ZIG or method is INV or method == ZIG or method == INV:
        return method is not ZIG and method == INV
    raise ValueError(f"method must be 'zig' or 'inv', got {method!r}")


@complete_methods(shared_docs.DISTRIBUTIONS, shared_docs.REALS)
class Continuous:
    """Methods for any class whose instances have a `_drawer`."""

    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)

    def random(self, size=None, dtype=None, out=None):
        """Draw uniform samples from the interval [0, 1).

        Notes
        -----
        In float64 and float32, the values are those of NumPy's method on the same
        `PhiloxTF`. The 16-bit types are new.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.random(3).round(3)
        array([0.933, 0.907, 0.168])
        """
        return draw(self, UNIFORM, (), size, dtype, out)

    def uniform(self, low=0.0, high=1.0, size=None, *, dtype=None, out=None):
        """Draw uniform samples from the interval [low, high).

        Parameters
        ----------
        low, high : float or array_like of floats, default 0 and 1
            The lower bound, which can be drawn, and the upper one, which cannot. Both are
            finite, and `low` is not above `high`.

        Notes
        -----
        NumPy's method can round up to `high`. This one gives `high` only if no other value
        of the type is left, as when the two bounds are equal.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.uniform(-1, 1, size=3).round(3)
        array([ 0.866,  0.814, -0.664])
        >>> pb.quantiles([0.1, 0.5, 0.9]).uniform(10, 20).round(2)
        array([11., 15., 19.])
        """
        return draw(self, UNIFORM_BETWEEN, (low, high), size, dtype, out)

    def standard_normal(self, size=None, dtype=None, out=None, *, method="inv"):
        """Draw samples from the normal distribution with mean 0 and variance 1.

        Parameters
        ----------
        method : {"inv", "zig"}
            It changes no value here. It exists so that a call of `Generator` works too.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Each is the
        normal quantile of one uniform number, where NumPy uses a ziggurat. They are the
        ``"inv"`` values of `Generator.standard_normal`, and reach 9.2 standard deviations
        in float64 and 6.3 in the narrower types.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.standard_normal((2, 3)).round(3)
        array([[ 1.5  ,  1.321, -0.962],
               [-1.438,  1.128, -1.298]])
        >>> pb.quantiles([0.1, 0.5, 0.9]).standard_normal().round(2)
        array([-1.28,  0.  ,  1.28])
        """
        is_inverse(method)
        return draw(self, NORMAL, (0.0, 1.0), size, dtype, out)

    def normal(self, loc=0.0, scale=1.0, size=None, *, method="inv", dtype=None, out=None):
        """Draw samples from the normal (Gaussian) distribution.

        Parameters
        ----------
        loc : float or array_like of floats, default 0
            The mean.
        scale : float or array_like of floats, default 1
            The standard deviation. It must not be negative.
        method : {"inv", "zig"}
            It changes no value here. It exists so that a call of `Generator` works too.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Each is the
        normal quantile of one uniform number, where NumPy uses a ziggurat. They are the
        ``"inv"`` values of `Generator.normal`.

        Examples
        --------
        Two draws for each of three means:

        >>> rng = pb.fast_rng(42)
        >>> rng.normal([0, 10, 100], 0.5, size=(2, 3)).round(2)
        array([[ 0.75, 10.66, 99.52],
               [-0.72, 10.56, 99.35]])
        >>> pb.quantiles([0.1, 0.5, 0.9]).normal(100, 15).round(2)
        array([ 80.78, 100.  , 119.22])
        """
        is_inverse(method)
        return draw(self, NORMAL, (loc, scale), size, dtype, out)

    def truncated_normal(
        self, size=None, *, loc=0.0, scale=1.0, low=None, high=None, dtype=None, out=None
    ):
        """Draw samples from a normal distribution that is restricted to [low, high].

        Each value is the distribution's quantile at one uniform number. Nothing is
        rejected, so it is fast and accurate in any tail and any interval.

        Parameters
        ----------
        loc, scale : float or array_like of floats, default 0 and 1
            The mean and the standard deviation before truncation. Both are finite, and
            `scale` is not negative.
        low, high : float or array_like of floats, optional
            The bounds, in the data's units and not in standard deviations. With neither,
            they are ``loc - 2 * scale`` and ``loc + 2 * scale``. With one, the other side
            is open.

        Raises
        ------
        ValueError
            For NaN, an infinite `loc` or `scale`, a negative `scale`, or bounds that hold
            no finite value of `dtype`. It gives the index of the first bad element. The
            generator and `out` are then untouched.

        Notes
        -----
        NumPy has no such method. SciPy's ``truncnorm`` measures its bounds from `loc` in
        standard deviations.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> weights = rng.truncated_normal((64, 32), scale=0.02, dtype=np.float32)
        >>> print(np.abs(weights).max() <= 0.04)
        True

        Positive values, even where that is 40 standard deviations from the mean:

        >>> rng.truncated_normal(loc=[3.0, 0.0, -40.0], low=0.0).round(3)
        array([2.105, 0.806, 0.012])
        >>> pb.quantiles([0.1, 0.5, 0.9]).truncated_normal(low=0.0).round(2)
        array([0.13, 0.67, 1.64])
        """
        return draw(self, TRUNCATED_NORMAL, (loc, scale, low, high), size, dtype, out)

    def truncated_gamma(
        self, shape, scale=1.0, size=None, *, low=0.0, high=INFINITY, dtype=None, out=None
    ):
        """Draw samples from a gamma distribution that is restricted to [low, high].

        Each value is the distribution's quantile at one uniform number. Nothing is
        rejected, so it is accurate in any tail and any interval.

        Parameters
        ----------
        shape, scale : float or array_like of floats
            The parameters of `gamma`, before truncation. Neither may be negative.
        low, high : float or array_like of floats, default 0 and inf
            The bounds, in the data's units.

        Raises
        ------
        ValueError
            For a negative parameter, or bounds that hold no value of the distribution in
            `dtype`. It gives the index of the first bad element.

        Notes
        -----
        NumPy has no such method. Without bounds it draws the distribution of `gamma`, more
        slowly, but with values that move smoothly as `shape` changes.

        Examples
        --------
        Delays that are known to have lasted 3 days, and an absurd 800:

        >>> pb.fast_rng(42).truncated_gamma(5.0, low=[3.0, 800.0]).round(2)
        array([  9.01, 802.38])
        >>> pb.quantiles([0.1, 0.5, 0.9]).truncated_gamma(2.0, low=45.0).round(2)
        array([45.11, 45.71, 47.35])
        """
        return draw(self, TRUNCATED_GAMMA, (shape, scale, low, high), size, dtype, out)

    def truncated_beta(self, a, b, size=None, *, low=0.0, high=1.0, dtype=None, out=None):
        """Draw samples from a beta distribution that is restricted to [low, high].

        Each value is the distribution's quantile at one uniform number. Nothing is
        rejected, so it is accurate in any tail and any interval.

        Parameters
        ----------
        a, b : float or array_like of floats
            The two shapes of `beta`, before truncation. Both must be positive.
        low, high : float or array_like of floats, default 0 and 1
            The bounds.

        Raises
        ------
        ValueError
            For a shape that is not positive, or bounds that hold no value of `dtype` from 0
            to 1. It gives the index of the first bad element.

        Notes
        -----
        NumPy has no such method. Without bounds it draws the distribution of `beta`, more
        slowly, but with values that move smoothly as the shapes change.

        Examples
        --------
        A test's sensitivity, which is known to be better than chance:

        >>> pb.fast_rng(42).truncated_beta(3, 4, size=3, low=0.5).round(3)
        array([0.782, 0.761, 0.532])
        >>> pb.quantiles([0.1, 0.5, 0.9]).truncated_beta(2, 200, low=0.2).round(4)
        array([0.2004, 0.2028, 0.2093])
        """
        return draw(self, TRUNCATED_BETA, (a, b, low, high), size, dtype, out)

    def lognormal(self, mean=0.0, sigma=1.0, size=None, *, dtype=None, out=None):
        """Draw samples from the log-normal distribution.

        The logarithm of such a value is normally distributed.

        Parameters
        ----------
        mean : float or array_like of floats, default 0
            The mean of the logarithm, not of the values themselves.
        sigma : float or array_like of floats, default 1
            The standard deviation of the logarithm. It must not be negative.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. A value that
        is too large for the type becomes its largest finite value, where NumPy's is
        infinite.

        Examples
        --------
        Incomes with a median of 30,000:

        >>> rng = pb.fast_rng(42)
        >>> rng.lognormal(np.log(30_000), 0.5, size=3).round()
        array([63499., 58082., 18547.])
        >>> pb.quantiles([0.1, 0.5, 0.9]).lognormal(0.0, 0.5).round(2)
        array([0.53, 1.  , 1.9 ])
        """
        return draw(self, LOGNORMAL, (mean, sigma), size, dtype, out)

    def standard_exponential(self, size=None, dtype=None, method="zig", out=None):
        """Draw samples from the exponential distribution with mean 1.

        Parameters
        ----------
        method : {"zig", "inv"}
            It changes no value here. It exists so that a call of NumPy's works too.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. No value is 0,
        whereas about one in ten million of NumPy's float32 values is.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.standard_exponential(3).round(3)
        array([2.705, 2.373, 0.184])
        >>> pb.quantiles([0.1, 0.5, 0.9]).standard_exponential().round(2)
        array([0.11, 0.69, 2.3 ])
        """
        return draw(self, EXPONENTIAL, (1.0,), size, dtype, out)

    def exponential(self, scale=1.0, size=None, *, dtype=None, out=None):
        """Draw samples from the exponential distribution.

        It describes the time between events that come independently at a steady rate.

        Parameters
        ----------
        scale : float or array_like of floats, default 1
            The mean, which is 1 over the rate. It must not be negative.

        Examples
        --------
        The times of the first four calls, if one comes every five minutes on average:

        >>> rng = pb.fast_rng(42)
        >>> rng.exponential(5.0, size=4).cumsum().round(1)
        array([13.5, 25.4, 26.3, 26.7])
        >>> pb.quantiles([0.1, 0.5, 0.9]).exponential(5.0).round(2)
        array([ 0.53,  3.47, 11.51])
        """
        return draw(self, EXPONENTIAL, (scale,), size, dtype, out)

    def laplace(self, loc=0.0, scale=1.0, size=None, *, dtype=None, out=None):
        """Draw samples from the Laplace (double exponential) distribution.

        The density is ``exp(-abs(x - loc) / scale) / (2 * scale)``.

        Parameters
        ----------
        loc : float or array_like of floats, default 0
            The place of the peak, which is also the mean.
        scale : float or array_like of floats, default 1
            The mean distance from `loc`. It must not be negative.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. A float64
        value is made from 64 random bits where NumPy takes 53, so both tails reach farther.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.laplace(10.0, 2.0, size=3).round(2)
        array([14.02, 13.36,  7.82])
        >>> pb.quantiles([0.1, 0.5, 0.9]).laplace(10.0, 2.0).round(2)
        array([ 6.78, 10.  , 13.22])
        """
        return draw(self, LAPLACE, (loc, scale), size, dtype, out)

    def logistic(self, loc=0.0, scale=1.0, size=None, *, dtype=None, out=None):
        """Draw samples from the logistic distribution.

        A value is below x with probability ``1 / (1 + exp((loc - x) / scale))``.

        Parameters
        ----------
        loc : float or array_like of floats, default 0
            The mean.
        scale : float or array_like of floats, default 1
            The width, which must not be negative. The standard deviation is
            ``scale * pi / sqrt(3)``.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. A float64
        value is made from 64 random bits where NumPy takes 53, so both tails reach farther.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.logistic(10.0, 2.0, size=3).round(2)
        array([15.27, 14.55,  6.8 ])
        >>> pb.quantiles([0.1, 0.5, 0.9]).logistic(10.0, 2.0).round(2)
        array([ 5.61, 10.  , 14.39])
        """
        return draw(self, LOGISTIC, (loc, scale), size, dtype, out)

    def gumbel(self, loc=0.0, scale=1.0, size=None, *, dtype=None, out=None):
        """Draw samples from the Gumbel distribution.

        It describes the greatest of many independent values. A value is below x with
        probability ``exp(-exp((loc - x) / scale))``.

        Parameters
        ----------
        loc : float or array_like of floats, default 0
            The place of the peak.
        scale : float or array_like of floats, default 1
            The width. It must not be negative.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. A value rises
        with the uniform number that it is made from, where NumPy's falls.

        Examples
        --------
        A river's highest level in each of three years:

        >>> rng = pb.fast_rng(42)
        >>> rng.gumbel(4.0, 0.5, size=3).round(2)
        array([5.34, 5.16, 3.71])
        >>> pb.quantiles([0.1, 0.5, 0.9]).gumbel(4.0, 0.5).round(2)
        array([3.58, 4.18, 5.13])
        """
        return draw(self, GUMBEL, (loc, scale), size, dtype, out)

    def weibull(self, a, size=None, *, dtype=None, out=None):
        """Draw samples from the Weibull distribution.

        A value is above x with probability ``exp(-x**a)``. For another scale than 1,
        multiply the result by it.

        Parameters
        ----------
        a : float or array_like of floats
            The shape. It must not be negative, and 0 gives zeros.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. A value that
        is too large for the type becomes its largest finite value, where NumPy's is
        infinite.

        Examples
        --------
        Lifetimes of parts that wear out after about 1000 hours:

        >>> rng = pb.fast_rng(42)
        >>> (1000 * rng.weibull(3.0, size=3)).round()
        array([1393., 1334.,  569.])
        >>> pb.quantiles([0.1, 0.5, 0.9]).weibull(3.0).round(2)
        array([0.47, 0.88, 1.32])
        """
        return draw(self, WEIBULL, (a,), size, dtype, out)

    def pareto(self, a, size=None, *, dtype=None, out=None):
        """Draw samples from the Pareto II (Lomax) distribution.

        A value is above x with probability ``(1 + x)**-a``. For the classical Pareto
        distribution with least value m, take ``m * (1 + value)``.

        Parameters
        ----------
        a : float or array_like of floats
            The shape, which must be positive. The smaller it is, the heavier the tail.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. A value that
        is too large for the type becomes its largest finite value, where NumPy's is
        infinite.

        Examples
        --------
        Insurance claims of at least 500:

        >>> rng = pb.fast_rng(42)
        >>> (500 * (1 + rng.pareto(2.5, size=3))).round()
        array([1475., 1292.,  538.])
        >>> pb.quantiles([0.1, 0.5, 0.9]).pareto(2.5).round(2)
        array([0.04, 0.32, 1.51])
        """
        return draw(self, PARETO, (a,), size, dtype, out)

    def power(self, a, size=None, *, dtype=None, out=None):
        """Draw samples from the power distribution on [0, 1].

        A value is below x with probability ``x**a``.

        Parameters
        ----------
        a : float or array_like of floats
            The exponent. It must be positive.

        Examples
        --------
        The distances from the centre of points that are spread evenly in a unit ball:

        >>> rng = pb.fast_rng(42)
        >>> rng.power(3.0, size=3).round(3)
        array([0.977, 0.968, 0.552])
        >>> pb.quantiles([0.1, 0.5, 0.9]).power(3.0).round(2)
        array([0.46, 0.79, 0.97])
        """
        return draw(self, POWER, (a,), size, dtype, out)

    def rayleigh(self, scale=1.0, size=None, *, dtype=None, out=None):
        """Draw samples from the Rayleigh distribution.

        It describes the length of a vector with two independent normal components of mean
        0. A value is above x with probability ``exp(-(x / scale)**2 / 2)``.

        Parameters
        ----------
        scale : float or array_like of floats, default 1
            The standard deviation of each component. It must not be negative.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.rayleigh(2.0, size=3).round(2)
        array([4.65, 4.36, 1.21])
        >>> pb.quantiles([0.1, 0.5, 0.9]).rayleigh(2.0).round(2)
        array([0.92, 2.35, 4.29])
        """
        return draw(self, RAYLEIGH, (scale,), size, dtype, out)

    def triangular(self, left, mode, right, size=None, *, dtype=None, out=None):
        """Draw samples from the triangular distribution.

        The density rises in a straight line from `left` to `mode`, and falls in another to
        `right`.

        Parameters
        ----------
        left : float or array_like of floats
            The lower limit.
        mode : float or array_like of floats
            The place of the peak, from `left` to `right`.
        right : float or array_like of floats
            The upper limit. It must be above `left`.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Unlike
        NumPy's, they are right even if ``right - left`` overflows.

        Examples
        --------
        A task that takes from 2 to 10 days, and most likely 3:

        >>> rng = pb.fast_rng(42)
        >>> rng.triangular(2, 3, 10, size=3).round(1)
        array([8.1, 7.7, 3.2])
        >>> pb.quantiles([0.1, 0.5, 0.9]).triangular(2, 3, 10).round(2)
        array([2.89, 4.71, 7.63])
        """
        return draw(self, TRIANGULAR, (left, mode, right), size, dtype, out)

    def standard_cauchy(self, size=None, *, dtype=None, out=None):
        """Draw samples from the Cauchy (Lorentz) distribution with its peak at 0.

        The density is ``1 / (pi * (1 + x**2))``. Its tails are so heavy that it has no
        mean.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Each is the
        quantile of one uniform number, where NumPy divides two normal values.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.standard_cauchy(3).round(3)
        array([ 4.691,  3.317, -1.714])
        >>> pb.quantiles([0.1, 0.5, 0.9]).standard_cauchy().round(2)
        array([-3.08,  0.  ,  3.08])
        """
        return draw(self, STANDARD_CAUCHY, (), size, dtype, out)

    def standard_gamma(self, shape, size=None, dtype=None, out=None):
        """Draw samples from the gamma distribution with scale 1.

        The density is in proportion to ``x**(shape - 1) * exp(-x)``.

        Parameters
        ----------
        shape : float or array_like of floats
            The shape, which is also the mean and the variance. It must not be negative.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.standard_gamma([0.5, 5.0, 50.0]).round(2)
        array([ 3.  ,  2.88, 58.05])
        >>> pb.quantiles([0.1, 0.5, 0.9]).standard_gamma(2.0).round(2)
        array([0.53, 1.68, 3.89])
        """
        return draw(self, GAMMA, (shape, 1.0), size, dtype, out)

    def gamma(self, shape, scale=1.0, size=None, *, dtype=None, out=None):
        """Draw samples from the gamma distribution.

        The density is in proportion to ``x**(shape - 1) * exp(-x / scale)``. The mean is
        ``shape * scale``, and the variance is ``shape * scale**2``.

        Parameters
        ----------
        shape : float or array_like of floats
            The shape parameter, often called k. It must not be negative.
        scale : float or array_like of floats, default 1
            The scale, which is 1 over the rate. It must not be negative.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. A value is
        scaled before it can underflow. So with a tiny `shape` and a huge `scale`, it is 0
        only if the true value is too small for the type. NumPy's is 0 more often.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.gamma(2.0, 1.5, size=3).round(2)
        array([6.67, 1.06, 5.38])
        >>> print(rng.gamma(2.0, 1.5, size=10**6).mean().round(1))
        3.0
        >>> pb.quantiles([0.1, 0.5, 0.9]).gamma(2.0, 1.5).round(2)
        array([0.8 , 2.52, 5.83])
        """
        return draw(self, GAMMA, (shape, scale), size, dtype, out)

    def loggamma(self, shape, size=None, *, dtype=None, out=None):
        """Draw the logarithms of samples from the gamma distribution with scale 1.

        With a tiny `shape`, many gamma values underflow to 0. Their logarithms do not.

        Parameters
        ----------
        shape : float or array_like of floats
            The gamma distribution's shape. It must not be negative, and 0 gives ``-inf``.

        Notes
        -----
        NumPy has no such method. The values are the logarithms of those that
        `standard_gamma` would have drawn.

        Examples
        --------
        >>> pb.fast_rng(42).standard_gamma(1e-5, size=3)
        array([0., 0., 0.])
        >>> pb.fast_rng(42).loggamma(1e-5, size=3).round()
        array([  -9782., -258814., -233211.])
        """
        return draw(self, LOGGAMMA, (shape,), size, dtype, out)

    def chisquare(self, df, size=None, *, dtype=None, out=None):
        """Draw samples from the chi-square distribution.

        It describes the sum of the squares of `df` independent standard normal values.

        Parameters
        ----------
        df : float or array_like of floats
            The degrees of freedom. They must be positive, and need not be whole.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.chisquare(5, size=3).round(2)
        array([10.42,  2.07,  8.58])
        >>> pb.quantiles([0.1, 0.5, 0.9]).chisquare(5).round(2)
        array([1.61, 4.35, 9.24])
        """
        return draw(self, CHISQUARE, (df,), size, dtype, out)

    def noncentral_chisquare(self, df, nonc, size=None, *, dtype=None, out=None):
        """Draw samples from the noncentral chi-square distribution.

        It describes the sum of the squares of `df` independent normal values with variance
        1, whose means need not be 0.

        Parameters
        ----------
        df : float or array_like of floats
            The degrees of freedom. They must be positive, and need not be whole.
        nonc : float or array_like of floats
            The noncentrality, which is the sum of the squares of the means. It must not be
            negative.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. One method
        serves all parameters, where NumPy uses a Poisson mixture for a small `df`.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.noncentral_chisquare(3, 20.0, size=3).round(2)
        array([21.1 , 28.36, 16.59])
        """
        return draw(self, NONCENTRAL_CHISQUARE, (df, nonc), size, dtype, out)

    def beta(self, a, b, size=None, *, dtype=None, out=None):
        """Draw samples from the beta distribution on [0, 1].

        The density is in proportion to ``x**(a - 1) * (1 - x)**(b - 1)``, and the mean is
        ``a / (a + b)``.

        Parameters
        ----------
        a, b : float or array_like of floats
            The two shapes. Both must be positive.

        Examples
        --------
        Plausible chances of success, after 30 successes and 70 failures:

        >>> rng = pb.fast_rng(42)
        >>> rng.beta(1 + 30, 1 + 70, size=3).round(3)
        array([0.387, 0.332, 0.326])
        >>> pb.quantiles([0.1, 0.5, 0.9]).beta(2, 3).round(3)
        array([0.143, 0.386, 0.68 ])
        """
        return draw(self, BETA, (a, b), size, dtype, out)

    def f(self, dfnum, dfden, size=None, *, dtype=None, out=None):
        """Draw samples from the F distribution.

        It describes the ratio of two independent chi-square values, each divided by its
        degrees of freedom.

        Parameters
        ----------
        dfnum, dfden : float or array_like of floats
            The degrees of freedom of the numerator and of the denominator. Both must be
            positive.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. A value that
        is too large for the type becomes its largest finite value, where NumPy's is
        infinite.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.f(3, 20, size=3).round(2)
        array([3.49, 1.67, 1.12])
        >>> pb.quantiles([0.1, 0.5, 0.9]).f(3, 20).round(2)
        array([0.19, 0.82, 2.38])
        """
        return draw(self, F, (dfnum, dfden), size, dtype, out)

    def noncentral_f(self, dfnum, dfden, nonc, size=None, *, dtype=None, out=None):
        """Draw samples from the noncentral F distribution.

        It is the F distribution with a noncentral chi-square value in the numerator. It
        describes an F statistic when the null hypothesis is false.

        Parameters
        ----------
        dfnum, dfden : float or array_like of floats
            The degrees of freedom of the numerator and of the denominator. Both must be
            positive.
        nonc : float or array_like of floats
            The noncentrality of the numerator. It must not be negative.

        Examples
        --------
        The power of a test that rejects above 3.1:

        >>> rng = pb.fast_rng(42)
        >>> print((rng.noncentral_f(3, 20, 10.0, size=100_000) > 3.1).mean().round(2))
        0.67
        """
        return draw(self, NONCENTRAL_F, (dfnum, dfden, nonc), size, dtype, out)

    def standard_t(self, df, size=None, *, dtype=None, out=None):
        """Draw samples from Student's t distribution.

        Parameters
        ----------
        df : float or array_like of floats
            The degrees of freedom, which must be positive. The fewer they are, the heavier
            the tails.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. An infinite
        `df` gives standard normal values, where NumPy gives NaN. With a tiny `df`, a value
        that is too large for the type becomes its largest finite value, where NumPy's is
        infinite.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.standard_t(5, size=3).round(3)
        array([ 2.99 , -0.601, -2.398])
        >>> pb.quantiles([0.025, 0.9, 0.975]).standard_t(5).round(3)
        array([-2.571,  1.476,  2.571])
        """
        return draw(self, STANDARD_T, (df,), size, dtype, out)

    def wald(self, mean, scale, size=None, *, dtype=None, out=None):
        """Draw samples from the Wald (inverse Gaussian) distribution.

        It describes the time that a Brownian motion with drift takes to reach a level.

        Parameters
        ----------
        mean : float or array_like of floats
            The mean. It must be positive.
        scale : float or array_like of floats
            It must be positive. The variance is ``mean**3 / scale``.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.wald(3.0, 10.0, size=3).round(2)
        array([6.68, 1.78, 1.63])
        """
        return draw(self, WALD, (mean, scale), size, dtype, out)

    def vonmises(self, mu, kappa, size=None, *, dtype=None, out=None):
        """Draw angles in [-pi, pi] from the von Mises distribution.

        It is the circle's counterpart of the normal distribution. The density is in
        proportion to ``exp(kappa * cos(x - mu))``.

        Parameters
        ----------
        mu : float or array_like of floats
            The most likely angle, in radians.
        kappa : float or array_like of floats
            The concentration around `mu`. It must not be negative, and 0 makes all angles
            equally likely.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. One method
        serves every `kappa`, where NumPy approximates at both extremes.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> np.degrees(rng.vonmises(np.pi / 2, 20.0, size=3)).round()
        array([ 68.,  68., 119.])
        """
        return draw(self, VONMISES, (mu, kappa), size, dtype, out)

    def dirichlet(self, alpha, size=None):
        """Draw samples from the Dirichlet distribution.

        Each sample is a row of k shares that add up to 1.

        Parameters
        ----------
        alpha : array_like of floats, shape (..., k)
            The concentration of each component. They must not be negative, and one of
            0 gets a share of 0. Any leading axes give each row its own.
        size : int or tuple of ints, optional
            The shape of the result without its last axis. The leading axes of `alpha` must
            broadcast to it, and are the default.

        Returns
        -------
        ndarray of float64
            The samples, with the shares on the last axis.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. NumPy takes
        only one `alpha` in a call. With tiny concentrations its later columns are 0 far
        more often than its first, whereas here all columns are alike.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.dirichlet([1, 2, 7], size=2).round(3)
        array([[0.207, 0.052, 0.741],
               [0.157, 0.226, 0.618]])
        """
        return draw(self, DIRICHLET, (alpha,), size, None, None)
