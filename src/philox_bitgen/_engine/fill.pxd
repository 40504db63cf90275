cimport numpy as cnp

from .request cimport Request
from .sources cimport Source


cdef int fill_memory(
    Request request, Source source, void *out, size_t start, size_t stop, bint without_gil
) except -1
cdef object plan_fill(cnp.ndarray out, double ns_per_value, bint are_rows, threads, most_values=*)
cdef int fill_array(Request request, Source source, cnp.ndarray out, plan, finish=*) except -1
