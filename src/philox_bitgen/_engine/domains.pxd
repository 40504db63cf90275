cimport numpy as cnp

from .._core cimport philox_job
from .registry cimport Sampler


cdef int check_values(Sampler sampler, const philox_job *job, list arrays, dtype) except -1


cdef inline bint is_plain(cnp.ndarray array) noexcept:
    """Tell whether a kernel can read an array parameter where it is."""
    return cnp.PyArray_TYPE(array) == cnp.NPY_DOUBLE and cnp.PyArray_ISCARRAY_RO(array)
