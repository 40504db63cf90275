cimport numpy as cnp

from .registry cimport Sampler
from .request cimport Request
from .sources cimport InTurn


cdef class Drawer:
    cpdef draw(self, Sampler sampler, tuple parameters, size, dtype, out)


cdef inline draw(owner, Sampler sampler, tuple parameters, size, dtype, out):
    """Hand a method's arguments to the drawer of its object."""
    return (<Drawer?>owner._drawer).draw(sampler, parameters, size, dtype, out)


cdef class Eager(Drawer):
    cdef readonly object bit_generator, threads
    cdef bint can_reserve
    cdef object acquire, release
    cdef InTurn next_words

    cdef draw_number(self, Request request)
    cdef int fill_rows(self, Request request, cnp.ndarray out) except -1
    cdef int fill_short(self, Request request, void *out, size_t count) except -1
    cdef int fill(self, Request request, cnp.ndarray out) except -1


cdef cnp.ndarray as_values(Request request, cnp.ndarray out)
