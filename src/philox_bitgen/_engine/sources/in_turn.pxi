# The words of any bit generator, in its own order.


cdef struct capsule_source:
    philox_source source
    bitgen_t *bitgen


@cython.final
@cython.internal
cdef class InTurn(Source):
    """A bit generator's next words. The reader keeps it alive, holds its lock and goes in order."""

    cdef philox_source *own
    cdef capsule_source singles, pairs

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil:
        if self.own != NULL:
            return self.own
        # In most bit generators, next_uint64 is not next_uint32 twice.
        return &self.pairs.source if words > 0 and words % 2 == 0 else &self.singles.source


cdef InTurn in_turn(bit_generator):
    cdef InTurn source = InTurn.__new__(InTurn)
    if isinstance(bit_generator, WordStream):
        (<WordStream>bit_generator).check_usable()
        source.own = &(<WordStream>bit_generator).stream.source
        return source
    if isinstance(bit_generator, SmallStream):
        source.own = &(<SmallStream>bit_generator).reader.source
        return source
    source.singles.source.read, source.pairs.source.read = read_singles, read_pairs
    source.singles.bitgen = <bitgen_t *>PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
    source.pairs.bitgen = source.singles.bitgen
    return source


cdef void read_singles(philox_source *source, uint32_t *words, size_t count) noexcept nogil:
    cdef bitgen_t *bitgen = (<capsule_source *>source).bitgen
    cdef size_t i
    for i in range(count):
        words[i] = bitgen.next_uint32(bitgen.state)


cdef void read_pairs(philox_source *source, uint32_t *words, size_t count) noexcept nogil:
    cdef bitgen_t *bitgen = (<capsule_source *>source).bitgen
    cdef uint64_t pair
    cdef size_t i
    for i in range(0, count, 2):
        pair = bitgen.next_uint64(bitgen.state)
        words[i] = <uint32_t>pair
        words[i + 1] = <uint32_t>(pair >> 32)
