# Draw on the words of uniforms that the caller made.

# The words of a float64 cost about as much as those of Philox, and these that much more.
cdef double NS_PER_LONG_DOUBLE = 20

cdef cnp.dtype FLOAT64 = np.dtype(np.float64), LONG_DOUBLE = np.dtype(np.longdouble)
# How far a number from 1 to 2 may be below the step that it stands for. A narrow type has rounded
# it once, and a float64 has been through a few operations, as in np.linspace.
cdef dict NARROW_ROUNDINGS = {"float32": 2.0**-24, "float16": 2.0**-11, "bfloat16": 2.0**-8}
cdef double WIDE_ROUNDING = 2.0**-51


cdef struct uniforms_reader:
    philox_source source
    const char *next
    size_t width
    double rounding


cdef void read_doubles(philox_source *source, uint32_t *words, size_t count) noexcept nogil:
    cdef uniforms_reader *reader = <uniforms_reader *>source
    count >>= reader.width - 1
    kernels_for(count).words_of_uniforms(
        <const double *>reader.next, words, count, reader.width, reader.rounding
    )
    reader.next += count * sizeof(double)


cdef uint64_t rank_of(double u, double rounding) noexcept nogil:
    cdef uint32_t[2] words
    kernels_for(1).words_of_uniforms(&u, words, 1, 2, rounding)
    return words[0] | <uint64_t>words[1] << 32


cdef void read_long_doubles(philox_source *source, uint32_t *words, size_t count) noexcept nogil:
    """A cast to float64 would round away digits that the words have room for."""
    cdef uniforms_reader *reader = <uniforms_reader *>source
    cdef cnp.npy_longdouble u
    cdef uint64_t rank
    cdef size_t i
    for i in range(count >> (reader.width - 1)):
        memcpy(&u, reader.next, sizeof(u))
        reader.next += sizeof(u)
        rank = <uint64_t>(u * 2.0**64) if 0 <= u < 1 else UINT64_MAX
        if reader.rounding > 0 and 0 < u < 1:
            rank += rank_of(<double>u, reader.rounding) - rank_of(<double>u, 0)
        words[i * reader.width] = <uint32_t>rank
        words[(i + 1) * reader.width - 1] = <uint32_t>(rank >> 32)


@cython.final
@cython.internal
cdef class Digits(Source):
    """The leading binary digits of each number in the array, as one word or two."""

    cdef bint is_long
    cdef double rounding  # as words_of_uniforms takes it

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil:
        memset(reader, 0, sizeof(uniforms_reader))
        (<uniforms_reader *>reader).width = words
        (<uniforms_reader *>reader).rounding = self.rounding
        (<philox_source *>reader).read = read_long_doubles if self.is_long else read_doubles
        return <philox_source *>reader

    cdef void feed(self, philox_source *reader, const char *items) noexcept nogil:
        (<uniforms_reader *>reader).next = items


@cython.final
@cython.auto_pickle(False)
cdef class Inverse(Drawer):
    """Gives a quantile's sampler the words of `u`. It keeps no copy, so each call checks them."""

    cdef readonly cnp.ndarray u
    cdef readonly object threads

    def __cinit__(self, u, threads):
        if has_mask(u) and np.ma.is_masked(u):
            raise ValueError("u has masked items; fill them")
        self.u, self.threads = read_reals_exactly("u", u, True).view(), threads
        self.checked()

    cpdef draw(self, Sampler sampler, tuple parameters, size, dtype, out):
        if philox_mode_is_unusual():
            return draw_in_default_mode(self, sampler, parameters, size, dtype, out)
        cdef Request request = prepare(sampler, parameters, None, dtype, out, self.threads)
        cdef tuple shape = self.shape_with(request.shape, out is not None)
        cdef Digits source = self.checked()
        if sampler.default_dtype.kind != b"f":
            source.rounding = rounding_of(self.u.descr)
        if request.lists is not None:
            request.lists.hand_to(&request.job, self.threads, False)
        if out is None:
            out = empty_array(shape, request.dtype)
        else:
            source.array = copy_if_overwritten(source.array, out)
        cost = request.cost(out) + source.is_buffered(out) * NS_PER_BUFFER
        cost += source.is_long * NS_PER_LONG_DOUBLE
        fill_array(request, source, out, plan_fill(out, cost, False, self.threads))
        return out.item() if request.is_scalar and not shape else out

    cdef tuple shape_with(self, tuple shape, bint is_of_out):
        """Broadcast `u` to the shape of `out`, or with that of the parameters."""
        own = (<object>self.u).shape
        if is_of_out:
            check_broadcasts_to("u", own, "out", shape)
        if broadcasts_to(self.u, shape):
            return shape
        try:
            return np.broadcast_shapes(own, shape) if shape else own
        except ValueError:
            raise ValueError(
                f"u has shape {own}, which does not broadcast with the parameters' {shape}"
            ) from None

    cdef Digits checked(self):
        cdef Digits source = Digits.__new__(Digits)
        source.reader_bytes = sizeof(uniforms_reader)
        source.is_long = cnp.PyArray_TYPE(self.u) == cnp.NPY_LONGDOUBLE
        source.array_type = LONG_DOUBLE if source.is_long else FLOAT64
        source.array = cheapest_form(self.u, source.array_type)
        if not are_uniforms([source.array], self.threads):
            (item,), where = first_invalid(are_uniforms, [source.array])
            raise ValueError(f"u must be from 0 to 1, got {item!s}{where}")
        return source


cdef double rounding_of(cnp.dtype dtype) except -1:
    if dtype.type_num == cnp.NPY_DOUBLE:
        return WIDE_ROUNDING
    return NARROW_ROUNDINGS.get((<object>dtype).type.__name__, WIDE_ROUNDING)


cpdef bint are_uniforms(list values, threads=1) except -1:
    if cnp.PyArray_TYPE(values[0]) == cnp.NPY_LONGDOUBLE:
        return all([((x >= 0) & (x <= 1)).all() for x in in_chunks(values, [LONG_DOUBLE])])
    cdef philox_extremes found = extremes_of(values[0], threads)
    return found.least >= 0 and found.greatest <= 1 and not found.has_nan
