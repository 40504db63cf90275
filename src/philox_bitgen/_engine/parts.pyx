"""Draw a part of a lazy array."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport intptr_t

from .._backend cimport kernels_for
from .._core cimport (
    PHILOX_MOST_PARAMETERS,
    philox_array,
    philox_components,
    philox_job,
    philox_kernels,
    philox_layout,
    philox_layout_of,
    philox_loop,
    philox_part_fill,
    philox_part_fill_components,
    philox_part_open,
    philox_part_reader,
    philox_part_simplify,
    philox_part_split,
    philox_source,
    to_position,
)
from .fill cimport fill_array, plan_fill
from .request cimport Request
from .selection cimport Selection
from .sources cimport Source

from .arrays import as_items

cnp.import_array()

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

    cdef philox_source *open(self, void *reader, size_t first, size_t words) noexcept nogil:
        philox_part_open(<philox_part_reader *>reader, self.kernels, &self.layout, first)
        return <philox_source *>reader

    cdef void run(self, const philox_loop *loop, const philox_job *job) noexcept nogil:
        if self.kept.length == 0:
            philox_part_fill(loop, job, self.arrays)
        else:
            philox_part_fill_components(loop, job, self.arrays, &self.kept)


def fill_part(Request whole, start, Selection selection, cnp.ndarray out, threads):
    """Fill `out`, of the selection's shape, from a request for later whose words are at `start`.

    That uses the selection up.
    """
    if cnp.PyArray_SIZE(out) == 0:
        return
    cdef Request request = whole.without_arrays()
    cdef Part part = Part.__new__(Part)
    cdef Py_ssize_t i
    part.reader_bytes = sizeof(philox_part_reader)
    if request.sampler.draws_rows:
        part.kept = philox_part_split(&selection.picked)
        part.reader_bytes += part.kept.batch_rows * request.job.components * out.itemsize
        out = as_items(out, part.kept.length)
    part.kernels = kernels_for(cnp.PyArray_SIZE(out) * request.job.components)
    part.layout = philox_layout_of(&selection.picked, to_position(start), request.job.words)
    for i, array in enumerate(whole.arrays or ()):
        if array is not None:
            part.arrays[i].values = <const double *>cnp.PyArray_DATA(array)
            part.arrays[i].axes = cnp.PyArray_NDIM(array)
            part.arrays[i].shape = <const intptr_t *>cnp.PyArray_DIMS(array)
            philox_part_simplify(&selection.picked, part.arrays[i], &request.job.arguments[i])
    cost = request.cost() + NS_PER_RUN / part.layout.run_values
    fill_array(request, part, out, plan_fill(out, cost, threads))
