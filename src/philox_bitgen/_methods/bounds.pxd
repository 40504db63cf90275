cimport numpy as cnp


cdef tuple read_bounds(low, high, bint endpoint, cnp.dtype dtype, size)
