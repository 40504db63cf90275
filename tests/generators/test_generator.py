"""Generator must give the values, errors and final position that NumPy's does."""

import contextlib
import types
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits, position

SIZES = [None, (), 0, (3, 0), 1, 7, (3, 5), [4], np.int8(9), np.array([2, 3]), 8192, 8193, 70_001]
BAD_SIZES = [-1, (2, -1), 1.5, "3", (2**40, 2**40), True]


def outcome(kind, call, bit_generator):
    rng = kind(bit_generator(5))
    rng.random(dtype=np.float32)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = call(rng)
        except Exception as error:
            result = error
    if isinstance(result, np.ndarray):
        summary = result.shape, result.dtype.char, result.strides, result.tobytes()
    else:
        summary = repr(result)
    state = rng.bit_generator.state
    return type(result), summary, [warning.category for warning in caught], repr(state)


def same_as_numpy(call, bit_generator=pb.PhiloxTF):
    assert outcome(pb.Generator, call, bit_generator) == outcome(
        np.random.Generator, call, bit_generator
    )


@pytest.mark.parametrize(
    "dtype", [np.float64, np.float32, float, "f4", None, "f2", int, "?!", ">f4"]
)
def test_random(dtype):
    for size in SIZES + BAD_SIZES:
        same_as_numpy(lambda rng, size=size: rng.random(size, dtype))


def read_only(array):
    array.flags.writeable = False
    return array


OUTS = {
    "C": lambda: np.zeros((90, 100)),
    "Fortran": lambda: np.zeros((90, 100), order="F"),
    "float32": lambda: np.zeros((90, 100), np.float32),
    "scalar": lambda: np.zeros(()),
    "empty": lambda: np.zeros(0),
    "strided": lambda: np.zeros(10)[::2],
    "read-only": lambda: read_only(np.zeros(5)),
    "swapped": lambda: np.zeros(5, np.dtype("f8").newbyteorder()),
    "unaligned": lambda: np.zeros(41, "u1")[1:].view("f8"),
    "masked": lambda: np.ma.zeros(5),
}


@pytest.mark.parametrize("out", OUTS)
@pytest.mark.parametrize("method", ["random", "standard_normal"])
def test_out(method, out):
    for size in (None, (90, 100), [90, 100], (100, 90), 5, (), 0, 5.0):
        for dtype in (np.float64, np.float32):
            same_as_numpy(lambda rng, s=size, d=dtype: getattr(rng, method)(s, d, OUTS[out]()))


@pytest.mark.parametrize("method", ["random", "standard_normal", "truncated_normal"])
def test_out_is_returned_and_must_be_an_array(method):
    draw, out = getattr(pb.default_rng(1), method), np.empty(3)
    assert draw(out=out) is out
    with pytest.raises(TypeError, match="out must be a NumPy array"):
        draw(out=[0.0])


@pytest.mark.parametrize(
    "length", [0, 1, 2, 3, 4, 5, 1023, 100_001, np.uint8(255), -1, -9, 2.0, None]
)
def test_bytes(length):
    same_as_numpy(lambda rng: rng.bytes(length))


INTEGER_TYPES = ["i4", "u4", "i8", "u8", int, np.longlong, "i2", "u1", bool, float, ">i4"]
EDGES = [0, 1, 2, 1000, 2**31, 3 * 2**30, 2**32, 2**40, 2**63, 3 * 2**62, 2**64]
BOUNDS = st.builds(
    lambda edge, sign, nudge: sign * edge + nudge,
    st.sampled_from(EDGES),
    st.sampled_from([1, 1, -1]),
    st.integers(-1, 1),
)


@settings(max_examples=6 * settings().max_examples)
@given(
    st.tuples(BOUNDS, BOUNDS).map(sorted) | st.tuples(BOUNDS, st.none() | BOUNDS),
    st.sampled_from(SIZES[:-1] + BAD_SIZES[:2]),
    st.sampled_from(INTEGER_TYPES[:4]) | st.sampled_from(INTEGER_TYPES),
    st.booleans(),
)
def test_integers(bounds, size, dtype, endpoint):
    same_as_numpy(lambda rng: rng.integers(*bounds, size, dtype, endpoint))


@pytest.mark.parametrize("high", [1000, 2**31 + 1, 2**32, 2**32 + 1, 2**63 + 1, 2**64])
def test_many_integers_with_rejections(backend, high):
    same_as_numpy(lambda rng: rng.integers(high, size=(3, 400_001), dtype=np.uint64))


CALLS = {
    "array bounds": lambda rng: rng.integers([1, 5], 10, (4, 2)),
    "NumPy bounds": lambda rng: rng.integers(np.int8(-100), np.uint64(100), 50),
    "float bounds": lambda rng: rng.integers(1.5, 10.5, 50),
    "random": lambda rng: rng.random(9000),
    "one random": lambda rng: rng.random(),
    "integers": lambda rng: rng.integers(10, size=9000),
    "bytes": lambda rng: rng.bytes(9001),
    "choice": lambda rng: rng.choice(100, (50, 3)),
    "one choice": lambda rng: rng.choice([1, 2, 3], p=[0.2, 0.3, 0.5]),
    "weighted choice": lambda rng: rng.choice(3, 2, replace=False, p=[0.2, 0.3, 0.5]),
    "multivariate": lambda rng: rng.multivariate_normal([0, 1], np.eye(2), 5, method="cholesky"),
    "normal": lambda rng: rng.normal([1, 2], 3, (4, 2)),
    "bad normal": lambda rng: rng.normal(0, -1),
    "one normal": lambda rng: rng.standard_normal(),
    "permutation": lambda rng: rng.permutation(50),
    "spawn": lambda rng: rng.spawn(2)[1].random(3),
}


@pytest.mark.parametrize("bit_generator", [pb.PhiloxTF, np.random.PCG64, np.random.MT19937])
@pytest.mark.parametrize("name", CALLS)
def test_other_calls_and_bit_generators(name, bit_generator):
    same_as_numpy(CALLS[name], bit_generator)


def test_default_rng_seeds_or_wraps():
    assert position(pb.default_rng(7)) == position(pb.PhiloxTF(7))
    shared = np.random.PCG64(1)
    for owner in (shared, np.random.Generator(shared), np.random.RandomState(shared)):
        assert pb.default_rng(owner).bit_generator is shared
    rng = pb.default_rng(1, threads=3)
    assert pb.default_rng(rng) is np.random.default_rng(rng) is rng
    assert pb.default_rng(rng, threads=2).threads == 2


def test_a_subclass_may_override_normal_with_numpys_signature():
    class Own(pb.Generator):
        def normal(self, loc=0.0, scale=1.0, size=None):
            return "own"

    expected = pb.default_rng(1).standard_normal(3, method="inv")
    assert_same_bits(Own(pb.PhiloxTF(1)).standard_normal(3, method="inv"), expected)


def test_a_second_base_class_gets_the_calls_that_are_numpys():
    class Other(np.random.Generator):
        def normal(self, *arguments):
            return arguments

    class Both(pb.Generator, Other):
        pass

    assert Both(pb.PhiloxTF(1)).normal(size=3) == (0.0, 1.0, 3)


def test_a_bit_generators_lock_may_be_any_context_manager():
    inner = np.random.PCG64(1)
    duck = types.SimpleNamespace(capsule=inner.capsule, lock=contextlib.nullcontext())
    expected = pb.truncated_normal(np.random.default_rng(1), 3)
    assert_same_bits(pb.Generator(duck).truncated_normal(3), expected)


def test_a_seed_is_not_a_bit_generator():
    with pytest.raises(TypeError, match=r"bit_generator.*default_rng"):
        pb.Generator(42)


def test_random_state_and_the_global_functions():
    expected = np.random.Generator(pb.PhiloxTF(3)).random(5)
    legacy = np.random.RandomState(pb.PhiloxTF(3))
    assert_same_bits(legacy.random_sample(5), expected)
    legacy.standard_normal()
    state = legacy.get_state(legacy=False)
    following = legacy.standard_normal(3)
    legacy.set_state(state)
    assert_same_bits(legacy.standard_normal(3), following)

    previous = np.random.get_bit_generator()
    try:
        np.random.set_bit_generator(pb.PhiloxTF(0))
        np.random.seed(3)
        assert_same_bits(np.random.rand(5), expected)
    finally:
        np.random.set_bit_generator(previous)
