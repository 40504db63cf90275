"""Each initializer must give the bytes of the real Keras on TensorFlow."""

import itertools

import keras
import ml_dtypes
import numpy as np
import pytest

from philox_bitgen.compat import keras as ours
from tests.support.helpers import assert_same_bits

DTYPES = [None, "float16", np.dtype(ml_dtypes.bfloat16).name, "float32", "float64"]
SHAPES = [(), (0,), (7,), (0, 3), (33, 17), (3, 5, 4, 7)]
SEEDS = [0, 1, -1, 2**31 - 2, 2**31 - 1, 2**40, -(2**63), 2**63 - 1]


def same(name, shape, dtype=None, **options):
    actual, expected = (getattr(m, name)(**options) for m in (ours, keras.initializers))
    for _ in range(2):
        assert_same_bits(actual(shape, dtype), expected(shape, dtype).numpy())


def test_the_backend_is_tensorflow():
    assert keras.backend.backend() == "tensorflow"


@pytest.mark.parametrize("name", ours.__all__)
def test_defaults(name):
    for shape, dtype in itertools.product(SHAPES, DTYPES):
        same(name, shape, dtype, seed=5)
    for seed in SEEDS:
        same(name, (4, 3), seed=seed)


@pytest.mark.parametrize("dtype", DTYPES)
def test_parameters(dtype):
    for low, high in [(-0.3, 0.7), (0, 3), (np.float64(0.1), np.float32(0.7))]:
        same("RandomUniform", (101,), dtype, minval=low, maxval=high, seed=1)
    for name in ("RandomNormal", "TruncatedNormal"):
        same(name, (101,), dtype, mean=0.3, stddev=1.7, seed=1)
    modes = ["fan_in", "fan_out", "fan_avg"]
    distributions = ["uniform", "normal", "Truncated_Normal", "untruncated_normal"]
    for mode, distribution in itertools.product(modes, distributions):
        options = {"scale": 0.7, "mode": mode, "distribution": distribution, "seed": 2}
        same("VarianceScaling", (3, 5, 7), dtype, **options)
        same("VarianceScaling", (3, 5, 7), dtype, input_axes=[0], output_axes=[1, -1], **options)


def test_a_layer():
    layer = keras.layers.Dense(32, kernel_initializer=keras.initializers.HeNormal(seed=1))
    layer.build((None, 64))
    assert_same_bits(ours.HeNormal(seed=1)((64, 32)), layer.kernel.numpy())
