# Rank the fastest of many items, in the memory that they are in, and see Ctrl-C meanwhile.
#
# NumPy's selection can do neither, and breaks ties in ways that differ between CPUs.

cdef enum:
    # Python sees Ctrl-C after this many items.
    ITEMS_BETWEEN_CHECKS = 1 << 20
    MOST_INSERTED = 12
    MOST_CANDIDATES = 64


cdef struct Ranking:
    double *speeds
    int64_t *items
    size_t wanted, unchecked
    uint64_t scatter  # It picks pivots, which decide the time but not the result.


def rank_fastest(cnp.ndarray speeds not None, cnp.ndarray items not None, size_t wanted):
    """Bring that many to the front of each row, in order. The arrays are new: float64 and int64."""
    cdef Ranking work = Ranking(
        <double *>cnp.PyArray_DATA(speeds), <int64_t *>cnp.PyArray_DATA(items), wanted, 0, 0
    )
    cdef size_t i, length = speeds.shape[cnp.PyArray_NDIM(speeds) - 1]
    cdef double *end = work.speeds + cnp.PyArray_SIZE(speeds)
    with nogil:
        while work.speeds < end:
            for i in range(length):
                work.items[i] = i
                if (i + 1) % ITEMS_BETWEEN_CHECKS == 0:
                    count_work(&work, ITEMS_BETWEEN_CHECKS)
            rank_range(&work, 0, length)
            work.speeds += length
            work.items += length


cdef int rank_range(Ranking *work, size_t start, size_t stop) except -1 nogil:
    """A quicksort that leaves out what is not wanted, and recurs only into the shorter part."""
    cdef size_t i, place
    while start < work.wanted and stop - start > MOST_INSERTED:
        place = partition(work, start, stop)
        if place - start < stop - place:
            rank_range(work, start, place)
            start = place + 1
        else:
            rank_range(work, place + 1, stop)
            stop = place
    for i in range(start + 1, stop if start < work.wanted else 0):
        while i > start and is_ahead(work, i, work.speeds[i - 1], work.items[i - 1]):
            swap_places(work, i, i - 1)
            i -= 1
    return 0


cdef Py_ssize_t partition(Ranking *work, size_t start, size_t stop) except -1 nogil:
    """Put an item in its final place, with the faster ones before it, and return that place."""
    cdef size_t last = stop - 1, place = start, end, i
    swap_places(work, pick_pivot(work, start, stop), last)
    cdef Ranking own = work[0]  # No store can change a copy.
    cdef double speed = own.speeds[last]
    cdef int64_t item = own.items[last]
    cdef bint is_faster
    while start < last:
        end = min(start + ITEMS_BETWEEN_CHECKS, last)
        for i in range(start, end):
            is_faster = is_ahead(&own, i, speed, item)
            swap_places(&own, i, place)
            place += is_faster
        count_work(work, end - start)
        start = end
    swap_places(work, place, last)
    return place


@cython.cdivision(True)
cdef size_t pick_pivot(Ranking *work, size_t start, size_t stop) noexcept nogil:
    """If few are wanted, the fastest of several leaves far less than half."""
    cdef size_t length = stop - start, best = start, other, turn
    for turn in range(min(length // (work.wanted - start) // 4 + 1, <size_t>MOST_CANDIDATES)):
        work.scatter = work.scatter * 6364136223846793005ULL + 1
        other = start + (work.scatter >> 16) % length
        if turn == 0 or is_ahead(work, other, work.speeds[best], work.items[best]):
            best = other
    return best


cdef inline bint is_ahead(Ranking *work, size_t i, double speed, int64_t item) noexcept nogil:
    return work.items[i] < item if work.speeds[i] == speed else work.speeds[i] > speed


cdef inline void swap_places(Ranking *work, size_t i, size_t j) noexcept nogil:
    work.speeds[i], work.speeds[j] = work.speeds[j], work.speeds[i]
    work.items[i], work.items[j] = work.items[j], work.items[i]


cdef inline int count_work(Ranking *work, size_t items) except -1 nogil:
    work.unchecked += items
    if work.unchecked >= ITEMS_BETWEEN_CHECKS:
        work.unchecked = 0
        with gil:
            PyErr_CheckSignals()
    return 0
