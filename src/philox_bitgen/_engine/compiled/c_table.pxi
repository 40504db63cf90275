# The table behind <philox_bitgen/samplers.h>.


cdef extern from "philox_bitgen/library.h":
    const char *PHILOX_TABLE_NAME
    int PHILOX_TABLE_VERSION

    ctypedef struct philox_table:
        int version
        int (*get_keys)(object, object, philox_keys *) except -1
        int (*get_rng)(object, philox_rng *) except -1
        int (*put_rng)(object, const philox_rng *) except -1
        const philox_call *(*find_call)(const char *) noexcept nogil
        const char *(*draw)(
            const philox_call *, philox_rng *, const philox_number *, unsigned, philox_number *
        ) noexcept nogil
        int (*get_law)(object, philox_law *) except -1
        const char *(*draw_from_law)(
            const philox_call *, philox_rng *, const philox_law *, philox_number *, philox_number *
        ) noexcept nogil


cdef WordStream word_stream_of(rng):
    bit_generator = rng.bit_generator if isinstance(rng, np.random.Generator) else rng
    if not isinstance(bit_generator, WordStream):
        kind = type(bit_generator).__name__
        raise TypeError(f"rng must be a PhiloxTF or a Generator on one, not a {kind}")
    return bit_generator


cdef uint64_t read_single_key(Py_ssize_t place, key) except? 0:
    number = read_key(place, key)
    if type(number) is not int:
        raise TypeError(f"keys[{place}] must be one key, not an array")
    return number


cdef int get_keys(rng, leading_keys, philox_keys *keys) except -1:
    if not isinstance(leading_keys, tuple):
        raise TypeError(f"leading_keys must be a tuple, not a {type(leading_keys).__name__}")
    key, base = word_stream_of(rng).root_of_keys()
    cdef philox_keys found = philox_keys(key, base)
    for place, key in enumerate(leading_keys):
        found = philox_add_key(found, read_single_key(place, key))
    keys[0] = found
    return 0


cdef int get_rng(rng, philox_rng *r) except -1:
    r[0] = philox_rng_at(word_stream_of(rng).tell())
    return 0


cdef int put_rng(rng, const philox_rng *r) except -1:
    cdef WordStream bit_generator = word_stream_of(rng)
    bit_generator.check_usable()
    with bit_generator.lock:
        philox_stream_seek(&bit_generator.stream, philox_rng_tell(r))
    return 0


cdef int get_law(tabulated, philox_law *law) except -1:
    law[0] = as_laws(tabulated, "tabulated").view
    return 0


cdef philox_table c_table = philox_table(
    PHILOX_TABLE_VERSION, get_keys, get_rng, put_rng, philox_find_call, philox_rng_draw, get_law,
    philox_rng_draw_from_law,
)
C_TABLE = PyCapsule_New(&c_table, PHILOX_TABLE_NAME, NULL)
