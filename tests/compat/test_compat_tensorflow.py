"""compat.tensorflow and compat.keras against recorded values; frameworks/ has the real ones."""

import json
import pickle
import random

import numpy as np
import pytest

from philox_bitgen.compat import keras, tensorflow
from tests.support import framework_cases
from tests.support.helpers import (
    DATA,
    ExtraMemory,
    assert_same_bits,
    assert_same_up_to_libm,
    position,
    run_code,
)

RECORDED = json.loads((DATA / "tensorflow.json").read_text())["cases"]


@pytest.fixture(autouse=True)
def _no_global_seed():
    tensorflow.set_seed(None)


@pytest.mark.parametrize("name", framework_cases.TENSORFLOW)
def test_recorded_values(backend, name):
    uses_libm = "normal" in name.lower() or name == "VarianceScaling"
    results = framework_cases.TENSORFLOW[name](tensorflow, keras)
    for actual, (dtype, values) in zip(results, RECORDED[name], strict=True):
        compare = assert_same_up_to_libm if uses_libm and "float" in dtype else assert_same_bits
        compare(actual, np.array(values, dtype))


@pytest.mark.parametrize("dtype", framework_cases.FLOATS)
@pytest.mark.parametrize("name", framework_cases.DISTRIBUTIONS)
def test_any_number_of_threads_gives_the_same_bytes(monkeypatch, eager_threads, name, dtype):
    results = set()
    for threads in "1237":
        monkeypatch.setenv("PHILOX_NUM_THREADS", threads)
        generator = tensorflow.Generator.from_seed(2**64 - 3000)
        results.add(getattr(generator, name)([10_007], 0.5, 2.0, dtype).tobytes())
    assert len(results) == 1


def test_a_bad_thread_limit_moves_nothing(monkeypatch, eager_threads):
    monkeypatch.setenv("PHILOX_NUM_THREADS", "0")
    generator = tensorflow.Generator.from_seed(1)
    with pytest.raises(ValueError, match="PHILOX_NUM_THREADS"):
        generator.normal([1000])
    assert generator.state.tolist() == [1, 0, 0]


@pytest.mark.parametrize("draw", [tensorflow.stateless_uniform, tensorflow.stateless_normal])
def test_array_parameters_need_little_memory(monkeypatch, draw):
    monkeypatch.setenv("PHILOX_NUM_THREADS", "1")
    first, second = np.full((2, 1500, 1000), np.float32([[[0.3]], [[1.7]]]))
    with ExtraMemory() as memory:
        values = draw(first.shape, [1, 2], first, second)
    assert 0 < memory.peak - values.nbytes < 4 * 2**20
    assert_same_bits(values, draw(first.shape, [1, 2], 0.3, 1.7))


def test_numpys_error_settings_do_not_apply():
    with np.errstate(all="raise"):
        assert tensorflow.stateless_normal([3], [1, 2], stddev=1e-9, dtype="f2").tolist() == [0] * 3


def test_an_initializer_without_a_seed_takes_one_from_python():
    random.seed(1)
    expected = keras.HeNormal(random.randint(1, 10**9))((4, 3))
    random.seed(1)
    assert_same_bits(keras.HeNormal()((4, 3)), expected)


def test_consecutive_seeds_overlap():
    first, second = (tensorflow.Generator.from_seed(seed).uniform([12]) for seed in (1, 2))
    assert_same_bits(first[4:], second[:8])


def test_to_bit_generator_and_pickle():
    generator = tensorflow.Generator.from_key_counter(5, [6, 7])
    generator.normal([3])
    generator.label = "kept"
    bit_generator, restored = generator.to_bit_generator(), pickle.loads(pickle.dumps(generator))
    assert position(bit_generator) == (5, 6 + 3 * 256 + (7 << 64), 0)
    assert restored.label == "kept"
    words = bit_generator.random_raw(5).tolist()
    assert generator.uniform_full_int([5], np.uint32).tolist() == words
    assert restored.uniform_full_int([5], np.uint32).tolist() == words


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda g: g.from_seed(1, "threefry"), ValueError, "alg"),
        (lambda g: g.from_seed(1.5), TypeError, "seed"),
        (lambda g: g.reset([1, 2]), ValueError, "state must have 3"),
        (lambda g: g.reset([1, 2, 2**64]), ValueError, "state"),
        (lambda g: g.reset_from_key_counter(1, [2]), ValueError, "counter"),
        (lambda g: g.skip(2**63), ValueError, "delta"),
        (lambda g: g.split(-1), ValueError, "count"),
        (lambda g: g.normal([-1]), ValueError, "shape"),
        (lambda g: g.normal([[1, 2], [3, 4]]), TypeError, "shape"),
        (lambda g: type(g)(copy_from=3), TypeError, "copy_from"),
        (lambda g: g.normal([2.0]), TypeError, "shape"),
        (lambda g: g.normal([3], dtype=np.int32), TypeError, "dtype"),
        (lambda g: g.normal([3], mean="0"), TypeError, "mean"),
        (lambda g: g.normal([3], stddev=[1, 2]), ValueError, "stddev"),
        (lambda g: g.uniform([3], dtype=np.complex64), TypeError, "dtype"),
        (lambda g: g.uniform([3], dtype=np.int32), ValueError, "maxval"),
        (lambda g: g.uniform([3], 0, 2**31, np.int32), ValueError, "maxval"),
        (lambda g: g.uniform([3], 0, 5, np.uint32), ValueError, "None"),
        (lambda g: g.uniform_full_int([3], np.int16), TypeError, "dtype"),
        (lambda _: tensorflow.stateless_normal([3], [1, 2], alg="threefry"), ValueError, "alg"),
        (lambda _: tensorflow.stateless_normal([3], 1), ValueError, "seed"),
        (lambda _: tensorflow.stateless_normal([3], [2**63, 1]), ValueError, "seed"),
        (lambda _: tensorflow.stateless_normal([3], np.ones(2)), TypeError, "seed"),
        (lambda _: tensorflow.normal([3]), ValueError, "not repeatable"),
        (lambda _: tensorflow.uniform([3], dtype=np.int64, seed=1), ValueError, "maxval"),
        (lambda _: keras.HeNormal(1)(np.uint8([20, 20, 3])), ValueError, "shape in uint8"),
        (lambda _: keras.VarianceScaling(np.array(2.0)), TypeError, "scale"),
        (lambda _: keras.RandomUniform([0.1, np.array(0.2)])((2,)), TypeError, "minval mixes"),
        (lambda _: keras.HeNormal(1.0), TypeError, "seed"),
        (lambda _: keras.HeNormal(1, [5], [0])((2, 3)), ValueError, "input_axes"),
        (lambda _: keras.HeUniform(1)((2, 3), "int32"), TypeError, "dtype"),
        (lambda _: keras.VarianceScaling(0, seed=1), ValueError, "scale"),
        (lambda _: keras.VarianceScaling(mode="in", seed=1), ValueError, "mode"),
        (lambda _: keras.VarianceScaling(distribution="t", seed=1), ValueError, "distribution"),
    ],
)
def test_what_cannot_be_reproduced_is_refused(call, error, message):
    generator = tensorflow.Generator.from_seed(1)
    with pytest.raises(error, match=message):
        call(generator)
    assert generator.state.tolist() == [1, 0, 0]


def test_the_library_does_not_import_compat_nor_compat_a_framework():
    run_code("""
        import sys, philox_bitgen
        assert "philox_bitgen.compat" not in sys.modules
        import philox_bitgen.compat
        assert not {"tensorflow", "keras", "mindspore", "ml_dtypes", "dask"} & set(sys.modules)
    """)
