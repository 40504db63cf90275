cimport numpy as cnp

from .registry cimport Sampler
from .request cimport Request
from .sources cimport InTurn


cdef class Drawer:
    cpdef draw(self, Sampler sampler, tuple parameters, size, dtype, out)


cdef class Eager(Drawer):
    cdef readonly object bit_generator, threads
    cdef bint can_reserve
    cdef object acquire, release
    cdef InTurn next_words

    cdef draw_float(self, Request request)
    cdef int fill(self, Request request, cnp.ndarray out) except -1
