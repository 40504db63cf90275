"""MindSpore 1.x's generator, as a NumPy bit generator."""

cimport numpy as cnp
from libc.stdint cimport uint32_t, uint64_t
from numpy.random.bit_generator cimport BitGenerator

from .._engine.native cimport GuardedBitGenerator, from_uint128, philox_uint128, to_uint128

import numpy as np
from numpy.random.bit_generator import ISeedSequence, SeedSequence

from .._arguments.scalars import as_unsigned
from .._state.attributes import reduce_bit_generator, set_attributes
from .._state.mapping import Fields, check_name
from .._arguments.words import join_words, split_words

cnp.import_array()


cdef extern from "compat/legacy_philox.h" nogil:
    ctypedef struct legacy_philox:
        uint32_t key
        philox_uint128 counter
        uint32_t[4] block
        size_t used

    void legacy_seed(legacy_philox *state, uint64_t seed, uint64_t seed2)
    void legacy_jump(legacy_philox *state, uint64_t step)
    uint32_t legacy_next_uint32(void *state)
    uint64_t legacy_next_uint64(void *state)
    uint64_t legacy_next_raw(void *state)
    double legacy_next_double(void *state)
    void legacy_normal(legacy_philox *state, float *out, size_t count)


cdef class LegacyPhilox(GuardedBitGenerator):
    """LegacyPhilox(seed, seed2=None)\n--\n
    MindSpore 1.x's ``PhiloxGenerator``. For replaying old results only.

    Despite the name it is not Philox: it feeds its output back into its state and uses one
    key word twice. It cannot skip ahead, and first seeds that are equal modulo 2**32 collide
    when `seed2` is given. For new work, use `philox_bitgen.PhiloxTF`.

    Parameters
    ----------
    seed : int or ISeedSequence
        From 0 to 2**64 - 1. A seed sequence, as `spawn` passes, supplies such a number.
    seed2 : int, optional
        The counter's upper half; by default `seed`.

    Examples
    --------
    >>> from philox_bitgen.compat import mindspore
    >>> hex(mindspore.LegacyPhilox(42).random_raw())
    '0xb0d529d1'
    """

    cdef legacy_philox core

    def __cinit__(self, *args, **kwargs):
        legacy_seed(&self.core, 0, 0)
        self._bitgen.state = &self.core
        self._bitgen.next_uint32 = legacy_next_uint32
        self._bitgen.next_uint64 = legacy_next_uint64
        self._bitgen.next_raw = legacy_next_raw
        self._bitgen.next_double = legacy_next_double
        self.usable = type(self) is LegacyPhilox

    def __init__(self, seed, seed2=None):
        if self.seeded:
            raise RuntimeError("this LegacyPhilox is already initialized; assign to its state")
        seed_seq = seed if isinstance(seed, ISeedSequence) else None
        if seed_seq is not None:
            seed = seed_seq.generate_state(1, np.uint64)[0]
        seed = as_unsigned("seed", seed, 64)
        seed2 = seed if seed2 is None else as_unsigned("seed2", seed2, 64)
        legacy_seed(&self.core, seed, seed2)
        self._seed_seq = seed_seq or SeedSequence(split_words(seed | seed2 << 64, 4))
        self.seeded = self.usable = True

    def random_raw(self, size=None, output=True):
        """Return the next words of 32 bits, as NumPy's method does.

        Parameters
        ----------
        size : int or tuple of ints, optional
            The shape of the result. By default there is one word.
        output : bool, default True
            If false, drop the words and return None.

        Returns
        -------
        int or ndarray of uint64
            The words.

        Examples
        --------
        >>> from philox_bitgen.compat import mindspore
        >>> mindspore.LegacyPhilox(42).random_raw(2).tolist()
        [2966759889, 3316920872]
        """
        self.check_usable()
        return BitGenerator.random_raw(self, size, output)

    def jump_step(self, n):
        """Add `n` to the counter, as MindSpore's ``JumpStep`` does.

        This selects another stream; it does not skip `n` blocks. Words that are left of the
        current block still come first.

        Parameters
        ----------
        n : int
            From 0 to 2**64 - 1.

        Returns
        -------
        LegacyPhilox
            This bit generator.

        Examples
        --------
        >>> from philox_bitgen.compat import mindspore
        >>> mindspore.LegacyPhilox(42).jump_step(5).state["state"]["counter"]
        [5, 0, 42, 0]
        """
        cdef uint64_t step = as_unsigned("n", n, 64)
        with self.lock:
            legacy_jump(&self.core, step)
        return self

    def spawn(self, n_children):
        """Return child bit generators, which are seeded as NumPy's are.

        Parameters
        ----------
        n_children : int
            How many to make.

        Returns
        -------
        list of LegacyPhilox
            The children. MindSpore has no counterpart.

        Examples
        --------
        >>> from philox_bitgen.compat import mindspore
        >>> [child.random_raw() for child in mindspore.LegacyPhilox(42).spawn(2)]
        [1931882920, 2864398684]
        """
        self.check_usable()
        with self.lock:
            return BitGenerator.spawn(self, as_unsigned("n_children", n_children, 31))

    @property
    def state(self):
        """The key, the counter and the words left of the current block, as a plain dict."""
        cdef legacy_philox core
        self.check_usable()
        with self.lock:
            core = self.core
        counter = split_words(from_uint128(core.counter), 4)
        pending = list(core.block)[core.used:]
        fields = {"key": core.key, "counter": counter, "pending": pending}
        return {"bit_generator": "LegacyPhilox", "state": fields}

    @state.setter
    def state(self, value):
        check_name(value, "LegacyPhilox")
        fields = Fields(Fields(value).get("state"), "state['state']")
        pending = fields.words("pending", 0, 3)
        cdef legacy_philox core
        core.key = fields.number("key")
        core.counter = to_uint128(join_words(fields.words("counter", 4, 4)))
        core.used = 4 - len(pending)
        core.block = [0] * core.used + pending
        with self.lock:
            self.core = core
            self.usable = True

    def __getstate__(self):
        return self.state

    def __setstate__(self, state):
        self.state = state
        set_attributes(self, state.get("attributes"))

    def __reduce__(self):
        return reduce_bit_generator(self, _rebuild, self._seed_seq, self.state)


def _rebuild(parts):
    """Make a generator without its class's __init__. Saved pickles name this function."""
    cls, seed_seq, attributes = parts
    generator = cls.__new__(cls)
    LegacyPhilox.__init__(generator, seed_seq or 0)
    set_attributes(generator, attributes)
    return generator


def fill_normal(LegacyPhilox generator not None, cnp.ndarray out not None):
    """Fill a flat float32 array of even length, or the last one, with standard normal values."""
    if not (out.dtype == np.float32 and cnp.PyArray_ISCARRAY(out)):
        raise TypeError("out must be a contiguous float32 array")
    with generator.lock, nogil:
        legacy_normal(&generator.core, <float *>cnp.PyArray_DATA(out), cnp.PyArray_SIZE(out))
