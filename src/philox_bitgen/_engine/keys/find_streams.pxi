# Find the streams that the keys of `Generator.at` name.

# In words. No stream comes so far.
cdef object LAST_BLOCK = 4 * (2**64 - 1)
cdef object blake2b = hashlib.blake2b
cdef Sampler PAIRS = sampler_named("pairs")
cdef str BY_COLUMNS = "pass each column as a key of its own, as in at(countries, days)"


def find_streams(tuple root, tuple keys, threads):
    """Return their keys and substreams: ints, or uint64 arrays if any of `keys` is an array."""
    if not keys:
        raise TypeError("at takes at least one key")
    cdef list numbers = [read_key(place, given) for place, given in enumerate(keys)]
    check_key_shapes(numbers)
    key, base = root
    for number in numbers[:-1]:
        key, base = descend(key, substream_of(base, number), threads)
    return key, substream_of(base, numbers[-1])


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


cdef read_key(Py_ssize_t place, key):
    """Return an int of 64 bits, or an array of integers that has an axis."""
    try:
        if isinstance(key, (int, str)):
            return read_scalar_key(key)
        if isinstance(key, np.ma.MaskedArray) and np.ma.is_masked(key):
            raise ValueError("it has masked items; fill them")
        array = key if cnp.PyArray_CheckExact(key) else as_key_array(key)
        if array.ndim == 0:
            return read_scalar_key(array.item() if array.dtype.kind not in "mM" else key)
        return array if array.dtype.kind in "iu" else read_other_keys(key, array)
    except TypeError as error:
        raise TypeError(
            f"keys[{place}] must be an integer, a str, or an array of them: {error}"
        ) from None
    except ValueError as error:
        raise ValueError(f"keys[{place}] cannot be used: {error}") from None


cdef as_key_array(key):
    """Refuse ids that have several parts, which an array would take for several ids."""
    if isinstance(key, tuple):
        raise TypeError(advice_on_key(key))
    if hasattr(type(key), "columns"):
        raise TypeError(f"it is a {type(key).__name__}; {BY_COLUMNS}")
    # In an array of text, every string would take as much memory as the longest.
    array = to_array(key, object if starts_with_text(key) else None)
    if array.ndim > 1 and holds_tuples(key, array.ndim - 1):
        raise TypeError(f"it holds tuples; {BY_COLUMNS}")
    if array.ndim > len(getattr(key, "shape", array.shape)):
        raise TypeError(f"its items have several fields; {BY_COLUMNS}")
    return array


cdef bint holds_tuples(key, Py_ssize_t depth) except -1:
    for item in key if depth > 0 and isinstance(key, Sequence) else ():
        if isinstance(item, tuple) or holds_tuples(item, depth - 1):
            return True
    return False


cdef bint starts_with_text(key) except -1:
    for _ in range(<int>PHILOX_MOST_AXES):  # A list can hold itself.
        if not isinstance(key, (list, tuple)) or not key:
            break
        key = key[0]
    return isinstance(key, str)


cpdef string_key(key):
    """Return the integer that a str stands for."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), "little")


cdef read_scalar_key(key):
    if isinstance(key, str):
        return string_key(key)
    return read_integer_key(key)


cdef read_integer_key(item):
    if not hasattr(item, "__index__"):
        raise TypeError(advice_on_key(item))
    number = operator.index(item)
    if not -2**63 <= number <= UINT64_MAX:
        raise ValueError("integers must be from -2**63 to 2**64 - 1; hash others to 64 bits")
    return number & UINT64_MAX


cdef read_other_keys(key, array):
    # To give a list one type, NumPy may have rounded its integers, or written them as strings.
    if isinstance(key, Sequence) and array.dtype != object:
        array = to_array(key, object)
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise TypeError(advice_on_key(NAN))
    if array.dtype.kind not in "OTU" and array.size > 0:
        raise TypeError(advice_on_key(array.flat[0]))
    numbers = np.empty(array.shape, np.uint64)
    cdef uint64_t *next = <uint64_t *>cnp.PyArray_DATA(numbers)
    items = cnp.PyArray_IterNew(array)
    cdef Py_ssize_t i = 0
    cdef bint is_text = False
    try:
        for i in range(array.size):
            item = cnp.PyArray_GETITEM(array, cnp.PyArray_ITER_DATA(items))
            if type(item) is not str and isinstance(item, (bool, np.bool_)):
                raise TypeError(advice_on_key(item))
            if type(item) is not str and isinstance(item, tuple):
                raise TypeError(f"it holds tuples; {BY_COLUMNS}")
            next[i] = read_scalar_key(item)
            if i == 0:
                is_text = isinstance(item, str)
            elif isinstance(item, str) != is_text:
                raise TypeError(
                    'integers are mixed with strings, so 7 and "7" would get two streams; read '
                    "the whole column as text, as with read_csv(..., dtype=str)"
                )
            cnp.PyArray_ITER_NEXT(items)
            PyErr_CheckSignals()
    except (TypeError, ValueError) as error:
        where = index_text(np.unravel_index(i, array.shape))
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"at index {where}, {error}") from None
    return numbers


cdef str advice_on_key(item):
    if isinstance(item, (bool, np.bool_)):
        return "it holds bools; pass ids[mask] or np.flatnonzero(mask)"
    if isinstance(item, tuple):
        return "a tuple is not one key; write `*key`, or pass a list"
    if isinstance(item, bytes):
        return "it holds a bytes object; decode it to a str"
    if item is None or (isinstance(item, (float, np.floating)) and item != item):
        return "it has missing values; drop or fill them"
    if isinstance(item, (float, np.floating)):
        return f"it holds the float {item}; pass whole steps or ids, as with astype(np.int64)"
    return f"it holds a {type(item).__name__}"
