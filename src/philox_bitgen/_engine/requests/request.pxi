# Read and validate the arguments of a call. Nothing here moves a generator or writes to `out`.

cdef enum:
    # Up to here, releasing the GIL or planning tasks would cost a good part of a fill, and a copy
    # of a parameter costs less than an iterator over it.
    SHORT_FILL_VALUES = 8192

cdef object empty = np.empty
# What a value costs for each array parameter, for each array that goes through a buffer, and
# besides for a result that is scattered from one.
cdef double NS_PER_ARRAY = 0.4, NS_PER_BUFFER = 0.3, NS_PER_SCATTER = 0.7


@cython.final
@cython.no_gc
@cython.freelist(4)
@cython.auto_pickle(False)
cdef class Request:
    """A sampler with valid parameters, and the type and shape of the result.

    `job` has the scalars. `arrays` is None if there are no others, and otherwise has an array or
    None for each parameter. A long one keeps its type, and `lists` or `laws` stand there as their
    numbers. If values are rows, `shape` ends with their length.
    """

    cdef readonly Sampler sampler
    cdef readonly cnp.dtype dtype
    cdef readonly tuple shape
    cdef bint is_scalar, has_out
    cdef int loop_index
    cdef philox_job job
    cdef list arrays
    cdef Lists lists
    cdef Laws laws

    @staticmethod
    def for_later(
        Sampler sampler not None, tuple parameters not None, size, dtype, bint copy, threads=None
    ):
        """Return a request whose arrays are plain and, with `copy`, its own."""
        if philox_mode_is_unusual():
            arguments = sampler, parameters, size, dtype, copy, threads
            return call_in_default_mode(Request.for_later, arguments)
        cdef Request request = prepare(sampler, parameters, size, dtype, None, threads, True)
        for i, array in enumerate(request.arrays or ()):
            if array is None or sampler.descriptor.parameters[i].form == PHILOX_LAW:
                continue
            if copy or not is_plain(array, array_type(sampler, i).type_num):
                request.arrays[i] = array.astype(array_type(sampler, i), order="C")
        return request

    @property
    def parameters(self):
        """Each as a number, an array, or None if it was not given."""
        return tuple([self.parameter(i) for i in range(len(self.sampler.parameters))])

    cdef parameter(self, Py_ssize_t i):
        cdef const philox_parameter *parameter = &self.sampler.descriptor.parameters[i]
        cdef const philox_argument *argument = &self.job.arguments[i]
        if parameter.form == PHILOX_LAW:
            return self.laws
        if parameter.form == PHILOX_NUMBER and not argument.varies:
            if parameter.domain.type != PHILOX_FLOAT64:
                return argument.integer
            if parameter.domain.is_count:
                return int(argument.real)
            return argument.real if argument.given else None
        array = self.arrays[i] if parameter.form == PHILOX_NUMBER else self.lists.given
        return array.astype(np.int64, copy=False) if parameter.domain.is_count else array

    @property
    def words_per_element(self):
        return self.sampler.descriptor.loops[self.loop_index].words

    cpdef double cost(self, cnp.ndarray out=None) except -1:
        """Return the predicted nanoseconds for one of many values, if they go into `out`."""
        cdef const philox_sampler *descriptor = self.sampler.compiled_for(SHORT_FILL_VALUES)
        cdef double cost = descriptor.loops[self.loop_index].cost * self.job.components
        cdef Py_ssize_t i, varying = 0
        if descriptor.extra_cost != NULL:
            cost += descriptor.extra_cost(&self.job)
        for i in range(<Py_ssize_t>PHILOX_MOST_PARAMETERS):
            varying += self.job.arguments[i].varies
        if varying > 0:
            cost += descriptor.array_cost + varying * NS_PER_ARRAY
        if out is not None:
            cost += self.count_buffered(out) * NS_PER_BUFFER
            cost += (not cnp.PyArray_ISCARRAY(out)) * NS_PER_SCATTER
        return cost

    cdef int count_buffered(self, cnp.ndarray out) except -1:
        """Count the arrays, `out` among them, that a kernel cannot use where they are."""
        cdef Py_ssize_t i
        cdef int count = not cnp.PyArray_ISCARRAY(out)
        if self.arrays is not None:
            for i, array in enumerate(self.arrays):
                count += array is not None and needs_buffer(array, array_type(self.sampler, i), out)
        return count

    cdef Request without_arrays(self):
        """Return a copy for a source that supplies the varying arguments itself."""
        cdef Request copy = Request.__new__(Request)
        copy.sampler, copy.dtype, copy.shape = self.sampler, self.dtype, self.shape
        copy.loop_index, copy.job = self.loop_index, self.job
        copy.lists, copy.laws = self.lists, self.laws
        return copy

    cdef int read_out(self, out, dtype) except -1:
        """Take the type and the shape from `out`. Those that were given as well must agree."""
        cdef int named = 0
        if not cnp.PyArray_Check(out):
            check_is_array(out)
        out_dtype, shape = (<cnp.ndarray>out).descr, out.shape
        self.dtype = self.sampler.native_dtype("the dtype of out", out_dtype, &self.loop_index)
        if dtype is not None:
            dtype = self.sampler.native_dtype("dtype", dtype, &named)
            if named != self.loop_index:
                raise TypeError(f"dtype is {dtype}, but the dtype of out is {out_dtype}")
        if not cnp.PyArray_ISWRITEABLE(out):
            raise ValueError("out is read-only")
        if self.shape is not None and self.shape != shape:
            raise ValueError(f"size is {self.shape}, but out has shape {shape}")
        self.shape = shape
        return 0

    cdef inline int read_parameter(self, Py_ssize_t i, value) except -1:
        cdef const philox_parameter *parameter = &self.sampler.descriptor.parameters[i]
        self.job.arguments[i].given = value is not None
        if parameter.form == PHILOX_LAW:
            self.take_laws(i, as_laws(value))
        elif parameter.form != PHILOX_NUMBER:
            self.take_lists(i, value)
        elif parameter.domain.is_count or parameter.domain.type != PHILOX_FLOAT64:
            self.read_integers(i, value)
        elif type(value) is float:
            self.job.arguments[i].real = value
        elif value is None and parameter.optional:
            self.job.arguments[i].real = parameter.absent
        else:
            self.read_reals(i, value)
        return 0

    cdef int read_reals(self, Py_ssize_t i, value) except -1:
        if self.sampler.descriptor.parameters[i].domain.is_exact:
            check_exact(self.sampler.parameters[i].name, value)
        if isinstance(value, float) or (type(value) is int and value.bit_length() < 1024):
            self.job.arguments[i].real = value
            return 0
        cdef cnp.ndarray array = np.asarray(value) if is_numpys(value) else None
        if array is None or cnp.PyArray_TYPE(array) > cnp.NPY_DOUBLE:
            array = real_array(self.sampler.parameters[i].name, value)
        if cnp.PyArray_NDIM(array) > 0:
            return self.take_array(i, array)
        self.job.arguments[i].real = array
        return 0

    cdef int read_integers(self, Py_ssize_t i, value) except -1:
        cdef const philox_parameter *parameter = &self.sampler.descriptor.parameters[i]
        cdef int overflow = 0
        cdef int64_t count = -1
        if parameter.domain.type == PHILOX_INT64 and type(value) is int:
            count = PyLong_AsLongLongAndOverflow(value, &overflow)
        if count >= 0:
            self.job.arguments[i].integer = count
            return 0
        if parameter.domain.type != PHILOX_UINT64:
            value = read_count(self.sampler, i, value)
        elif cnp.PyArray_Check(value) and is_castable_bound(value):
            return self.take_array(i, value if cnp.PyArray_CheckExact(value) else np.asarray(value))
        elif type(value) is not int or value < 0 or value.bit_length() > 64:
            value = as_unsigned(parameter.name.decode(), value, 64)
        if type(value) is not int:
            return self.take_array(i, value)
        if parameter.domain.type == PHILOX_FLOAT64:
            self.job.arguments[i].real = value
        else:
            self.job.arguments[i].integer = value
        return 0

    cdef int take_lists(self, Py_ssize_t i, value) except -1:
        self.lists = read_lists(self.sampler, i, value)
        if self.sampler.draws_rows:
            self.job.components = self.lists.length
            self.job.words *= self.job.components
        return 0 if self.lists.numbers is None else self.take_array(i, self.lists.numbers)

    cdef int take_laws(self, Py_ssize_t i, Laws laws) except -1:
        if laws._table.table.is_discrete != (self.dtype.kind == b"i"):
            raise TypeError(f"law is not of the kind that {self.sampler.name} takes")
        self.laws, self.job.arguments[i].laws = laws, laws.view.records
        if cnp.PyArray_NDIM(laws._numbers) > 0:
            return self.take_array(i, laws._numbers)
        self.job.arguments[i].real = laws.view.numbers[0]
        return 0

    cdef int take_array(self, Py_ssize_t i, cnp.ndarray array) except -1:
        if self.sampler.scalars_only:
            raise TypeError(f"{self.sampler.parameters[i].name} must be a number, not an array")
        if self.arrays is None:
            self.arrays = [None] * len(self.sampler.parameters)
        self.arrays[i] = array
        self.job.arguments[i].varies = True
        return 0

    cdef int settle_shape(self, str owner) except -1:
        """Make sure that the arrays broadcast to the shape that `owner` gave, or else together."""
        cdef Py_ssize_t i
        is_given = self.shape is not None
        for i, array in enumerate(self.arrays):
            if array is None:
                continue
            if self.shape is None:
                self.shape = array.shape
            elif broadcasts_to(array, self.shape):
                continue
            elif is_given:
                name = label(self.sampler.parameters[i])
                check_broadcasts_to(name, array.shape, owner, self.shape)
            else:
                labels = [label(parameter) for parameter in self.sampler.parameters]
                self.shape = broadcast_shape(labels, self.arrays)
        return 0

    cdef int prepare_arrays(self, out, threads) except -1:
        """Check the arrays' values, and leave each in the form that is cheapest to read."""
        cdef Py_ssize_t i
        cdef cnp.ndarray array
        for i, array in enumerate(self.arrays):
            if array is not None:
                self.arrays[i] = cheapest_form(array, array_type(self.sampler, i))
        check_values(self.sampler, &self.job, self.arrays, threads)
        for i, array in enumerate(self.arrays):
            if array is not None and cnp.PyArray_SIZE(array) == 1:
                memcpy(&self.job.arguments[i].real, cnp.PyArray_DATA(array), sizeof(double))
                self.job.arguments[i].varies = False
                self.arrays[i] = None
            elif array is not None and out is not None and array is not out:
                self.arrays[i] = copy_if_overwritten(array, out)
        return 0


cdef Request prepare(
    Sampler sampler, tuple parameters, size, dtype, out, threads, bint keeps_lists=False
):
    """Check all the arguments. With `keeps_lists`, a list stays as it was given too."""
    cdef Request request = Request.__new__(Request)
    cdef Py_ssize_t i
    if len(parameters) != len(sampler.parameters):
        raise TypeError(f"{sampler.name} takes {len(sampler.parameters)} parameters")
    request.sampler, request.has_out = sampler, out is not None
    request.shape = None if size is None else read_shape(size)
    if out is None:
        request.dtype = sampler.native_dtype("dtype", dtype, &request.loop_index)
    else:
        request.read_out(out, dtype)
    request.job.type = sampler.descriptor.loops[request.loop_index].type
    request.job.words = sampler.descriptor.loops[request.loop_index].words
    request.job.components = 1

    for i in range(len(parameters)):
        request.read_parameter(i, parameters[i])
    if request.arrays is not None:
        request.settle_shape("size" if out is None else "out")
        request.prepare_arrays(out, threads)
    else:
        check_values(sampler, &request.job, None, 1)
    if request.lists is not None:
        request.lists.hand_to(&request.job, threads, keeps_lists)
    if sampler.draws_rows:
        request.shape = (*(request.shape or ()), request.job.components)
    elif request.shape is None:
        request.shape, request.is_scalar = (), True
    return request


cdef bint read_plain_call(Sampler sampler, tuple parameters, philox_job *job) except -1:
    """Set up a job for one value, without the cost of a request, if all is as usual.

    That is, each parameter is a valid float, and the result a float64 or an int64.
    """
    cdef const philox_sampler *descriptor = sampler.compiled_for(1)
    cdef Py_ssize_t i, count = len(parameters)
    job.type, job.words, job.components = descriptor.loops[0].type, descriptor.loops[0].words, 1
    if count != len(sampler.parameters) or job.type not in (PHILOX_FLOAT64, PHILOX_INT64):
        return False
    for i in range(<Py_ssize_t>PHILOX_MOST_PARAMETERS):
        job.arguments[i].given, job.arguments[i].varies, job.arguments[i].real = i < count, False, 0
    for i in range(count):
        if type(parameters[i]) is not float or not is_real_number(&descriptor.parameters[i]):
            return False
        if descriptor.parameters[i].domain.is_count:
            return False
        job.arguments[i].real = parameters[i]
    job.count = 1
    return philox_check_one(descriptor, job) == PHILOX_VALID


cdef inline cnp.ndarray cheapest_form(cnp.ndarray array, cnp.dtype dtype):
    """Drop the repeats of a broadcast view, and make a short array a plain one of that type."""
    if is_plain(array, dtype.type_num):
        return array
    array = unbroadcast(array) if has_repeats(array) else array
    is_short = cnp.PyArray_SIZE(array) <= SHORT_FILL_VALUES
    return (<object>array).astype(dtype, "C") if is_short else array


cdef str label(parameter):
    """Name what has a parameter's shape."""
    return f"{parameter.name} without its last axis" if parameter.is_list else parameter.name


cdef tuple read_shape(size):
    lengths = size if type(size) is tuple else (size,)
    for length in <tuple>lengths:
        if type(length) is not int or length < 0:
            return as_shape("size", size)
    return lengths


cdef cnp.ndarray empty_array(size, cnp.dtype dtype):
    """Do what np.empty does, errors included, and sooner for one axis."""
    cdef cnp.npy_intp length
    if type(size) is tuple and len(<tuple>size) == 1 and type((<tuple>size)[0]) is int:
        size = (<tuple>size)[0]
    if type(size) is int and 0 <= size < 1_000_000:
        length = size
        return cnp.PyArray_SimpleNew(1, &length, dtype.type_num)
    return empty(size, dtype)


cdef bint broadcasts_to(cnp.ndarray array, tuple shape) except -1:
    """NumPy's own check overflows on the shapes of large lazy arrays."""
    cdef Py_ssize_t axis, spare = len(shape) - cnp.PyArray_NDIM(array)
    if spare < 0:
        return False
    for axis in range(cnp.PyArray_NDIM(array)):
        if array.shape[axis] != 1 and array.shape[axis] != shape[spare + axis]:
            return False
    return True
