from numpy.random.bit_generator cimport BitGenerator

from ._core cimport philox_position, philox_stream


cdef class PhiloxTF(BitGenerator):
    cdef philox_stream stream
    cdef philox_position origin
    cdef bint initialized

    cdef start_at(self, position, seed_seq)
    cdef philox_position tell(self) except *
    cdef philox_position skip(self, words) except *
    cdef snapshot(self)
