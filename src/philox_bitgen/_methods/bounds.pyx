"""The bounds of `integers`. They can lie beyond every integer type, as 2**64 does."""

cimport numpy as cnp

from .._engine.domains cimport WHOLE_SCAN_VALUES
from .._engine.wholes cimport integer_extremes, is_castable_bound

import numpy as np

from .._arguments import as_shape
from .._engine.arrays import in_chunks, renamed, unbroadcast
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


cdef tuple read_bounds(low, high, bint endpoint, cnp.dtype dtype, size):
    """Return the sampler's parameters. If the call has a size, a bound of one item is a scalar."""
    cdef bint has_shape = size is not None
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
    return wrapped(low, size), wrapped(high, size), 1 - gap


cdef tuple read_bound(str name, value, bint has_shape):
    """Return an int or an array of integers, and its extremes. Like NumPy, truncate floats."""
    cdef cnp.ndarray array
    if type(value) is not int:
        try:
            array = value if cnp.PyArray_CheckExact(value) else np.asarray(value)
            if array.ndim == 0 or (has_shape and cnp.PyArray_SIZE(array) == 1):
                value = int(array.item())
            else:
                return read_array(value, array)
        except (OverflowError, TypeError, ValueError) as error:
            raise renamed(error, f"{name} must be an integer or an array of them") from None
    return value, value, value


cdef tuple read_array(value, cnp.ndarray array):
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


def check_wrapped(tuple parameters not None, cnp.dtype dtype not None):
    """Refuse parameters that `read_bounds` cannot have returned."""
    arrays = [np.asarray(each) for each in parameters]
    if any([array.dtype.kind not in "iu" for array in arrays]):
        raise TypeError("the bounds must be integers of 64 bits")
    low, high, endpoint = [array.astype(np.uint64) for array in arrays]
    if np.any(endpoint > 1):
        raise ValueError(f"endpoint must be 0 or 1, got {endpoint}")
    last = np.asarray(np.subtract(np.add(high, endpoint), np.uint64(1)))
    unwrapped = np.int64 if dtype.kind == b"i" else np.uint64
    read_bounds(low.view(unwrapped), last.view(unwrapped), True, dtype, None)


cdef refuse_range(name, bound, requirement, least, greatest):
    def is_within(parts):
        return least <= int(parts[0].min()) and int(parts[0].max()) <= greatest

    (item,), where = first_fault(is_within, [unbroadcast(np.asarray(bound))])
    raise ValueError(f"{name} must be {requirement}, got {int(item)}{where}")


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
    raise ValueError(f"low must {requirement} high, got low={int(low)}, high={int(high)}{where}")
