from numpy.random cimport bitgen_t

from ._core cimport philox_runs, philox_source, philox_stream


cdef struct capsule_source:
    philox_source source
    bitgen_t *bitgen
    bint in_pairs


cdef philox_source *open_bit_generator(
    bit_generator, capsule_source *storage, bint in_pairs
) except NULL


cdef class Source:
    cdef philox_source *words
    cdef capsule_source capsule
    cdef philox_stream stream
    cdef philox_runs runs
    cdef object borrowed
