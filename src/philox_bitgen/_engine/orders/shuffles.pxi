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
    FEW_LINES = 4


def shuffle_together(Eager drawer not None, list arrays not None, int axis):
    """Give all their lines along the axis one order."""
    if shuffle_one_short_line(drawer, arrays, axis):
        return
    cdef list each_array = [widest_lines(x, axis) for x in arrays if x.size > 0]
    if len(each_array) == 1 and (<Lines>each_array[0]).count == 1:
        shuffle_in_turn(each_array, next_pairs(drawer, 1), 1)
    else:
        shuffle_side_by_side(drawer, each_array)


cdef bint shuffle_one_short_line(Eager drawer, list arrays, int axis) except -1:
    """Setting up an iterator would take longer than such a shuffle. Return whether it was one."""
    cdef cnp.ndarray x = arrays[0]
    cdef size_t size = cnp.PyArray_SIZE(x), length = x.shape[axis]
    if len(arrays) > 1 or not 0 < size <= SHORT_FILL_VALUES:
        return False
    if size > length and not (axis == 0 and cnp.PyArray_IS_C_CONTIGUOUS(x)):
        return False
    cdef size_t item_bytes = cnp.PyArray_NBYTES(x) // length
    if item_bytes * length > BYTES_BETWEEN_CHECKS:
        return False
    cdef philox_line line = philox_line(cnp.PyArray_BYTES(x), x.strides[axis], item_bytes, length)
    next_order(drawer, length).shuffle(line)
    return True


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
    cdef cnp.ndarray memory = np.empty(most, np.uint64), pairs = next_pairs(drawer, 1)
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
    cdef cnp.ndarray x = arrays[0]
    cdef size_t length = x.shape[axis], count = 1, taken
    cdef int other
    for other in range(cnp.PyArray_NDIM(x)):
        count *= 1 if other == axis else x.shape[other]
    if count == 1 and shuffle_one_short_line(drawer, arrays, axis):
        return
    if len(arrays) == 1 and shuffle_few_short_lines(drawer, x, axis):
        return
    if length < 2 and drawer.can_reserve:
        (<WordStream>drawer.bit_generator).skip(4 * <object>count)
        return
    cdef list each_array = []
    if length > 1 and count > 0:
        each_array = [Lines.__new__(Lines, x, axis, cnp.PyArray_ITEMSIZE(x)) for x in arrays]
    while count > 0:
        taken = min(count, <size_t>MOST_LINES)
        shuffle_in_turn(each_array, next_pairs(drawer, taken), taken)
        count -= taken
        PyErr_CheckSignals()


cdef bint shuffle_few_short_lines(Eager drawer, cnp.ndarray x, int axis) except -1:
    """Do as shuffle_one_short_line does, for each line of a small matrix."""
    if cnp.PyArray_NDIM(x) != 2 or x.shape[1 - axis] > FEW_LINES:
        return False
    if not 0 < cnp.PyArray_NBYTES(x) <= SHORT_FILL_VALUES:
        return False
    cdef philox_line line = philox_line(
        NULL, x.strides[axis], cnp.PyArray_ITEMSIZE(x), x.shape[axis]
    )
    cdef uint64_t[2 * FEW_LINES] pairs
    cdef Order order = Order.__new__(Order)
    cdef Py_ssize_t i
    take_pairs(drawer, pairs, 2 * x.shape[1 - axis])
    for i in range(x.shape[1 - axis]):
        line.start = cnp.PyArray_BYTES(x) + i * x.strides[1 - axis]
        order.decide(line.length, pairs[2 * i], pairs[2 * i + 1]).shuffle(line)
    return True


cdef cnp.ndarray next_pairs(Eager drawer, size_t orders):
    """Return the key and the substream of each of the next orders."""
    cdef cnp.npy_intp length = 2 * orders
    cdef cnp.ndarray pairs = cnp.PyArray_SimpleNew(1, &length, cnp.NPY_UINT64)
    take_pairs(drawer, <uint64_t *>cnp.PyArray_DATA(pairs), length)
    return pairs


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
@cython.no_gc
@cython.internal
cdef class Lines:
    """Goes through the lines of an array that is not empty."""

    cdef cnp.flatiter iterator
    cdef philox_line line
    cdef size_t count
    cdef bint keeps_gil
    cdef philox_streams streams
    cdef philox_keyed_reader *reader  # As a field, its kilobytes would be cleared for every call.

    def __cinit__(self, cnp.ndarray x, int axis, size_t item_bytes):
        self.iterator = cnp.PyArray_IterAllButAxis(x, &axis)
        self.line = philox_line(NULL, x.strides[axis], item_bytes, x.shape[axis])
        self.count = cnp.PyArray_SIZE(x) // x.shape[axis]
        self.keeps_gil = cnp.PyArray_SIZE(x) <= SHORT_FILL_VALUES or x.dtype.hasobject
        self.reader = <philox_keyed_reader *>PyMem_Malloc(sizeof(philox_keyed_reader))
        if self.reader == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.reader)

    cdef philox_source *open(self, cnp.ndarray pairs) noexcept:
        cdef const uint64_t *keys = <const uint64_t *>cnp.PyArray_DATA(pairs)
        cdef uint64_t words = 2 * (self.line.length - 1)
        self.streams = philox_streams(keys, keys + 1, 2, 2, 0, 0, words, NULL, 0)
        philox_keyed_open(self.reader, active_backends(), &self.streams, 0)
        return <philox_source *>self.reader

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
            philox_shuffle(<philox_source *>self.reader, self.line, first, first + taken)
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
        philox_shuffle_short(<philox_source *>self.reader, self.line, starts, count)
        return count
