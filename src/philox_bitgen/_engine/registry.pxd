cimport numpy as cnp

from .._core cimport philox_sampler


cdef class Sampler:
    cdef readonly str name
    cdef readonly tuple parameters
    cdef readonly dict words
    cdef readonly str spending
    cdef readonly bint scalars_only, draws_rows
    cdef size_t index
    cdef cnp.dtype default_dtype
    cdef tuple array_types
    cdef const philox_sampler *descriptor

    cdef const philox_sampler *compiled_for(self, size_t values) noexcept nogil
    cdef cnp.dtype native_dtype(self, str name, dtype, int *loop)


cdef inline cnp.dtype array_type(Sampler sampler, Py_ssize_t parameter):
    """Return the type in which the kernel reads a parameter's values."""
    return <cnp.dtype>sampler.array_types[parameter]


cdef Sampler sampler_named(str name)
cdef cnp.dtype as_dtype(dtype)
