# The samplers that the build lists, as their descriptors in csrc/ describe them.


cdef extern from "numpy/arrayobject.h":
    ctypedef struct PyArray_Descr:
        pass

    int PyArray_DescrConverter(object, PyArray_Descr **) except 0


Parameter = namedtuple(
    "Parameter",
    "name least greatest typical allows_nan overflows is_list is_law is_integer "
    "is_passed_as_integer is_exact",
)

# Unsigned and signed, by size.
cdef tuple INTEGER_TYPES = (
    {1: PHILOX_UINT8, 2: PHILOX_UINT16, 4: PHILOX_UINT32, 8: PHILOX_UINT64},
    {1: PHILOX_INT8, 2: PHILOX_INT16, 4: PHILOX_INT32, 8: PHILOX_INT64},
)
cdef dict SIZED_INTEGERS = {
    number: np.dtype(philox_name_of(number).decode())
    for types in INTEGER_TYPES
    for number in types.values()
}
cdef dict SPENDINGS = {
    PHILOX_PER_VALUE: "per value",
    PHILOX_IN_GROUPS: "in groups",
    PHILOX_AS_NEEDED: "as needed",
}
cdef dict INLININGS = {PHILOX_AS_UNIT: "unit", PHILOX_SCALED: "scaled"}


@cython.auto_pickle(False)
cdef class Sampler:
    """One descriptor. `words` has the words spent on a value, by the name of its type.

    `quantile` is the sampler that draws its distribution as a quantile, which may be itself.
    With `draws_rows`, each value is a row, and `words` counts those of one component.
    What `descriptor` says holds on every backend, apart from functions, costs and scratch.
    """

    def __cinit__(self, size_t index):
        cdef const philox_sampler *descriptor = active_backends().bulk.samplers[index]
        self.index, self.descriptor = index, descriptor
        cdef int i
        self.name, self.call = descriptor.name.decode(), philox_find_call(descriptor.name)
        self.parameters = tuple([
            describe_parameter(&descriptor.parameters[i])
            for i in range(<int>PHILOX_MOST_PARAMETERS)
            if descriptor.parameters[i].name != NULL
        ])
        self.array_types = tuple([
            np.dtype("f8" if descriptor.parameters[i].domain.type == PHILOX_FLOAT64 else "i8")
            for i in range(len(self.parameters))
        ])
        self.words = {
            philox_name_of(descriptor.loops[i].type).decode(): descriptor.loops[i].words
            for i in range(<int>PHILOX_MOST_LOOPS)
            if descriptor.loops[i].fill != NULL
        }
        self.spending = SPENDINGS[descriptor.spending]
        self.inlining = INLININGS.get(descriptor.inlining)
        self.has_bounds = self.call != NULL and self.call.has_bounds
        self.scalars_only = descriptor.scalars_only
        self.draws_rows = descriptor.draws_rows
        self.default_dtype = np.dtype(next(iter(self.words)))

    cdef const philox_sampler *compiled_for(self, size_t values) noexcept nogil:
        """Return the descriptor whose functions should work on that many values."""
        return kernels_for(values).samplers[self.index]

    cdef cnp.dtype native_dtype(self, str name, dtype, int *loop):
        """Read a type in either byte order, and find the number of its loop."""
        if dtype is None:
            loop[0] = 0
            return self.default_dtype
        cdef cnp.dtype given = None
        cdef int i, wanted = -1
        try:
            given = as_dtype(dtype)
            wanted = type_of(given)
        except TypeError:
            pass
        for i in range(len(self.words)):
            if <int>self.descriptor.loops[i].type == wanted:
                loop[0] = i
                # Two of C's integer types may have one size. NumPy draws the one named for it.
                if cnp.PyTypeNum_ISINTEGER(given.type_num):
                    return SIZED_INTEGERS[wanted]
                return cnp.PyArray_DescrFromType(given.type_num)
        *others, last = self.words
        listed = f"{', '.join(others)} or {last}" if others else last
        raise TypeError(f"{name} must be {listed}, got {dtype!r}")


cdef inline cnp.dtype array_type(Sampler sampler, Py_ssize_t parameter):
    """Return the type in which the kernel reads a parameter's values."""
    return <cnp.dtype>sampler.array_types[parameter]


cdef cnp.dtype as_dtype(dtype):
    """Do what np.dtype does, in a fraction of the time."""
    cdef PyArray_Descr *converted
    PyArray_DescrConverter(dtype, &converted)
    result = <cnp.dtype><void *>converted
    Py_DECREF(result)
    return result


cdef describe_parameter(const philox_parameter *parameter):
    """Give an integer parameter's numbers as ints."""
    cdef const philox_domain *domain = &parameter.domain
    least = nextafter(domain.least, INFINITY) if domain.excludes_least else domain.least
    numbers = least, domain.greatest, parameter.typical
    if domain.type == PHILOX_UINT64:
        numbers = 0, 2**64 - 1, int(parameter.typical)
    elif domain.is_count:
        numbers = [int(min(number, 2**63 - 1)) for number in numbers]
    is_law = parameter.form == PHILOX_LAW
    is_list = parameter.form != PHILOX_NUMBER and not is_law
    is_integer = domain.is_count or domain.type != PHILOX_FLOAT64
    return Parameter(
        parameter.name.decode(), *numbers, domain.allows_nan, domain.overflows, is_list, is_law,
        is_integer, domain.type != PHILOX_FLOAT64, domain.is_exact,
    )


cdef int type_of(cnp.dtype dtype) except -2:
    cdef int number = dtype.type_num
    if number == cnp.NPY_DOUBLE:
        return PHILOX_FLOAT64
    if number == cnp.NPY_FLOAT:
        return PHILOX_FLOAT32
    if number == cnp.NPY_FLOAT16:
        return PHILOX_FLOAT16
    if number == cnp.NPY_BOOL:
        return PHILOX_BOOL
    if cnp.PyTypeNum_ISINTEGER(number):
        return INTEGER_TYPES[cnp.PyTypeNum_ISSIGNED(number)][dtype.itemsize]
    return PHILOX_BFLOAT16 if (<object>dtype).type.__name__ == "bfloat16" else -1


cdef Sampler sampler_named(str name):
    return SAMPLERS[name]


cdef dict all_samplers():
    cdef dict samplers = {}
    cdef Sampler sampler
    while active_backends().bulk.samplers[len(samplers)] != NULL:
        sampler = Sampler(len(samplers))
        if samplers.setdefault(sampler.name, sampler) is not sampler:
            raise ImportError(f"two samplers are named {sampler.name!r}")
    for sampler in samplers.values():
        if sampler.descriptor.quantile != NULL:
            sampler.quantile = samplers[sampler.descriptor.quantile.decode() or sampler.name]
    return samplers


SAMPLERS = all_samplers()
