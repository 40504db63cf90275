"""What the engine promises for each sampler whose values are rows."""

import pickle

import numpy as np
import pytest
from helpers import ExtraMemory, assert_same_bits, position
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from registry import ROW_CASES, each, generator, ripple

from philox_bitgen import _backend


def with_components(case, count):
    return case.replacing(0, case.parameters[0] * (1 + 9 * ripple((count,))))


@each(ROW_CASES)
@pytest.mark.parametrize("components", [1, 3, 16, 513, 1024, 1025])
def test_a_row_depends_on_its_own_words_alone(backend, components, case):
    case, rows = with_components(case, components), 3 + 2500 // components
    source = generator()
    values = case.draw(source, rows)
    assert values.shape == (rows, components)
    assert position(source) == position(generator(1 + values.size * case.words))
    _backend.select("portable")
    for row in (0, 1, rows - 1):
        assert_same_bits(case.draw(generator(1 + row * components * case.words)), values[row])


@each(ROW_CASES)
def test_threads_start_and_change_no_bit(threads, started_threads, case):
    case = with_components(case, 37)
    threads(1)
    expected = case.draw(generator(), 1001)
    threads(3)
    assert_same_bits(case.draw(generator(), 1001), expected)
    assert_same_bits(case.lazy(generator(), 1001)[:, 30:2:-3], expected[:, 30:2:-3])
    assert len(started_threads) == 4


@each(ROW_CASES)
@given(data=st.data())
def test_any_part_of_a_lazy_array(case, data):
    shape = data.draw(arrays.array_shapes(min_dims=1, max_dims=4, min_side=0, max_side=6))
    case, first, second = with_components(case, shape[-1]), generator(), generator()
    lazy, eager = case.lazy(first, shape[:-1]), case.draw(second, shape[:-1])
    assert position(first) == position(second)
    lazy = pickle.loads(pickle.dumps(lazy))
    keys = [data.draw(arrays.basic_indices(shape, allow_newaxis=True)) for _ in range(3)]
    keys += [ripple(shape) < 0.005, (..., ripple(shape[-1:]) < 0.01), (..., slice(1, None), True)]
    if eager.size:
        tables = data.draw(arrays.integer_array_indices(shape))
        keys += [tables, tables[:1], (..., tables[-1]), (*tables[:-1], slice(None, None, -2))]
    for key in keys:
        assert_same_bits(lazy[key], eager[key])


@each(ROW_CASES)
def test_a_column_of_a_lazy_array_never_holds_its_rows(case):
    lazy = with_components(case, 500).lazy(generator(), 10**15)
    with ExtraMemory() as memory:
        assert lazy[-4000:, 7].shape == (4000,)
    assert memory.peak < 4000 * 500


@each(ROW_CASES)
def test_a_bad_list_is_named_and_changes_nothing(case):
    source, (parameter,) = generator(), case.sampler.parameters
    for bad, error, message in [
        ([1, 2, -3, -4], ValueError, "got -3.0 at index 2"),
        ([[1, 2]], ValueError, "one axis"),
        (1.0, TypeError, "one axis"),
        (["1"], TypeError, "real number"),
    ]:
        for draw in (case.replacing(0, bad).draw, case.replacing(0, bad).lazy):
            with pytest.raises(error, match=f"^{parameter.name} must .*{message}"):
                draw(source, 5)
    assert position(source) == position(generator())


@each(ROW_CASES)
def test_a_lazy_array_keeps_its_own_list(case):
    vector = np.full(3, float(case.parameters[0]))
    expected = case.replacing(0, vector).draw(generator(), 5)
    lazy = case.replacing(0, vector).lazy(generator(), 5)
    vector[0] = 99
    assert_same_bits(lazy[:], expected)
