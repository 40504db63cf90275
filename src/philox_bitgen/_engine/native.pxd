# What the other extension modules use of the engine.
cimport cython
cimport numpy as cnp
from numpy.random.bit_generator cimport BitGenerator

include "kernels/declarations.pxi"


cdef const philox_backends *active_backends() noexcept nogil


@cython.final
cdef class Sampler:
    cdef readonly str name
    cdef readonly tuple parameters
    cdef readonly dict words
    cdef readonly str spending, inlining
    cdef readonly Sampler quantile
    cdef readonly bint scalars_only, draws_rows, has_bounds
    cdef size_t index
    cdef cnp.dtype default_dtype
    cdef tuple array_types
    cdef const philox_sampler *descriptor
    cdef const philox_call *call  # NULL unless it has a one-value form

    cdef const philox_sampler *compiled_for(self, size_t values) noexcept nogil
    cdef cnp.dtype native_dtype(self, str name, dtype, int *loop)


cdef Sampler sampler_named(str name)
cdef cnp.dtype as_dtype(dtype)
cdef cnp.ndarray real_array(str name, value)
cdef tuple read_bounds(low, high, bint endpoint, philox_type result_type, size)
cdef cnp.ndarray empty_array(size, cnp.dtype dtype)


cdef class GuardedBitGenerator(BitGenerator):
    cdef bint seeded, usable

    cdef int check_usable(self) except -1


cdef class WordStream(GuardedBitGenerator):
    cdef philox_stream stream
    cdef philox_handle *handle  # NULL until numba needs it

    cdef tuple hash_seed(self)
    cdef tuple root_of_keys(self)
    cdef int update_handle(self) except -1
    cdef int refuse_in_jitted_call(self) except -1
    cdef philox_position tell(self) except *
    cdef philox_position skip(self, words) except *


cdef class Drawer:
    cdef public object threads
    cdef public object last_correlator  # of multivariate_normal

    cpdef draw(self, Sampler sampler, tuple parameters, size, dtype, out)
    cdef request_for(self, Sampler sampler, tuple parameters, size, dtype, out)
    cdef draw_scalar(self, request)
    cdef int fill(self, request, cnp.ndarray out) except -1


cdef inline draw(owner, Sampler sampler, tuple parameters, size, dtype, out):
    """Hand a method's arguments to the drawer of its object."""
    return (<Drawer?>owner._drawer).draw(sampler, parameters, size, dtype, out)


@cython.final
cdef class Eager(Drawer):
    cdef readonly object bit_generator
    cdef bint can_reserve
    cdef object acquire, release, next_words
