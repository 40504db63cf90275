"""PhiloxTF, the bit generator."""

from libc.stdint cimport uint32_t, uint64_t

from ._engine.native cimport (
    Eager,
    Sampler,
    WordStream,
    active_backends,
    empty_array,
    from_uint128,
    philox_next_double,
    philox_next_raw,
    philox_next_uint32,
    philox_next_uint64,
    philox_position,
    philox_stream_init,
    philox_stream_seek,
    philox_stream_tell,
    sampler_named,
    to_uint128,
    uint128_add,
)
from ._state cimport mapping

import math
from collections.abc import Mapping

import numpy as np
from numpy.random.bit_generator import ISeedSequence, ISpawnableSeedSequence, SeedSequence

from ._arguments.scalars import as_integer, as_shape, as_unsigned
from ._arguments.words import as_wide_integer
from ._state import encoding
from ._state.attributes import attributes_of, reduce_bit_generator, set_attributes
from ._state.position import Position

cdef Sampler WORDS = sampler_named("words")
cdef object UINT64 = np.dtype(np.uint64)
# Neighbouring keys have neighbouring substreams. So a keyed stream jumps by this many, the fraction
# of the root of 2, whose small multiples are all far from 0 modulo 2**64.
cdef uint64_t KEYED_JUMP = 0x6A09E667F3BCC909


cdef class PhiloxTF(WordStream):
    """PhiloxTF(seed=None, counter=None, key=None)\n--\n
    Philox4x32-10, TensorFlow's counter-based generator, as a NumPy bit generator.

    The stream is made of 32-bit words, four to a block. It is not cryptographic.

    Parameters
    ----------
    seed : int, sequence of ints or ISeedSequence, optional
        Hashed by `~numpy.random.SeedSequence` into the key and the counter's upper
        half. With neither `seed` nor `key`, the operating system supplies entropy.
    counter : int or sequence of 4 words, optional
        The 128-bit counter, low word first; 0 by default. Needs `key`.
    key : int or sequence of 2 words, optional
        The 64-bit key, low word first, used as given. Excludes `seed`.

    Notes
    -----
    NumPy's ``Philox`` is Philox4x64, which gives another stream.

    Examples
    --------
    >>> rng = np.random.Generator(pb.PhiloxTF(42))
    >>> rng.random(3).round(3)
    array([0.933, 0.907, 0.168])
    """

    # Making a seed sequence costs many times a jump or a new state, so it waits until it is needed.
    # Until then, this is its seed; or None, if that is derived from `origin`.
    cdef dict waiting_seed
    cdef philox_position origin
    cdef bint is_keyed  # `at` made it, or the one that it was jumped from
    cdef tuple hashed  # a seed sequence, and what `hash_seed` made of it

    def __cinit__(self, *args, **kwargs):
        philox_stream_init(&self.stream, active_backends(), self.origin)
        self._bitgen.state = &self.stream
        self._bitgen.next_uint32 = philox_next_uint32
        self._bitgen.next_uint64 = philox_next_uint64
        self._bitgen.next_raw = philox_next_raw
        self._bitgen.next_double = philox_next_double
        self.usable = type(self) is PhiloxTF

    def __init__(self, seed=None, counter=None, key=None):
        cdef philox_position start
        if self.seeded:
            raise RuntimeError("this PhiloxTF is already initialized; assign to its state instead")
        if key is not None:
            if seed is not None:
                raise ValueError("give seed or key, not both")
            counter = 0 if counter is None else as_wide_integer("counter", counter, 4)
            start.counter = to_uint128(counter)
            start.key, start.offset = as_wide_integer("key", key, 2), 0
            self.start_at(start, False, None)
        elif counter is not None:
            raise ValueError("counter needs key; to move a seeded generator, use advance()")
        else:
            seed_seq = _as_seed_sequence(seed)
            w0, w1, w2, w3 = map(int, seed_seq.generate_state(4, np.uint32))
            self.start_at(from_words([w0, w1, 0, 0, w2, w3, 0]), False, seed_seq)

    cdef start_at(self, philox_position start, bint is_keyed, seed_seq, dict waiting_seed=None):
        with self.lock:
            self.restart(start, is_keyed, seed_seq, waiting_seed)

    cdef restart(self, philox_position start, bint is_keyed, seed_seq, dict waiting_seed):
        """The caller holds the lock."""
        if self.handle != NULL:
            self.refuse_in_jitted_call()
        philox_stream_seek(&self.stream, start)
        self.origin, self.is_keyed, self.waiting_seed = start, is_keyed, waiting_seed
        self.seeded = self.usable = True
        self._seed_seq = seed_seq
        if self.handle != NULL:
            self.update_handle()

    cdef tuple hash_seed(self):
        with self.lock:
            seed_seq = self.seed_seq
            if self.hashed is None or self.hashed[0] is not seed_seq:
                w0, w1, w2, w3 = map(int, seed_seq.generate_state(8, np.uint32)[4:])
                self.hashed = seed_seq, (w0 | w1 << 32, w2 | w3 << 32)
            return self.hashed[1]

    cdef dict seed(self):
        """Return the fields of the seed sequence as a new dict. The caller holds the lock."""
        if self._seed_seq is not None:
            return mapping.describe(self._seed_seq)
        if self.waiting_seed is not None:
            return mapping.copy_of_seed(self.waiting_seed)
        return mapping.derived_seed(to_words(self.origin))

    cdef tuple snapshot(self):
        self.check_usable()
        with self.lock:
            return to_words(philox_stream_tell(&self.stream)), self.is_keyed, self.seed()

    @property
    def key(self):
        """The 64-bit key, as an int."""
        return self.tell().key

    @property
    def counter(self):
        """The 128-bit counter of the block that holds the next word, as an int."""
        return from_position(self.tell()).counter

    @property
    def offset(self):
        """The place of the next word in its block, from 0 to 3."""
        return self.tell().offset

    @property
    def seed_seq(self):
        """The seed sequence that `spawn` draws children from; never None.

        A generator made from a key or by `jumped` derives it from its starting position.
        """
        self.check_usable()
        with self.lock:
            if self._seed_seq is None:
                self._seed_seq = SeedSequence(**self.seed())
            return self._seed_seq

    # SciPy and Dask read this attribute of the base class, which may not be filled in yet.
    @property
    def _seed_seq(self):
        return self.seed_seq

    @property
    def state(self):
        """The position and the seed sequence, as a dict that JSON can hold.

        Assigning one restores the next value and, unlike in NumPy, the next `spawn`. A
        state that is refused, with a ValueError or TypeError, changes nothing.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> saved, first = rng.bit_generator.state, rng.random()
        >>> rng.bit_generator.state = saved
        >>> rng.random() == first
        True
        """
        position, is_keyed, seed = self.snapshot()
        return mapping.to_dict(position, is_keyed, seed)

    @state.setter
    def state(self, value):
        with self.lock:
            current = self.seed() if self.usable else None
            position, is_keyed, seed = mapping.from_dict(value, current)
            if seed is None or seed == current:
                self.restart(from_words(position), is_keyed, self._seed_seq, current)
            else:
                self.restart(from_words(position), is_keyed, None, seed)

    def advance(self, delta):
        """Move along the stream by `delta` words of 32 bits, without drawing them.

        Parameters
        ----------
        delta : int
            How many words to skip. It is negative to go back. The counter wraps, but a move
            of the whole period of 2**130 words or more is a ValueError.

        Returns
        -------
        PhiloxTF
            This bit generator.

        Notes
        -----
        A uniform float64 takes two words, so ``advance(2 * n)`` skips n of them. With
        NumPy's PCG64, ``advance(n)`` does that. Other distributions may take more words.

        Examples
        --------
        >>> rng = pb.fast_rng(pb.PhiloxTF(42).advance(2 * 1000))
        >>> print(rng.random() == pb.fast_rng(42).random(1001)[-1])
        True
        """
        words = as_integer("delta", delta)
        if words.bit_length() > 130:
            raise ValueError("delta must be less than the period, 2**130 words, in size")
        self.skip(words)
        return self

    def jumped(self, step=1, *, stride=None, jumps=None):
        """Return a new bit generator that is far ahead in the stream, as for one worker.

        Its counter is ``step * stride`` higher. This bit generator does not move.

        Parameters
        ----------
        step : int, default 1
            How many jumps to make. It is negative to go back. The counter wraps, but a move
            of the whole period of 2**128 blocks or more is a ValueError.
        stride : int, optional
            The number of blocks in a jump, where a block is four words of 32 bits. The
            default of 2**64 gives each step 2**66 words of its own. With 1, a step is four
            words, as in MindSpore's ``JumpStep`` and TensorFlow's C++ ``Skip``.
        jumps : int, optional
            NumPy's name for `step`.

        Returns
        -------
        PhiloxTF
            It has the same key and offset, and a seed sequence derived from its position.

        Notes
        -----
        NumPy's bit generators have no `stride`. As with them, jumps add up, so
        ``jumped(1).jumped(1)`` is ``jumped(2)``.

        A stream from `Generator.at`, and each of its jumps, has a longer default stride,
        which keeps it away from the streams of nearby keys.

        Examples
        --------
        >>> workers = [pb.fast_rng(pb.PhiloxTF(42).jumped(i)) for i in range(3)]
        >>> [round(rng.random(), 3) for rng in workers]
        [0.933, 0.21, 0.013]
        """
        step = as_integer("step", step)
        if jumps is not None:
            if step != 1:
                raise TypeError("give step or jumps, not both")
            step = as_integer("jumps", jumps)
        blocks = step << 64 if stride is None else step * as_integer("stride", stride)
        if blocks.bit_length() > 128:
            raise ValueError("step * stride must be less than the period, 2**128 blocks, in size")
        attributes = None if type(self) is PhiloxTF else attributes_of(self)
        cdef PhiloxTF jumped = _rebuild((type(self), None, attributes))
        cdef philox_position start = self.tell()
        if self.is_keyed and stride is None:
            blocks *= KEYED_JUMP
        start.counter = uint128_add(start.counter, to_uint128(blocks))
        jumped.start_at(start, self.is_keyed, None)
        return jumped

    def spawn(self, n_children):
        """Return independent child bit generators, from the seed sequence.

        Parameters
        ----------
        n_children : int
            How many to make. Another call gives new ones.

        Returns
        -------
        list of PhiloxTF
            The children. The parent's position does not change.

        Notes
        -----
        Unlike NumPy's method, it is safe to call from several threads. It also works on a
        bit generator that was made from a key or by `jumped`, and then gives the same
        children in every run.

        Examples
        --------
        >>> [child.random_raw() for child in pb.PhiloxTF(42).spawn(2)]
        [114459872, 1852739443]
        """
        count = as_unsigned("n_children", n_children, 31)
        with self.lock:
            seed_seq = self.seed_seq
            if not isinstance(seed_seq, ISpawnableSeedSequence):
                raise TypeError("The underlying SeedSequence does not implement spawning.")
            if isinstance(seed_seq, SeedSequence) and (seed_seq.n_children_spawned + count) >> 32:
                raise ValueError("n_children would take the seed sequence past 2**32 - 1 children")
            seeds = seed_seq.spawn(count)
        return [type(self)(seed=seed) for seed in seeds]

    def random_raw(self, size=None, output=True):
        """Return the next words of the stream.

        Parameters
        ----------
        size : int or tuple of ints, optional
            The shape of the result. By default there is one word.
        output : bool, default True
            If false, skip the words and return None.

        Returns
        -------
        int or ndarray of uint64
            The words.

        Notes
        -----
        Each value has 32 random bits, as with NumPy's MT19937. Those of PCG64 have 64.

        Examples
        --------
        >>> [hex(word) for word in pb.PhiloxTF(key=0).random_raw(2)]
        ['0x6627e8d5', '0xe169c58d']
        """
        cdef uint64_t word
        if not output:
            self.advance(1 if size is None else math.prod(as_shape("size", size)))
            return None
        if size is None:
            self.check_usable()
            with self.lock:
                word = philox_next_raw(&self.stream)
            return word
        return Eager(self, 1).draw(WORDS, (), None, None, empty_array(size, UINT64))

    def to_bytes(self, byteorder="little"):
        """Return the state as bytes, with a format version and a checksum.

        Parameters
        ----------
        byteorder : {"little", "big", "native"}
            The order of the bytes in each number. `from_bytes` reads any of them on any
            machine.

        Returns
        -------
        bytes
            The position and the seed sequence.

        Notes
        -----
        NumPy has no such method. Unlike a pickle, the bytes are safe to read from an
        untrusted source, and damage to them is detected.

        Examples
        --------
        >>> saved = pb.PhiloxTF(42).to_bytes()
        >>> saved[:8], len(saved)
        (b'PhiloxTF', 64)
        """
        return encoding.encode(*self.snapshot(), byteorder)

    @classmethod
    def from_bytes(cls, data):
        """Return the bit generator that `to_bytes` saved.

        Parameters
        ----------
        data : bytes-like
            The saved bytes, from this release or an earlier one, on any machine.

        Returns
        -------
        PhiloxTF
            It gives the same next value and the same next `spawn` as the saved one did.

        Raises
        ------
        ValueError
            If the data is damaged. The message names the cause.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> resumed = pb.fast_rng(pb.PhiloxTF.from_bytes(rng.bit_generator.to_bytes()))
        >>> resumed.random() == rng.random()
        True
        """
        position, is_keyed, seed = encoding.decode(data)
        cdef PhiloxTF restored = cls.__new__(cls)
        restored.start_at(from_words(position), is_keyed, None, seed)
        return restored

    def __getstate__(self):
        with self.lock:
            return self.state, self.seed_seq

    def __setstate__(self, state):
        if isinstance(state, tuple):
            fields, seed_seq = state
            seed_seq = _as_seed_sequence(seed_seq)
            position, is_keyed, _ = mapping.from_dict(fields, mapping.describe(seed_seq))
            self.start_at(from_words(position), is_keyed, seed_seq)
        else:
            self.state = state
            set_attributes(self, state.get("attributes"))

    def __reduce__(self):
        with self.lock:
            state = mapping.to_dict(to_words(self.tell()), self.is_keyed, None)
            return reduce_bit_generator(self, _rebuild, self.seed_seq, state)


def _rebuild(parts):
    """Make a generator without its class's __init__. Saved pickles name this function."""
    cls, seed_seq, attributes = parts
    cdef PhiloxTF generator = cls.__new__(cls)
    generator.start_at(generator.origin, False, seed_seq)
    set_attributes(generator, attributes)
    return generator


def reserve(PhiloxTF generator not None, words):
    """Move past that many words, and return the position of the first."""
    return from_position(generator.skip(words))


def root_of_keys(PhiloxTF generator not None):
    """Return the key and the base that `Generator.at` starts from."""
    return generator.root_of_keys()


def keyed_stream(key, substream):
    """Return the bit generator of `Generator.at`, whose counter is 2**64 times the substream."""
    cdef PhiloxTF generator = PhiloxTF.__new__(PhiloxTF)
    generator.origin.key, generator.origin.counter.high = key, substream
    philox_stream_seek(&generator.stream, generator.origin)
    generator.seeded = generator.is_keyed = True
    return generator


cdef from_position(philox_position position):
    return Position(position.key, from_uint128(position.counter), position.offset)


cdef list to_words(philox_position position):
    cdef uint64_t key = position.key, low = position.counter.low, high = position.counter.high
    return [
        <uint32_t>key, key >> 32, <uint32_t>low, low >> 32, <uint32_t>high, high >> 32,
        position.offset,
    ]


cdef philox_position from_words(list words) except *:
    cdef philox_position position
    position.key = <uint64_t>words[0] | <uint64_t>words[1] << 32
    position.counter.low = <uint64_t>words[2] | <uint64_t>words[3] << 32
    position.counter.high = <uint64_t>words[4] | <uint64_t>words[5] << 32
    position.offset = words[6]
    return position


cdef _as_seed_sequence(seed):
    if isinstance(seed, ISeedSequence):
        return seed
    if isinstance(seed, Mapping):
        raise TypeError(
            "seed cannot be a state dict. To restore one, make a PhiloxTF and set its state: "
            "bit_generator.state = saved"
        )
    try:
        return SeedSequence(seed)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"seed must be a non-negative integer, a sequence of them or a SeedSequence ({error})"
        ) from None
