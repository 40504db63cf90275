# A parameter that gives each element a list, such as the weights of its classes.

cdef enum:
    # About what a sampler's `tabulate` takes for one item.
    NS_PER_LIST_ITEM = 3
    # Up to here, releasing the GIL would cost a good part of the work.
    FEW_LIST_ITEMS = 4096


@cython.final
@cython.internal
cdef class Lists:
    """`given` is the argument as a plain array, without the repeats of a broadcast view.

    `numbers` has the shape of the argument's other axes, and says which list each place has. It is
    None if there are no other axes.
    """

    cdef Sampler sampler
    cdef Py_ssize_t parameter
    cdef size_t length
    cdef bint is_copy
    cdef cnp.ndarray given, numbers, tables
    cdef philox_argument[PHILOX_MOST_PARAMETERS] arguments
    cdef dict complaints

    cdef int hand_to(self, philox_job *job, threads, bint keeps_given) except -1:
        """Make the tables that the kernel reads, once the job has its scalars."""
        cdef size_t items = cnp.PyArray_SIZE(self.given)
        cdef size_t count = items // self.length if self.length > 0 else 1
        if keeps_given and not self.is_copy:
            self.given = self.given.copy()
        self.tables = self.given
        if self.sampler.descriptor.tabulate != NULL:
            self.tables = self.given.copy() if keeps_given else self.given
            self.arguments, self.complaints = job.arguments, {}
            if items <= FEW_LIST_ITEMS:
                self.tabulate(0, count)
            else:
                plan = _threads.schedule(count, self.length * NS_PER_LIST_ITEM, threads, step=1)
                plan.run(count, (<object>self).tabulate)
            if self.complaints:
                self.complain()
        job.arguments[self.parameter].lists = <const double *>cnp.PyArray_DATA(self.tables)
        job.arguments[self.parameter].length = self.length
        return 0

    cpdef tabulate(self, size_t start, size_t stop):
        cdef double *tables = <double *>cnp.PyArray_DATA(self.tables)
        cdef size_t items = (stop - start) * self.length
        cdef const philox_sampler *descriptor = self.sampler.compiled_for(items)
        cdef const char *complaint
        if items <= FEW_LIST_ITEMS:
            complaint = tabulate_each(self, descriptor, tables, &start, stop)
        else:
            with nogil:
                complaint = tabulate_each(self, descriptor, tables, &start, stop)
        if complaint != NULL:
            self.complaints[start] = complaint.decode()

    cdef complain(self):
        number = min(self.complaints)
        index = np.unravel_index(number, np.shape(self.given)[:-1])
        where = f", but its row {index_text(index)} does not" if index else ""
        raise ValueError(self.complaints[number] + where)


cdef const char *tabulate_each(
    Lists lists, const philox_sampler *descriptor, double *tables, size_t *next, size_t stop
) noexcept nogil:
    """Stop at the first list that draws a complaint, and return that."""
    cdef const char *complaint = NULL
    while next[0] < stop:
        complaint = descriptor.tabulate(
            tables + next[0] * lists.length, lists.length, lists.arguments
        )
        if complaint != NULL:
            break
        next[0] += 1
    return complaint


cdef Lists read_lists(Sampler sampler, Py_ssize_t index, value):
    cdef const philox_parameter *parameter = &sampler.descriptor.parameters[index]
    cdef cnp.ndarray array = as_list_array(parameter, value)
    cdef Lists lists = Lists.__new__(Lists)
    cdef int axes = cnp.PyArray_NDIM(array)
    lists.sampler, lists.parameter, lists.length = sampler, index, array.shape[axes - 1]
    cdef object distinct = array
    if axes > 1:
        distinct = unbroadcast(array, 1) if has_repeats(array) else array
        own, others = distinct.shape[:-1], (<object>array).shape[:-1]
        numbers = np.arange(math.prod(own), dtype=np.float64).reshape(own)
        lists.numbers = numbers if own == others else np.broadcast_to(numbers, others)
    lists.is_copy = sampler.descriptor.tabulate != NULL or not is_plain(distinct, cnp.NPY_DOUBLE)
    lists.given = plain_copy(distinct) if lists.is_copy else distinct
    check_domain(sampler, index, extremes_of(lists.given), lists.given)
    return lists


cdef cnp.ndarray plain_copy(cnp.ndarray array):
    cdef int axes = cnp.PyArray_NDIM(array)
    cdef cnp.ndarray copy = cnp.PyArray_SimpleNew(axes, array.shape, cnp.NPY_DOUBLE)
    # NumPy's own copy takes a sixth of a short call to start.
    if is_plain(array, cnp.NPY_DOUBLE) and cnp.PyArray_SIZE(array) <= FEW_LIST_ITEMS:
        memcpy(cnp.PyArray_DATA(copy), cnp.PyArray_DATA(array), cnp.PyArray_NBYTES(array))
    else:
        (<object>copy)[...] = array
    return copy


cdef cnp.ndarray as_list_array(const philox_parameter *parameter, value):
    cdef cnp.ndarray array
    if parameter.domain.is_count:
        array = as_counts(parameter.name.decode(), value)
    elif cnp.PyArray_CheckExact(value) and cnp.PyArray_TYPE(value) <= cnp.NPY_DOUBLE:
        array = value
    else:
        array = real_array(parameter.name.decode(), value)
    cdef int axes = cnp.PyArray_NDIM(array)
    if parameter.form != PHILOX_OWN_LIST:
        is_valid, kind, need = axes == 1, ValueError if axes else TypeError, "one axis"
    elif parameter.may_be_empty:
        is_valid, kind, need = axes > 0, TypeError, "a last axis"
    else:
        is_valid = axes > 0 and array.shape[axes - 1] > 0
        kind, need = ValueError, "a last axis that is not empty"
    if is_valid:
        return array
    raise kind(f"{parameter.name.decode()} must have {need}, but its shape is {np.shape(array)}")
