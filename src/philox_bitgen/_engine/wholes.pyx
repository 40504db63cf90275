"""Integer parameters, which need more digits than a float64 has."""

cimport numpy as cnp
from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t

from .._core cimport PHILOX_INT64, philox_parameter
from .domains cimport WHOLE_SCAN_VALUES, is_plain

import numpy as np

from .arrays import as_counts, in_chunks, unbroadcast
from .faults import first_fault

cnp.import_array()


cdef read_count(const philox_parameter *parameter, value):
    """Return an int or an array of integers. For an int64 domain, they are within it."""
    if not (type(value) is int and value.bit_length() < 64 or is_plain_int64(value)):
        value = as_counts(parameter.name.decode(), value)
    if type(value) is not int and value.ndim == 0:
        value = int(value)
    if parameter.domain.type == PHILOX_INT64:
        least = value if type(value) is int else integer_extremes(value)[0]
        if least < parameter.domain.least:
            refuse(parameter, np.asarray(value))
    return value


cdef refuse(const philox_parameter *parameter, array):
    least = parameter.domain.least
    (item,), where = first_fault(lambda parts: parts[0].min() >= least, [unbroadcast(array)])
    name, requirement = parameter.name.decode(), parameter.domain.requirement.decode()
    raise ValueError(f"{name} must {requirement}, got {item}{where}")


cdef inline bint is_plain_int64(value):
    return cnp.PyArray_CheckExact(value) and is_plain(value, cnp.NPY_INT64)


cdef tuple integer_extremes(cnp.ndarray integers):
    """Return the least and the greatest as ints, truncated. Those of an empty array cross."""
    cdef Py_ssize_t i, count = cnp.PyArray_SIZE(integers)
    # NumPy's reductions are faster, but take microseconds to start.
    if count > 4096 or (count > 0 and not is_plain_int64(integers)):
        distinct = unbroadcast(integers)
        parts = [distinct] if distinct.size <= WHOLE_SCAN_VALUES else in_chunks([distinct], [None])
        ends = [(int(part.min()), int(part.max())) for part in parts]
        return min([end for end, _ in ends]), max([end for _, end in ends])
    cdef const int64_t *values = <const int64_t *>cnp.PyArray_DATA(integers)
    cdef int64_t least = INT64_MAX, greatest = INT64_MIN
    for i in range(count):
        least, greatest = min(least, values[i]), max(greatest, values[i])
    return least, greatest
