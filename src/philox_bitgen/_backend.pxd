from ._core cimport philox_kernels


cdef const philox_kernels *active_kernels() noexcept nogil
