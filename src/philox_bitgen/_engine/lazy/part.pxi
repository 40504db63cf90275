# Draw a part of a lazy array.

# What each separate stretch of the stream adds to the cost.
cdef double NS_PER_RUN = 10


@cython.final
@cython.internal
cdef class Part(Source):
    """The words of the selected elements, and their array parameters."""

    cdef const philox_kernels *kernels
    cdef philox_layout layout
    cdef philox_array[PHILOX_MOST_PARAMETERS] arrays
    cdef philox_components kept  # of length 0, unless values are rows
    cdef bint has_own_arrays

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil:
        philox_part_open(<philox_part_reader *>reader, self.kernels, &self.layout, first)
        return <philox_source *>reader

    cdef void run(self, const philox_loop *loop, const philox_job *job) noexcept nogil:
        if self.has_own_arrays:
            loop.fill(job)
        elif self.kept.length == 0:
            philox_part_fill(loop, job, self.arrays)
        else:
            philox_part_fill_components(loop, job, self.arrays, &self.kept)


def fill_part(
    Request whole, start, Selection selection, cnp.ndarray out, threads, bint has_own_arrays=False
):
    """Fill `out`, of the selection's shape, from a request for later whose words are at `start`.

    That uses the selection up. With `has_own_arrays`, the request has the shape of `out`.
    """
    if philox_mode_is_unusual():
        return call_in_default_mode(
            fill_part, (whole, start, selection, out, threads, has_own_arrays)
        )
    if cnp.PyArray_SIZE(out) == 0:
        return
    cdef Request request = whole if has_own_arrays else whole.without_arrays()
    cdef Part part = Part.__new__(Part)
    cdef Py_ssize_t i, count = cnp.PyArray_SIZE(out)
    part.reader_bytes, part.has_own_arrays = sizeof(philox_part_reader), has_own_arrays
    if request.sampler.draws_rows:
        part.kept = philox_part_split(&selection.picked)
        part.reader_bytes += part.kept.batch_rows * request.job.components * out.itemsize
        count //= part.kept.length
    part.kernels = kernels_for(count * request.job.components)
    part.layout = philox_layout_of(&selection.picked, to_position(start), request.job.words)
    for i, array in enumerate(whole.arrays or ()):
        if array is not None and not has_own_arrays:
            part.arrays[i].values = <const double *>cnp.PyArray_DATA(array)
            part.arrays[i].axes = cnp.PyArray_NDIM(array)
            part.arrays[i].shape = <const intptr_t *>cnp.PyArray_DIMS(array)
            philox_part_simplify(&selection.picked, part.arrays[i], &request.job.arguments[i])
    cost = request.cost(out) + NS_PER_RUN / part.layout.run_values
    if not request.sampler.draws_rows:
        fill_array(request, part, out, plan_fill(out, cost, False, threads))
    elif cnp.PyArray_ISCARRAY(out):
        rows = as_items(out, part.kept.length)
        fill_array(request, part, rows, plan_fill(rows, cost, True, threads))
    else:
        most_rows = _boxes.BOX_BYTES // (part.kept.length * out.itemsize) + 1
        plan = _threads.schedule(count, cost, threads, most_rows, step=1)
        plan.run(count, lambda start, stop: fill_rows_by_copy(request, part, out, start, stop))


cdef fill_rows_by_copy(Request request, Part part, cnp.ndarray out, size_t start, size_t stop):
    """The kernels of rows write only into plain memory."""
    cdef cnp.ndarray values = np.empty((stop - start) * part.kept.length, request.dtype)
    fill_memory(request, part, cnp.PyArray_DATA(values), start, stop, True)
    flags = ["buffered", "delay_bufalloc", "external_loop", "ranged"]
    with np.nditer(out, flags, ["writeonly"], order="C") as chunks:
        chunks.iterrange = start * part.kept.length, stop * part.kept.length
        for chunk in chunks:
            chunk[...], values = values[:len(chunk)], values[len(chunk):]
