from numpy.random.bit_generator cimport BitGenerator

from .._core cimport philox_position, philox_stream


cdef class Base(BitGenerator):
    cdef bint seeded, usable

    cdef int check_usable(self) except -1


cdef class WordStream(Base):
    cdef philox_stream stream

    cdef philox_position tell(self) except *
    cdef philox_position skip(self, words) except *
