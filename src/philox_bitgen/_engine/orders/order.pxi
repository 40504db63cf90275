# Random orders. Each is decided by four words: the key and the substream of a stream of its own.

cdef double NS_PER_PLACE = 2

cdef cnp.dtype INT64 = np.dtype(np.int64)


cdef int take_pairs(Eager drawer, uint64_t *pairs, size_t count) except -1:
    """Write the next words, two to a uint64. A request would take longer than a short shuffle."""
    cdef philox_source *source = (<Source>drawer.next_words).open(NULL, 0, 2)
    cdef uint32_t[2] words
    cdef size_t i
    drawer.acquire()
    source.read(source, <uint32_t *>pairs, 2 * count)
    drawer.release()
    for i in range(count):
        memcpy(words, pairs + i, sizeof(words))
        pairs[i] = words[0] | <uint64_t>words[1] << 32
    return 0


cdef Order next_order(Eager drawer, uint64_t length):
    cdef uint64_t[2] pairs
    cdef Order order = Order.__new__(Order)
    take_pairs(drawer, pairs, 2)
    return order.decide(length, pairs[0], pairs[1])


@cython.final
@cython.auto_pickle(False)
cdef class Order:
    """An order of ``range(length)``."""

    cdef readonly uint64_t length, key, substream
    cdef philox_network network

    def __init__(self, uint64_t length, uint64_t key, uint64_t substream):
        if length >> 63:
            raise ValueError(f"length must be below 2**63, got {length}")
        self.decide(length, key, substream)

    cdef Order decide(self, uint64_t length, uint64_t key, uint64_t substream):
        self.length, self.key, self.substream = length, key, substream
        if length > PHILOX_LONGEST_SHUFFLED:
            philox_bijection_init(&self.network, kernels_for(1), length, key, substream)
        return self

    @staticmethod
    def drawn(Eager drawer not None, int64_t length):
        """Return the order of the drawer's next four words."""
        return next_order(drawer, length)

    @staticmethod
    def draw_first(Eager drawer not None, int64_t length, cnp.ndarray out not None):
        """Write the first items of the drawer's next order into a new int64 array."""
        plan = plan_fill(out, NS_PER_PLACE, False, drawer.threads)
        next_order(drawer, length).write_first(out, plan)

    cdef int write_first(self, cnp.ndarray out, plan) except -1:
        cdef size_t count = cnp.PyArray_SIZE(out)
        if self.length <= PHILOX_LONGEST_SHUFFLED:
            return self.read_shuffled(<uint64_t *>cnp.PyArray_DATA(out), count)
        if plan is None:
            return self.read(out, 0, count)
        plan.run(count, lambda start, stop: self.read(out, start, stop))
        return 0

    def items_at(self, places):
        """Return the items at an array of places, which may be overwritten."""
        cdef cnp.ndarray items = cnp.PyArray_FROM_OTF(places, cnp.NPY_INT64, cnp.NPY_ARRAY_CARRAY)
        if self.length <= PHILOX_LONGEST_SHUFFLED:
            first = empty_array(int(items.max()) + 1, INT64)
            self.read_shuffled(<uint64_t *>cnp.PyArray_DATA(first), len(first))
            return first[items]
        cdef uint64_t *data = <uint64_t *>cnp.PyArray_DATA(items)
        cdef size_t count = cnp.PyArray_SIZE(items)
        with nogil:
            philox_bijection_apply(&self.network, kernels_for(count), data, count)
        return items

    cdef swap_items(self, sequence, lasting_item):
        """Shuffle a mutable sequence of this length, whatever the length.

        Unless the sequence is a plain one, `lasting_item` reads an item that is to be overwritten.
        """
        cdef philox_stream stream
        cdef uint64_t[PHILOX_MOST_PARTNERS] partners
        cdef uint64_t first = 0
        cdef Py_ssize_t i, j
        cdef size_t count
        if self.length < 2:
            return
        self.open(&stream, self.length - 1)
        while first + 1 < self.length:
            count = min(self.length - 1 - first, <uint64_t>PHILOX_MOST_PARTNERS)
            philox_find_partners(&stream.source, self.length, first, partners, count)
            for i in range(<Py_ssize_t>first, <Py_ssize_t>(first + count)):
                j = partners[i - first]
                if lasting_item is None:
                    sequence[i], sequence[j] = sequence[j], sequence[i]
                else:
                    swap_or_restore(sequence, i, j, lasting_item(sequence, i))
            first += count
            PyErr_CheckSignals()

    cdef int read(self, cnp.ndarray out, size_t start, size_t stop) except -1:
        cdef uint64_t *items = <uint64_t *>cnp.PyArray_DATA(out) + start
        cdef const philox_kernels *kernels = kernels_for(stop - start)
        with nogil:
            philox_bijection_read(&self.network, kernels, start, items, stop - start)
        return 0

    cdef int read_shuffled(self, uint64_t *first, size_t count) except -1:
        """Write the first items of an order that is short enough to be a shuffle."""
        cdef philox_stream stream
        if count == 0:
            return 0
        # Two bytes hold any item, and are set out four times as fast as eight.
        cdef uint16_t *items = <uint16_t *>PyMem_RawMalloc(self.length * sizeof(uint16_t))
        if items == NULL:
            raise MemoryError
        self.open(&stream, count)
        philox_shuffle_ranges(&stream.source, items, self.length, first, count, 1)
        PyMem_RawFree(items)
        return 0

    cdef void shuffle(self, philox_line line) noexcept:
        cdef philox_stream stream
        if self.length > 1:
            self.open(&stream, self.length - 1)
            philox_shuffle(&stream.source, line, 0, self.length - 1)

    cdef void open(self, philox_stream *stream, size_t steps) noexcept:
        cdef philox_position start
        start.key, start.offset = self.key, 0
        start.counter.low, start.counter.high = 0, self.substream
        philox_stream_init(stream, active_backends(), start)
        philox_stream_expect(stream, 2 * steps)


def shuffle_sequence(Eager drawer not None, sequence, int64_t length, lasting_item):
    """Give a mutable sequence the drawer's next order."""
    next_order(drawer, length).swap_items(sequence, lasting_item)


cdef int swap_or_restore(sequence, i, j, item) except -1:
    """An assignment can be refused or interrupted, and then no item may be left out."""
    other = sequence[j]
    try:
        sequence[i] = other
    except BaseException:
        sequence[i] = item
        raise
    try:
        sequence[j] = item
    except Exception:
        sequence[i] = item
        raise
    except BaseException:  # It may have taken effect, so only going on is sure to be right.
        sequence[j] = item
        raise
    return 0
