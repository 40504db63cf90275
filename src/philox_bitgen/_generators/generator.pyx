"""NumPy's Generator, with faster bulk methods and fixed-cost samplers of its own."""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_FromStringAndSize

from .._engine.native cimport Eager, Sampler, as_dtype, empty_array, sampler_named
from .._methods.continuous cimport is_inverse

import io

import numpy as np

from .._arguments.scalars import check_is_array
from .._bit_generator import PhiloxTF, keyed_stream, root_of_keys
from .._docstrings import complete
from .._engine.threads import as_thread_limit
from .._engine.native import find_streams, handle_address
from .._lazy.methods import LazySamplers
from .._methods.any_law import AnyLaw
from .._methods.continuous import Continuous
from .._methods.discrete import Discrete
from .._methods.multivariate_normal import MultivariateNormal
from .._orders.methods import Orders
from .._state.attributes import attributes_of, set_attributes
from .._keyed.streams import streams_at
from .handles import Handle

cnp.import_array()

include "numpy_exact.pxi"

cdef Sampler NORMAL = sampler_named("normal")
cdef Sampler TRUNCATED_NORMAL = sampler_named("truncated_normal")
cdef object numpy_random = np.random.Generator.random
cdef object numpy_bytes = np.random.Generator.bytes
cdef object numpy_integers = np.random.Generator.integers
cdef object numpy_standard_normal = np.random.Generator.standard_normal
cdef object numpy_normal = np.random.Generator.normal


class Generator(np.random.Generator):
    """NumPy's Generator, plus truncated distributions, threads, lazy arrays and keyed streams.

    Every call that `numpy.random.Generator` accepts gives the same values and leaves the bit
    generator in the same place. `random`, `bytes` and `integers` are faster on a `PhiloxTF`.

    Parameters
    ----------
    bit_generator : BitGenerator
        The source of random bits. Any kind works, but `lazy`, `at` and `numba` need a
        `PhiloxTF`, and so do the distributions in order to use threads.
    threads : int, optional
        The most threads that one call may use; results never depend on it. By default
        ``PHILOX_NUM_THREADS``, else ``OMP_NUM_THREADS``, else the CPUs this process may use.

    Examples
    --------
    >>> rng = pb.Generator(pb.PhiloxTF(42), threads=2)
    >>> rng.gamma(2.5) == np.random.Generator(pb.PhiloxTF(42)).gamma(2.5)
    True
    """

    __module__ = "philox_bitgen"
    __slots__ = ("_drawer",)

    def __init__(self, bit_generator, *, threads=None):
        if not hasattr(bit_generator, "capsule"):
            raise TypeError(
                f"bit_generator must be a bit generator, not {type(bit_generator).__name__}; "
                "to start from a seed, use default_rng(seed)"
            )
        limit = as_thread_limit(threads)
        super().__init__(bit_generator)
        self._drawer = Eager(bit_generator, limit)

    def __reduce__(self):
        return rebuild, (type(self), self.bit_generator, self._drawer.threads), self.__getstate__()

    # NumPy's versions of these two would take any dict for the bit generator's state.
    def __getstate__(self):
        return attributes_of(self, "_drawer")

    def __setstate__(self, state):
        set_attributes(self, state)

    @property
    def threads(self):
        """The thread limit that was given, or None."""
        return self._drawer.threads

    @property
    def lazy(self):
        """Sampling methods that return a `RandomArray`, and draw nothing until it is indexed.

        They are `FastGenerator`'s distributions apart from ``multivariate_normal``, and its
        ``choice`` and ``permutation``. Each gives the values of that method, and moves this
        generator as that method would. None takes ``out``.

        Examples
        --------
        >>> big = pb.fast_rng(42).lazy.poisson(4.0, size=(10**6, 10**6))
        >>> big[0, :5].tolist()
        [7, 7, 2, 1, 6]
        >>> pb.fast_rng(42).poisson(4.0, size=5).tolist()
        [7, 7, 2, 1, 6]
        """
        return LazySamplers(philox_for("lazy", self), self._drawer.threads)

    def at(self, *keys):
        """Return the stream that the keys name, or an array of such streams.

        A keyed stream depends only on the keys and on the seed, which is the bit
        generator's ``seed_seq``. It does not depend on what was drawn before, and this
        generator does not move.

        Parameters
        ----------
        *keys : int, str, bytes, UUID, date, time span, or array_like of them
            Names for the draw, such as an event, a day and an agent. Integers are from
            -2**63 to 2**64 - 1, and count modulo 2**64. A float must be whole. Arrays, and
            columns of pandas, polars or Arrow, broadcast together. For a tuple of keys,
            write ``at(*key)``.

        Returns
        -------
        FastGenerator or Streams
            The first if no key is an array. Otherwise there is a stream for each element.

        Notes
        -----
        NumPy has no such method. Another call with the same keys starts the same streams
        again, so give each use a name of its own.

        Examples
        --------
        Agents 5 and 8 get their own values, whoever else is drawn with them:

        >>> rng = pb.fast_rng(42)
        >>> rng.at("infect", 3, [5, 8]).random().round(3)
        array([0.886, 0.14 ])
        >>> rng.at("infect", 3, [8, 2, 5]).random().round(3)
        array([0.14 , 0.052, 0.886])
        """
        threads = (<Eager?>self._drawer).threads
        key, offset, base = find_streams(root_of_keys(philox_for("at", self)), keys, threads)
        if type(offset) is int:
            return FastGenerator(keyed_stream(key, offset), threads=threads)
        return streams_at(np.asarray(key, np.uint64), offset, 0, threads, base)

    @property
    def numba(self):
        """A handle to pass to a jitted function, which then draws `FastGenerator`'s values.

        Drawing from it moves this generator. In a ``prange`` loop, draw from
        ``handle.at(*keys)``.

        Examples
        --------
        >>> def step(handle, day, agent):  # with or without @numba.njit
        ...     return handle.at("infect", day, agent).poisson(2.5)
        >>> rng = pb.fast_rng(42)
        >>> step(rng.numba, 3, 8) == rng.at("infect", 3, 8).poisson(2.5)
        True
        """
        handle = object.__new__(Handle)  # Its __init__ would add a tenth to a short jitted call.
        handle._drawer, handle._address = self._drawer, handle_address(philox_for("numba", self))
        return handle

    def spawn(self, n_children):
        """Return independent child generators, such as one for each task of a job.

        Parameters
        ----------
        n_children : int
            How many to make. Another call gives new ones.

        Returns
        -------
        list of Generator
            Each has this generator's class and thread limit.

        Notes
        -----
        The children are seeded as in NumPy. Unlike there, several threads may call this at
        once on a `PhiloxTF`, and restoring its ``state`` rewinds the children too.

        Examples
        --------
        >>> [round(child.random(), 3) for child in pb.fast_rng(42).spawn(3)]
        [0.606, 0.931, 0.965]
        """
        children = [type(self)(child) for child in self.bit_generator.spawn(n_children)]
        for child in children:
            child._drawer = Eager(child.bit_generator, self._drawer.threads)
        return children

    def random(self, size=None, dtype=np.float64, out=None):
        """Draw uniform samples from the interval [0, 1).

        Parameters
        ----------
        size : int or tuple of ints, optional
            The shape of the result. By default there is one value.
        dtype : dtype, optional
            float64 (the default) or float32.
        out : ndarray, optional
            A contiguous array of that type, to fill in memory order and return.

        Returns
        -------
        float or ndarray
            The samples. It is one Python float if there is no `size` and no `out`.

        Notes
        -----
        The values and the errors are those of NumPy's method on the same bit generator. On
        a `PhiloxTF`, large calls are faster, and can use threads.

        Examples
        --------
        >>> pb.default_rng(42).random(3).round(3)
        array([0.933, 0.907, 0.168])
        """
        cdef Eager drawer = self._drawer
        if out is not None:
            check_is_array(out)
        result = exact_random(drawer, size, dtype, out) if drawer.can_reserve else None
        return inherited(self, numpy_random)(self, size, dtype, out) if result is None else result

    def bytes(self, length):
        """Return random bytes.

        Parameters
        ----------
        length : int
            How many bytes to return.

        Returns
        -------
        bytes
            They are not fit for keys or tokens, since Philox is not cryptographic.

        Notes
        -----
        They are the bytes of NumPy's method on the same bit generator. On a `PhiloxTF`,
        large calls are faster, and can use threads.

        Examples
        --------
        >>> pb.default_rng(42).bytes(6).hex()
        '0396c81580d7'
        """
        cdef Eager drawer = self._drawer
        result = exact_bytes(drawer, length) if drawer.can_reserve else None
        return inherited(self, numpy_bytes)(self, length) if result is None else result

    def integers(self, low, high=None, size=None, dtype=np.int64, endpoint=False):
        """Draw integers from `low` up to `high`, all equally likely.

        Parameters
        ----------
        low : int or array_like of ints
            The least integer that can be drawn. If there is no `high`, it stands for
            `high`, and the least is 0.
        high : int or array_like of ints, optional
            One more than the greatest integer that can be drawn.
        size : int or tuple of ints, optional
            The shape of the result. By default, the bounds broadcast together to give it.
        dtype : dtype, optional
            Any integer type, or bool. The default is int64.
        endpoint : bool, default False
            Whether `high` itself can be drawn.

        Returns
        -------
        integer or ndarray
            The samples. It is one number if there is no `size` and no bound is an array.

        Notes
        -----
        The values and the errors are those of NumPy's method on the same bit generator. On
        a `PhiloxTF`, it is faster for scalar bounds and types of 32 or 64 bits.

        Examples
        --------
        >>> plain = np.random.Generator(pb.PhiloxTF(42))
        >>> np.array_equal(pb.default_rng(42).integers(1, 7, 100), plain.integers(1, 7, 100))
        True
        """
        cdef Eager drawer = self._drawer
        if size is not None and drawer.can_reserve:
            result = exact_integers(drawer, low, high, size, dtype, endpoint)
            if result is not None:
                return result
        return inherited(self, numpy_integers)(self, low, high, size, dtype, endpoint)

    truncated_normal = Continuous.truncated_normal
    truncated_gamma = Continuous.truncated_gamma
    truncated_beta = Continuous.truncated_beta
    truncated_poisson = Discrete.truncated_poisson
    truncated_binomial = Discrete.truncated_binomial
    truncated_negative_binomial = Discrete.truncated_negative_binomial
    draw = AnyLaw.draw

    def standard_normal(self, size=None, dtype=None, out=None, *, method="zig"):
        """Draw samples from the normal distribution with mean 0 and variance 1.

        Parameters
        ----------
        size : int or tuple of ints, optional
            The shape of the result. By default there is one value.
        dtype : dtype, optional
            float64 (the default) or float32. With ``"inv"``, float16 and bfloat16 work too.
        out : ndarray, optional
            An array to fill and return. With ``"inv"``, it may have any layout.
        method : {"zig", "inv"}
            ``"zig"`` is NumPy's ziggurat. ``"inv"`` takes the normal quantile of one
            uniform number. It is faster for large calls, and the same on every CPU.

        Returns
        -------
        float or ndarray
            The samples. It is one Python float if there is no `size` and no `out`.

        Notes
        -----
        NumPy has no `method`. With the default, the values are NumPy's. With ``"inv"``,
        they are those of `truncated_normal` with infinite bounds, and of `FastGenerator`.

        Examples
        --------
        >>> pb.default_rng(42).standard_normal(3, method="inv").round(3)
        array([ 1.5  ,  1.321, -0.962])
        """
        if is_inverse(method):
            return (<Eager?>self._drawer).draw(NORMAL, (0.0, 1.0), size, dtype, out)
        if out is not None:
            check_is_array(out)
        dtype = FLOAT64 if dtype is None else dtype
        return inherited(self, numpy_standard_normal)(self, size, dtype, out)

    def normal(self, loc=0.0, scale=1.0, size=None, *, method="zig", dtype=None, out=None):
        """Draw samples from the normal (Gaussian) distribution.

        Parameters
        ----------
        loc, scale : float or array_like of floats, default 0 and 1
            The mean and the standard deviation. The latter must not be negative.
        size : int or tuple of ints, optional
            The shape of the result. By default, the parameters broadcast together to give
            it.
        method : {"zig", "inv"}
            ``"zig"`` is NumPy's ziggurat. ``"inv"`` takes the normal quantile of one
            uniform number. It is faster for large calls, and the same on every CPU.
        dtype : dtype, optional
            float64 (the default), float32, float16 or bfloat16. It needs ``method="inv"``.
        out : ndarray, optional
            An array of any layout, to fill and return. It needs ``method="inv"``.

        Returns
        -------
        float or ndarray
            The samples. It is one Python float if there is no `size` and no argument is an
            array.

        Notes
        -----
        NumPy has no `method`, `dtype` or `out`. With the defaults, the values are NumPy's.
        With ``"inv"``, they are those of `FastGenerator`.

        Examples
        --------
        >>> pb.default_rng(42).normal([0, 10, 100], 0.5, method="inv").round(2)
        array([ 0.75, 10.66, 99.52])
        """
        if is_inverse(method):
            return (<Eager?>self._drawer).draw(NORMAL, (loc, scale), size, dtype, out)
        if dtype is not None or out is not None:
            raise ValueError("dtype and out need method='inv'")
        return inherited(self, numpy_normal)(self, loc, scale, size)


include "fast.pxi"

cdef object plain_class = Generator


cdef philox_for(str feature, generator):
    bit_generator = generator.bit_generator
    if not isinstance(bit_generator, PhiloxTF):
        kind = type(bit_generator).__name__
        raise TypeError(f"{feature} needs a PhiloxTF, but bit_generator is a {kind}")
    return bit_generator


cdef inline inherited(generator, method):
    """Return what super() would for one of NumPy's methods, but unbound, and mostly sooner."""
    if type(generator) is plain_class:
        return method
    return getattr(super(plain_class, type(generator)), method.__name__)


def rebuild(cls, bit_generator, threads):
    """Make a Generator without a subclass's __init__."""
    generator = cls.__new__(cls)
    Generator.__init__(generator, bit_generator, threads=threads)
    return generator


@complete(Continuous.truncated_normal.__doc__)
def truncated_normal(
    rng, size=None, *, loc=0.0, scale=1.0, low=None, high=None, dtype=None, out=None
):
    """Draw samples from a truncated normal distribution, with any NumPy Generator.

    This is `Generator.truncated_normal` for a generator that lacks that method.

    Parameters
    ----------
    rng : numpy.random.Generator
        The source of random bits. It may be on any bit generator.

    Examples
    --------
    >>> pb.truncated_normal(np.random.default_rng(1), low=9.0) > 9.0
    True
    """
    if not isinstance(rng, np.random.Generator):
        raise TypeError(f"rng must be a numpy.random.Generator, not {type(rng).__name__}")
    drawer = rng._drawer if isinstance(rng, Generator) else Eager(rng.bit_generator, None)
    return (<Eager?>drawer).draw(TRUNCATED_NORMAL, (loc, scale, low, high), size, dtype, out)
