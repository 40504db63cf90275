cimport cython
cimport numpy as cnp

from .._core cimport PHILOX_MOST_PARAMETERS, philox_argument, philox_job
from .registry cimport Sampler


@cython.final
cdef class Lists:
    cdef Sampler sampler
    cdef Py_ssize_t parameter
    cdef size_t length
    cdef cnp.ndarray given, numbers, tables
    cdef philox_argument[PHILOX_MOST_PARAMETERS] arguments
    cdef dict complaints

    cdef int hand_to(self, philox_job *job, threads, bint keeps_given) except -1
    cpdef tabulate(self, size_t start, size_t stop)
    cdef complain(self)


cdef Lists read_lists(Sampler sampler, Py_ssize_t parameter, value)
