"""The places that a fill can take its words from."""

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint32_t, uint64_t
from numpy.random cimport bitgen_t

from ._backend cimport active_kernels
from ._bit_generator cimport PhiloxTF
from ._core cimport (
    philox_layout,
    philox_runs_init,
    philox_source,
    philox_stream_init,
    philox_uint128,
    to_position,
)


cdef void read_capsule(philox_source *source, uint32_t *words, size_t count) noexcept nogil:
    cdef capsule_source *capsule = <capsule_source *>source
    cdef bitgen_t *bitgen = capsule.bitgen
    cdef uint64_t pair
    cdef size_t i
    # In most bit generators, next_uint64 is not next_uint32 twice.
    if capsule.in_pairs:
        for i in range(0, count, 2):
            pair = bitgen.next_uint64(bitgen.state)
            words[i] = <uint32_t>pair
            words[i + 1] = <uint32_t>(pair >> 32)
    else:
        for i in range(count):
            words[i] = bitgen.next_uint32(bitgen.state)


cdef philox_source *open_bit_generator(
    bit_generator, capsule_source *storage, bint in_pairs
) except NULL:
    if isinstance(bit_generator, PhiloxTF):
        return &(<PhiloxTF>bit_generator).stream.source
    storage.source.read = read_capsule
    storage.source.lend = NULL
    storage.bitgen = <bitgen_t *>PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
    storage.in_pairs = in_pairs
    return &storage.source


cdef class Source:
    """Words that one thread may read without the GIL."""

    def __init__(self):
        raise TypeError("use Source.at, Source.of_runs or Source.of_locked")

    @staticmethod
    def at(position):
        """Read the stream from a position on."""
        cdef Source self = Source.__new__(Source)
        philox_stream_init(&self.stream, active_kernels(), to_position(position))
        self.words = &self.stream.source
        return self

    @staticmethod
    def of_runs(
        origin, const uint64_t[:, ::1] coordinates, const uint64_t[:, ::1] strides, run_words
    ):
        """Read one run for each row of coordinates.

        A run starts at the origin plus the sum of its coordinates times the strides. Each
        stride is a number of words, given as its low and high 64 bits.
        """
        cdef Source self = Source.__new__(Source)
        cdef philox_layout layout
        layout.origin = to_position(origin)
        layout.coordinates = &coordinates[0, 0]
        layout.strides = <const philox_uint128 *>&strides[0, 0]
        layout.axes = strides.shape[0]
        layout.run_words = run_words
        philox_runs_init(&self.runs, active_kernels(), layout)
        self.words = &self.runs.source
        self.borrowed = coordinates, strides
        return self

    @staticmethod
    def of_locked(bit_generator, bint in_pairs):
        """Read from any bit generator, whose lock the caller holds all the while."""
        cdef Source self = Source.__new__(Source)
        self.words = open_bit_generator(bit_generator, &self.capsule, in_pairs)
        self.borrowed = bit_generator
        return self
