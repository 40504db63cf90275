# The bounds of `integers`. They can lie beyond every integer type, as 2**64 does.

cdef object ALL_BITS = 2**64 - 1
# Any bound beyond this is as wrong as this one.
cdef object HUGE_BOUND = 2**100


cdef tuple read_bounds(low, high, bint endpoint, philox_type result_type, size):
    """Return the sampler's parameters. If the call has a size, a bound of one item is a scalar."""
    if high is None:
        low, high = 0, low
    low, lowest, greatest_low = read_bound("low", low, size is not None)
    high, least_high, highest = read_bound("high", high, size is not None)
    cdef philox_bounds widest
    widest.low, widest.high = widen(lowest), widen(highest)
    widest.endpoint, widest.type = endpoint, result_type
    cdef int broken = philox_check_bounds(&widest)
    if broken == PHILOX_LOW_FITS or broken == PHILOX_HIGH_FITS:
        refuse_range(widest, broken, low if broken == PHILOX_LOW_FITS else high)
    cdef philox_bounds narrowest = widest
    if type(low) is not int or type(high) is not int:
        narrowest.low, narrowest.high = widen(greatest_low), widen(least_high)
    if not philox_bounds_keep(&narrowest, PHILOX_BOUNDS_IN_ORDER):
        check_order(narrowest, np.asarray(low), np.asarray(high))
    return wrapped(low, size), wrapped(high, size), <int>endpoint


cdef inline philox_uint128 widen(bound) except *:
    cdef int overflow
    cdef int64_t narrow = PyLong_AsLongLongAndOverflow(bound, &overflow)
    if overflow:
        return to_uint128(max(-HUGE_BOUND, min(bound, HUGE_BOUND)))
    return uint128_from_signed(narrow)


cdef tuple read_bound(str name, value, bint has_shape):
    """Return an int or an array of integers, and its extremes. Like NumPy, truncate floats."""
    cdef cnp.ndarray array
    if type(value) is not int:
        try:
            array = value if cnp.PyArray_CheckExact(value) else to_array(value)
            if array.ndim == 0 or (has_shape and cnp.PyArray_SIZE(array) == 1):
                value = int(array.item())
            else:
                return read_bound_array(value, array)
        except (OverflowError, TypeError, ValueError) as error:
            raise renamed(error, f"{name} must be an integer or an array of them") from None
    return value, value, value


cdef tuple read_bound_array(value, cnp.ndarray array):
    # A list of integers that no one type holds has been rounded to floats.
    cdef bint is_list = isinstance(value, (list, tuple))
    if cnp.PyArray_ISINTEGER(array) or (is_castable_bound(array) and not is_list):
        least, greatest = integer_extremes(array)
        if not cnp.PyArray_ISFLOAT(array) or (-2**63 <= least and greatest < 2**63):
            return array, least, greatest
    exact = np.array(value, object) if is_list else unbroadcast(array)
    array = np.broadcast_to(np.frompyfunc(int, 1, 1)(exact), (<object>array).shape)
    return array, *integer_extremes(array)


cdef wrapped(bound, size):
    if type(bound) is int:
        return bound & ALL_BITS
    # NumPy lets these have more axes than the result, if that changes no count.
    if size is not None and cnp.PyArray_DIM(bound, 0) == 1:
        while bound.ndim > len(as_shape("size", size)) and len(bound) == 1:
            bound = bound[0]
    if cnp.PyArray_TYPE(bound) != cnp.NPY_OBJECT:
        return bound
    return np.broadcast_to((unbroadcast(bound) & ALL_BITS).astype(np.uint64), bound.shape)


def check_wrapped(tuple parameters not None, str dtype_name not None):
    """Refuse parameters that `read_bounds` cannot have returned."""
    arrays = [np.asarray(each) for each in parameters]
    if any([array.dtype.kind not in "iu" for array in arrays]):
        raise TypeError("the bounds must be integers of 64 bits")
    low, high, endpoint = [array.astype(np.uint64) for array in arrays]
    if np.any(endpoint > 1):
        raise ValueError(f"endpoint must be 0 or 1, got {endpoint}")
    last = np.asarray(np.subtract(np.add(high, endpoint), np.uint64(1)))
    cdef cnp.dtype dtype = np.dtype(dtype_name)
    unwrapped = np.int64 if dtype.kind == b"i" else np.uint64
    read_bounds(low.view(unwrapped), last.view(unwrapped), True, <philox_type>type_of(dtype), None)


cdef str explain_bounds(philox_bounds bounds, int broken):
    cdef char[PHILOX_MESSAGE_BYTES] message
    philox_explain_bounds(&bounds, broken, message)
    return message.decode()


cdef refuse_range(philox_bounds bounds, int broken, bound):
    def fits(parts):
        cdef philox_bounds own = bounds
        own.low, own.high = widen(int(parts[0].min())), widen(int(parts[0].max()))
        return philox_bounds_keep(&own, broken)

    (item,), where = first_invalid(fits, [unbroadcast(np.asarray(bound))])
    raise ValueError(f"{explain_bounds(bounds, broken)}, got {int(item)}{where}")


cdef bint are_ordered(bint endpoint, bounds) except -1:
    low, high = bounds
    if low.shape != high.shape and low.ndim and high.ndim:
        low, high = tightest(bounds, [True, False])
    dtypes = [np.int64 if cnp.PyArray_ISFLOAT(bound) else None for bound in (low, high)]
    is_short = max(low.size, high.size) <= WHOLE_SCAN_VALUES
    parts = [(low, high)] if is_short and dtypes == [None, None] else in_chunks([low, high], dtypes)
    crossed = np.greater if endpoint else np.greater_equal
    for low, high in parts:
        if np.count_nonzero(crossed(low, high)):
            return False
    return True


cdef check_order(philox_bounds narrowest, low, high):
    """The extremes cross, but those of arrays may belong to unlike elements."""
    cdef bint endpoint = narrowest.endpoint
    bounds = [bound if bound.flags.forc else unbroadcast(bound) for bound in (low, high)]
    try:
        if are_ordered(endpoint, bounds):
            return
    except ValueError:
        shapes = f"low {low.shape}, high {high.shape}"
        raise ValueError(f"these shapes do not broadcast together: {shapes}") from None
    (low, high), where = first_invalid(lambda parts: are_ordered(endpoint, parts), bounds)
    requirement = explain_bounds(narrowest, PHILOX_BOUNDS_IN_ORDER)
    raise ValueError(f"{requirement}, got low={int(low)}, high={int(high)}{where}")
