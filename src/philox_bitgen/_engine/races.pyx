"""Rank the fastest of many items, in the memory that they are in, and see Ctrl-C meanwhile.

NumPy's selection can do neither, and breaks ties in ways that differ between CPUs.
"""

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t

cnp.import_array()

cdef enum:
    # Python sees Ctrl-C after this many items.
    BLOCK_ITEMS = 1 << 20
    FEW_ITEMS = 12
    MOST_CANDIDATES = 64


cdef struct Race:
    double *speeds
    int64_t *items
    size_t wanted, unchecked
    uint64_t scatter  # It picks pivots, which decide the time but not the result.


def rank_fastest(cnp.ndarray speeds not None, cnp.ndarray items not None, size_t wanted):
    """Bring that many to the front, in order. Both arrays are new, of float64 and int64."""
    cdef Race race = Race(
        <double *>cnp.PyArray_DATA(speeds), <int64_t *>cnp.PyArray_DATA(items), wanted, 0, 0
    )
    cdef size_t i, length = cnp.PyArray_SIZE(speeds)
    with nogil:
        for i in range(length):
            race.items[i] = i
            if (i + 1) % BLOCK_ITEMS == 0:
                count_work(&race, BLOCK_ITEMS)
        rank(&race, 0, length)


cdef int rank(Race *race, size_t start, size_t stop) except -1 nogil:
    """A quicksort that leaves out what is not wanted, and recurs only into the shorter part."""
    cdef size_t i, place
    while start < race.wanted and stop - start > FEW_ITEMS:
        place = partition(race, start, stop)
        if place - start < stop - place:
            rank(race, start, place)
            start = place + 1
        else:
            rank(race, place + 1, stop)
            stop = place
    for i in range(start + 1, stop if start < race.wanted else 0):
        while i > start and is_ahead(race, i, race.speeds[i - 1], race.items[i - 1]):
            swap(race, i, i - 1)
            i -= 1
    return 0


cdef Py_ssize_t partition(Race *race, size_t start, size_t stop) except -1 nogil:
    """Put an item in its final place, with the faster ones before it, and return that place."""
    cdef size_t last = stop - 1, place = start, end, i
    swap(race, pick_pivot(race, start, stop), last)
    cdef Race own = race[0]  # No store can change a copy.
    cdef double speed = own.speeds[last]
    cdef int64_t item = own.items[last]
    cdef bint is_faster
    while start < last:
        end = min(start + BLOCK_ITEMS, last)
        for i in range(start, end):
            is_faster = is_ahead(&own, i, speed, item)
            swap(&own, i, place)
            place += is_faster
        count_work(race, end - start)
        start = end
    swap(race, place, last)
    return place


@cython.cdivision(True)
cdef size_t pick_pivot(Race *race, size_t start, size_t stop) noexcept nogil:
    """If few are wanted, the fastest of several leaves far less than half."""
    cdef size_t length = stop - start, best = start, other, turn
    for turn in range(min(length // (race.wanted - start) // 4 + 1, <size_t>MOST_CANDIDATES)):
        race.scatter = race.scatter * 6364136223846793005ULL + 1
        other = start + (race.scatter >> 16) % length
        if turn == 0 or is_ahead(race, other, race.speeds[best], race.items[best]):
            best = other
    return best


cdef inline bint is_ahead(Race *race, size_t i, double speed, int64_t item) noexcept nogil:
    return race.items[i] < item if race.speeds[i] == speed else race.speeds[i] > speed


cdef inline void swap(Race *race, size_t i, size_t j) noexcept nogil:
    race.speeds[i], race.speeds[j] = race.speeds[j], race.speeds[i]
    race.items[i], race.items[j] = race.items[j], race.items[i]


cdef inline int count_work(Race *race, size_t items) except -1 nogil:
    race.unchecked += items
    if race.unchecked >= BLOCK_ITEMS:
        race.unchecked = 0
        with gil:
            PyErr_CheckSignals()
    return 0
