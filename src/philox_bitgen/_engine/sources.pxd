from numpy.random cimport bitgen_t

from .._core cimport philox_job, philox_loop, philox_position, philox_source


cdef class Source:
    cdef size_t reader_bytes

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil
    cdef void run(self, const philox_loop *loop, const philox_job *job) noexcept nogil


cdef class Reserved(Source):
    cdef philox_position start


cdef Reserved reserved_at(philox_position start)


cdef struct capsule_source:
    philox_source source
    bitgen_t *bitgen


cdef class InTurn(Source):
    cdef philox_source *own
    cdef capsule_source singles, pairs


cdef InTurn in_turn(bit_generator)
