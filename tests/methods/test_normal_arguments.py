"""Shapes, broadcasting, ``out`` and errors of the truncated normal and the "inv" normal."""

import math
import re
import tempfile
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

import philox_bitgen as pb
from tests.oracles.reference import finfo
from tests.support.helpers import (
    LAYOUTS,
    REAL_TYPES,
    ExtraMemory,
    assert_same_bits,
    mixed_parameters,
    position,
)

INF, NAN = math.inf, math.nan
each_dtype = pytest.mark.parametrize("dtype", REAL_TYPES)


def draw(size=None, **options):
    return pb.default_rng(1).truncated_normal(size, **options)


@each_dtype
def test_each_element_gets_the_bits_of_its_own_scalar_call(backend, dtype):
    parameters = mixed_parameters(1100)
    rng = pb.default_rng(1)
    singly = [
        rng.truncated_normal(dtype=dtype, **dict(zip(parameters, row, strict=True)))
        for row in zip(*parameters.values(), strict=True)
    ]
    assert_same_bits(draw(dtype=dtype, **parameters), np.array(singly, dtype))


@each_dtype
def test_broadcasting_equals_full_arrays(dtype):
    parameters = {
        "loc": np.linspace(-9, 9, 300)[:, None],
        "scale": np.linspace(0.1, 2, 250),
        "low": np.array([-1.0, 0.0])[:, None, None],
    }
    full = {name: np.broadcast_to(p, (2, 300, 250)).copy() for name, p in parameters.items()}
    assert_same_bits(draw(dtype=dtype, **parameters), draw(dtype=dtype, **full))


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        np.int8,
        np.float16,
        np.longdouble,
        lambda x: np.array(x, ">f8"),
        lambda x: np.array(x[::-1])[::-1],
        lambda x: [*map(Fraction, x)],
    ],
)
def test_parameters_in_any_form(form):
    assert_same_bits(
        draw(loc=form([1, -2, 3]), high=form([4, 4, 4])), draw(loc=[1.0, -2.0, 3.0], high=4.0)
    )


@pytest.mark.parametrize("loc", [3, np.float32(3), np.int64(3), np.array(3.0), Fraction(3)])
def test_a_scalar_call_returns_a_python_float(loc):
    value = draw(loc=loc, low=0)
    assert type(value) is float
    assert value == draw(1, loc=3.0, low=0.0)[0]


def test_shapes():
    assert draw(low=[0.0], high=[1.0]).shape == (1,)
    assert draw(()).shape == ()
    assert draw((2, 0), loc=np.zeros(0)).shape == (2, 0)
    assert draw(np.array([2, 3]), loc=np.zeros(3)).shape == (2, 3)
    assert type(draw(dtype=np.float32)) is float


@each_dtype
def test_inv_is_the_truncated_normal_without_bounds(dtype):
    standard = pb.default_rng(1).standard_normal(5000, dtype, method="inv")
    assert_same_bits(standard, draw(5000, low=-INF, high=INF, dtype=dtype))
    moved = pb.default_rng(1).normal([1, 2], 3, (2500, 2), method="inv", dtype=dtype)
    assert_same_bits(moved, draw((2500, 2), loc=[1, 2], scale=3, high=INF, dtype=dtype))


def test_the_function_equals_the_method():
    for rng in (np.random.Generator(pb.PhiloxTF(1)), pb.default_rng(1)):
        assert_same_bits(pb.truncated_normal(rng, 20_000, high=1), draw(20_000, high=1))
    with pytest.raises(TypeError, match="rng"):
        pb.truncated_normal(pb.PhiloxTF(1))


@each_dtype
def test_degenerate_distributions(dtype):
    assert draw(low=0.5, high=0.5, dtype=dtype) == 0.5
    assert draw(loc=[-5, 0.25, 5], scale=0, low=0, high=1, dtype=dtype).tolist() == [0, 0.25, 1]
    assert draw(loc=0.1, scale=0, dtype=dtype) == float(np.dtype(dtype).type(0.1))
    largest = float(finfo(dtype).max)
    wide = draw(100, scale=1.7e308, low=-INF, dtype=dtype)
    assert (wide.min(), wide.max()) == (-largest, largest)


def test_a_memory_mapped_out(tmp_path):
    out = np.memmap(tmp_path / "weights", ">f4", "w+", shape=(300, 300))
    draw(out=out).flush()
    stored = np.fromfile(tmp_path / "weights", ">f4").astype("f4")
    assert_same_bits(stored, draw(90_000, dtype="f4"))


def test_only_an_overlapping_parameter_is_copied_and_not_out():
    out, rng = np.zeros((1500, 1000)), pb.default_rng(1, threads=1)
    with ExtraMemory() as memory:
        rng.truncated_normal(loc=out[0], out=out)
    assert 0 < memory.peak < 4 * 2**20
    assert_same_bits(out, draw(out.shape))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_full_size_temporaries(layout):
    shape = 1500, 1000
    out, loc, scale, high = (LAYOUTS[layout](shape, "f4") for _ in range(4))
    rng = pb.default_rng(1, threads=1)
    with ExtraMemory() as memory:
        rng.truncated_normal(out=out, loc=loc, scale=scale, low=out, high=high)
    assert 0 < memory.peak < 4 * 2**20 < out.nbytes


@pytest.mark.parametrize(
    ("shape", "dtype"), [((1500, 1000), "f8"), ((1500, 1000), "f4"), ((1, 1000), "f8")]
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_parameters_alone_need_no_large_temporaries(layout, shape, dtype):
    out, values = np.empty((1500, 1000)), LAYOUTS[layout](shape, dtype)
    rng = pb.default_rng(1, threads=1)
    with ExtraMemory() as memory:
        rng.truncated_normal(out=out, loc=values, scale=values, low=values, high=values)
    assert 0 < memory.peak < 4 * 2**20


def ending_in(value, fill=0.0):
    return np.append(np.full(69_999, fill), value)


BAD_VALUES = [
    ("loc", NAN, 0.0, {}),
    ("loc", INF, 0.0, {}),
    ("loc", -INF, 0.0, {}),
    ("scale", NAN, 1.0, {}),
    ("scale", INF, 1.0, {}),
    ("scale", -1e-300, 1.0, {}),
    ("low", NAN, 0.0, {}),
    ("low", INF, 0.0, {}),
    ("low", 2.0, 0.0, {"high": 1.0}),
    ("low", 2.0, 0.0, {"high": np.ones(70_000)}),
    ("low", 2.0, 0.0, {"high": np.array([[3.0], [1.0]])}),
    ("high", NAN, 0.0, {}),
    ("high", NAN, 0.0, {"low": np.zeros(70_000)}),
    ("high", -INF, 0.0, {}),
]


@pytest.mark.parametrize(("name", "bad", "good", "others"), BAD_VALUES)
def test_a_bad_value_is_named_and_changes_nothing(name, bad, good, others):
    rng, out = pb.default_rng(1), np.full((2, 70_000), 7.0)
    for value in (bad, ending_in(bad, good)):
        for target in (None, out):
            with pytest.raises(ValueError, match=name):
                rng.truncated_normal(out=target, **{name: value}, **others)
    assert position(rng) == position(pb.PhiloxTF(1))
    assert np.all(out == 7)


@settings(max_examples=3 * settings().max_examples)
@given(npst.mutually_broadcastable_shapes(num_shapes=2, max_dims=3, max_side=5), st.data())
def test_the_first_pair_of_crossed_bounds_is_given(shapes, data):
    low, high = (
        data.draw(npst.arrays("f4", shape, elements=st.sampled_from(values), fill=st.nothing()))
        for shape, values in zip(shapes.input_shapes, ([0, 0, 1, 3], [5, 5, 2, 0]), strict=True)
    )
    lows, highs = np.broadcast_arrays(low, high)
    crossed = [index for index in np.ndindex(lows.shape) if lows[index] > highs[index]]
    if not crossed:
        assert np.shape(draw(low=low, high=high)) == lows.shape
        return
    first = crossed[0]
    where = f" at index {first if len(first) > 1 else first[0]}" if first else ""
    message = f"got low={float(lows[first])}, high={float(highs[first])}{where}"
    with pytest.raises(ValueError, match=re.escape(message) + "$"):
        draw(low=low, high=high)


def test_a_row_and_a_column_of_bounds_are_not_checked_pair_by_pair():
    lazy, low, high = pb.default_rng(1).lazy, np.zeros((10**6, 1)), np.full(10**6, 2.0)
    assert lazy.truncated_normal(low=low, high=high).shape == (10**6, 10**6)
    low[[700_001, 900_000]], high[[5, 999_999]] = [[1.5], [1.9]], [1.7, 1]
    with pytest.raises(ValueError, match=r"low=1.5, high=1.0 at index \(700001, 999999\)"):
        lazy.truncated_normal(low=low, high=high)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"low": 0.1, "high": 0.1, "dtype": "f4"}, ValueError, "finite float32"),
        ({"low": [0, 1.0001], "high": 1.0002, "dtype": "f2"}, ValueError, "finite float16"),
        ({"low": 7e4, "dtype": "f2"}, ValueError, "finite float16"),
        ({"loc": "1"}, TypeError, "loc"),
        ({"loc": None}, TypeError, "loc"),
        ({"loc": 10**400}, ValueError, "loc"),
        ({"loc": np.array([1, np.complex64(1j)], object)}, TypeError, "loc"),
        ({"loc": np.array([1, "1"], object)}, TypeError, "loc"),
        ({"loc": np.timedelta64(1, "ns")}, TypeError, "loc"),
        ({"scale": 1j}, TypeError, "scale"),
        ({"low": [0, None]}, TypeError, "low"),
        ({"low": [[0], [0, 1]]}, ValueError, "low"),
        ({"loc": [1, 2], "scale": [1, 2, 3]}, ValueError, r"loc \(2,\), scale \(3,\)"),
        ({"size": 3, "loc": np.zeros((2, 3))}, ValueError, "loc.*size"),
        ({"size": -1}, ValueError, "size"),
        ({"size": 2.0}, TypeError, "size"),
        ({"size": 2**58}, MemoryError, "allocate"),
        ({"dtype": int}, TypeError, "dtype"),
        ({"out": np.zeros(3, int)}, TypeError, "out"),
        ({"out": np.zeros(3), "dtype": "f4"}, TypeError, "dtype.*out"),
        ({"out": np.zeros(3), "size": 4}, ValueError, "size.*out"),
        ({"out": np.zeros(3), "loc": [1, 2]}, ValueError, "loc.*out"),
        ({"out": np.broadcast_to(0.0, 3)}, ValueError, "out is read-only"),
    ],
)
def test_other_bad_arguments(options, error, message):
    rng = pb.default_rng(1)
    with pytest.raises(error, match=message):
        rng.truncated_normal(**options)
    assert position(rng) == position(pb.PhiloxTF(1))


@pytest.mark.skipif(finfo(np.longdouble).maxexp <= 1024, reason="needs a wider long double")
def test_a_cast_that_overflows_changes_nothing():
    rng, out = pb.default_rng(1), np.zeros(70_000)
    with np.errstate(all="raise"), pytest.raises(FloatingPointError):
        rng.truncated_normal(high=ending_in(np.longdouble("1e400")), out=out)
    assert position(rng) == position(pb.PhiloxTF(1))
    assert not out.any()


def test_bad_methods():
    rng = pb.default_rng(1)
    for call in (rng.normal, rng.standard_normal):
        with pytest.raises(ValueError, match="method"):
            call(method="box")
    with pytest.raises(ValueError, match="method='inv'"):
        rng.normal(dtype=np.float32)


@pytest.mark.parametrize("is_named", [True, False])
def test_two_maps_of_one_file_overlap(tmp_path, is_named):
    start = np.arange(50_000)
    with open(tmp_path / "x", "w+b") if is_named else tempfile.TemporaryFile() as file:
        for call in (
            lambda x, out: pb.fast_rng(1).poisson(x[::-1], out=out),
            lambda x, out: pb.fast_rng(1).permuted(x[::-1], out=out),
            lambda x, out: pb.fast_rng(1).lazy.poisson(9, len(x)).read(x[::-1], out=out),
        ):
            out, other = (np.memmap(file, "i8", "r+", shape=start.shape) for _ in range(2))
            out[...] = start
            assert np.array_equal(call(other, out), call(start, np.empty_like(start)))
