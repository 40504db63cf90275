cimport numpy as cnp

from .._core cimport philox_parameter


cdef read_count(const philox_parameter *parameter, value)
cdef cnp.ndarray as_bits(cnp.ndarray integers)
cdef tuple integer_extremes(cnp.ndarray integers)
