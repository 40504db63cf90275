# Shuffle the lines of arrays in place, whatever their layout and type.
#
# Ctrl-C is seen only where all that must move together has taken the same steps.

cdef enum:
    # Python sees Ctrl-C after this many bytes of items.
    BYTES_BETWEEN_CHECKS = 1 << 22
    # Lines that share their steps leave the cache between checks, so they get fewer.
    SHARED_BYTES_BETWEEN_CHECKS = 1 << 25
    MOST_SHARED_STEPS = 8192
    MOST_LINES = 4096
    MOST_SHORT_LINES = 128


def shuffle_together(Eager drawer not None, list arrays not None, int axis):
    """Give all their lines along the axis one order."""
    cdef list each_array = [widest_lines(x, axis) for x in arrays if x.size > 0]
    if len(each_array) == 1 and (<Lines>each_array[0]).count == 1:
        shuffle_in_turn(each_array, draw_pairs(drawer, 2), 1)
    else:
        shuffle_side_by_side(drawer, each_array)


cdef Lines widest_lines(cnp.ndarray x, int axis):
    """Neighbours in memory move as one item, and a line that is broadcast moves once."""
    steps = enumerate((<object>x).strides)
    x = x[tuple([slice(None if step or own == axis else 1) for own, step in steps])]
    cdef size_t item_bytes = cnp.PyArray_ITEMSIZE(x)
    while cnp.PyArray_NDIM(x) > axis + 1 and (<object>x).strides[-1] == item_bytes:
        item_bytes *= (<object>x).shape[-1]
        x = x[..., 0]
    return Lines(x, axis, item_bytes)


cdef int shuffle_side_by_side(Eager drawer, list each_array) except -1:
    cdef Lines lines
    cdef size_t steps = 0, step_bytes = 1, first = 0, taken
    for lines in each_array:
        steps = lines.line.length - 1
        step_bytes += lines.count * max(lines.line.item_bytes, 8)
    cdef size_t between_checks = SHARED_BYTES_BETWEEN_CHECKS // step_bytes + 1
    cdef size_t most = min(steps, between_checks, <size_t>MOST_SHARED_STEPS)
    cdef cnp.ndarray memory = np.empty(most, np.uint64), pairs = draw_pairs(drawer, 2)
    cdef uint64_t *partners = <uint64_t *>cnp.PyArray_DATA(memory)
    if steps == 0:
        return 0
    cdef philox_source *source = (<Lines>each_array[0]).open(pairs)
    while first < steps:
        taken = min(most, steps - first)
        philox_find_partners(source, steps + 1, first, partners, taken)
        for lines in each_array:
            if lines.keeps_gil:
                lines.share_steps(first, partners, taken)
            else:
                with nogil:
                    lines.share_steps(first, partners, taken)
        first += taken
        PyErr_CheckSignals()
    return 0


def shuffle_each(Eager drawer not None, list arrays not None, int axis):
    """Give each line along the axis an order of its own, in C order, and alike in all arrays."""
    shape = arrays[0].shape
    count = math.prod(shape[:axis] + shape[axis + 1:])
    if shape[axis] < 2 and drawer.can_reserve:
        (<WordStream>drawer.bit_generator).skip(4 * count)
        return
    each_array = [Lines(x, axis, x.itemsize) for x in arrays if x.size > 0 and shape[axis] > 1]
    for first in range(0, count, <size_t>MOST_LINES):
        taken = min(count - first, <size_t>MOST_LINES)
        shuffle_in_turn(each_array, draw_pairs(drawer, 2 * taken), taken)
        PyErr_CheckSignals()


cdef int shuffle_in_turn(list each_array, cnp.ndarray pairs, size_t count) except -1:
    """Shuffle that many more lines of each array. `pairs` has their keys and substreams."""
    cdef Lines lines
    cdef size_t steps = 0, step_bytes = 8, done = 0, stop
    for lines in each_array:
        steps, step_bytes = count * (lines.line.length - 1), max(step_bytes, lines.line.item_bytes)
        if steps > 0:
            lines.open(pairs)
    while done < steps:
        stop = min(done + BYTES_BETWEEN_CHECKS // step_bytes + 1, steps)
        for lines in each_array:
            if lines.keeps_gil:
                lines.take_steps(done, stop)
            else:
                with nogil:
                    lines.take_steps(done, stop)
        done = stop
        PyErr_CheckSignals()
    return 0


@cython.final
@cython.internal
cdef class Lines:
    """Goes through the lines of an array that is not empty."""

    cdef cnp.flatiter iterator
    cdef philox_line line
    cdef size_t count
    cdef bint keeps_gil
    cdef philox_streams streams
    cdef philox_keyed_reader reader

    def __cinit__(self, cnp.ndarray x, int axis, size_t item_bytes):
        self.iterator = cnp.PyArray_IterAllButAxis(x, &axis)
        self.line = philox_line(NULL, x.strides[axis], item_bytes, x.shape[axis])
        self.count = cnp.PyArray_SIZE(x) // x.shape[axis]
        self.keeps_gil = x.dtype.hasobject or (<object>x).size <= SHORT_FILL_VALUES

    cdef philox_source *open(self, cnp.ndarray pairs) noexcept:
        cdef const uint64_t *keys = <const uint64_t *>cnp.PyArray_DATA(pairs)
        self.streams = philox_streams(keys, keys + 1, 2, 2, 0, 0, 2 * (self.line.length - 1))
        philox_keyed_open(&self.reader, active_backends(), &self.streams, 0)
        return <philox_source *>&self.reader

    cdef void share_steps(self, size_t first, uint64_t *partners, size_t count) noexcept nogil:
        """Take the same steps in every line."""
        cnp.PyArray_ITER_RESET(self.iterator)
        for _ in range(self.count):
            self.line.start = <char *>cnp.PyArray_ITER_DATA(self.iterator)
            philox_take_steps(self.line, first, partners, count)
            cnp.PyArray_ITER_NEXT(self.iterator)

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
