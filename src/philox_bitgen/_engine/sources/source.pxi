# What a fill takes its words from, and the usual kind: a stretch of one stream.


@cython.internal
cdef class Source:
    """The words of an array's values. Each thread that reads them has `reader_bytes` of its own.

    A source can make its words from an `array` that broadcasts to the values. A fill then goes
    through that as through a parameter, and feeds each reader plain items of `array_type`.
    """

    cdef size_t reader_bytes
    cdef cnp.ndarray array
    cdef cnp.dtype array_type

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil:
        """Start at value number `first`, where each value has that many words."""
        return NULL

    cdef void run(self, const philox_loop *loop, const philox_job *job) noexcept nogil:
        loop.fill(job)

    cdef void feed(self, philox_source *reader, const char *items) noexcept nogil:
        pass

    @cython.final
    cdef inline bint is_buffered(self, cnp.ndarray out) noexcept:
        return self.array is not None and needs_buffer(self.array, self.array_type, out)


@cython.final
@cython.internal
cdef class Reserved(Source):
    """The stream from a position on. No generator will give these words again."""

    cdef philox_position start

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil:
        cdef philox_stream *stream = <philox_stream *>reader
        cdef philox_position start = position_after(self.start, uint128_product(first, words))
        philox_stream_init(stream, active_backends(), start)
        return &stream.source


cdef Reserved reserved_at(philox_position start):
    cdef Reserved source = Reserved.__new__(Reserved)
    source.reader_bytes, source.start = sizeof(philox_stream), start
    return source
