"""Entry points into the kernels.

Each fill writes `out` in C order, through a copy if it is strided or byte-swapped. Its
source is a Source, read without the GIL, or a bit generator. That is read under its lock
with the GIL held, which suits only short fills. The callers validate all arguments.
"""

cimport numpy as cnp
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, fabs
from libc.stdint cimport uint32_t, uint64_t
from numpy.random cimport bitgen_t
from cpython.pycapsule cimport PyCapsule_GetPointer

from ._backend cimport active_kernels
from ._core cimport (
    PHILOX_FLOAT64,
    philox_format,
    philox_kernels,
    philox_normal,
    philox_parameter,
    philox_source,
)
from ._sources cimport Source, capsule_source, open_bit_generator

import numpy as np

cnp.import_array()

cdef enum Kernel:
    WORDS
    UNIFORM
    INTEGERS
    TRUNCATED_NORMAL

cdef struct Job:
    Kernel kernel
    void *out
    size_t count, itemsize
    uint64_t low, span
    philox_normal normal
    double[4] scalars


cdef void run(Job *job, philox_source *source) noexcept nogil:
    cdef const philox_kernels *kernels = active_kernels()
    cdef philox_format format = <philox_format>job.itemsize
    if job.kernel == WORDS:
        source.read(source, <uint32_t *>job.out, job.count)
    elif job.kernel == UNIFORM:
        kernels.uniform(source, format, job.out, job.count)
    elif job.kernel == INTEGERS:
        kernels.integers(source, job.low, job.span, job.itemsize, job.out, job.count)
    else:
        kernels.truncated_normal(source, &job.normal, format, job.out, job.count)


cdef draw(Job *job, source):
    cdef capsule_source capsule
    cdef philox_source *words
    if isinstance(source, Source):
        words = (<Source>source).words
        with nogil:
            run(job, words)
    else:
        words = open_bit_generator(source, &capsule, job.itemsize == 8)
        with source.lock:
            run(job, words)


cdef double draw_double(Job *job, bit_generator) except? -1:
    cdef double value = 0
    job.out = &value
    job.count = 1
    job.itemsize = sizeof(value)
    draw(job, bit_generator)
    return value


cdef fill(Job *job, source, cnp.ndarray out):
    cdef cnp.ndarray target = out
    if not cnp.PyArray_ISCARRAY(out):
        target = np.empty_like(out, out.dtype.newbyteorder("="), order="C")
    job.out = cnp.PyArray_DATA(target)
    job.count = cnp.PyArray_SIZE(target)
    job.itemsize = cnp.PyArray_ITEMSIZE(target)
    if job.count > 0:
        draw(job, source)
    if target is not out:
        out[...] = target


cdef cnp.ndarray as_doubles(values, cnp.ndarray like):
    """Return contiguous float64 values, one for each element of `like`."""
    if not cnp.PyArray_SAMESHAPE(values, like):
        spread = np.empty_like(like, np.float64, order="C")
        spread[...] = values
        return spread
    return cnp.PyArray_FROM_OTF(
        values, cnp.NPY_DOUBLE, cnp.NPY_ARRAY_IN_ARRAY | cnp.NPY_ARRAY_FORCECAST
    )


cdef set_parameter(philox_parameter *parameter, double *scalar, value, cnp.ndarray out):
    """Point at a number or an array. The caller must keep what this returns alive."""
    parameter.varies = cnp.PyArray_Check(value)
    if parameter.varies:
        value = as_doubles(value, out)
        parameter.values = <double *>cnp.PyArray_DATA(value)
    else:
        scalar[0] = value
        parameter.values = scalar
    return value


cdef set_normal(Job *job, loc, scale, low, high, cnp.ndarray out):
    job.kernel = TRUNCATED_NORMAL
    job.normal.two_sigma = low is None and high is None
    return (
        set_parameter(&job.normal.loc, &job.scalars[0], loc, out),
        set_parameter(&job.normal.scale, &job.scalars[1], scale, out),
        set_parameter(&job.normal.low, &job.scalars[2], -INFINITY if low is None else low, out),
        set_parameter(&job.normal.high, &job.scalars[3], INFINITY if high is None else high, out),
    )


def words(source, cnp.ndarray out not None):
    """Fill a uint32 array with the stream's words."""
    cdef Job job
    job.kernel = WORDS
    fill(&job, source, out)


def uniform(source, cnp.ndarray out not None):
    """Fill a float32 or float64 array as Generator.random does."""
    cdef Job job
    job.kernel = UNIFORM
    fill(&job, source, out)


def integers(source, cnp.ndarray out not None, uint64_t low, uint64_t span):
    """Fill a 32- or 64-bit array with low to low + span inclusive, wrapping; span > 0."""
    cdef Job job
    job.kernel = INTEGERS
    job.low = low
    job.span = span
    fill(&job, source, out)


def truncated_normal(source, cnp.ndarray out not None, loc, scale, low, high):
    """Fill a float array. A parameter is a float, or an array that broadcasts to `out`."""
    cdef Job job
    _arrays = set_normal(&job, loc, scale, low, high, out)
    fill(&job, source, out)


def uniform_value(bit_generator):
    """Return one float64 on [0, 1) from any bit generator."""
    cdef bitgen_t *bitgen = <bitgen_t *>PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
    cdef double value
    with bit_generator.lock:
        value = bitgen.next_double(bitgen.state)
    return value


cdef inline bint is_number(value):
    return isinstance(value, float) or (type(value) is int and value.bit_length() < 1024)


def truncated_normal_value(bit_generator, loc, scale, low, high):
    """Return one float64, or None unless the parameters are valid Python numbers."""
    if not (
        is_number(loc)
        and is_number(scale)
        and (low is None or is_number(low))
        and (high is None or is_number(high))
    ):
        return None
    cdef Job job
    set_normal(&job, loc, scale, low, high, None)
    if not (
        fabs(job.normal.loc.values[0]) <= DBL_MAX
        and 0 <= job.normal.scale.values[0] <= DBL_MAX
        and active_kernels().first_empty_interval(
            job.normal.low.values, job.normal.high.values, PHILOX_FLOAT64, 1
        )
    ):
        return None
    return draw_double(&job, bit_generator)


def regime(loc, scale, low, high):
    """Name the method that the truncated normal uses for these scalar parameters."""
    cdef Job job
    set_normal(&job, loc, scale, low, high, None)
    return ("central", "tail", "narrow")[active_kernels().regime(&job.normal)]


def first_empty_interval(low, high, int itemsize):
    """Return the first bounds that are NaN or hold no finite float of that size, or None.

    The bounds are two floats, or two arrays of one shape.
    """
    cdef philox_parameter lows, highs
    cdef double low_scalar, high_scalar
    cdef cnp.ndarray like = low if cnp.PyArray_Check(low) else None
    _arrays = (
        set_parameter(&lows, &low_scalar, low, like),
        set_parameter(&highs, &high_scalar, high, like),
    )
    cdef size_t count = cnp.PyArray_SIZE(like) if lows.varies else 1
    cdef size_t index = active_kernels().first_empty_interval(
        lows.values, highs.values, <philox_format>itemsize, count
    )
    return (lows.values[index], highs.values[index]) if index < count else None
