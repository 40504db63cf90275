"""Four ways for compiled code to draw from PhiloxTF without the GIL."""

from cpython.pycapsule cimport PyCapsule_GetPointer
from cython.parallel cimport prange
from libc.stdint cimport uint32_t
from numpy.random cimport bitgen_t

from philox_bitgen.samplers cimport (
    philox_at,
    philox_error,
    philox_get_keys,
    philox_get_rng,
    philox_import,
    philox_keys,
    philox_normal,
    philox_put_rng,
    philox_rng,
)

import numpy as np

philox_import()


cdef extern from "philox_bitgen/philox.h" nogil:
    void philox_block(const uint32_t *key, const uint32_t *counter, uint32_t *block)


cdef Py_ssize_t throw(philox_rng *r, double spread, Py_ssize_t darts) except -1 nogil:
    """Aim at the centre of a board of radius 1, and count the darts that hit it."""
    cdef Py_ssize_t hits = 0
    cdef double x, y
    for _ in range(darts):
        x = philox_normal(r, 0, spread)
        y = philox_normal(r, 0, spread)
        hits += x * x + y * y < 1
    if philox_error(r) != NULL:
        with gil:
            raise ValueError(philox_error(r).decode())
    return hits


def play_round(rng, int number, const double[:] spreads, Py_ssize_t darts, int threads):
    """Return each player's hits. Each has a keyed stream, so `threads` changes no result."""
    cdef philox_keys keys
    cdef philox_rng r
    cdef Py_ssize_t player
    hits = np.empty(len(spreads), np.intp)
    cdef Py_ssize_t[:] out = hits
    philox_get_keys(rng, ("round", number), &keys)
    for player in prange(spreads.shape[0], nogil=True, num_threads=threads):
        r = philox_at(keys, player)  # Assigning it here makes it the thread's own.
        out[player] = throw(&r, spreads[player], darts)
    return hits


def practise(rng, double spread, Py_ssize_t darts):
    """Return one player's hits, drawn from the generator's own stream, which moves."""
    cdef philox_rng r
    cdef Py_ssize_t hits
    with rng.bit_generator.lock:
        philox_get_rng(rng, &r)
        with nogil:
            hits = throw(&r, spread, darts)
        philox_put_rng(rng, &r)
    return hits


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
