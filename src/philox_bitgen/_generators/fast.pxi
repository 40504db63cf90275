# NumPy's distributions on this library's own kernels. `Generator.at` makes one of these, so the
# two classes share a module.


class FastGenerator(Continuous, Orders, Discrete, MultivariateNormal, Generator):
    """A NumPy Generator whose distributions are fast, and the same on every CPU.

    Make one with `fast_rng`. Its methods have NumPy's names, arguments and
    distributions, but values of their own. Most also take ``dtype`` and ``out``.

    Parameters
    ----------
    bit_generator : BitGenerator
        The source of random bits. Any kind works, but `lazy`, `at` and `numba` need a
        `PhiloxTF`, and so do the distributions in order to use threads.
    threads : int, optional
        The most threads that one call may use, as for `Generator`. It changes no value.

    Notes
    -----
    A distribution takes a fixed number of bits from the stream for each value. So two
    calls for n values equal one call for 2n, and one element's parameter never changes
    another element's value.

    Results lie within the distribution's range after rounding. One that is too large
    for its type becomes that type's largest finite value.

    An error names the argument and its first bad element. The generator and ``out`` are
    then untouched.

    Examples
    --------
    >>> rng = pb.FastGenerator(pb.PhiloxTF(42))
    >>> rng.gamma(2.5, size=3, dtype=np.float32)
    array([5.208631 , 1.0369154, 4.2881937], dtype=float32)
    """

    __module__ = "philox_bitgen"
    __slots__ = ()

    @complete(Generator.bytes.__doc__)
    def bytes(self, length):
        """Return random bytes.

        Notes
        -----
        They are the bytes of NumPy's method on the same bit generator.

        Examples
        --------
        >>> pb.fast_rng(42).bytes(6).hex()
        '0396c81580d7'
        """
        # NumPy's method would call this class's `integers`.
        return Generator(self.bit_generator, threads=self.threads).bytes(length)
