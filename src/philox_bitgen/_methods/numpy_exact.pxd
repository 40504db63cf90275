from .._engine.drawers cimport Eager


cdef random(Eager drawer, size, dtype, out)
cdef random_bytes(Eager drawer, length)
cdef integers(Eager drawer, low, high, size, dtype, endpoint)
