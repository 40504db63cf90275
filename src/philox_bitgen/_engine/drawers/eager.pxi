# Draw at once, from a bit generator's next words.


cdef union any_number:
    double float64
    float float32
    int64_t int64


@cython.auto_pickle(False)
cdef class Eager(Drawer):
    """Draws at once from any bit generator, on at most `threads` threads."""

    def __cinit__(self, bit_generator, threads):
        self.next_words = in_turn(bit_generator)
        self.bit_generator, self.threads = bit_generator, threads
        # A with statement would look these up on every call.
        lock = bit_generator.lock
        self.can_reserve = isinstance(bit_generator, WordStream)
        self.acquire = lock.__enter__
        if self.can_reserve:
            self.release = lock.release
        else:  # Another bit generator's lock may be any context manager.
            self.release = partial(lock.__exit__, None, None, None)

    cpdef draw(self, Sampler sampler, tuple parameters, size, dtype, out):
        if sampler.descriptor.spending == PHILOX_IN_GROUPS:
            raise TypeError(f"{sampler.name} may read past its words, so it needs fill_reserved")
        cdef philox_job job
        if size is None and dtype is None and out is None and not philox_mode_is_unusual():
            if read_plain_call(sampler, parameters, &job):
                return draw_number(self, sampler, 0, &job)
        return Drawer.draw(self, sampler, parameters, size, dtype, out)

    cdef draw_scalar(self, given):
        cdef Request request = <Request>given
        if request.job.type in (PHILOX_FLOAT64, PHILOX_FLOAT32, PHILOX_INT64):
            return draw_number(self, request.sampler, request.loop_index, &request.job)
        return Drawer.draw_scalar(self, request)

    cdef int fill(self, given, cnp.ndarray out) except -1:
        cdef Request request = <Request>given
        if request.sampler.draws_rows:
            return fill_rows(self, request, out)
        return fill_eagerly(self, request, out)


cdef draw_by_form(Eager drawer, const philox_call *call, const philox_job *job):
    cdef uint32_t[PHILOX_MOST_VALUE_WORDS] words
    cdef philox_number[PHILOX_MOST_PARAMETERS] parameters
    cdef philox_number value
    cdef unsigned i, absent = 0
    for i in range(<unsigned>PHILOX_MOST_PARAMETERS):
        parameters[i].integer = job.arguments[i].integer
        absent |= (not job.arguments[i].given) << i
    if call.has_law:
        parameters[0].law = job.arguments[0].laws + <Py_ssize_t>job.arguments[0].real
    cdef philox_source *source = (<Source>drawer.next_words).open(NULL, 0, job.words)
    drawer.acquire()
    source.read(source, words, job.words)
    drawer.release()
    call.form(words, parameters, absent, NAN, &value)
    if job.type == PHILOX_INT64:
        return value.integer
    return value.real


cdef draw_number(Eager drawer, Sampler sampler, int loop, philox_job *job):
    if loop == 0 and sampler.call != NULL and not sampler.call.has_list:
        return draw_by_form(drawer, sampler.call, job)
    cdef const philox_sampler *descriptor = sampler.compiled_for(1)
    cdef any_number value
    cdef Memory memory
    borrow(&memory, descriptor.scratch_bytes + PHILOX_SCRATCH_ALIGNMENT)
    job.out, job.count, job.scratch = &value, 1, aligned(memory.start)
    job.source = (<Source>drawer.next_words).open(NULL, 0, job.words)
    try:
        drawer.acquire()
        descriptor.loops[loop].fill(job)
        drawer.release()
    finally:
        give_back(memory)
    if job.type == PHILOX_INT64:
        return value.int64
    return value.float64 if job.type == PHILOX_FLOAT64 else value.float32


cdef int fill_rows(Eager drawer, Request request, cnp.ndarray out) except -1:
    cdef Py_ssize_t size = cnp.PyArray_SIZE(out), length = request.job.components
    if request.arrays is None and size <= SHORT_FILL_VALUES:
        return fill_short(drawer, request, cnp.PyArray_DATA(out), size // length)
    return fill_eagerly(drawer, request, as_values(request, out))


cdef int fill_short(Eager drawer, Request request, void *out, size_t count) except -1:
    drawer.acquire()
    try:
        return fill_memory(request, <Source>drawer.next_words, out, 0, count, False)
    finally:
        drawer.release()


cdef int fill_eagerly(Eager drawer, Request request, cnp.ndarray out) except -1:
    cdef philox_spending spending = request.sampler.descriptor.spending
    cdef bint are_rows = request.sampler.draws_rows
    cdef bint is_long = cnp.PyArray_SIZE(out) * request.job.components > SHORT_FILL_VALUES
    if is_long and drawer.can_reserve and spending == PHILOX_PER_VALUE:
        plan = plan_fill(out, request.cost(out), are_rows, drawer.threads)
        words = (<object>out).size * request.job.words
        start = (<WordStream>drawer.bit_generator).skip(words)
        return fill_array(request, reserved_at(start), out, plan)
    plan = plan_fill(out, request.cost(out), are_rows, 1) if is_long else None
    drawer.acquire()
    try:
        return fill_array(request, <Source>drawer.next_words, out, plan)
    finally:
        drawer.release()
