# Random orders. Each is decided by four words: the key and the substream of a stream of its own.

cdef double NS_PER_PLACE = 2

cdef Sampler PAIRS = sampler_named("pairs")


cpdef cnp.ndarray draw_pairs(Drawer drawer, size):
    """Return the next words, two to a uint64."""
    return drawer.draw(PAIRS, (), size, None, None)


@cython.final
@cython.auto_pickle(False)
cdef class Order:
    """An order of ``range(length)``."""

    cdef readonly uint64_t length, key, substream
    cdef philox_network network

    def __cinit__(self, uint64_t length, uint64_t key, uint64_t substream):
        if length >> 63:
            raise ValueError(f"length must be below 2**63, got {length}")
        self.length, self.key, self.substream = length, key, substream
        if length > PHILOX_LONGEST_SHUFFLED:
            philox_bijection_init(&self.network, kernels_for(1), length, key, substream)

    @staticmethod
    def drawn(Drawer drawer not None, length):
        """Return the order of the drawer's next four words."""
        return Order(length, *draw_pairs(drawer, 2).tolist())

    @staticmethod
    def draw_first(Eager drawer not None, length, cnp.ndarray out not None):
        """Write the first items of the drawer's next order into a new int64 array."""
        cdef size_t count = cnp.PyArray_SIZE(out)
        plan = plan_fill(out, NS_PER_PLACE, False, drawer.threads)
        cdef Order order = Order.drawn(drawer, length)
        if order.length <= PHILOX_LONGEST_SHUFFLED:
            out.reshape(-1)[:] = order.shuffled(count)[:count]
        elif plan is None:
            order.read(out, 0, count)
        else:
            plan.run(count, lambda start, stop: order.read(out, start, stop))

    def items_at(self, places):
        """Return the items at an array of places, which may be overwritten."""
        cdef cnp.ndarray items = cnp.PyArray_FROM_OTF(places, cnp.NPY_INT64, cnp.NPY_ARRAY_CARRAY)
        if self.length <= PHILOX_LONGEST_SHUFFLED:
            return self.shuffled(items.max() + 1)[items]
        cdef uint64_t *data = <uint64_t *>cnp.PyArray_DATA(items)
        cdef size_t count = cnp.PyArray_SIZE(items)
        with nogil:
            philox_bijection_apply(&self.network, kernels_for(count), data, count)
        return items

    def swap_items(self, sequence, lasting_item):
        """Shuffle a mutable sequence of this length, whatever the length.

        Unless the sequence is a plain one, `lasting_item` reads an item that is to be overwritten.
        """
        cdef philox_stream stream
        cdef uint64_t[PHILOX_MOST_PARTNERS] partners
        cdef uint64_t i, j, first = 0
        cdef size_t count
        self.open(&stream)
        while first + 1 < self.length:
            count = min(self.length - 1 - first, <uint64_t>PHILOX_MOST_PARTNERS)
            philox_find_partners(&stream.source, self.length, first, partners, count)
            for i in range(first, first + count):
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

    cdef cnp.ndarray shuffled(self, size_t wanted):
        """Return all the items, of which that many at the front are in their final places."""
        cdef cnp.ndarray items = cnp.PyArray_Arange(0, self.length, 1, cnp.NPY_INT64)
        cdef philox_stream stream
        cdef philox_line line = philox_line(cnp.PyArray_BYTES(items), 8, 8, self.length)
        if self.length > 1:
            self.open(&stream)
            philox_shuffle(&stream.source, line, 0, min(wanted, self.length - 1))
        return items

    cdef void open(self, philox_stream *stream) noexcept:
        cdef philox_position start
        start.key, start.offset = self.key, 0
        start.counter.low, start.counter.high = 0, self.substream
        philox_stream_init(stream, active_backends(), start)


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
