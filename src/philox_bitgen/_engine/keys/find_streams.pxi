# Find the streams that the keys of `Generator.at` name.

# In words. No stream comes so far.
cdef object LAST_BLOCK = 4 * (2**64 - 1)
cdef Py_ssize_t MANY_KEYS = 4096
cdef Sampler PAIRS = sampler_named("pairs")


def find_streams(tuple root, tuple keys, threads):
    """Return their keys, offsets and base, as Lockstep takes them. One offset is an int."""
    if not keys:
        raise TypeError("at takes at least one key")
    cdef list numbers = [read_key(place, given) for place, given in enumerate(keys)]
    check_key_shapes(numbers)
    key, base = root
    for number in numbers[:-1]:
        key, base = descend(key, substream_of(base, number), threads)
    offsets = as_offsets(numbers[-1]) if type(base) is int else None
    if offsets is None:
        return key, substream_of(base, numbers[-1]), None
    return key, offsets, base


cdef as_offsets(number):
    """Return a long array's copy in uint32, if it fits.

    Fresh memory for a full copy, beside that of the result, would take longer than Philox.
    """
    if type(number) is int or number.size < MANY_KEYS or not 0 <= number.item(-1) < 2**32:
        return None
    if not (is_plain(number, cnp.NPY_INT64) or is_plain(number, cnp.NPY_UINT64)):
        return number.astype(np.uint32, "C") if number.itemsize <= 4 and number.min() >= 0 else None
    cdef cnp.ndarray offsets = np.empty(number.shape, np.uint32)
    cdef const uint64_t *numbers = <const uint64_t *>cnp.PyArray_DATA(number)
    cdef uint32_t *words = <uint32_t *>cnp.PyArray_DATA(offsets)
    cdef size_t count = cnp.PyArray_SIZE(offsets)
    cdef bint fit
    with nogil:
        fit = kernels_for(count).narrow(numbers, words, count)
    return offsets if fit else None


cdef substream_of(base, number):
    if type(base) is int and type(number) is int:
        return <uint64_t>base + <uint64_t>number
    return np.add(as_uint64(base), as_uint64(number), dtype=np.uint64, casting="unsafe", order="C")


cdef inline as_uint64(number):
    if type(number) is int:
        return np.uint64(number)
    # A view spares the addition a cast.
    return number.view(np.uint64) if number.dtype == np.int64 else number


cdef tuple descend(key, substream, threads):
    """Return the key and the base in a substream's last block."""
    if type(substream) is not int:
        streams = Lockstep(as_uint64(key), substream, LAST_BLOCK, threads)
        pairs = streams.draw(PAIRS, (), 2, None, None)
        return pairs[..., 0], pairs[..., 1]
    cdef philox_keys below = philox_add_key(philox_keys(key, substream), 0)
    return below.key, below.base


cdef check_key_shapes(list numbers):
    shapes = [number.shape for number in numbers if type(number) is not int]
    if len(shapes) > 1:
        try:
            np.broadcast_shapes(*shapes)
        except ValueError:
            listed = ", ".join(map(str, shapes))
            raise ValueError(f"the keys' shapes do not broadcast together: {listed}") from None
