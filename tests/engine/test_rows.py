"""What the engine promises for each sampler whose values are rows."""

import pickle

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import philox_bitgen as pb
from philox_bitgen._engine import native
from tests.support.helpers import ExtraMemory, assert_same_bits, position
from tests.support.sampler_cases import ROW_CASES, each, generator, ripple


@each(ROW_CASES)
@pytest.mark.parametrize("components", [1, 3, 8, 9, 16, 513, 1024, 1025])
def test_a_row_depends_on_its_own_words_alone(backend, components, case):
    case, rows = case.with_list(components), 3 + 2500 // components
    source = generator()
    values = case.draw(source, rows)
    assert values.shape == (rows, components)
    assert position(source) == position(generator(1 + values.size * case.words))
    native.select_backend("portable")
    for row in (0, 1, rows - 1):
        assert_same_bits(case.draw(generator(1 + row * components * case.words)), values[row])


@each(ROW_CASES)
def test_threads_start_and_change_no_bit(threads, started_threads, case):
    case = case.with_list(37)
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
    assume(shape[-1] > 0 or case.sampler.name == "dirichlet")
    case, first, second = case.with_list(shape[-1]), generator(), generator()
    if case.sampler.name == "multinomial":
        case = case.varied(shape[:-1][-1:], shape[:-1])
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
    lazy = case.with_list(500).lazy(generator(), 10**15)
    with ExtraMemory() as memory:
        assert lazy[-4000:, 7].shape == (4000,)
    assert memory.peak < 4000 * 500


@pytest.mark.parametrize("rows", [3, 9000])
def test_rows_with_parameters_of_their_own(threads, rows):
    threads(3)
    (case,) = (case for case in ROW_CASES if case.sampler.name == "multinomial")
    n, pvals, _ = case.varied((2, 1), (rows,)).parameters
    values = pb.FastGenerator(generator()).multinomial(n, pvals)
    assert values.shape == (2, rows, 7)
    for i, j in [(0, 0), (0, rows - 1), (1, 1), (1, rows - 1)]:
        alone = pb.FastGenerator(generator(1 + 14 * (i * rows + j))).multinomial(n[i, 0], pvals[j])
        assert_same_bits(values[i, j], alone)


@pytest.mark.parametrize("alpha", [[0.125, 1e4], [0.5, 1, 2, 4], [1e290, 0.2, 1e290], [0.3] * 8])
def test_dirichlet_gives_the_same_by_columns_as_by_rows(backend, alpha):
    by_rows = pb.fast_rng(1)
    expected = np.concatenate([by_rows.dirichlet(alpha, 50) for _ in range(21)])
    assert_same_bits(pb.fast_rng(1).dirichlet(alpha, len(expected)), expected)
