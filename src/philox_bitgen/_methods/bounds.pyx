"""The bounds of `integers`. They can lie beyond every integer type, as 2**64 does."""

cimport numpy as cnp

from .._engine.wholes cimport integer_extremes

import numpy as np

from .._engine.arrays import renamed, unbroadcast
from .._engine.faults import first_fault, tightest

cnp.import_array()

cdef object ALL_BITS = 2**64 - 1
cdef dict RANGES = {
    np.dtype(bool).num: (0, 1),
    **{
        np.dtype(code).num: (int(np.iinfo(code).min), int(np.iinfo(code).max))
        for code in np.typecodes["AllInteger"]
    },
}


cdef tuple read_bounds(low, high, bint endpoint, cnp.dtype dtype, bint has_shape):
    """Return the sampler's parameters. If the call has a shape, a bound of one item is a scalar."""
    least, greatest = RANGES[dtype.type_num]
    gap = 0 if endpoint else 1
    if high is None:
        low, high = 0, low
    low, lowest, greatest_low = read_bound("low", low, has_shape)
    high, least_high, highest = read_bound("high", high, has_shape)
    if lowest < least:
        refuse_range("low", low, f"at least {least} for {dtype}", least, np.inf)
    if highest > greatest + gap:
        refuse_range("high", high, f"at most {greatest + gap} for {dtype}", -np.inf, greatest + gap)
    if greatest_low + gap > least_high:
        check_order(np.asarray(low), np.asarray(high), endpoint)
    return wrapped(low), wrapped(high), 1 - gap


cdef tuple read_bound(str name, value, bint has_shape):
    """Return an int or an array of integers, and its extremes. Like NumPy, truncate floats."""
    cdef cnp.ndarray array
    if type(value) is not int:
        try:
            array = value if cnp.PyArray_CheckExact(value) else np.asarray(value)
            if array.ndim == 0 or (has_shape and cnp.PyArray_SIZE(array) == 1):
                value = int(array.item())
            else:
                array = array if cnp.PyArray_ISINTEGER(array) else as_ints(value, array)
                least, greatest = integer_extremes(array)
                return array, least, greatest
        except (OverflowError, TypeError, ValueError) as error:
            raise renamed(error, f"{name} must be an integer or an array of them") from None
    return value, value, value


cdef as_ints(value, array):
    # A list of integers that no one type holds has been rounded to floats.
    exact = np.array(value, object) if isinstance(value, (list, tuple)) else unbroadcast(array)
    return np.broadcast_to(np.frompyfunc(int, 1, 1)(exact), array.shape)


cdef wrapped(bound):
    if type(bound) is int:
        return bound & ALL_BITS
    if cnp.PyArray_TYPE(bound) != cnp.NPY_OBJECT:
        return bound
    return np.broadcast_to((unbroadcast(bound) & ALL_BITS).astype(np.uint64), bound.shape)


cdef refuse_range(name, bound, requirement, least, greatest):
    def is_within(parts):
        return least <= int(parts[0].min()) and int(parts[0].max()) <= greatest

    (item,), where = first_fault(is_within, [unbroadcast(np.asarray(bound))])
    raise ValueError(f"{name} must be {requirement}, got {item}{where}")


cdef bint are_ordered(bint endpoint, bounds) except -1:
    low, high = bounds
    if low.shape != high.shape and low.ndim and high.ndim:
        low, high = tightest(bounds, [True, False])
    return not np.count_nonzero(np.greater(low, high) if endpoint else np.greater_equal(low, high))


cdef check_order(low, high, bint endpoint):
    bounds = [bound if bound.flags.forc else unbroadcast(bound) for bound in (low, high)]
    try:
        if are_ordered(endpoint, bounds):
            return
    except ValueError:
        shapes = f"low {low.shape}, high {high.shape}"
        raise ValueError(f"these shapes do not broadcast together: {shapes}") from None
    (low, high), where = first_fault(lambda parts: are_ordered(endpoint, parts), bounds)
    requirement = "not be above" if endpoint else "be below"
    raise ValueError(f"low must {requirement} high, got low={low}, high={high}{where}")
