# Declarations of the C core in csrc/, and conversions between its types and Python's.
from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t


cdef extern from "stream.h" nogil:
    ctypedef struct philox_uint128:
        uint64_t low, high

    ctypedef struct philox_position:
        uint64_t key
        philox_uint128 counter
        unsigned offset

    philox_uint128 uint128_from(uint64_t value)
    philox_uint128 uint128_add(philox_uint128 a, philox_uint128 b)
    philox_position position_after(philox_position start, philox_uint128 words)

    ctypedef struct philox_source:
        void (*read)(philox_source *self, uint32_t *words, size_t count) noexcept nogil
        const uint32_t *(*lend)(philox_source *self, size_t count) noexcept nogil

    ctypedef enum philox_format:
        PHILOX_FLOAT64

    ctypedef struct philox_parameter:
        const double *values
        bint varies

    ctypedef struct philox_normal:
        philox_parameter loc, scale, low, high
        bint two_sigma

    ctypedef struct philox_kernels:
        const char *name
        void (*widened_words)(philox_source *, uint64_t *, size_t) nogil
        void (*uniform)(philox_source *, philox_format, void *, size_t) nogil
        void (*integers)(philox_source *, uint64_t, uint64_t, size_t, void *, size_t) nogil
        void (*truncated_normal)(
            philox_source *, const philox_normal *, philox_format, void *, size_t
        ) nogil
        int (*regime)(const philox_normal *) nogil
        size_t (*first_empty_interval)(const double *, const double *, philox_format, size_t) nogil

    const philox_kernels *philox_available_backend(size_t index)

    ctypedef struct philox_stream:
        philox_source source

    void philox_stream_init(
        philox_stream *stream, const philox_kernels *kernels, philox_position start
    )
    void philox_stream_seek(philox_stream *stream, philox_position position)
    philox_position philox_stream_tell(const philox_stream *stream)
    uint32_t philox_next_uint32(void *stream)
    uint64_t philox_next_uint64(void *stream)
    uint64_t philox_next_raw(void *stream)
    double philox_next_double(void *stream)


cdef extern from "runs.h" nogil:
    ctypedef struct philox_layout:
        philox_position origin
        const uint64_t *coordinates
        const philox_uint128 *strides
        size_t axes
        size_t run_words

    ctypedef struct philox_runs:
        philox_source source

    void philox_runs_init(philox_runs *runs, const philox_kernels *kernels, philox_layout layout)


cdef inline philox_uint128 to_uint128(value) except *:
    """Reduce a Python int modulo 2**128."""
    cdef philox_uint128 result
    result.low, result.high = value & UINT64_MAX, (value >> 64) & UINT64_MAX
    return result


cdef inline object from_uint128(philox_uint128 value):
    return <object>value.high << 64 | value.low


cdef inline philox_position to_position(position) except *:
    cdef philox_position result
    result.key, counter, result.offset = position
    result.counter = to_uint128(counter)
    return result
