# Integer parameters, which need more digits than a float64 has.


cdef read_count(Sampler sampler, int index, value):
    """Return an int or an array of integers. For an int64 domain, they are within it."""
    cdef const philox_parameter *parameter = &sampler.descriptor.parameters[index]
    if not (type(value) is int and value.bit_length() < 64 or is_plain_int64(value)):
        value = as_counts(parameter.name.decode(), value)
    if type(value) is not int and value.ndim == 0:
        value = int(value)
    if parameter.domain.type == PHILOX_INT64:
        least, greatest = (value, value) if type(value) is int else integer_extremes(value)
        check_domain(sampler, index, philox_extremes(least, greatest, False, False), value)
    return value


cdef inline bint is_castable_bound(cnp.ndarray array) noexcept:
    """Tell whether a cast to int64 gives what `int` would, modulo 2**64, for items that fit."""
    return cnp.PyArray_ISINTEGER(array) or cnp.PyArray_ISBOOL(array) or cnp.PyArray_ISFLOAT(array)
