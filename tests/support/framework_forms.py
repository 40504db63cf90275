"""The forms in which TensorFlow and Keras take arguments, and a random choice among them."""

import array
import collections
import random

import keras
import ml_dtypes
import numpy as np
import tensorflow as tf

REAL_TYPES = [np.float16, ml_dtypes.bfloat16, np.float32, np.float64]
SIGNED = [np.int32, np.int64] * 3 + [np.int16]
UNSIGNED = [np.uint32, np.uint64, np.uint8]
# Some round to another 16-bit value by way of float32, and some are subnormal in a type.
REALS = [0.0, 0.1, -0.3, 2.5, 1 + 2**-11 + 2**-30, 1 + 2**-8 + 2**-30, (2 / 31195) ** 0.5]
REALS += [3e-6, 1e-39, 1.1754942e-38, 1e-310, 7e4, 0, 1, 3, True, 2049, 2**24 + 2**16 + 1]
REALS += [2**60 + 2**36 + 1, 2**60 + 2**52 + 2**36 + 1]
OTHER_NAMES = {"float16": ["half"], "float32": [float, "float"], "float64": ["double"]}


class Column:
    """What a pandas column or another library's tensor is to TensorFlow."""

    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.asarray(self.values, dtype)

    def __repr__(self):
        return f"Column({self.values!r})"


def scalars(real):
    """Return numbers of every type, each of which rounds differently by different ways."""
    middle, huge = 2**24 + 2**16 + 1, 2**60 + 2**52 + 2**36 + 1
    typed = [kind(real) for kind in (*REAL_TYPES, np.longdouble)]
    typed += [np.int32(middle), np.int64(huge), np.uint64(huge)]
    return [real, middle, huge, True, *typed, *map(np.array, typed)]


class Forms(random.Random):
    def dtype(self, dtype):
        name, own = np.dtype(dtype).name, tf.as_dtype(dtype)
        spellings = [dtype, np.dtype(dtype), name, own, own.as_datatype_enum]
        return self.choice(spellings + OTHER_NAMES.get(name, []))

    def real(self, dtype):
        """Return a parameter that broadcasts with a last axis of 3."""
        values = self.choice(REALS)
        if self.random() < 0.5:
            values = self.choices(REALS, k=3)
            values = values if self.random() < 0.8 else [values]
        return self.form_of(values, [dtype, dtype, *REAL_TYPES, np.longdouble, np.int64])

    def whole(self, values):
        # TensorFlow aborts on a list of an unsigned tensor and a negative number.
        return self.form_of(values, SIGNED if np.any(np.less(values, 0)) else SIGNED + UNSIGNED)

    def shape(self, lengths):
        others = [tf.TensorShape(lengths), tf.TensorShape(lengths).dims]
        return self.choice(others) if self.random() < 0.1 else self.whole(lengths)

    def form_of(self, values, types):
        """Return a number or a list of them in any form. Each item of a list may have its own."""
        with np.errstate(all="ignore"):
            typed = np.array(values).astype(self.choice(types))
        swapped = typed.astype(typed.dtype.newbyteorder()) if typed.dtype.kind != "V" else typed
        makers = [lambda: values] * 3 + [lambda: typed[()], lambda: typed, lambda: Column(typed)]
        makers += [lambda: swapped]
        if typed.dtype != np.longdouble:
            makers += [lambda: tf.constant(typed), lambda: tf.Variable(typed)]
            makers += [lambda: keras.Variable(typed, dtype=typed.dtype.name, trainable=False)]
        if isinstance(values, list):
            sequence = self.choice([list, tuple, collections.deque])
            makers += [lambda: sequence(values), lambda: sequence(typed)] * 2
            makers += [lambda: sequence(self.form_of(item, types) for item in values)] * 4
            if typed.ndim == 1 and typed.dtype.char in "fdil":
                makers += [lambda: array.array(typed.dtype.char, typed)]
        return self.choice(makers)()
