# A parameter that gives each element a law. csrc/base/laws.h has the layout of their tables.

# Python's own counter needs no lock.
cdef object serials = itertools.count(1)
cdef object NAMED_CONSTRUCTORS = (
    ("support", "from_scipy(law)"),
    ("__call__", "from_pdf(law)"),
    ("__len__", "from_weights, from_histogram, from_cdf or stack"),
)
MOST_KNOTS, GREATEST_COUNT = PHILOX_MOST_KNOTS, PHILOX_GREATEST_COUNT


@cython.final
@cython.auto_pickle(False)
cdef class LawTable:
    """The checked knots of one or more laws. It keeps the arrays, and nothing may change them.

    Law i has the knots from ``starts[i]`` to ``starts[i + 1]``. Its `facts` are its smallest tail,
    the two ends of its support, and its integral.
    """

    cdef readonly cnp.ndarray knots, bends, starts, facts
    cdef cnp.ndarray guide, records
    cdef philox_law_table table

    def __cinit__(self, knots, bends, starts, facts, bint is_discrete):
        self.knots, self.facts = frozen(knots, np.float64), frozen(facts, np.float64)
        self.bends = None if bends is None else frozen(bends, np.float64)
        self.starts = frozen(starts, np.int64)
        self.check_shapes(is_discrete)
        self.table.knots = <const double *>cnp.PyArray_DATA(self.knots)
        if bends is not None:
            self.table.bends = <const double *>cnp.PyArray_DATA(self.bends)
        self.table.is_discrete, self.table.serial = is_discrete, next(serials)
        self.records = np.empty(len(self.facts), (np.void, sizeof(philox_law_record)))
        self.guide = np.empty(self.complete_records(), np.uint64)
        self.table.guide = <const uint64_t *>cnp.PyArray_DATA(self.guide)
        cdef Py_ssize_t i
        for i in range(len(self.facts)):
            philox_write_guide(self.record(i), <uint64_t *>self.table.guide)

    @property
    def is_discrete(self):
        return self.table.is_discrete

    @property
    def nbytes(self):
        arrays = self.knots, self.bends, self.starts, self.facts, self.guide, self.records
        return sum([array.nbytes for array in arrays if array is not None])

    cdef inline philox_law_record *record(self, Py_ssize_t number) noexcept:
        return <philox_law_record *>cnp.PyArray_DATA(self.records) + number

    cdef int check_shapes(self, bint is_discrete) except -1:
        count, starts = len(self.knots), self.starts
        shapes = np.shape(self.knots), np.shape(self.facts), np.shape(starts)
        if shapes != ((count, 2), (len(self.facts), 4), (len(self.facts) + 1,)):
            raise ValueError("the table's arrays do not fit each other")
        if self.bends is not None and (is_discrete or np.shape(self.bends) != (count, 4)):
            raise ValueError("the table's bends do not fit its knots")
        if count > MOST_KNOTS:
            raise ValueError(f"a table can have 2**28 pieces, but this one would have {count}")
        is_inside = starts[0] == starts.min() == 0 and starts[-1] == starts.max() == count
        if not is_inside or (np.diff(starts) < 2).any():
            raise ValueError("the laws do not divide the table's knots")
        return 0

    cdef Py_ssize_t complete_records(self) except -1:
        """Return the length of the guide."""
        cdef const int64_t *starts = <const int64_t *>cnp.PyArray_DATA(self.starts)
        cdef const double *facts = <const double *>cnp.PyArray_DATA(self.facts)
        cdef philox_law_record *law
        cdef const char *problem
        cdef Py_ssize_t i, cells = 0
        for i in range(len(self.facts)):
            law = self.record(i)
            law.table, law.first, law.last = &self.table, starts[i], starts[i + 1] - 1
            law.smallest_tail, law.low, law.high = facts[4 * i], facts[4 * i + 1], facts[4 * i + 2]
            problem = philox_complete_record(law, &self.table)
            if problem != NULL:
                raise ValueError(f"law {i} is not valid: {problem.decode()}")
            law.guide = cells
            cells += law.cells + 1
        return cells


@cython.auto_pickle(False)
cdef class Laws:
    """An array of laws: a table, and which of its laws each element has."""

    cdef readonly LawTable _table
    cdef readonly cnp.ndarray _numbers
    cdef philox_law view

    def __cinit__(self, LawTable table not None, numbers):
        """The numbers must be those of laws in the table."""
        self._table, self._numbers = table, frozen(numbers, np.float64)
        self.view.records = table.record(0)
        self.view.numbers = <const double *>cnp.PyArray_DATA(self._numbers)
        self.view.size = cnp.PyArray_SIZE(self._numbers)

    @property
    def _address(self):
        """That of the record of a single law, and else of a philox_law."""
        if cnp.PyArray_NDIM(self._numbers) > 0:
            return <uintptr_t>&self.view
        return <uintptr_t>(self.view.records + <Py_ssize_t>self.view.numbers[0])


cpdef Laws as_laws(value, str name="law"):
    """Refuse anything else, and say how to make a law of it."""
    if isinstance(value, Laws):
        return value
    named = [text for attribute, text in NAMED_CONSTRUCTORS if hasattr(value, attribute)]
    raise TypeError(
        f"{name} must be a Tabulated, not {type(value).__name__}; build one, once, with "
        f"Tabulated.{named[0] if named else 'from_scipy or from_pdf'}"
    )


cdef cnp.ndarray frozen(value, dtype):
    cdef cnp.ndarray array = np.require(value, dtype, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
    cnp.PyArray_CLEARFLAGS(array, cnp.NPY_ARRAY_WRITEABLE)
    return array
