"""Two ways for compiled code to use PhiloxTF without the GIL."""

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint32_t
from numpy.random cimport bitgen_t


cdef extern from "philox_bitgen/philox.h" nogil:
    void philox_block(const uint32_t *key, const uint32_t *counter, uint32_t *block)


def count_hits(bit_generator, Py_ssize_t darts):
    """Throw darts at the unit square, and count those inside the quarter circle."""
    # The capsule does not keep the bit generator alive: this function's argument does.
    cdef bitgen_t *bitgen = <bitgen_t *>PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
    cdef Py_ssize_t hits = 0
    cdef double x, y
    with bit_generator.lock, nogil:
        for _ in range(darts):
            x = bitgen.next_double(bitgen.state)
            y = bitgen.next_double(bitgen.state)
            hits += x * x + y * y < 1
    return hits


def block_at(key_words, counter_words):
    """Return the four words at any key and counter, with no generator and no state."""
    cdef uint32_t[2] key = key_words
    cdef uint32_t[4] counter = counter_words
    cdef uint32_t[4] block
    with nogil:
        philox_block(key, counter, block)
    return block
