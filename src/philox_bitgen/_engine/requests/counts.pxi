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


cdef int check_exact(str name, value) except -1:
    """Refuse an integer that float64 would round, since a count could then lie outside it."""
    if isinstance(value, float) or (type(value) is int and value.bit_length() <= 53):
        return 0
    array = <object>real_array(name, value)
    if array.dtype.kind == "f":
        if is_numpys(value) and value.dtype != object:
            return 0
        if not np.any((array >= 2.0**53) & (array <= 2.0**63)):
            return 0
        array = np.array(value, object)  # It may have held integers.
    elif integer_extremes(array)[1] <= 2**53:
        return 0
    if not are_exact([array]):
        (item,), where = first_invalid(are_exact, [unbroadcast(array)])
        raise ValueError(f"{name} must be a number that float64 holds exactly, got {item}{where}")
    return 0


def are_exact(list values):
    """Those from int64's largest value on are let through, since counts saturate there."""
    numbers = unbroadcast(values[0]).reshape(-1)
    if numbers.dtype == object:
        return all([not 0 < x < INT64_MAX or int(float(x)) == int(x) for x in numbers])
    numbers = numbers[(numbers > 0) & (numbers < INT64_MAX)].astype(np.uint64)
    return np.array_equal(numbers.astype(np.float64).astype(np.uint64), numbers)


cdef inline bint is_castable_bound(cnp.ndarray array) noexcept:
    """Tell whether a cast to int64 gives what `int` would, modulo 2**64, for items that fit."""
    return cnp.PyArray_ISINTEGER(array) or cnp.PyArray_ISBOOL(array) or cnp.PyArray_ISFLOAT(array)
