# An equal stretch of each of many streams.


@cython.final
@cython.internal
cdef class Stretches(Source):
    cdef philox_streams streams

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil:
        philox_keyed_open(
            <philox_keyed_reader *>reader, active_backends(), &self.streams, first * words
        )
        return <philox_source *>reader
