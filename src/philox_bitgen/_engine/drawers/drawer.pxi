# The steps of every draw. A sampling method hands its arguments to the drawer of its object.


@cython.auto_pickle(False)
cdef class Drawer:
    """A subclass says where the words come from, by its `fill`."""

    cpdef draw(self, Sampler sampler, tuple parameters, size, dtype, out):
        """Return a method's result. Nothing changes unless every argument is valid."""
        if philox_mode_is_unusual():
            return call_in_default_mode(self.draw, (sampler, parameters, size, dtype, out))
        cdef Request request = <Request>self.request_for(sampler, parameters, size, dtype, out)
        if request.is_scalar:
            return self.draw_scalar(request)
        if out is None:
            out = empty_array(request.shape, request.dtype)
        if cnp.PyArray_SIZE(out) > 0:
            self.fill(request, <cnp.ndarray>out)
        return out

    cdef request_for(self, Sampler sampler, tuple parameters, size, dtype, out):
        return prepare(sampler, parameters, size, dtype, out, self.threads)

    cdef draw_scalar(self, request):
        out = empty_array((), (<Request>request).dtype)
        self.fill(request, out)
        return out.item()

    cdef int fill(self, request, cnp.ndarray out) except -1:
        raise NotImplementedError


cdef cnp.ndarray as_values(Request request, cnp.ndarray out):
    """If values are rows, view each as one item."""
    if not request.sampler.draws_rows:
        return out
    return as_items(out, request.job.components).reshape(request.shape[:-1])
