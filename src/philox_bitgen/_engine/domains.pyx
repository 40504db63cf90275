"""Check parameters against their domains and rules, and find the first element that fails."""

cimport cython
cimport numpy as cnp
from libc.math cimport copysign, isnan

from .._backend cimport kernels_for
from .._core cimport (
    PHILOX_FLOAT64,
    PHILOX_LOWER,
    PHILOX_MOST_PARAMETERS,
    PHILOX_MOST_RULES,
    PHILOX_NUMBER,
    PHILOX_UNINVOLVED,
    philox_domain,
    philox_extremes,
    philox_job,
    philox_rule,
    philox_sampler,
)
from .registry cimport Sampler

import numpy as np

from .arrays import in_chunks
from .faults import first_fault, tightest

cnp.import_array()

cdef enum:
    # A longer scan lets go of the GIL.
    SHORT_SCAN_VALUES = 1 << 16


cdef int check_values(Sampler sampler, const philox_job *job, list arrays, dtype) except -1:
    """Raise an error unless the job's scalars, and the arrays in their places, are valid."""
    cdef const philox_sampler *descriptor = sampler.compiled_for(1)
    cdef philox_extremes[PHILOX_MOST_PARAMETERS] extremes
    cdef const philox_rule *rule
    cdef philox_job worst
    cdef double real
    cdef Py_ssize_t i, r, count = len(sampler.parameters)
    for i in range(count):
        if descriptor.parameters[i].domain.type != PHILOX_FLOAT64:
            continue
        if descriptor.parameters[i].form != PHILOX_NUMBER:
            continue
        if arrays is not None and arrays[i] is not None:
            extremes[i] = extremes_of(arrays[i])
        else:
            real = job.arguments[i].real
            extremes[i] = philox_extremes(real, real, isnan(real), copysign(1, real) < 0)
            extremes[i].has_minus_sign &= not isnan(real)
        if not is_within(&descriptor.parameters[i].domain, extremes[i]):
            domain_of(sampler, i).enforce(job, arrays)

    # A rule that holds for the worst combination needs no look at the elements.
    for r in range(<int>PHILOX_MOST_RULES):
        rule = &descriptor.rules[r]
        if rule.holds == NULL:
            break
        worst.type, worst.count = job.type, 1
        for i in range(count):
            worst.arguments[i] = job.arguments[i]
            worst.arguments[i].varies = False
            if rule.sides[i] == PHILOX_LOWER:
                worst.arguments[i].real = extremes[i].greatest
            elif rule.sides[i] != PHILOX_UNINVOLVED:
                worst.arguments[i].real = extremes[i].least
        if not rule.holds(&worst):
            rule_of(sampler, r, &worst, dtype).enforce(job, arrays)
    return 0


cdef int check_list(Sampler sampler, Py_ssize_t parameter, cnp.ndarray array) except -1:
    if not is_within(&sampler.descriptor.parameters[parameter].domain, extremes_of(array)):
        domain_of(sampler, parameter).enforce(NULL, [array] * len(sampler.parameters))
    return 0


cdef philox_extremes extremes_of(cnp.ndarray array) except *:
    cdef const double *values = <const double *>cnp.PyArray_DATA(array)
    cdef size_t count = cnp.PyArray_SIZE(array)
    if count == 0 or (count <= SHORT_SCAN_VALUES and is_plain(array, cnp.NPY_DOUBLE)):
        return kernels_for(count).extremes(values, count)
    if count <= WHOLE_SCAN_VALUES and is_plain(array, cnp.NPY_DOUBLE):
        with nogil:
            return kernels_for(count).extremes(values, count)
    cdef philox_extremes more, found = kernels_for(0).extremes(values, 0)
    for chunk in in_chunks([array], [np.float64]):
        more = extremes_of(chunk)
        found.least = min(found.least, more.least)
        found.greatest = max(found.greatest, more.greatest)
        found.has_nan |= more.has_nan
        found.has_minus_sign |= more.has_minus_sign
    return found


cdef inline bint is_within(const philox_domain *domain, philox_extremes extremes) noexcept:
    return not (
        extremes.least < domain.least
        or (domain.excludes_least and extremes.least == domain.least)
        or extremes.greatest > domain.greatest
        or (extremes.has_nan and not domain.allows_nan)
        or (extremes.has_minus_sign and domain.refuses_minus_zero)
    )


@cython.internal
cdef class Condition:
    """What some of a sampler's parameters must satisfy, element by element."""

    cdef Sampler sampler
    cdef list involved
    cdef bint overflows

    cpdef bint holds(self, list values) except -1:
        raise NotImplementedError

    cdef str complaint(self, list values):
        raise NotImplementedError

    cdef enforce(self, const philox_job *job, list arrays):
        cdef Py_ssize_t i
        values = [
            np.array(job.arguments[i].real) if arrays is None or arrays[i] is None else arrays[i]
            for i in self.involved
        ]
        if self.holds(values):
            return
        items, where = first_fault(self.holds, values)
        # Each as the kind of number that it was read as.
        items = [type(self.sampler.parameters[i].typical)(x) for i, x in zip(self.involved, items)]
        raise (OverflowError if self.overflows else ValueError)(self.complaint(items) + where)


@cython.internal
cdef class Domain(Condition):
    cdef const philox_domain *domain

    cpdef bint holds(self, list values) except -1:
        return is_within(self.domain, extremes_of(values[0]))

    cdef str complaint(self, list values):
        name = self.sampler.parameters[self.involved[0]].name
        return f"{name} must {self.domain.requirement.decode()}, got {values[0]!r}"


cdef Domain domain_of(Sampler sampler, Py_ssize_t parameter):
    cdef Domain condition = Domain.__new__(Domain)
    condition.sampler, condition.involved = sampler, [parameter]
    condition.domain = &sampler.descriptor.parameters[parameter].domain
    condition.overflows = condition.domain.overflows
    return condition


@cython.internal
cdef class Rule(Condition):
    cdef const philox_rule *rule
    cdef Py_ssize_t index
    cdef philox_job job
    cdef object dtype

    cpdef bint holds(self, list values) except -1:
        if any([value.size == 0 for value in values]):
            return True
        if cnp.PyArray_SIZE(values[0]) <= WHOLE_SCAN_VALUES and all([
            is_plain(value, cnp.NPY_DOUBLE) and cnp.PyArray_SAMESHAPE(value, values[0])
            for value in values
        ]):
            return self.holds_for_plain(values)
        for chunks in in_chunks(tightest(values, self.lower_sides()), [np.float64] * len(values)):
            if not self.holds_for_plain(chunks):
                return False
        return True

    cdef bint holds_for_plain(self, values) except -1:
        cdef Py_ssize_t i
        for i, value in zip(self.involved, values):
            self.job.arguments[i].varies = True
            self.job.arguments[i].values = <const double *>cnp.PyArray_DATA(value)
        self.job.count = cnp.PyArray_SIZE(values[0])
        cdef const philox_rule *rule = &self.sampler.compiled_for(self.job.count).rules[self.index]
        if self.job.count <= SHORT_SCAN_VALUES:
            return rule.holds(&self.job)
        with nogil:
            return rule.holds(&self.job)

    cdef list lower_sides(self):
        cdef Py_ssize_t i
        return [self.rule.sides[i] == PHILOX_LOWER for i in self.involved]

    cdef str complaint(self, list values):
        names = [self.sampler.parameters[i].name for i in self.involved]
        got = ", ".join([f"{name}={value!r}" for name, value in zip(names, values)])
        return f"{self.rule.requirement.decode().format(dtype=self.dtype)}, got {got}"


cdef Rule rule_of(Sampler sampler, Py_ssize_t index, const philox_job *job, dtype):
    cdef const philox_rule *rule = &sampler.descriptor.rules[index]
    cdef Rule condition = Rule.__new__(Rule)
    cdef Py_ssize_t i
    condition.sampler, condition.index, condition.rule = sampler, index, rule
    condition.job, condition.dtype = job[0], dtype
    condition.overflows = rule.overflows
    condition.involved = [
        i for i in range(len(sampler.parameters)) if rule.sides[i] != PHILOX_UNINVOLVED
    ]
    return condition
