cdef draw_normal(owner, loc, scale, size, dtype, out)
