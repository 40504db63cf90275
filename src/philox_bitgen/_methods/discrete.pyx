"""Discrete distributions, each written once for every kind of drawer."""

cimport numpy as cnp
from libc.math cimport INFINITY

from .._engine.native cimport Drawer, Sampler, draw, read_bounds, real_array, sampler_named

import operator
from types import GenericAlias

import numpy as np

from .._arguments.arrays import to_array
from .._arguments.scalars import as_shape, check_is_array
from .._docstrings import complete_methods
from . import shared_docs

cnp.import_array()

cdef Sampler BERNOULLI = sampler_named("bernoulli")
cdef Sampler BINOMIAL = sampler_named("binomial")
cdef Sampler CATEGORICAL = sampler_named("categorical")
cdef Sampler CATEGORICAL_LOGITS = sampler_named("categorical_logits")
cdef Sampler GEOMETRIC = sampler_named("geometric")
cdef Sampler HYPERGEOMETRIC = sampler_named("hypergeometric")
cdef Sampler INTEGERS = sampler_named("integers")
cdef Sampler LOGSERIES = sampler_named("logseries")
cdef Sampler MULTINOMIAL = sampler_named("multinomial")
cdef Sampler MULTIVARIATE_HYPERGEOMETRIC = sampler_named("multivariate_hypergeometric")
cdef Sampler NEGATIVE_BINOMIAL = sampler_named("negative_binomial")
cdef Sampler POISSON = sampler_named("poisson")
cdef Sampler TRUNCATED_BINOMIAL = sampler_named("truncated_binomial")
cdef Sampler TRUNCATED_NEGATIVE_BINOMIAL = sampler_named("truncated_negative_binomial")
cdef Sampler TRUNCATED_POISSON = sampler_named("truncated_poisson")
cdef Sampler ZIPF = sampler_named("zipf")

# How far from 1 probabilities may sum. As in NumPy's `choice`, it is the root of their precision.
cdef dict NARROW_SLACKS = {"float32": 2**-11.5, "float16": 2**-5, "bfloat16": 2**-3.5}
cdef double CHOICE_SLACK = 2.0**-26, MULTINOMIAL_SLACK = 1e-12


@complete_methods(shared_docs.DISTRIBUTIONS, shared_docs.COUNTS)
class Discrete:
    """Methods for any class whose instances have a `_drawer`."""

    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)
    _size_broadcasts = True

    def integers(self, low, high=None, size=None, dtype=None, endpoint=False, *, out=None):
        """Draw integers from `low` up to `high`, all equally likely.

        Parameters
        ----------
        low : int or array_like of ints
            The least integer that can be drawn. If there is no `high`, it stands for
            `high`, and the least is 0.
        high : int or array_like of ints, optional
            One more than the greatest integer that can be drawn.
        dtype : dtype, optional
            Any integer type, or bool. The default is int64.
        endpoint : bool, default False
            Whether `high` itself can be drawn.

        Returns
        -------
        integer or ndarray
            The samples. If there is no `size` and no argument is an array, it is one NumPy
            scalar, or a Python one if `dtype` is ``int`` or ``bool``.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Every value
        takes the same number of bits from the stream. In return, a type of 16 bits keeps a
        tiny bias: a value's probability can be off by up to 9.1e-5 of itself.

        Examples
        --------
        Eight throws of a die:

        >>> rng = pb.fast_rng(42)
        >>> rng.integers(1, 6, size=8, endpoint=True).tolist()
        [6, 6, 2, 1, 6, 1, 5, 5]
        >>> pb.quantiles([0.1, 0.5, 0.9]).integers(1, 7).tolist()
        [1, 4, 6]
        """
        cdef int loop
        if out is not None:
            check_is_array(out)
            native = INTEGERS.native_dtype("the dtype of out", out.dtype, &loop)
        else:
            native = INTEGERS.native_dtype("dtype", dtype, &loop)
        if is_empty(size, out):
            return draw(self, INTEGERS, (0, 0, 1), size, dtype, out)
        result_type = INTEGERS.descriptor.loops[loop].type
        bounds = read_bounds(low, high, endpoint, result_type, size if out is None else out.shape)
        result = draw(self, INTEGERS, bounds, size, dtype, out)
        if isinstance(result, int) and dtype is not int and dtype is not bool:
            return (<object>native).type(result)
        return result

    def bernoulli(self, p, size=None, *, dtype=None, out=None):
        """Draw True with probability `p`, and otherwise False.

        Parameters
        ----------
        p : float or array_like of floats
            The probability of True, from 0 to 1.
        dtype : dtype, optional
            The type of the result: bool (the default), int64 or int32.

        Returns
        -------
        bool or ndarray
            The samples. If there is no `size` and no argument is an array, it is one Python
            bool.

        Notes
        -----
        NumPy has no such method. It has the distribution of ``random(size) < p``, without
        the temporary array. For a given seed, raising `p` does not turn a True into a
        False.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.bernoulli(0.3, size=6)
        array([ True,  True, False, False,  True, False])
        >>> pb.quantiles([0.1, 0.5, 0.9]).bernoulli(0.3).tolist()
        [False, False, True]
        """
        return draw(self, BERNOULLI, (p,), size, dtype, out)

    def binomial(self, n, p, size=None, *, dtype=None, out=None):
        """Draw samples from the binomial distribution.

        It describes the number of successes in `n` independent trials.

        Parameters
        ----------
        n : int or array_like of ints
            The number of trials. It must not be negative.
        p : float or array_like of floats
            The probability that a trial succeeds, from 0 to 1.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Each is the
        quantile of one uniform number, so for a given seed, raising `n` or `p` does not
        lower it. Unlike NumPy's, the distribution stays exact for a huge `n`.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.binomial(100, [0.1, 0.5, 0.9]).tolist()
        [15, 57, 87]
        >>> pb.quantiles([0.1, 0.5, 0.9]).binomial(100, 0.5).tolist()
        [44, 50, 56]
        """
        return draw(self, BINOMIAL, (n, p), size, dtype, out)

    def poisson(self, lam=1.0, size=None, *, dtype=None, out=None):
        """Draw samples from the Poisson distribution.

        It describes the number of events in an interval, if they come independently at a
        steady rate.

        Parameters
        ----------
        lam : float or array_like of floats, default 1
            The mean, from 0 to about 9.2e18.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Each is the
        quantile of one uniform number, so for a given seed, raising `lam` does not lower
        it. Unlike NumPy's, the distribution stays exact for a huge `lam`.

        Examples
        --------
        >>> pb.fast_rng(42).poisson(40, size=5).tolist()
        [50, 48, 34, 31, 47]
        >>> pb.fast_rng(42).poisson(44, size=5).tolist()
        [54, 53, 38, 35, 52]
        >>> pb.quantiles([0.1, 0.5, 0.9]).poisson(40).tolist()
        [32, 40, 48]
        """
        return draw(self, POISSON, (lam,), size, dtype, out)

    def geometric(self, p, size=None, *, dtype=None, out=None):
        """Draw samples from the geometric distribution.

        It describes the number of trials up to and including the first success, so the
        least value is 1.

        Parameters
        ----------
        p : float or array_like of floats
            The probability that a trial succeeds. It is above 0 and at most 1.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Unlike in
        NumPy, the last digits of the huge counts that a tiny `p` gives are random too.

        Examples
        --------
        The throws of a die that it takes to get a six:

        >>> rng = pb.fast_rng(42)
        >>> rng.geometric(1 / 6, size=5).tolist()
        [15, 14, 2, 1, 12]
        >>> pb.quantiles([0.1, 0.5, 0.9]).geometric(1 / 6).tolist()
        [1, 4, 13]
        """
        return draw(self, GEOMETRIC, (p,), size, dtype, out)

    def negative_binomial(self, n, p, size=None, *, dtype=None, out=None):
        """Draw samples from the negative binomial distribution.

        It describes the number of failures before the `n`-th success. The mean is
        ``n * (1 - p) / p``, and the variance is the mean over `p`.

        Parameters
        ----------
        n : float or array_like of floats
            The number of successes. It must be positive, and need not be whole.
        p : float or array_like of floats
            The probability that a trial succeeds. It is above 0 and at most 1.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Unlike
        NumPy's, the distribution stays exact for a huge mean.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.negative_binomial(5, 0.2, size=5).tolist()
        [29, 5, 24, 6, 21]
        >>> pb.quantiles([0.1, 0.5, 0.9]).negative_binomial(5, 0.2).tolist()
        [9, 19, 33]
        """
        return draw(self, NEGATIVE_BINOMIAL, (n, p), size, dtype, out)

    def truncated_poisson(
        self, lam=1.0, size=None, *, low=0, high=INFINITY, dtype=None, out=None
    ):
        """Draw samples from a Poisson distribution that is restricted to [low, high].

        Each value is the distribution's quantile at one uniform number. Nothing is
        rejected, so it is exact in any tail and any interval.

        Parameters
        ----------
        lam : float or array_like of floats, default 1
            The mean before truncation, as for `poisson`.
        low, high : float or array_like of floats, default 0 and inf
            The bounds, which are included. They need not be whole, but must hold a count that
            the distribution can give.

        Notes
        -----
        NumPy has no such method. Without bounds, the values are those of `poisson`.

        Examples
        --------
        The sizes of groups, none of which is empty:

        >>> pb.fast_rng(42).truncated_poisson(1.5, size=5, low=1).tolist()
        [4, 3, 1, 1, 3]
        >>> pb.quantiles([0.1, 0.5, 0.9]).truncated_poisson(20, low=60).tolist()
        [60, 60, 62]
        """
        return draw(self, TRUNCATED_POISSON, (lam, low, high), size, dtype, out)

    def truncated_binomial(
        self, n, p, size=None, *, low=0, high=INFINITY, dtype=None, out=None
    ):
        """Draw samples from a binomial distribution that is restricted to [low, high].

        Each value is the distribution's quantile at one uniform number. Nothing is
        rejected, so it is exact in any tail and any interval.

        Parameters
        ----------
        n : int or array_like of ints
            The number of trials. It must not be negative.
        p : float or array_like of floats
            The probability that a trial succeeds, from 0 to 1.
        low, high : float or array_like of floats, default 0 and inf
            The bounds, which are included. They need not be whole, but must hold a count that
            the distribution can give.

        Notes
        -----
        NumPy has no such method. Without bounds, the values are those of `binomial`.

        Examples
        --------
        Cases in households of six that have at least one:

        >>> pb.fast_rng(42).truncated_binomial(6, 0.2, size=5, low=1).tolist()
        [3, 3, 1, 1, 3]
        >>> pb.quantiles([0.1, 0.5, 0.9]).truncated_binomial(100, 0.5, high=30).tolist()
        [28, 30, 30]
        """
        return draw(self, TRUNCATED_BINOMIAL, (n, p, low, high), size, dtype, out)

    def truncated_negative_binomial(
        self, n, p, size=None, *, low=0, high=INFINITY, dtype=None, out=None
    ):
        """Draw samples from a negative binomial distribution that is restricted to [low, high].

        Each value is the distribution's quantile at one uniform number. Nothing is
        rejected, so it is exact in any tail and any interval.

        Parameters
        ----------
        n : float or array_like of floats
            The number of successes. It must be positive, and need not be whole.
        p : float or array_like of floats
            The probability that a trial succeeds. It is above 0 and at most 1.
        low, high : float or array_like of floats, default 0 and inf
            The bounds, which are included. They need not be whole, but must hold a count that
            the distribution can give.

        Notes
        -----
        NumPy has no such method. Without bounds it draws the distribution of
        `negative_binomial`, but with values that never fall as the mean rises.

        Examples
        --------
        Visits to a doctor, by those who go at all:

        >>> pb.fast_rng(42).truncated_negative_binomial(0.6, 0.2, size=5, low=1).tolist()
        [10, 9, 1, 1, 8]
        >>> pb.quantiles([0.1, 0.5, 0.9]).truncated_negative_binomial(2, 0.5, low=60).tolist()
        [60, 61, 63]
        """
        return draw(self, TRUNCATED_NEGATIVE_BINOMIAL, (n, p, low, high), size, dtype, out)

    def hypergeometric(self, ngood, nbad, nsample, size=None, *, dtype=None, out=None):
        """Draw samples from the hypergeometric distribution.

        It describes the number of good items in a sample that is taken without replacement
        from a mixture of good and bad ones.

        Parameters
        ----------
        ngood, nbad : int or array_like of ints
            The numbers of good and of bad items. Neither may be negative.
        nsample : int or array_like of ints
            The number of items in the sample, which is at most ``ngood + nbad``.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. The mixture
        may have up to 2**40 items, where NumPy allows fewer than 10**9 of each kind.

        Examples
        --------
        The number of hearts in a hand of 13 cards, for five deals:

        >>> rng = pb.fast_rng(42)
        >>> rng.hypergeometric(13, 39, 13, size=5).tolist()
        [5, 5, 2, 1, 5]
        >>> pb.quantiles([0.1, 0.5, 0.9]).hypergeometric(13, 39, 13).tolist()
        [2, 3, 5]
        """
        return draw(self, HYPERGEOMETRIC, (ngood, nbad, nsample), size, dtype, out)

    def zipf(self, a, size=None, *, dtype=None, out=None):
        """Draw samples from the Zipf (zeta) distribution.

        The probability of k = 1, 2, 3, ... is in proportion to ``k**-a``.

        Parameters
        ----------
        a : float or array_like of floats
            The exponent, which must be above 1. The nearer it is to 1, the heavier the
            tail.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. As in NumPy,
        a value that is too large for the type is drawn again. So if `a` is near 1, the
        distribution is cut off at the type's largest value.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.zipf(1.5, size=8).tolist()
        [223, 1, 59, 11, 4, 1, 7, 2]
        """
        return draw(self, ZIPF, (a,), size, dtype, out)

    def logseries(self, p, size=None, *, dtype=None, out=None):
        """Draw samples from the logarithmic series distribution.

        The probability of k = 1, 2, 3, ... is in proportion to ``p**k / k``.

        Parameters
        ----------
        p : float or array_like of floats
            It is at least 0 and below 1. The nearer it is to 1, the longer the tail.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.logseries(0.9, size=8).tolist()
        [21, 1, 2, 8, 1, 1, 3, 3]
        """
        return draw(self, LOGSERIES, (p,), size, dtype, out)

    def categorical(self, p=None, size=None, *, logits=None, dtype=None, out=None):
        """Draw the index of one class for each row of weights.

        Parameters
        ----------
        p : array_like of floats, shape (..., k), optional
            The weights of k classes. They need not sum to 1, and a class of weight 0 is
            never drawn.
        size : int or tuple of ints, optional
            It broadcasts with the leading axes of the weights, to give the shape of the
            result.
        logits : array_like of floats, shape (..., k), optional
            The logarithms of the weights, in place of `p`. If any in a row are ``+inf``,
            those classes share the whole probability.

        Returns
        -------
        int or ndarray
            Indices from 0 to k - 1. For one row and no `size`, it is one Python int.

        Notes
        -----
        NumPy has no such method. It is like ``choice(k, p=p)``, but each row may have its
        own weights, and they need no normalizing.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> rng.categorical([1, 1, 8], size=8).tolist()
        [2, 2, 1, 0, 2, 0, 2, 2]
        >>> rng.categorical(logits=[[0, 0, 20], [20, 0, 0]]).tolist()
        [2, 0]
        >>> pb.quantiles([0.1, 0.5, 0.9]).categorical([1, 2, 1]).tolist()
        [0, 1, 2]
        """
        if (p is None) == (logits is None):
            raise TypeError("categorical takes either p or logits")
        weights = real_array("p", p) if logits is None else real_array("logits", logits)
        if size is not None and weights.ndim > 1 and self._size_broadcasts:
            size = widened(as_shape("size", size), (<object>weights).shape[:-1])
        if logits is None:
            return draw(self, CATEGORICAL, (weights, None), size, dtype, out)
        return draw(self, CATEGORICAL_LOGITS, (weights,), size, dtype, out)

    def multinomial(self, n, pvals, size=None):
        """Draw samples from the multinomial distribution.

        Each sample says how many of `n` independent trials fall in each of k classes.

        Parameters
        ----------
        n : int or array_like of ints
            The number of trials. It must not be negative.
        pvals : array_like of floats, shape (..., k)
            The probability of each class. Any leading axes broadcast with `n`. If a row
            does not sum to 1, to the precision of its type, the last class takes what the
            others leave.
        size : int or tuple of ints, optional
            The shape of the result without its last axis. By default, `n` and the leading
            axes of `pvals` broadcast together to give it.

        Returns
        -------
        ndarray of int64
            The counts, with the classes on the last axis.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. If a row of
        `pvals` sums to 1, a class of probability 0 is never drawn. In NumPy, the last class
        gets the others' rounding error.

        Examples
        --------
        How often each face shows in 60 throws of a die, in two games:

        >>> rng = pb.fast_rng(42)
        >>> rng.multinomial(60, [1 / 6] * 6, size=2).tolist()
        [[12, 7, 9, 16, 5, 11], [12, 7, 6, 12, 9, 14]]
        """
        chances = real_array("pvals", pvals)
        drawer = self._drawer
        return draw_by_chances(drawer, MULTINOMIAL, (n,), pvals, chances, MULTINOMIAL_SLACK, size)

    def multivariate_hypergeometric(self, colors, nsample, size=None, method="marginals"):
        """Draw samples from the multivariate hypergeometric distribution.

        Each sample says how many items of each colour are among `nsample` that are taken
        without replacement.

        Parameters
        ----------
        colors : sequence of ints
            How many items of each colour there are. They must not be negative.
        nsample : int
            How many items are taken, from 0 to ``sum(colors)``.
        size : int or tuple of ints, optional
            The shape of the result without its last axis. By default there is one sample.
        method : {"marginals", "count"}
            It only sets a limit. `colors` must sum to less than 10**9 for the first, as in
            NumPy, and to less than 2**40 for the second.

        Returns
        -------
        ndarray of int64
            The counts, with the colours on the last axis.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. Unlike in
        NumPy, `method` changes no value, and ``"count"`` needs no memory for each item.

        Examples
        --------
        The suits in a hand of 13 cards, for two deals:

        >>> rng = pb.fast_rng(42)
        >>> rng.multivariate_hypergeometric([13, 13, 13, 13], 13, size=2).tolist()
        [[4, 1, 2, 6], [2, 5, 4, 2]]
        """
        return draw(
            self, MULTIVARIATE_HYPERGEOMETRIC, read_urn(colors, nsample, method), size, None, None
        )


def choose_indices(Drawer drawer not None, length, size, p, bint has_rows=False):
    """Draw the indices for a `choice` with replacement. With `has_rows`, `p` has further axes."""
    if length <= 0 and not is_empty(size, None):
        raise ValueError("a must be positive, or not empty, unless no samples are taken")
    if p is None:
        if length > 2**63 and not is_empty(size, None):
            raise ValueError(f"a must be at most 2**63, got {length}")
        return drawer.draw(INTEGERS, (0, min(max(length, 1), 2**63), 0), size, None, None)
    chances = real_array("p", p)
    shape = (<object>chances).shape
    if (shape[-1:] if has_rows else shape) != (length,):
        kind = ValueError if shape else TypeError
        wanted = f"(..., {length})" if has_rows else (length,)
        raise kind(f"p must have shape {wanted} to match a, but its shape is {shape}")
    return draw_by_chances(drawer, CATEGORICAL, (), p, chances, CHOICE_SLACK, size)


cdef bint is_empty(size, out) except -1:
    """NumPy looks at no bounds if no value is wanted."""
    if size is None:
        return out is not None and out.size == 0
    return size == 0 if type(size) is int else 0 in as_shape("size", size)


cdef tuple widened(tuple size, tuple shape):
    """Broadcast `size` with a shape. Where they clash, the engine will say so."""
    size = (1,) * (len(shape) - len(size)) + size
    shape = (1,) * (len(size) - len(shape)) + shape
    return tuple([other if own == 1 else own for own, other in zip(size, shape)])


cdef draw_by_chances(
    Drawer drawer, Sampler sampler, tuple before, given, chances, double slack, size
):
    """Draw with the slack of the chances' type, or else with that one."""
    if cnp.PyArray_TYPE(chances) != cnp.NPY_DOUBLE:
        slack = NARROW_SLACKS.get(chances.dtype.type.__name__, slack)
    try:
        return drawer.draw(sampler, before + (chances, slack), size, None, None)
    except ValueError:
        if not (isinstance(given, (list, tuple)) and were_float32(chances)):
            raise
    return drawer.draw(sampler, before + (chances, NARROW_SLACKS["float32"]), size, None, None)


cdef bint were_float32(chances) except -1:
    """A list has lost its array's type, but not the look of it."""
    with np.errstate(all="ignore"):
        return chances.dtype == np.float64 and np.array_equal(chances.astype(np.float32), chances)


cdef tuple read_urn(colors, nsample, method):
    """NumPy raises a ValueError for all that is wrong with these."""
    if method not in ("count", "marginals"):
        raise ValueError(f"method must be 'count' or 'marginals', got {method!r}")
    try:
        count = operator.index(nsample)
    except TypeError:
        count = -1
    if not 0 <= count < 2**63:
        raise ValueError(f"nsample must be an integer from 0 to 2**63 - 1, got {nsample!r}")
    try:
        array = to_array(colors)
    except ValueError as error:
        raise ValueError(f"colors must be a list of integers: {error}") from None
    if array.ndim != 1 or (array.size > 0 and array.dtype.kind not in "iu"):
        raise ValueError(
            f"colors must be a list of integers, but has shape {array.shape} and type {array.dtype}"
        )
    most = 10**9 if method == "marginals" else 2**40
    if sum(array.tolist()) >= most:
        raise ValueError(f"colors must sum to less than {most} if method is {method!r}")
    return array.astype(np.int64), count
