# Draw quantiles, from uniforms that the caller made.

# The words of a float64 cost about as much as those of Philox, and these that much more.
cdef double NS_PER_LONG_DOUBLE = 20
# How far a number from 1 to 2 may be below the step that it stands for. A narrow type has rounded
# it once, and a float64 has been through a few operations, as in np.linspace.
cdef dict NARROW_ROUNDINGS = {"float32": 2.0**-24, "float16": 2.0**-11, "bfloat16": 2.0**-8}
cdef double WIDE_ROUNDING = 2.0**-51
# It takes that rounding as its last parameter, and wants the digits of u as they are.
cdef Sampler OF_INTEGERS = sampler_named("integers_quantile")


@cython.final
@cython.auto_pickle(False)
cdef class Inverse(Drawer):
    """Gives a quantile's sampler the words of `u`. It keeps no copy, so each call checks them."""

    cdef readonly cnp.ndarray u

    def __cinit__(self, u, threads):
        if has_mask(u) and np.ma.is_masked(u):
            raise ValueError("u has masked items; fill them")
        self.u, self.threads = read_reals_exactly("u", u, True).view(), threads
        self.checked()

    cdef request_for(self, Sampler sampler, tuple parameters, size, dtype, out):
        if sampler.quantile is None:
            raise TypeError(f"{sampler.name} is no quantile of one uniform")
        cdef Sampler twin = sampler.quantile
        cdef Py_ssize_t i
        if twin is OF_INTEGERS:
            parameters += (rounding_of(self.u.descr),)
        for i in range(len(parameters), len(twin.parameters)):
            parameters += (twin.descriptor.parameters[i].absent,)
        cdef Request request = prepare(twin, parameters, None, dtype, out, self.threads)
        request.shape = self.shape_with(request.shape, out is not None)
        request.is_scalar &= not request.shape
        return request

    cdef int fill(self, given, cnp.ndarray out) except -1:
        cdef Request request = <Request>given
        cdef Digits source = self.checked()
        if request.sampler.default_dtype.kind != b"f" and request.sampler is not OF_INTEGERS:
            source.rounding = rounding_of(self.u.descr)
        if request.has_out:
            source.array = copy_if_overwritten(source.array, out)
        cost = request.cost(out) + source.is_buffered(out) * NS_PER_BUFFER
        cost += source.is_long * NS_PER_LONG_DOUBLE
        return fill_array(request, source, out, plan_fill(out, cost, False, self.threads))

    cdef tuple shape_with(self, tuple shape, bint is_of_out):
        """Broadcast `u` to the shape of `out`, or with that of the parameters."""
        own = (<object>self.u).shape
        if is_of_out:
            check_broadcasts_to("u", own, "out", shape)
        if broadcasts_to(self.u, shape):
            return shape
        try:
            return np.broadcast_shapes(own, shape) if shape else own
        except ValueError:
            raise ValueError(
                f"u has shape {own}, which does not broadcast with the parameters' {shape}"
            ) from None

    cdef Digits checked(self):
        cdef Digits source = Digits.__new__(Digits)
        source.reader_bytes = sizeof(uniforms_reader)
        source.is_long = cnp.PyArray_TYPE(self.u) == cnp.NPY_LONGDOUBLE
        source.array_type = LONG_DOUBLE if source.is_long else FLOAT64
        source.array = cheapest_form(self.u, source.array_type)
        if not are_uniforms([source.array], self.threads):
            (item,), where = first_invalid(are_uniforms, [source.array])
            raise ValueError(f"u must be from 0 to 1, got {item!s}{where}")
        return source


cdef double rounding_of(cnp.dtype dtype) except -1:
    if dtype.type_num == cnp.NPY_DOUBLE:
        return WIDE_ROUNDING
    return NARROW_ROUNDINGS.get((<object>dtype).type.__name__, WIDE_ROUNDING)


cpdef bint are_uniforms(list values, threads=1) except -1:
    if cnp.PyArray_TYPE(values[0]) == cnp.NPY_LONGDOUBLE:
        return all([((x >= 0) & (x <= 1)).all() for x in in_chunks(values, [LONG_DOUBLE])])
    cdef philox_extremes found = extremes_of(values[0], threads)
    return found.least >= 0 and found.greatest <= 1 and not found.has_nan
