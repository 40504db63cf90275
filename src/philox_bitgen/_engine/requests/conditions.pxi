# Run the checks of csrc/contract/ over arrays of any layout, and find the first element that fails.


cdef int check_values(Sampler sampler, philox_job *job, list arrays, threads) except -1:
    """Raise an error unless the job's scalars, and the arrays in their places, are valid.

    The job also learns which arrays are far from overflow, so that no kernel need look again.
    """
    cdef const philox_sampler *descriptor = sampler.compiled_for(1)
    cdef philox_extremes[PHILOX_MOST_PARAMETERS] extremes
    cdef int i, suspect
    if arrays is None:
        suspect = philox_check(descriptor, job)
        return 0 if suspect == PHILOX_VALID else condition(sampler, suspect, job).enforce(None)
    for i, array in enumerate(arrays):
        # Wide integers were checked as they were read. The numbers of lists and laws are our own.
        if array is None or not is_real_number(&descriptor.parameters[i]):
            extremes[i] = philox_extremes(INFINITY, -INFINITY, False, False)
        else:
            extremes[i] = extremes_of(array, threads)
            job.arguments[i].is_bounded = philox_is_bounded(extremes[i])
    suspect = philox_check_extremes(descriptor, job, extremes, 0)
    while suspect != PHILOX_VALID:
        condition(sampler, suspect, job).enforce(arrays)
        suspect = philox_check_extremes(descriptor, job, extremes, suspect + 1)
    return 0


cdef inline bint is_real_number(const philox_parameter *parameter) noexcept:
    return parameter.domain.type == PHILOX_FLOAT64 and parameter.form == PHILOX_NUMBER


cdef bint are_alike(list arrays) except -1:
    """Tell whether a rule can read them side by side, where they are and at once."""
    return all([
        is_plain(array, cnp.NPY_DOUBLE) and cnp.PyArray_SAMESHAPE(array, arrays[0])
        and cnp.PyArray_SIZE(array) <= WHOLE_SCAN_VALUES
        for array in arrays
    ])


cdef int check_domain(Sampler sampler, int parameter, philox_extremes extremes, value) except -1:
    """Check one argument by itself."""
    if not philox_is_within(&sampler.descriptor.parameters[parameter].domain, extremes):
        arrays = [unbroadcast(np.asarray(value))] * len(sampler.parameters)
        condition(sampler, parameter, NULL).enforce(arrays)
    return 0


cdef Condition condition(Sampler sampler, int number, const philox_job *job):
    cdef Condition found = Condition.__new__(Condition)
    cdef Py_ssize_t i
    found.sampler, found.number, found.involved = sampler, number, [number]
    if job != NULL:
        found.job = job[0]
    if number >= PHILOX_FIRST_RULE:
        found.rule = &sampler.descriptor.rules[number - PHILOX_FIRST_RULE]
        found.involved = [
            i for i in range(len(sampler.parameters)) if found.rule.sides[i] != PHILOX_UNINVOLVED
        ]
    return found


@cython.final
@cython.internal
cdef class Condition:
    """A parameter's domain or, if `rule` is set, a rule between several."""

    cdef Sampler sampler
    cdef int number
    cdef const philox_rule *rule
    cdef list involved
    cdef philox_job job

    cdef int enforce(self, list arrays) except -1:
        cdef Py_ssize_t i
        values = [
            self.scalar(i) if arrays is None or arrays[i] is None else arrays[i]
            for i in self.involved
        ]
        if not self.holds(values):
            raise self.error_at(values)
        return 0

    cdef scalar(self, Py_ssize_t i):
        return np.array(self.job.arguments[i].real).view(array_type(self.sampler, i))

    cpdef bint holds(self, list values) except -1:
        cdef Py_ssize_t i
        if self.rule == NULL:
            return philox_is_within(&self.parameter().domain, extremes_of(values[0]))
        if any([value.size == 0 for value in values]):
            return True
        if self.rule.sides[self.involved[0]] != PHILOX_EITHER and not are_alike(values):
            values = tightest(values, [self.rule.sides[i] == PHILOX_LOWER for i in self.involved])
        # One number stays a scalar, so that the rule need not look at it for each element.
        arrays = {}
        for i, value in zip(self.involved, values):
            self.job.arguments[i].varies = value.size > 1
            if value.size > 1:
                arrays[i] = value
            elif array_type(self.sampler, i).kind == b"f":
                self.job.arguments[i].real = value.item()
            else:
                self.job.arguments[i].integer = value.item()
        values, dtypes = list(arrays.values()), [array_type(self.sampler, i) for i in arrays]
        if are_alike(values):
            return self.holds_for_plain(arrays, values)
        for chunks in in_chunks(values, dtypes):
            if not self.holds_for_plain(arrays, chunks if len(values) > 1 else [chunks]):
                return False
        return True

    cdef bint holds_for_plain(self, parameters, values) except -1:
        cdef Py_ssize_t i
        self.job.count = 1
        for i, value in zip(parameters, values):
            self.job.arguments[i].values = <const double *>cnp.PyArray_DATA(value)
            self.job.count = cnp.PyArray_SIZE(value)
        cdef const philox_sampler *descriptor = self.sampler.compiled_for(self.job.count)
        cdef const philox_rule *rule = &descriptor.rules[self.number - PHILOX_FIRST_RULE]
        if self.job.count <= SHORT_SCAN_VALUES:
            return rule.holds(&self.job)
        with nogil:
            return rule.holds(&self.job)

    cdef const philox_parameter *parameter(self) noexcept:
        return &self.sampler.descriptor.parameters[self.number]

    cdef error_at(self, list values):
        items, where = first_invalid((<object>self).holds, values)
        cdef char[PHILOX_MESSAGE_BYTES] message
        philox_explain(self.sampler.descriptor, self.number, self.job.type, message)
        given = []
        for i, item in zip(self.involved, items):
            parameter = self.sampler.parameters[i]
            if parameter.is_law:
                continue
            number = int(item) if parameter.is_integer else float(item)
            given.append(repr(number) if self.rule == NULL else f"{parameter.name}={number!r}")
        overflows = self.parameter().domain.overflows if self.rule == NULL else self.rule.overflows
        kind = OverflowError if overflows else ValueError
        return kind(f"{message.decode()}, got {', '.join(given)}{where}")
