# Fill an array from words that the caller reserves.

# Few enough to be still in the cache when they are finished.
cdef object FINISHED_TOGETHER = 2**17


def fill_reserved(Sampler sampler not None, tuple parameters, out, reserve, finish=None):
    """Fill `out` from the position that `reserve` returns for its size, once all is valid.

    `finish` is called with the start and stop of each task, on the thread that drew it. The
    caller is `in_default_mode`.
    """
    if sampler.descriptor.spending == PHILOX_AS_NEEDED:
        raise TypeError(f"{sampler.name} spends as many words as it needs, so none can be reserved")
    cdef Request request = prepare(sampler, parameters, None, None, out, None)
    if sampler.descriptor.spending == PHILOX_IN_GROUPS and not cnp.PyArray_ISCARRAY(out):
        raise ValueError("out must be contiguous, aligned and native: an iterator would cut groups")
    most_values = None if finish is None else FINISHED_TOGETHER
    plan = plan_fill(out, request.cost(out), False, None, most_values)
    fill_array(request, reserved_at(to_position(reserve(out.size))), out, plan, finish)
