"""Read and validate the arguments of a call. Nothing here moves a generator or writes to `out`."""

cimport cython
cimport numpy as cnp

from .._core cimport (
    PHILOX_FLOAT64,
    PHILOX_UINT64,
    philox_argument,
    philox_parameter,
    philox_sampler,
)
from .domains cimport check_values, is_plain
from .registry cimport Sampler

import numpy as np

from .._arguments import as_shape, as_unsigned, check_is_array
from .arrays import as_reals, as_vector, broadcast_shape, copy_if_overwritten, unbroadcast

cnp.import_array()

cdef object empty = np.empty


@cython.final
@cython.no_gc
@cython.freelist(4)
@cython.auto_pickle(False)
cdef class Request:
    """A sampler with valid parameters, and the type and shape of the result.

    `job` has the scalars. `arrays` is None if there are no others, and otherwise has an array or
    None for each parameter. If values are rows, `vector` is the parameter that lists their
    components, and `shape` ends with its length.
    """

    @staticmethod
    def for_later(Sampler sampler not None, tuple parameters not None, size, dtype, bint copy):
        """Return a request whose arrays are plain and, with `copy`, its own."""
        cdef Request request = prepare(sampler, parameters, size, dtype, None)
        if request.arrays is not None:
            request.arrays = [
                array if array is None or (is_plain(array) and not copy)
                else array.astype(np.float64, order="C")
                for array in request.arrays
            ]
        return request

    @property
    def parameters(self):
        """Each as a number, an array, or None if it was not given."""
        cdef Py_ssize_t i
        values = []
        for i in range(len(self.sampler.parameters)):
            if self.job.arguments[i].varies:
                values.append(self.arrays[i])
            elif self.sampler.descriptor.parameters[i].per_component:
                values.append(self.vector)
            elif self.sampler.descriptor.parameters[i].domain.type == PHILOX_UINT64:
                values.append(self.job.arguments[i].integer)
            else:
                values.append(self.job.arguments[i].real if self.job.arguments[i].given else None)
        return tuple(values)

    @property
    def words_per_element(self):
        return self.sampler.descriptor.loops[self.loop_index].words

    cpdef double cost(self) noexcept:
        """Return the predicted nanoseconds for one of many values."""
        cdef const philox_sampler *descriptor = self.sampler.compiled_for(SHORT_FILL_VALUES)
        cdef double cost = descriptor.loops[self.loop_index].cost * self.job.components
        return cost if descriptor.extra_cost == NULL else cost + descriptor.extra_cost(&self.job)

    cdef Request without_arrays(self):
        """Return a copy for a source that supplies the varying arguments itself."""
        cdef Request copy = Request.__new__(Request)
        copy.sampler, copy.dtype, copy.shape = self.sampler, self.dtype, self.shape
        copy.loop_index, copy.job, copy.vector = self.loop_index, self.job, self.vector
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
        if parameter.per_component:
            self.read_vector(i, value)
        elif type(value) is float and parameter.domain.type == PHILOX_FLOAT64:
            self.job.arguments[i].real = value
        elif value is None and parameter.optional:
            self.job.arguments[i].real = parameter.absent
        else:
            self.convert_parameter(i, value)
        return 0

    cdef int convert_parameter(self, Py_ssize_t i, value) except -1:
        cdef const philox_parameter *parameter = &self.sampler.descriptor.parameters[i]
        cdef philox_argument *argument = &self.job.arguments[i]
        if parameter.domain.type == PHILOX_UINT64:
            argument.integer = as_unsigned(parameter.name.decode(), value, 64)
            return 0
        if isinstance(value, float) or (type(value) is int and value.bit_length() < 1024):
            argument.real = value
            return 0

        cdef cnp.ndarray array = np.asarray(value) if is_numpys(value) else None
        if array is None or cnp.PyArray_TYPE(array) > cnp.NPY_DOUBLE:
            array = as_reals(parameter.name.decode(), value)
        if cnp.PyArray_NDIM(array) == 0:
            argument.real = array
            return 0
        if self.sampler.scalars_only:
            raise TypeError(f"{parameter.name.decode()} must be a number, not an array")
        if self.arrays is None:
            self.arrays = [None] * len(self.sampler.parameters)
        self.arrays[i] = array
        argument.varies = True
        return 0

    cdef int read_vector(self, Py_ssize_t i, value) except -1:
        self.vector = as_vector(self.sampler.parameters[i].name, value)
        self.job.arguments[i].values = <const double *>cnp.PyArray_DATA(self.vector)
        self.job.components = len(self.vector)
        self.job.words *= self.job.components
        return 0

    cdef int settle_shape(self, str owner) except -1:
        """Make sure that the arrays broadcast to the shape that `owner` gave, or else together."""
        is_given = self.shape is not None
        for parameter, array in zip(self.sampler.parameters, self.arrays):
            if array is None:
                continue
            if self.shape is None:
                self.shape = array.shape
            elif broadcasts_to(array, self.shape):
                continue
            elif is_given:
                raise ValueError(
                    f"{parameter.name} has shape {array.shape}, "
                    f"which does not broadcast to {owner} {self.shape}"
                )
            else:
                self.shape = broadcast_shape(self.sampler.parameters, self.arrays)
        return 0

    cdef int prepare_arrays(self, out) except -1:
        """Check the arrays' values, and leave each in the form that is cheapest to read."""
        cdef Py_ssize_t i
        cdef cnp.ndarray array
        for i, array in enumerate(self.arrays):
            if array is not None and not is_plain(array):
                array = unbroadcast(array) if has_repeats(array) else array
                if cnp.PyArray_SIZE(array) <= SHORT_FILL_VALUES:
                    array = (<object>array).astype(np.float64, "C")
                self.arrays[i] = array
        check_values(self.sampler, &self.job, self.arrays, self.dtype)
        for i, array in enumerate(self.arrays):
            if array is not None and cnp.PyArray_SIZE(array) == 1:
                self.job.arguments[i].real = (<double *>cnp.PyArray_DATA(array))[0]
                self.job.arguments[i].varies = False
                self.arrays[i] = None
            elif array is not None and out is not None and array is not out:
                self.arrays[i] = copy_if_overwritten(array, out)
        return 0


cdef Request prepare(Sampler sampler, tuple parameters, size, dtype, out):
    cdef Request request = Request.__new__(Request)
    cdef Py_ssize_t i
    if len(parameters) != len(sampler.parameters):
        raise TypeError(f"{sampler.name} takes {len(sampler.parameters)} parameters")
    request.sampler = sampler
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
    if sampler.draws_rows:
        check_values(sampler, &request.job, [request.vector], request.dtype)
        request.shape = (*(request.shape or ()), len(request.vector))
        return request
    if request.arrays is not None:
        request.settle_shape("size" if out is None else "out")
        request.prepare_arrays(out)
        return request
    check_values(sampler, &request.job, None, request.dtype)
    if request.shape is None:
        request.shape, request.is_scalar = (), True
    return request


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


cdef inline bint is_numpys(value):
    return cnp.PyArray_Check(value) or cnp.PyArray_CheckScalar(value)


cdef bint has_repeats(cnp.ndarray array) noexcept:
    cdef int axis
    for axis in range(cnp.PyArray_NDIM(array)):
        if cnp.PyArray_STRIDE(array, axis) == 0:
            return True
    return False


cdef bint broadcasts_to(cnp.ndarray array, tuple shape) except -1:
    """NumPy's own check overflows on the shapes of large lazy arrays."""
    cdef Py_ssize_t axis, spare = len(shape) - cnp.PyArray_NDIM(array)
    if spare < 0:
        return False
    for axis in range(cnp.PyArray_NDIM(array)):
        if array.shape[axis] != 1 and array.shape[axis] != shape[spare + axis]:
            return False
    return True
