"""FastGenerator's values under RandomState's names. NumPy has frozen that list of names."""

from .._engine.native cimport Sampler, draw, real_array, sampler_named

import operator
from collections.abc import Mapping

import numpy as np

from .._arguments.arrays import as_reals
from .._bit_generator import PhiloxTF
from .._docstrings import complete
from .._engine.native import in_default_mode
from .._methods.populations import as_population
from .._state.attributes import attributes_of, set_attributes
from .generator import FastGenerator
from .seeding import fast_rng

# Methods without parameters go straight to these: a second method call would add a fifth.
cdef Sampler EXPONENTIAL = sampler_named("exponential")
cdef Sampler NORMAL = sampler_named("normal")
cdef Sampler STANDARD_CAUCHY = sampler_named("standard_cauchy")
cdef Sampler UNIFORM = sampler_named("uniform")
cdef dict NO_GAUSS = {"has_gauss": 0, "gauss": 0.0}


cdef for_all_rows(str name, value, int axes):
    """RandomState has no parameters for each row, so further axes are a mistake."""
    array = real_array(name, value)
    if array.ndim > axes:
        raise ValueError(f"{name} must be {axes}-dimensional, but its shape is {np.shape(array)}")
    return array


class FastRandomState(np.random.RandomState):
    """A `numpy.random.RandomState` with the speed and the values of `FastGenerator`.

    It is for scikit-learn and other code that takes no Generator. Its methods have the
    arguments and the result types of RandomState's, except that integers are 64 bits
    wide on Windows too.

    Parameters
    ----------
    seed : int, array_like of ints, SeedSequence, BitGenerator or generator, optional
        A seed for a new `PhiloxTF`. A bit generator, or the one inside a Generator or
        RandomState, is used as it is and shared with its owner.
    threads : int, optional
        The most threads that one call may use, as for `Generator`. It changes no value.
        If `seed` is one of this package's generators, the default is its limit.

    Examples
    --------
    >>> np.array_equal(pb.FastRandomState(42).randn(3), pb.fast_rng(42).standard_normal(3))
    True
    """

    __module__ = "philox_bitgen"
    __slots__ = ("_drawer", "_rng")

    def __init__(self, seed=None, *, threads=None):
        rng = fast_rng(plain_seed(seed), threads=threads)
        if type(rng) is not FastGenerator:  # A subclass's methods would not survive a pickle.
            rng = FastGenerator(rng.bit_generator, threads=rng.threads)
        super().__init__(rng.bit_generator)
        self._drawer, self._rng = rng._drawer, rng

    # With NumPy's version, a copy would be a plain RandomState.
    def __reduce__(self):
        return rebuild, (type(self), self._rng.bit_generator, self.threads), self.__getstate__()

    def __getstate__(self):
        attributes = attributes_of(self, "_drawer", "_rng")
        state = self._rng.bit_generator.state | NO_GAUSS
        return state | ({"attributes": attributes} if attributes else {})

    def __setstate__(self, state):
        self.set_state(state)
        set_attributes(self, state.get("attributes") if isinstance(state, Mapping) else None)

    @property
    def threads(self):
        """The thread limit that was given, or None."""
        return self._rng.threads

    def seed(self, seed=None):
        """Start again from a seed, in place.

        Parameters
        ----------
        seed : int, array_like of ints, SeedSequence, BitGenerator or generator, optional
            The new seed. Whatever shares the bit generator starts again too. Given a bit
            generator or a generator, this object shares that one from now on.

        Notes
        -----
        NumPy's method works only on a Mersenne Twister. This one works on any bit
        generator.

        Examples
        --------
        >>> state = pb.FastRandomState()
        >>> state.seed(42)
        >>> state.rand() == pb.FastRandomState(42).rand()
        True
        """
        own = self._rng.bit_generator
        is_generator = isinstance(seed, (np.random.Generator, np.random.RandomState))
        if is_generator or hasattr(seed, "capsule"):
            FastRandomState.__init__(self, seed, threads=self.threads)
        elif isinstance(own, PhiloxTF):
            PhiloxTF.__setstate__(own, PhiloxTF(plain_seed(seed)).__getstate__())
        else:
            own.state = type(own)(plain_seed(seed)).state

    def get_state(self, legacy=True):
        """Return the state, which ``set_state`` restores.

        Parameters
        ----------
        legacy : bool, default True
            It changes nothing.

        Returns
        -------
        dict
            The bit generator's state, with the further keys that RandomState expects.

        Notes
        -----
        By default NumPy returns a tuple that describes a Mersenne Twister. This method
        never does.

        Examples
        --------
        >>> state = pb.FastRandomState(42)
        >>> saved, first = state.get_state(), state.rand()
        >>> state.set_state(saved)
        >>> state.rand() == first
        True
        """
        state = self._rng.bit_generator.state | NO_GAUSS
        # With five keys, it would unpack without an error where the legacy tuple is expected.
        return state | {"is_legacy": 0} if len(state) == 5 else state

    def rand(self, *args):
        """Draw uniform samples from the interval [0, 1), with the arguments as the shape.

        Parameters
        ----------
        *args : int
            The length of each axis of the result.

        Returns
        -------
        float or ndarray
            The samples. With no arguments, it is one Python float.

        Examples
        --------
        >>> pb.FastRandomState(42).rand(2, 3).round(3)
        array([[0.933, 0.907, 0.168],
               [0.075, 0.87 , 0.097]])
        """
        return draw(self, UNIFORM, (), args or None, None, None)

    def randn(self, *args):
        """Draw samples from the standard normal distribution, with the arguments as the shape.

        Parameters
        ----------
        *args : int
            The length of each axis of the result.

        Returns
        -------
        float or ndarray
            The samples. With no arguments, it is one Python float.

        Examples
        --------
        >>> pb.FastRandomState(42).randn(2, 3).round(3)
        array([[ 1.5  ,  1.321, -0.962],
               [-1.438,  1.128, -1.298]])
        """
        return draw(self, NORMAL, (0.0, 1.0), args or None, None, None)

    def random_sample(self, size=None):
        """Draw uniform samples from the interval [0, 1), as `random` does.

        Examples
        --------
        >>> pb.FastRandomState(42).random_sample(3).round(3)
        array([0.933, 0.907, 0.168])
        """
        return draw(self, UNIFORM, (), size, None, None)

    def randint(self, low, high=None, size=None, dtype=int):
        """Draw integers from `low` up to but not including `high`, all equally likely.

        Parameters
        ----------
        dtype : dtype, optional
            Any integer type, or bool. The default gives int64, on Windows too.

        Examples
        --------
        >>> pb.FastRandomState(42).randint(1, 7, size=8).tolist()
        [6, 6, 2, 1, 6, 1, 5, 5]
        """
        if dtype is int:
            values = self._rng.integers(low, high, size)
            return values if isinstance(values, np.ndarray) else int(values)
        return self._rng.integers(low, high, size, dtype)

    def tomaxint(self, size=None):
        """Draw integers from 0 to 2**63 - 1, all equally likely.

        Returns
        -------
        int or ndarray of int64
            The samples. If there is no `size`, it is one Python int.

        Examples
        --------
        >>> pb.FastRandomState(42).tomaxint(2).tolist()
        [8606778835442354945, 8363797177585098261]
        """
        return FastRandomState.randint(self, 0, 2**63, size)

    def uniform(self, low=0.0, high=1.0, size=None):
        """Draw uniform samples between `low`, which can be drawn, and `high`, which cannot.

        Parameters
        ----------
        low, high : float or array_like of floats, default 0 and 1
            The bounds, which are finite. If `low` is the greater, the values are those of
            ``-uniform(-low, -high)``.
        """
        try:
            return self._rng.uniform(low, high, size)
        except ValueError:
            signs = _signs_of_ranges(low, high)
            if signs is None:
                raise
        return _signed_uniform(self._rng, signs, low, high, size)

    def choice(self, a, size=None, replace=True, p=None):
        """Draw a random sample of the items of a 1-D array, or of ``range(a)``.

        Returns
        -------
        item or ndarray
            The sample. If there is no `size`, it is one item.
        """
        if type(a) is not int and (items := as_population("a", a)).ndim > 0:
            if items.ndim > 1:
                raise ValueError(f"a must be 1-dimensional, but its shape is {items.shape}")
            a = a if type(a) is range else items
        return self._rng.choice(a, size, replace, p)

    def hypergeometric(self, ngood, nbad, nsample, size=None):
        """Draw samples from the hypergeometric distribution.

        It describes the number of good items in a sample that is taken without replacement
        from a mixture of good and bad ones. For a mixture of more than 2**40 items, this
        method runs RandomState's own algorithm, whose values may depend on the system.
        """
        try:
            return self._rng.hypergeometric(ngood, nbad, nsample, size)
        except ValueError:
            if not is_huge_urn(ngood, nbad):
                raise
        return np.random.RandomState.hypergeometric(self, ngood, nbad, nsample, size)

    def multinomial(self, n, pvals, size=None):
        """Draw samples from the multinomial distribution.

        Each sample says how many of `n` independent trials fall in each of k classes. As in
        RandomState, there may be no classes at all.
        """
        try:
            return self._rng.multinomial(n, pvals, size)
        except ValueError:
            if (shape := as_reals("pvals", pvals).shape) not in ((), (0,)):
                raise
        if not shape:
            raise TypeError("pvals must be a 1-d sequence, not a number")
        # With one class, this checks the other arguments. It is another generator that moves.
        return fast_rng(0).multinomial(n, [1.0], size)[..., :0]

    def beta(self, a, b, size=None):
        return self._rng.beta(a, b, size)

    def binomial(self, n, p, size=None):
        return self._rng.binomial(n, p, size)

    def bytes(self, length):
        return self._rng.bytes(length)

    def chisquare(self, df, size=None):
        return self._rng.chisquare(df, size)

    def dirichlet(self, alpha, size=None):
        """Draw samples from the Dirichlet distribution: rows of k shares that add up to 1.

        Parameters
        ----------
        alpha : sequence of k floats
            The concentration of each component.
        size : int or tuple of ints, optional
            The shape of the result without its last axis. By default there is one sample.
        """
        return self._rng.dirichlet(for_all_rows("alpha", alpha, 1), size)

    def exponential(self, scale=1.0, size=None):
        return self._rng.exponential(scale, size)

    def f(self, dfnum, dfden, size=None):
        return self._rng.f(dfnum, dfden, size)

    def gamma(self, shape, scale=1.0, size=None):
        return self._rng.gamma(shape, scale, size)

    def geometric(self, p, size=None):
        return self._rng.geometric(p, size)

    def gumbel(self, loc=0.0, scale=1.0, size=None):
        return self._rng.gumbel(loc, scale, size)

    def laplace(self, loc=0.0, scale=1.0, size=None):
        return self._rng.laplace(loc, scale, size)

    def logistic(self, loc=0.0, scale=1.0, size=None):
        return self._rng.logistic(loc, scale, size)

    def lognormal(self, mean=0.0, sigma=1.0, size=None):
        return self._rng.lognormal(mean, sigma, size)

    def logseries(self, p, size=None):
        return self._rng.logseries(p, size)

    def multivariate_normal(self, mean, cov, size=None, check_valid="warn", tol=1e-8):
        """Draw samples from the multivariate normal distribution.

        Parameters
        ----------
        mean : array_like of floats, shape (n,)
            The mean vector.
        cov : array_like of floats, shape (n, n)
            The covariance matrix, which is symmetric and positive semidefinite.
        size : int or tuple of ints, optional
            The shape of the result without its last axis. By default there is one sample.
        """
        mean, cov = for_all_rows("mean", mean, 1), for_all_rows("cov", cov, 2)
        return self._rng.multivariate_normal(mean, cov, size, check_valid, tol)

    def negative_binomial(self, n, p, size=None):
        return self._rng.negative_binomial(n, p, size)

    def noncentral_chisquare(self, df, nonc, size=None):
        return self._rng.noncentral_chisquare(df, nonc, size)

    def noncentral_f(self, dfnum, dfden, nonc, size=None):
        return self._rng.noncentral_f(dfnum, dfden, nonc, size)

    def normal(self, loc=0.0, scale=1.0, size=None):
        return self._rng.normal(loc, scale, size)

    def pareto(self, a, size=None):
        return self._rng.pareto(a, size)

    def permutation(self, x):
        return self._rng.permutation(x)

    def poisson(self, lam=1.0, size=None):
        return self._rng.poisson(lam, size)

    def power(self, a, size=None):
        return self._rng.power(a, size)

    def random(self, size=None):
        return draw(self, UNIFORM, (), size, None, None)

    def rayleigh(self, scale=1.0, size=None):
        return self._rng.rayleigh(scale, size)

    def shuffle(self, x):
        return self._rng.shuffle(x)

    def standard_cauchy(self, size=None):
        return draw(self, STANDARD_CAUCHY, (), size, None, None)

    def standard_exponential(self, size=None):
        return draw(self, EXPONENTIAL, (1.0,), size, None, None)

    def standard_gamma(self, shape, size=None):
        return self._rng.standard_gamma(shape, size)

    def standard_normal(self, size=None):
        return draw(self, NORMAL, (0.0, 1.0), size, None, None)

    def standard_t(self, df, size=None):
        return self._rng.standard_t(df, size)

    def triangular(self, left, mode, right, size=None):
        return self._rng.triangular(left, mode, right, size)

    def vonmises(self, mu, kappa, size=None):
        return self._rng.vonmises(mu, kappa, size)

    def wald(self, mean, scale, size=None):
        return self._rng.wald(mean, scale, size)

    def weibull(self, a, size=None):
        return self._rng.weibull(a, size)

    def zipf(self, a, size=None):
        return self._rng.zipf(a, size)


cdef str SHARED_DOCS = """
See Also
--------
FastGenerator.{name} : Gives the same values.

Notes
-----
The arguments and the distribution are those of NumPy's RandomState, but the values
for a given seed are not.
"""
cdef dict RENAMED = {
    "rand": "random",
    "randint": "integers",
    "randn": "standard_normal",
    "random_sample": "random",
    "tomaxint": "integers",
}


cdef complete_docstrings():
    """What a sampling method's docstring lacks comes from FastGenerator's, the example too."""
    for own_name, method in vars(FastRandomState).items():
        name = RENAMED.get(own_name, own_name)
        if callable(method) and not name.startswith("_") and hasattr(FastGenerator, name):
            theirs = getattr(FastGenerator, name).__doc__ or ""
            theirs = theirs.partition(">>> pb.quantiles(")[0]
            theirs = theirs.replace("pb.fast_rng(", "pb.FastRandomState(")
            complete(SHARED_DOCS.format(name=name), theirs)(method)


complete_docstrings()


def rebuild(cls, bit_generator, threads):
    """Make a FastRandomState without a subclass's __init__. Saved pickles name this function."""
    state = cls.__new__(cls)
    FastRandomState.__init__(state, bit_generator, threads=threads)
    return state


cdef plain_seed(seed):
    """RandomState takes any form of integers, such as a Series, and SeedSequence does not."""
    try:
        array = np.asarray(seed)
    except ValueError:
        return seed
    if array.dtype.kind in "iub":
        return array.ravel().tolist() if array.ndim > 0 else array.item()
    is_other_integer = not isinstance(seed, np.ndarray) and hasattr(seed, "__index__")
    return operator.index(seed) if is_other_integer else seed


cdef bint is_huge_urn(ngood, nbad) except -1:
    good, bad = as_reals("ngood", ngood), as_reals("nbad", nbad)
    try:
        return np.any(np.add(good, bad, dtype=np.float64) > 2**40)
    except ValueError:
        return False


@in_default_mode
def _signed_uniform(rng, signs, low, high, size):
    low, high = as_reals("low", low), as_reals("high", high)
    values = rng.uniform(signs * low.astype(float), signs * high.astype(float), size)
    values *= signs if signs.ndim else float(signs)
    return values


@in_default_mode
def _signs_of_ranges(low, high):
    """Return -1 where `low` is above `high` and 1 elsewhere, or None if it is nowhere above."""
    low, high = as_reals("low", low), as_reals("high", high)
    try:
        is_reversed = low > high
    except ValueError:
        return None
    return np.where(is_reversed, -1.0, 1.0) if is_reversed.any() else None
