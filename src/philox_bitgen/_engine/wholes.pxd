cimport numpy as cnp

from .._core cimport philox_parameter


cdef read_count(const philox_parameter *parameter, value)
cdef tuple integer_extremes(cnp.ndarray integers)


cdef inline bint is_castable_bound(cnp.ndarray array) noexcept:
    """Tell whether a cast to int64 gives what `int` would, modulo 2**64, for items that fit."""
    return cnp.PyArray_ISINTEGER(array) or cnp.PyArray_ISBOOL(array) or cnp.PyArray_ISFLOAT(array)
