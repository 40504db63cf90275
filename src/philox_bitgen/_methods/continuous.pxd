cpdef bint is_inverse(method) except -1
