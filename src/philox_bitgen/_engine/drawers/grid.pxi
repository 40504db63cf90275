# Fill a tensor as the threads of a GPU do. csrc/compat/cuda_grid.h has the layout.

# What dealing it to its place adds to the cost of a value.
cdef double NS_PER_DEALT = 0.5


@cython.final
@cython.internal
cdef class Grid(Source):
    """One block of each of the GPU's threads in turn. Its jobs count blocks, and not values."""

    cdef philox_grid grid
    cdef const philox_kernels *kernels

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil:
        philox_grid_open(<philox_grid_reader *>reader, self.kernels, &self.grid, first)
        return <philox_source *>reader

    cdef void run(self, const philox_loop *loop, const philox_job *job) noexcept nogil:
        philox_grid_run(loop, job)


def draw_on_grid(Request request not None, size_t gpu_threads, reserve):
    """Return the array of a request that has only scalars, as that many threads of a GPU fill it.

    Once nothing can fail, `reserve` is told how many blocks each of them spends. It returns the
    key, and the first of those blocks. The caller is `in_default_mode`.
    """
    cdef cnp.ndarray out = empty_array(request.shape, request.dtype)
    cdef size_t count = cnp.PyArray_SIZE(out), each = 4 // request.job.words
    if count == 0:
        return out
    turns, rest = divmod(count, gpu_threads * each)
    blocks = turns * gpu_threads + min(rest, gpu_threads)
    plan = _threads.schedule(blocks, each * (request.cost() + NS_PER_DEALT), None)

    cdef Grid source = Grid.__new__(Grid)
    source.reader_bytes, source.kernels = sizeof(philox_grid_reader), kernels_for(count)
    source.grid.threads, source.grid.elements = gpu_threads, count
    source.grid.has_pairs = request.sampler.descriptor.spending == PHILOX_IN_GROUPS
    source.grid.key, source.grid.block = reserve(turns + (rest > 0))

    def fill_blocks(start, stop):
        fill_memory(request, source, cnp.PyArray_DATA(out), start, stop, count > SHORT_FILL_VALUES)

    plan.run(blocks, fill_blocks)
    return out
