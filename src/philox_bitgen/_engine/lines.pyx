"""Shuffle the lines of an array in place, whatever its layout and type."""

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from .._backend cimport active_backends
from .._core cimport (
    PHILOX_MOST_PARTNERS,
    philox_keyed_open,
    philox_keyed_reader,
    philox_line,
    philox_shuffle,
    philox_shuffle_short,
    philox_source,
    philox_streams,
)
from .drawers cimport Drawer
from .request cimport SHORT_FILL_VALUES

import math

from .orders import draw_pairs

cnp.import_array()

cdef enum:
    # Python sees Ctrl-C after this many bytes of items.
    BLOCK_BYTES = 1 << 22
    MOST_LINES = 4096
    MOST_SHORT_LINES = 128


def shuffle_together(Drawer drawer not None, list arrays not None, int axis):
    """Give all their lines along the axis one order."""
    cdef Lines lines
    each_array = [widest_lines(x, axis) for x in arrays if x.size > 0]
    pairs = draw_pairs(drawer, 2)
    for lines in each_array:
        lines.shuffle(pairs, lines.count, 0)


cdef Lines widest_lines(cnp.ndarray x, int axis):
    """Neighbours in memory move as one item, and a line that is broadcast moves once."""
    steps = enumerate((<object>x).strides)
    x = x[tuple([slice(None if step or own == axis else 1) for own, step in steps])]
    cdef size_t item_bytes = cnp.PyArray_ITEMSIZE(x)
    while cnp.PyArray_NDIM(x) > axis + 1 and (<object>x).strides[-1] == item_bytes:
        item_bytes *= (<object>x).shape[-1]
        x = x[..., 0]
    return Lines(x, axis, item_bytes)


def shuffle_each(Drawer drawer not None, cnp.ndarray x not None, int axis):
    """Give each line along the axis an order of its own, in C order."""
    shape = (<object>x).shape
    count = math.prod(shape[:axis] + shape[axis + 1:])
    cdef Lines lines = Lines(x, axis, cnp.PyArray_ITEMSIZE(x)) if cnp.PyArray_SIZE(x) else None
    for first in range(0, count, <size_t>MOST_LINES):
        taken = min(count - first, <size_t>MOST_LINES)
        pairs = draw_pairs(drawer, 2 * taken)
        if lines is not None:
            lines.shuffle(pairs, taken, 2)


@cython.final
@cython.internal
cdef class Lines:
    """Goes through the lines of an array that is not empty."""

    cdef cnp.flatiter iterator
    cdef philox_line line
    cdef size_t count
    cdef bint keeps_gil
    cdef philox_keyed_reader reader

    def __cinit__(self, cnp.ndarray x, int axis, size_t item_bytes):
        self.iterator = cnp.PyArray_IterAllButAxis(x, &axis)
        self.line = philox_line(NULL, x.strides[axis], item_bytes, x.shape[axis])
        self.count = cnp.PyArray_SIZE(x) // x.shape[axis]
        self.keeps_gil = x.dtype.hasobject or (<object>x).size <= SHORT_FILL_VALUES

    cdef int shuffle(self, cnp.ndarray pairs, size_t count, size_t step) except -1:
        """Shuffle the next lines. Each has a key and a lane, `step` pairs after those before."""
        cdef const uint64_t *keys = <const uint64_t *>cnp.PyArray_DATA(pairs)
        cdef size_t steps = self.line.length - 1
        if steps == 0:
            return 0
        cdef philox_streams streams = philox_streams(keys, keys + 1, step, step, 0, 0, 2 * steps)
        philox_keyed_open(&self.reader, active_backends(), &streams, 0)
        cdef size_t most = BLOCK_BYTES // max(self.line.item_bytes, 8) + 1, done = 0, stop
        while done < count * steps:
            stop = min(done + most, count * steps)
            if self.keeps_gil:
                self.take_steps(done, stop)
            else:
                with nogil:
                    self.take_steps(done, stop)
            done = stop
            PyErr_CheckSignals()
        return 0

    @cython.cdivision(True)
    cdef void take_steps(self, size_t done, size_t stop) noexcept nogil:
        """The steps of all the lines are numbered together."""
        cdef size_t steps = self.line.length - 1, first = done % steps, taken, lines
        while done < stop:
            lines = min(stop - done, <size_t>PHILOX_MOST_PARTNERS) // steps
            if first == 0 and lines > 1:
                done += steps * self.shuffle_short(min(lines, <size_t>MOST_SHORT_LINES))
                continue
            taken = min(steps - first, stop - done)
            self.line.start = <char *>cnp.PyArray_ITER_DATA(self.iterator)
            philox_shuffle(<philox_source *>&self.reader, self.line, first, first + taken)
            if first + taken == steps:
                cnp.PyArray_ITER_NEXT(self.iterator)
            first, done = 0, done + taken

    cdef size_t shuffle_short(self, size_t count) noexcept nogil:
        """Alone, each line would leave most of a batch of words unused. Return `count`."""
        cdef char *starts[MOST_SHORT_LINES]
        cdef size_t i
        for i in range(count):
            starts[i] = <char *>cnp.PyArray_ITER_DATA(self.iterator)
            cnp.PyArray_ITER_NEXT(self.iterator)
        philox_shuffle_short(<philox_source *>&self.reader, self.line, starts, count)
        return count
