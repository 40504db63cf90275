from ._core cimport philox_backends, philox_kernels


cdef const philox_backends *active_backends() noexcept nogil
cdef const philox_kernels *kernels_for(size_t values) noexcept nogil
