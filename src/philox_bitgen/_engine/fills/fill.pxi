# Run a request's kernel over an array, in C order, whatever its layout and its parameters'.

# NumPy's own declarations of these differ between the releases that we build with.
cdef extern from "numpy/arrayobject.h":
    ctypedef struct NpyIter:
        pass

    ctypedef int (*next_function "NpyIter_IterNextFunc *")(NpyIter *) noexcept nogil

    enum:
        NPY_ITER_BUFFERED, NPY_ITER_DELAY_BUFALLOC, NPY_ITER_EXTERNAL_LOOP, NPY_ITER_RANGED
        NPY_ITER_ALIGNED, NPY_ITER_CONTIG, NPY_ITER_READONLY, NPY_ITER_WRITEONLY

    NpyIter *NpyIter_MultiNew(
        int, void *, cnp.npy_uint32, cnp.NPY_ORDER, cnp.NPY_CASTING, cnp.npy_uint32 *, void *
    ) except NULL
    int NpyIter_ResetToIterIndexRange(NpyIter *, cnp.npy_intp, cnp.npy_intp, char **) except 0
    void *NpyIter_GetIterNext(NpyIter *, char **) except NULL
    char **NpyIter_GetDataPtrArray(NpyIter *) nogil
    cnp.npy_intp *NpyIter_GetInnerLoopSizePtr(NpyIter *) nogil
    bint NpyIter_IterationNeedsAPI(NpyIter *)
    int NpyIter_Deallocate(NpyIter *) except 0


cdef object plan_fill(
    cnp.ndarray out, double ns_per_value, bint are_rows, threads, most_values=None
):
    """Return a schedule, or None if one task will do. It can fail, so reserve only after it."""
    cdef size_t count = cnp.PyArray_SIZE(out)
    # That is what `schedule` asks for two threads.
    if most_values is None and count * ns_per_value < 2**2 * <double>_threads.THREAD_NS:
        return None
    step = 1 if are_rows else _threads.TASK_STEP
    return _threads.schedule(count, ns_per_value, threads, most_values, step)


cdef int fill_array(Request request, Source source, cnp.ndarray out, plan, finish=None) except -1:
    """Fill `out` by a plan. `finish` is given the start and stop of each task that is done."""
    cdef size_t count = cnp.PyArray_SIZE(out)
    if plan is not None:
        plan.run(count, TaskFiller(request, source, out, finish))
    elif count > 0:
        is_long = count * request.job.components > SHORT_FILL_VALUES
        fill_task(request, source, out, 0, count, is_long)
    return 0


@cython.final
@cython.internal
cdef class TaskFiller:
    cdef Request request
    cdef Source source
    cdef cnp.ndarray out
    cdef object finish

    def __cinit__(self, Request request, Source source, cnp.ndarray out, finish):
        self.request, self.source, self.out, self.finish = request, source, out, finish

    def __call__(self, size_t start, size_t stop):
        fill_task(self.request, self.source, self.out, start, stop, True)
        if self.finish is not None:
            self.finish(start, stop)


cdef int fill_task(
    Request request, Source source, cnp.ndarray out, size_t start, size_t stop, bint without_gil
) except -1:
    cdef char *first
    if request.count_buffered(out) == 0 and not source.is_buffered(out):
        first = cnp.PyArray_BYTES(out) + start * <size_t>cnp.PyArray_ITEMSIZE(out)
        return fill_memory(request, source, first, start, stop, without_gil)
    return fill_through_iterator(request, source, out, start, stop, without_gil)


cdef int fill_memory(
    Request request, Source source, void *out, size_t start, size_t stop, bint without_gil
) except -1:
    """Write the values from `start` to `stop` at `out`. Any array to read is plain and whole."""
    cdef philox_job job = request.job
    cdef Py_ssize_t i
    job.out, job.count = out, stop - start
    if request.arrays is not None:
        for i, array in enumerate(request.arrays):
            if array is not None:
                job.arguments[i].values = <const double *>cnp.PyArray_DATA(array) + start
    cdef Memory memory
    cdef const philox_loop *loop = open_job(&job, request, source, start, stop, &memory)
    if source.array is not None:
        source.feed(
            job.source, cnp.PyArray_BYTES(source.array) + start * cnp.PyArray_ITEMSIZE(source.array)
        )
    if without_gil:
        with nogil:
            source.run(loop, &job)
    else:
        source.run(loop, &job)
    give_back(memory)
    return 0


cdef int fill_through_iterator(
    Request request, Source source, cnp.ndarray out, size_t start, size_t stop, bint without_gil
) except -1:
    cdef philox_job job = request.job
    cdef NpyIter *iterator = new_iterator(request, source, out)
    cdef next_function advance
    cdef const philox_loop *loop
    cdef Memory memory = Memory(NULL, 0)
    try:
        loop = open_job(&job, request, source, start, stop, &memory)
        NpyIter_ResetToIterIndexRange(iterator, start, stop, NULL)
        advance = <next_function>NpyIter_GetIterNext(iterator, NULL)
        if without_gil and not NpyIter_IterationNeedsAPI(iterator):
            with nogil:
                fill_chunks(&job, loop, source, iterator, advance)
        else:
            fill_chunks(&job, loop, source, iterator, advance)
    finally:
        give_back(memory)
        NpyIter_Deallocate(iterator)
    return 0


cdef NpyIter *new_iterator(Request request, Source source, cnp.ndarray out) except NULL:
    """Iterate over `out`, each array parameter and the source's array, in plain chunks."""
    cdef PyObject *operands[2 + PHILOX_MOST_PARAMETERS]
    cdef PyObject *dtypes[2 + PHILOX_MOST_PARAMETERS]
    cdef cnp.npy_uint32[2 + PHILOX_MOST_PARAMETERS] uses
    cdef cnp.npy_uint32 plain = NPY_ITER_ALIGNED | NPY_ITER_CONTIG
    cdef int count = 1
    wanted = out.descr if request.sampler.draws_rows else request.dtype
    operands[0], dtypes[0] = <PyObject *>out, <PyObject *>wanted
    uses[0] = plain | NPY_ITER_WRITEONLY
    parameters = zip(request.arrays or (), request.sampler.array_types)
    for array, dtype in [*parameters, (source.array, source.array_type)]:
        if array is not None:
            operands[count], dtypes[count] = <PyObject *>array, <PyObject *>dtype
            uses[count] = plain | NPY_ITER_READONLY
            count += 1
    # Without the delay, setting the range would first flush an unwritten buffer to `out`.
    cdef cnp.npy_uint32 flags = (
        NPY_ITER_BUFFERED | NPY_ITER_DELAY_BUFALLOC | NPY_ITER_EXTERNAL_LOOP | NPY_ITER_RANGED
    )
    return NpyIter_MultiNew(
        count, <void *>operands, flags, cnp.NPY_CORDER, cnp.NPY_UNSAFE_CASTING, uses,
        <void *>dtypes,
    )


cdef void fill_chunks(
    philox_job *job,
    const philox_loop *loop,
    Source source,
    NpyIter *iterator,
    next_function advance,
) noexcept nogil:
    cdef char **chunks = NpyIter_GetDataPtrArray(iterator)
    cdef int i, operand
    while True:
        job.out, job.count, operand = chunks[0], NpyIter_GetInnerLoopSizePtr(iterator)[0], 0
        for i in range(<int>PHILOX_MOST_PARAMETERS):
            if job.arguments[i].varies:
                operand += 1
                job.arguments[i].values = <const double *>chunks[operand]
        if source.array is not None:
            source.feed(job.source, chunks[operand + 1])
        source.run(loop, job)
        if not advance(iterator):
            return


cdef const philox_loop *open_job(
    philox_job *job, Request request, Source source, size_t start, size_t stop, Memory *memory
) except NULL:
    """Give a job its scratch and its source, in memory to give back afterwards. Return its loop."""
    cdef const philox_sampler *descriptor = request.sampler.compiled_for(
        (stop - start) * job.components
    )
    borrow(memory, descriptor.scratch_bytes + source.reader_bytes + 2 * PHILOX_SCRATCH_ALIGNMENT)
    job.scratch = aligned(memory.start)
    cdef void *reader = aligned(<char *>job.scratch + descriptor.scratch_bytes)
    job.source = source.open(reader, start, job.words)
    return &descriptor.loops[request.loop_index]
