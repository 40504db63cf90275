"""Entry points into the frameworks' kernels.

Each fills a contiguous, native array from a position on, without the GIL. The callers
validate all arguments.
"""

cimport numpy as cnp

from .._backend cimport active_kernels
from .._core cimport philox_format, philox_kernels, philox_position, philox_source, to_position
from .._sources cimport Source

cnp.import_array()


cdef extern from "tensorflow.h" nogil:
    enum: TF_TRUNCATED_BLOCKS_PER_VALUE
    void c_tf_uniform "tf_uniform"(philox_source *, philox_format, int, void *, size_t)
    void c_tf_normal "tf_normal"(philox_source *, philox_format, void *, size_t)
    void c_tf_truncated_normal "tf_truncated_normal"(
        const philox_kernels *, philox_position, philox_format, void *, size_t
    )


cdef extern from "mindspore.h" nogil:
    void c_mindspore_uniform "mindspore_uniform"(philox_source *, float, float, float *, size_t)
    void c_mindspore_normal "mindspore_normal"(philox_source *, float, float, float *, size_t)
    void c_mindspore_truncated_normal "mindspore_truncated_normal"(
        philox_source *, float, float, float, float, float *, size_t
    )


TF_TRUNCATED_WORDS_PER_VALUE = 4 * TF_TRUNCATED_BLOCKS_PER_VALUE


cdef inline philox_format format_of(cnp.ndarray out) noexcept nogil:
    return <philox_format>cnp.PyArray_ITEMSIZE(out)


def tf_uniform(start, cnp.ndarray out not None, int bits):
    """Fill with uniform values on [0, 1). A float32 gets only that many random bits."""
    cdef Source source = Source.at(start)
    with nogil:
        c_tf_uniform(
            source.words, format_of(out), bits, cnp.PyArray_DATA(out), cnp.PyArray_SIZE(out)
        )


def tf_normal(start, cnp.ndarray out not None):
    """Fill with standard normal values."""
    cdef Source source = Source.at(start)
    with nogil:
        c_tf_normal(source.words, format_of(out), cnp.PyArray_DATA(out), cnp.PyArray_SIZE(out))


def tf_truncated_normal(start, cnp.ndarray out not None):
    """Fill with standard normal values of a size below 2."""
    cdef philox_position position = to_position(start)
    with nogil:
        c_tf_truncated_normal(
            active_kernels(), position, format_of(out), cnp.PyArray_DATA(out), cnp.PyArray_SIZE(out)
        )


def mindspore_uniform(start, float[::1] out, float low, float high):
    """Fill with the values of the Uniform initializer."""
    cdef Source source = Source.at(start)
    with nogil:
        c_mindspore_uniform(source.words, low, high, &out[0], out.shape[0])


def mindspore_normal(start, float[::1] out, float mean, float sigma):
    """Fill with the values of the Normal initializer."""
    cdef Source source = Source.at(start)
    with nogil:
        c_mindspore_normal(source.words, mean, sigma, &out[0], out.shape[0])


def mindspore_truncated_normal(
    start, float[::1] out, float low, float high, float mean, float sigma
):
    """Fill with the values of the TruncatedNormal initializer."""
    cdef Source source = Source.at(start)
    with nogil:
        c_mindspore_truncated_normal(source.words, low, high, mean, sigma, &out[0], out.shape[0])
