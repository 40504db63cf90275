# Look at an array parameter: how it lies in memory, and its least and greatest values.

cdef enum:
    # A longer scan lets go of the GIL.
    SHORT_SCAN_VALUES = 1 << 16
    # A longer array is scanned in chunks, so that Ctrl-C is seen, and no temporary is large.
    WHOLE_SCAN_VALUES = 1 << 21

cdef double NS_PER_SCANNED_VALUE = 0.3


cdef inline bint is_plain(cnp.ndarray array, int type_number) noexcept:
    """Tell whether C code that wants that type can read an array where it is."""
    return cnp.PyArray_TYPE(array) == type_number and cnp.PyArray_ISCARRAY_RO(array)


cdef inline bint needs_buffer(cnp.ndarray array, cnp.dtype dtype, cnp.ndarray out) noexcept:
    """Tell whether it lacks a plain item of that type for each of `out`, to which it broadcasts."""
    return not is_plain(array, dtype.type_num) or cnp.PyArray_SIZE(array) != cnp.PyArray_SIZE(out)


cdef inline bint has_repeats(cnp.ndarray array) noexcept:
    cdef int axis
    for axis in range(cnp.PyArray_NDIM(array)):
        if cnp.PyArray_STRIDE(array, axis) == 0:
            return True
    return False


cdef inline bint is_numpys(value):
    return cnp.PyArray_Check(value) or cnp.PyArray_CheckScalar(value)


cdef inline bint is_plain_int64(value):
    return cnp.PyArray_CheckExact(value) and is_plain(value, cnp.NPY_INT64)


cdef cnp.ndarray real_array(str name, value):
    """Do what `as_reals` does, and sooner for an array of float64 or a list of floats."""
    if cnp.PyArray_CheckExact(value) and cnp.PyArray_TYPE(value) == cnp.NPY_DOUBLE:
        return value
    if type(value) is not list:
        return read_reals_exactly(name, value)
    cdef cnp.npy_intp i, length = len(<list>value)
    cdef cnp.ndarray array = cnp.PyArray_SimpleNew(1, &length, cnp.NPY_DOUBLE)
    for i in range(length):
        item = (<list>value)[i]
        if type(item) is not float:
            return read_reals_exactly(name, value)
        (<double *>cnp.PyArray_DATA(array))[i] = item
    return array


cdef philox_extremes extremes_of(cnp.ndarray array, threads=1) except *:
    cdef const double *values = <const double *>cnp.PyArray_DATA(array)
    cdef size_t count = cnp.PyArray_SIZE(array)
    if count == 0 or (count <= SHORT_SCAN_VALUES and is_plain(array, cnp.NPY_DOUBLE)):
        return kernels_for(count).extremes(values, count)
    if count <= WHOLE_SCAN_VALUES and is_plain(array, cnp.NPY_DOUBLE):
        with nogil:
            return kernels_for(count).extremes(values, count)
    cdef philox_extremes more, found = kernels_for(0).extremes(values, 0)
    for more in extremes_of_parts(array, threads):
        found.least = min(found.least, more.least)
        found.greatest = max(found.greatest, more.greatest)
        found.has_nan |= more.has_nan
        found.has_minus_sign |= more.has_minus_sign
    return found


cdef extremes_of_parts(cnp.ndarray array, threads):
    if not is_plain(array, cnp.NPY_DOUBLE):
        return (extremes_of(chunk) for chunk in in_chunks([array], [np.float64]))
    items, found = array.reshape(-1), []
    plan = _threads.schedule(len(items), NS_PER_SCANNED_VALUE, threads, WHOLE_SCAN_VALUES)
    plan.run(len(items), lambda start, stop: found.append(extremes_of(items[start:stop])))
    return found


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
