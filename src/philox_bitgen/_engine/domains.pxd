cimport numpy as cnp

from .._core cimport philox_job
from .registry cimport Sampler

cdef enum:
    # A longer array is checked in chunks, so that Ctrl-C is seen, and no temporary is large.
    WHOLE_SCAN_VALUES = 1 << 21


cdef int check_values(Sampler sampler, const philox_job *job, list arrays, dtype) except -1
cdef int check_list(Sampler sampler, Py_ssize_t parameter, cnp.ndarray array) except -1


cdef inline bint is_plain(cnp.ndarray array, int type_number) noexcept:
    """Tell whether C code that wants that type can read an array where it is."""
    return cnp.PyArray_TYPE(array) == type_number and cnp.PyArray_ISCARRAY_RO(array)


cdef inline bint has_repeats(cnp.ndarray array) noexcept:
    cdef int axis
    for axis in range(cnp.PyArray_NDIM(array)):
        if cnp.PyArray_STRIDE(array, axis) == 0:
            return True
    return False
