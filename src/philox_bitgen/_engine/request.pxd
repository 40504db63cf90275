cimport cython
cimport numpy as cnp

from .._core cimport philox_job
from .lists cimport Lists
from .registry cimport Sampler

cdef enum:
    # Up to here, releasing the GIL or planning blocks would cost a good part of a fill, and a
    # copy of a parameter costs less than an iterator over it.
    SHORT_FILL_VALUES = 8192


@cython.final
cdef class Request:
    cdef readonly Sampler sampler
    cdef readonly cnp.dtype dtype
    cdef readonly tuple shape
    cdef bint is_scalar
    cdef int loop_index
    cdef philox_job job
    cdef list arrays
    cdef Lists lists

    cpdef double cost(self) noexcept
    cdef parameter(self, Py_ssize_t i)
    cdef Request without_arrays(self)
    cdef int read_out(self, out, dtype) except -1
    cdef inline int read_parameter(self, Py_ssize_t i, value) except -1
    cdef int read_reals(self, Py_ssize_t i, value) except -1
    cdef int read_integers(self, Py_ssize_t i, value) except -1
    cdef int take_lists(self, Py_ssize_t i, value) except -1
    cdef int take_array(self, Py_ssize_t i, cnp.ndarray array) except -1
    cdef int settle_shape(self, str owner) except -1
    cdef int prepare_arrays(self, out) except -1


cdef Request prepare(Sampler sampler, tuple parameters, size, dtype, out)
cdef cnp.ndarray empty_array(size, cnp.dtype dtype)
