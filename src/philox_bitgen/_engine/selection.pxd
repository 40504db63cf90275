from .._core cimport philox_index, philox_selection


cdef class Selection:
    cdef philox_selection picked
    cdef readonly tuple shape
    cdef readonly bint is_scalar
    cdef tuple whole
    cdef list tables

    cdef list slices(self, list block)
    cdef range_along(self, size_t axis, list block)
    cdef int apply(self, list items) except -1
    cdef philox_index *next_index(self) except NULL
    cdef int insert_axis(self, size_t at, size_t length) except -1
    cdef int add_slice(self, part) except -1
    cdef int add_integer(self, item) except -1
    cdef tuple add_array(self, item, dict arrays)
    cdef int place_arrays(self, dict arrays, tuple common, size_t at) except -1
