# The words of uniforms that the caller made.

cdef cnp.dtype FLOAT64 = np.dtype(np.float64), LONG_DOUBLE = np.dtype(np.longdouble)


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
