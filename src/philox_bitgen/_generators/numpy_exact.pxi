# Faster routes to the values of NumPy's own `random`, `bytes` and `integers`, on a PhiloxTF.
#
# Each takes only calls that are plainly valid. For any other it returns None before drawing,
# and NumPy's method gives the result or the error.

cdef Sampler UNIFORM = sampler_named("uniform")
cdef Sampler WORDS = sampler_named("words")
cdef Sampler INTEGERS = sampler_named("numpy_integers")

# An instance also spares NumPy's own methods a conversion.
cdef cnp.dtype FLOAT64 = np.dtype(np.float64), FLOAT32 = np.dtype(np.float32)
cdef dict INTEGER_TYPES = {
    np.dtype(name): (np.dtype(name), np.iinfo(name).min, np.iinfo(name).max)
    for name in INTEGERS.words
}


cdef exact_random(Eager drawer, size, dtype, out):
    """Draw uniform values. Like NumPy, fill `out` in memory order."""
    dtype = as_dtype(dtype)
    if not (dtype is FLOAT64 or dtype is FLOAT32):
        return None
    if out is None:
        if size is None or (type(size) is int and size >= 0):
            return drawer.draw(UNIFORM, (), size, dtype, None)
        return drawer.draw(UNIFORM, (), None, None, empty_array(size, dtype))
    if not ((cnp.PyArray_ISCARRAY(out) or cnp.PyArray_ISFARRAY(out)) and out.dtype == dtype):
        return None
    if size is not None and not np.array_equal(np.atleast_1d(size), out.shape):
        return None
    drawer.draw(UNIFORM, (), None, None, out if cnp.PyArray_ISCARRAY(out) else np.asarray(out).T)
    return out


cdef exact_bytes(Eager drawer, length):
    """Draw whole words, little-endian, and drop the bytes that are left over."""
    if not (is_integer(length) and 0 < length < 2**62):
        return None
    # BytesIO lets the words be written straight into the object that it returns.
    try:
        buffer = io.BytesIO(PyBytes_FromStringAndSize(NULL, -(-int(length) // 4) * 4))
    except MemoryError:
        raise MemoryError(f"Unable to allocate {length / 2**30:.3g} GiB for length") from None
    drawer.draw(WORDS, (), None, None, np.frombuffer(buffer.getbuffer(), "<u4"))
    buffer.truncate(int(length))
    return buffer.getvalue()


cdef exact_integers(Eager drawer, low, high, size, dtype, endpoint):
    """Draw an array of 32- or 64-bit integers between scalar bounds."""
    if high is None:
        low, high = 0, low
    known = INTEGER_TYPES.get(as_dtype(dtype))
    if known is None or not (is_integer(low) and is_integer(high)):
        return None
    dtype, least, greatest = known
    first, last = int(low), int(high) - (not endpoint)
    if not least <= first < last <= greatest:
        return None
    out = empty_array(size, dtype)
    return drawer.draw(INTEGERS, (first % 2**64, last - first), None, None, out)


cdef inline bint is_integer(value):
    return isinstance(value, (int, cnp.integer))
