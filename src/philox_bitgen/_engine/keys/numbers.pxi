# The 64-bit number that each key stands for.

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)


cdef enum:
    TEXTS_AT_ONCE = 256
    # A list this short is read sooner than its layout is worked out.
    FEW_KEYS = 64


def hash_keys(column):
    """Return the 64-bit number that each key of a column stands for.

    ``at(hash_keys(column))`` gives the streams of ``at(column)``. So names can be hashed
    once for many draws, or taken into numba or C as integers.

    Parameters
    ----------
    column : array_like
        Anything that `Generator.at` takes as one key: integers, strings, bytes, UUIDs,
        times or whole floats, in a list or in a column of NumPy, pandas, polars or Arrow.

    Returns
    -------
    ndarray or numpy.uint64
        A new array of uint64 with the column's shape, or one number for one key.

    Notes
    -----
    NumPy has no such function. The numbers are the same on every machine and in every
    release. Those of integers and times are not scrambled, so draw with them: do not take
    them for random.

    Examples
    --------
    >>> pb.hash_keys(["ann", "bob"]).tolist()
    [11957940740637538957, 10566683571197309812]
    >>> print(pb.hash_keys(np.datetime64("1970-01-02")), pb.hash_keys(7.0))
    86400000000000 7
    """
    numbers = read_key(-1, column)
    if type(numbers) is int:
        return np.uint64(numbers)
    return numbers.astype(np.uint64, "C")


cdef read_key(Py_ssize_t place, key):
    """Return an int of 64 bits, or an array of integers that has an axis."""
    try:
        return numbers_of(key)
    except (TypeError, ValueError) as error:
        name = f"keys[{place}]" if place >= 0 else "column"
        raise renamed(error, f"{name} cannot be used") from None


cdef numbers_of(key):
    if isinstance(key, (int, str, bytes)):
        return number_of(key)
    if cnp.PyArray_CheckExact(key) and cnp.PyArray_ISINTEGER(key) and cnp.PyArray_NDIM(key) > 0:
        return key
    if isinstance(key, (np.integer, np.bool_)) and not isinstance(key, np.timedelta64):
        return number_of(int(key))
    # Arrow's scalars, like a bytearray, could pass for an array of their bytes.
    if isinstance(key, (bytearray, np.generic)) or hasattr(type(key), "as_py"):
        return number_of(plain_key(key))
    if type(key) is list and 0 < len(key) <= FEW_KEYS:
        if all([type(x) is int and -2**63 <= x < 2**63 for x in key]):
            return np.array(key, np.int64)
        if all([type(x) is str for x in key]):
            return numbers_of_items(np.array(key, object))
    if not cnp.PyArray_CheckExact(key):
        parts = [] if type(key) is list else numbers_by_level(key) or numbers_of_joined(key)
        if parts:
            return parts[0] if len(parts) == 1 else np.concatenate(parts)
        key = as_key_array(key)
    if key.ndim == 0:
        return number_of(int(key) if key.dtype == bool else plain_key(key[()]))
    return integers_of(key) if holds_numbers(key) else numbers_of_items(key)


cdef list numbers_by_level(column):
    """Return those of each part, if it is a categorical whose levels are all keys."""
    try:
        return [
            numbers_of(as_key_array(levels)).astype(np.uint64).take(codes)
            for levels, codes in coded_parts(column)
        ]
    except (TypeError, ValueError):  # If an item has the bad level, the slow way will name it.
        return []


cdef list numbers_of_joined(column):
    return [
        digests_between(np.frombuffer(data, np.uint8), np.require(places, None, "CA"))
        for data, places in joined_parts(column)
    ]


cdef cnp.ndarray digests_between(cnp.ndarray data, cnp.ndarray places):
    cdef Py_ssize_t i, done = 0, count = len(places) - 1, batch
    cdef cnp.ndarray numbers = np.zeros(count, np.uint64)
    cdef const int64_t *ends = <const int64_t *>cnp.PyArray_DATA(places)
    cdef philox_span[TEXTS_AT_ONCE] texts
    while done < count:
        batch = min(count - done, <Py_ssize_t>TEXTS_AT_ONCE)
        for i in range(done, done + batch):
            if not 0 <= ends[i] <= ends[i + 1] <= cnp.PyArray_DIM(data, 0):
                raise ValueError("its offsets lie outside its data")
            texts[i - done] = philox_span(cnp.PyArray_BYTES(data) + ends[i], ends[i + 1] - ends[i])
        kernels_for(count).digest_texts(texts, <uint64_t *>cnp.PyArray_DATA(numbers) + done, batch)
        done += batch
        PyErr_CheckSignals()
    return numbers


cpdef number_of(key):
    """Return the number of an int, a str or bytes."""
    if isinstance(key, int):
        if not -2**63 <= key <= UINT64_MAX:
            raise ValueError(
                "integers must be from -2**63 to 2**64 - 1; for longer ids, pass each as str(id)"
            )
        return key & UINT64_MAX
    cdef philox_span text
    cdef uint64_t digest = 0
    owner = open_text(key, &text)
    kernels_for(1).digest_texts(&text, &digest, 1)
    del owner
    return digest


cdef inline open_text(text, philox_span *span):
    """Point at the bytes, and return what owns them. A str would keep its UTF-8 for good."""
    if isinstance(text, str):
        if PyUnicode_IS_ASCII(text):
            span.start, span.bytes = PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text)
            return text
        text = PyUnicode_AsUTF8String(text)
    span.start, span.bytes = PyBytes_AS_STRING(text), PyBytes_GET_SIZE(text)
    return text


cdef cnp.ndarray numbers_of_items(cnp.ndarray array):
    """Texts wait for their digests, which are made side by side."""
    cdef cnp.ndarray numbers = np.zeros((<object>array).shape, np.uint64)
    cdef uint64_t *first = <uint64_t *>cnp.PyArray_DATA(numbers)
    cdef philox_span[TEXTS_AT_ONCE] texts
    cdef list owners = [None] * min(array.size, TEXTS_AT_ONCE)
    cdef Py_ssize_t i = 0, waiting = 0, count = array.size
    cdef bint is_text, are_texts = False
    items = cnp.PyArray_IterNew(array)
    try:
        for i in range(count):
            item = cnp.PyArray_GETITEM(array, cnp.PyArray_ITER_DATA(items))
            cnp.PyArray_ITER_NEXT(items)
            if type(item) is not str and type(item) is not int:
                item = plain_key(item)
            is_text = not isinstance(item, int)
            if i > 0 and is_text != are_texts:
                raise TypeError(MIXED)
            are_texts = is_text
            if is_text:
                owners[waiting] = open_text(item, &texts[waiting])
            else:
                first[i] = number_of(item)
            waiting += 1
            if waiting == TEXTS_AT_ONCE or i == count - 1:
                if are_texts:
                    kernels_for(count).digest_texts(texts, first + i + 1 - waiting, waiting)
                waiting = 0
                PyErr_CheckSignals()
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(at_index(i, (<object>array).shape) + str(error)) from None
    return numbers
