"""What the engine promises, for every sampler in the registry."""

import functools
import itertools
import math
import pickle
import re

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._engine import native
from philox_bitgen._engine.native import Eager, fill_reserved
from tests.support.helpers import (
    LAYOUTS,
    PROJECT,
    assert_same_bits,
    position,
    run_code,
    skip_under_asan,
)
from tests.support.sampler_cases import (
    CASES,
    each,
    generator,
    one_type_each,
    ripple,
    start_for,
)

# Around each vector width, batch, buffer and tile, and the longest fill that keeps the GIL.
LENGTHS = sorted({0, *(2**power + step for power in [*range(11), 13] for step in (-1, 0, 1))})
# For one kernel call, and for several chunks of an iterator.
SHAPES = [(3, 5), (101, 199)]

TYPICAL = [case for case in CASES if case.label == "typical"]
PER_VALUE = [case for case in CASES if case.sampler.spending == "per value"]
# test_lists.py has the parameters of the others.
WITH_NUMBERS = [case for case in CASES if case.parameters and case.list_index is None]
WITH_ARRAYS = [case for case in WITH_NUMBERS if not case.sampler.scalars_only]
TYPICAL_WITH_ARRAYS = [case for case in WITH_ARRAYS if case.label == "typical"]
# The engine's shared code needs only one sampler for each kind of parameter.
KINDS = "gamma", "truncated_normal", "uniform_between", "binomial", "hypergeometric", "integers"
OF_EACH_KIND = [case for case in TYPICAL_WITH_ARRAYS if case.sampler.name in KINDS]


@functools.cache
def portable_draws(index):
    """Return a few calls of a case, each with its offset and its values."""
    # The longest lengths test the engine's choice of path, which no offset changes.
    case, short, long = CASES[index], LENGTHS[-4] + 100, LENGTHS[-1] + 100
    calls = [(0, case, short), (1, case, long), (255, case, short), (2, case.varied((long,)), long)]
    native.select_backend("portable")
    return [(offset, call, call.draw(start_for(case, offset), n)) for offset, call, n in calls]


@each(CASES)
def test_edge_lengths_give_the_start_of_a_long_portable_draw(backend, case):
    draws = portable_draws(next(index for index, other in enumerate(CASES) if other is case))
    native.select_backend(backend, "never")
    for offset, whole, expected in draws:
        for length in (length for length in LENGTHS if length < len(expected)):
            memory = np.ones(length + 32, case.dtype)
            whole.cut(length).draw(start_for(case, offset), out=memory[16:-16])
            assert_same_bits(memory[16:-16], expected[:length])
            assert memory[:16].tolist() == memory[-16:].tolist() == [1] * 16


@each(case for case in TYPICAL if case.sampler.name in ("uniform", "normal", "gamma", "integers"))
def test_a_long_out_may_start_anywhere_in_a_cache_line(backend, case):
    length, places = 4200, 64 // np.dtype(case.dtype).itemsize
    for offset, whole in [(0, case), (3, case.varied((length,)))]:
        bit_generator = generator(offset)
        expected = whole.lazy(bit_generator, length)[:]
        memory = np.empty(length + places + 1, case.dtype)
        for place in range(1, places + 1):
            memory[:], own = 1, generator(offset)
            whole.draw(own, out=memory[place : place + length])
            assert_same_bits(memory[place : place + length], expected)
            assert memory[place - 1] == memory[place + length] == 1
            assert position(own) == position(bit_generator)


@each(PER_VALUE)
def test_a_value_depends_on_its_own_words_alone(case):
    bit_generator = generator()
    values = case.draw(bit_generator, 9000)
    assert position(bit_generator) == position(generator(1 + 9000 * case.words))
    for index in (0, 1, 17, 8999):
        alone = generator(1 + index * case.words)
        assert case.draw(alone) == values[index].item()
        assert position(alone) == position(generator(1 + (index + 1) * case.words))


@each(one_type_each(TYPICAL))
@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_out_in_any_layout(layout, shape, case):
    out, first, second = LAYOUTS[layout](shape, case.dtype), start_for(case), start_for(case)
    if case.sampler.spending == "in groups":
        with pytest.raises(ValueError, match="out must be contiguous"):
            case.draw(first, out=out)
        assert not out.any()
    else:
        assert case.draw(first, out=out) is out
        assert_same_bits(out.astype(case.dtype), case.draw(second, shape))
    assert position(first) == position(second)


@each(WITH_ARRAYS)
def test_a_scalar_equals_an_array_full_of_it(case):
    expected = case.draw(generator(), 1100)
    for index, _ in case.numbers:
        if (value := case.parameters[index]) is not None:
            full = case.replacing(index, np.full(1100, value))
            assert_same_bits(full.draw(generator(), 1100), expected)


@each(one_type_each(WITH_ARRAYS))
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_parameters_broadcast_and_have_any_layout(shape, case):
    def draw(change):
        parameters = tuple(p if np.ndim(p) == 0 else change(p) for p in varied.parameters)
        return case._replace(parameters=parameters).draw(generator(), shape)

    def laid_out(array):
        copy = make(shape, array.dtype)
        copy[...] = array
        return copy

    varied = case.varied(shape[1:], (shape[0], 1), shape)
    expected = draw(lambda array: np.broadcast_to(array, shape).copy())
    assert_same_bits(draw(np.asarray), expected)
    assert_same_bits(draw(lambda array: np.broadcast_to(array, shape)), expected)
    for make in LAYOUTS.values():  # noqa: B007
        assert_same_bits(draw(laid_out), expected)


# Each gives a parameter and `out`.
OVERLAPS = {
    "itself": lambda x: (x, x),
    "itself, strided": lambda x: (x[::2], x[::2]),
    "reversed": lambda x: (x[::-1], x),
    "transposed": lambda x: (x.T, x),
    "shifted": lambda x: (x[:-1], x[1:]),
    "first row": lambda x: (x[0], x),
    "interleaved": lambda x: (x[:, ::2], x[:, 1::2]),
}


@each(case for case in TYPICAL_WITH_ARRAYS if case.dtype in ("float64", "int64"))
def test_each_kernel_reads_a_parameter_before_it_overwrites_it(case):
    for index, _ in case.numbers:
        memory = case.varied((1100,)).parameters[index] + np.zeros(1100, int)
        expected = case.replacing(index, memory.copy()).draw(generator())
        out = memory.view(case.dtype)
        assert_same_bits(case.replacing(index, memory).draw(generator(), out=out), expected)


@each(case for case in OF_EACH_KIND if case.dtype in ("float64", "float32", "int64"))
@pytest.mark.parametrize("side", [6, 200])
@pytest.mark.parametrize("overlap", OVERLAPS)
def test_out_may_overlap_a_parameter(threads, overlap, side, case):
    threads(3)
    for index in range(len(case.parameters)):
        memory = case.varied((side, side)).parameters[index] + np.zeros((side, side), int)
        is_count = case.dtype == "int64"
        parameter, out = OVERLAPS[overlap](memory if is_count else memory.astype(case.dtype))
        out = out.view(case.dtype)
        expected = case.replacing(index, parameter.copy()).draw(generator(), out.shape)
        assert_same_bits(case.replacing(index, parameter).draw(generator(), out=out), expected)


def assert_refused(case, error, message, out=None, **options):
    __tracebackhide__ = True
    bit_generator = start_for(case)
    out = np.ones((101, 199), case.dtype) if out is None else out
    with pytest.raises(error, match=message):
        case.draw(bit_generator, out=out, **options)
    assert position(bit_generator) == position(start_for(case))
    assert np.all(out == 1)


def outside(parameter):
    if isinstance(parameter.typical, int):
        # Beyond int64, a count overflows.
        ends = [parameter.least - 1, parameter.greatest + 1]
        return [end for end in ends if end != 2**63]
    ends = [(parameter.least, -math.inf), (parameter.greatest, math.inf)]
    values = [math.nextafter(end, beyond) for end, beyond in ends if end != beyond]
    return values if parameter.allows_nan else [math.nan, *values]


def error_for(parameter):
    return OverflowError if parameter.overflows else ValueError


@each(case for case in WITH_NUMBERS if case.label == "typical")
def test_a_bad_parameter_is_named_and_changes_nothing(case):
    for index, parameter in case.numbers:
        named = f"^{parameter.name} must "
        assert_refused(case.replacing(index, "1"), TypeError, named)
        for bad in outside(parameter):
            assert_refused(case.replacing(index, bad), error_for(parameter), named)
        misfit = case.replacing(index, np.full(7, parameter.typical))
        if case.sampler.scalars_only:
            assert_refused(misfit, TypeError, named)
        else:
            assert_refused(misfit, ValueError, rf"^{parameter.name} has shape \(7,\)")


# The method `integers` checks its own bounds.
@each(case for case in one_type_each(OF_EACH_KIND) if case.sampler.name != "integers")
@pytest.mark.parametrize("layout", ["C", *LAYOUTS])
@pytest.mark.parametrize(
    ("shape", "first"),
    [((1,), (0,)), ((199,), (198,)), ((101, 1), (8, 0)), ((101, 199), (50, 190))],
    ids=str,
)
def test_the_first_bad_element_is_given(shape, first, layout, case):
    for index, parameter in enumerate(case.sampler.parameters):
        for bad in outside(parameter):
            array = LAYOUTS.get(layout, np.zeros)(shape, type(parameter.typical))
            array[...] = parameter.typical
            array[first] = array[first[0] + 1 :] = bad
            where = f"got {bad!r} at index {first if len(first) > 1 else first[0]}"
            message = f"^{parameter.name} must .*{re.escape(where)}$"
            assert_refused(case.replacing(index, array), error_for(parameter), message)


@each(case for case in TYPICAL_WITH_ARRAYS if case.sampler.parameters[0].allows_nan)
def test_a_nan_gives_nan_and_changes_no_other_value(backend, case):
    expected = case.draw(generator(), 1100)
    expected[[0, 530, 1099]] = np.nan
    for index, value in enumerate(case.parameters):
        if not case.sampler.parameters[index].allows_nan:
            continue
        array = np.full(1100, float(value))
        array[[0, 530, 1099]] = np.nan, -np.nan, np.uint64(2**64 - 1).view(float)
        assert_same_bits(case.replacing(index, array).draw(generator(), 1100), expected)
        assert_same_bits(case.replacing(index, -np.nan).draw(generator(), 1), expected[:1])


@each(case for case in TYPICAL_WITH_ARRAYS if case.sampler.parameters[0].allows_nan)
def test_extreme_neighbours_change_no_value(backend, case):
    magnitudes = [0, 5e-324, 1e-310, 1e-300, 1e-80, 0.01, 0.9, 1, 7, 1e40, 1e300, 1.7e308, np.inf]
    choices = [
        [x for x in (*magnitudes, -1e300, -np.inf) if x >= parameter.least]
        for parameter in case.sampler.parameters
    ]
    rows = np.random.default_rng(1).permutation(list(itertools.product(*choices)))[:200]
    if case.sampler.name == "triangular":
        rows = np.sort(rows)
        rows = rows[(rows[:, 0] <= 0) & (rows[:, 2] > 0)]
    if case.sampler.name.startswith("truncated"):
        rows[:, 2:] = np.sort(np.clip(rows[:, 2:], 0, 1 if "beta" in case.sampler.name else 1e300))
        rows[:, 2] *= rows.all(1) & (case.dtype == "float64")
    rows = np.tile(rows, (200 // len(rows), 1))
    together = case._replace(parameters=tuple(rows.T)).draw(generator())
    native.select_backend("portable")
    source = generator()
    alone = [case._replace(parameters=tuple(row)).draw(source, 1) for row in rows]
    assert_same_bits(together, np.concatenate(alone))
    assert np.isfinite(together[(np.isfinite(rows) & (rows != 0)).all(1)]).all()


@each(TYPICAL)
def test_a_bad_out_or_thread_limit_changes_nothing(threads, case):
    assert_refused(case, TypeError, "dtype of out must be", np.ones(5, complex))
    assert_refused(case, ValueError, "read-only", np.broadcast_to(np.ones(1, case.dtype), 5))
    if case.sampler.spending != "in groups":
        assert_refused(case, ValueError, "size.*out", size=5)
    if case.sampler.spending != "as needed":
        threads(0)
        assert_refused(case, ValueError, "PHILOX_NUM_THREADS")


@each(CASES)
def test_threads_start_and_change_no_bit(threads, started_threads, case):
    shape = 101, 199
    for call in (case, case.varied(shape, shape[1:])):
        results = set()
        for count in (1, 2, 3, 7):
            threads(count)
            started_threads.clear()
            bit_generator = start_for(case)
            results.add((call.draw(bit_generator, shape).tobytes(), position(bit_generator)))
            assert bool(started_threads) == (count > 1 and case.sampler.spending != "as needed")
        assert len(results) == 1


@each(one_type_each(PER_VALUE))
def test_lazy_parts_and_their_pickles(threads, started_threads, case):
    shape, index = (5, 40, 131), np.s_
    keys = [..., index[3, 7, 9], index[2, 1:], index[:, 3], index[::-1, :, 5::3], index[..., 9]]
    keys += [index[[4, -1, 0]], index[1, [[3], [5]], [0, -1, 7]], ripple(shape) < 0.005]
    for call in (case, case.varied(shape[-1:], (40, 1), shape, (5, 1, 1))):
        first, second = generator(), generator()
        lazy, eager = call.lazy(first, shape), call.draw(second, shape)
        assert position(first) == position(second)
        for count, array in [(1, lazy), (3, pickle.loads(pickle.dumps(lazy)))]:
            threads(count)
            started_threads.clear()
            for key in keys:
                assert_same_bits(array[key], eager[key])
            assert bool(started_threads) == (count > 1)


@each(case for case in TYPICAL if case not in PER_VALUE)
def test_words_that_cannot_be_split_are_never_split(case):
    arguments = case.sampler, case.parameters
    with pytest.raises(TypeError, match="lazy"):
        case.lazy(generator(), 5)
    if case.sampler.spending == "in groups":
        with pytest.raises(TypeError, match="past its words"):
            Eager(generator(), 1).draw(*arguments, 5, None, None)
    else:
        with pytest.raises(TypeError, match="reserved"):
            fill_reserved(*arguments, np.empty(5, case.dtype), pytest.fail)


@skip_under_asan("ASan pads every frame")
@pytest.mark.parametrize("name", pb.available_backends())
def test_every_kernel_runs_on_the_smallest_stack(name):
    run_code(
        """
        import threading
        from concurrent.futures import ThreadPoolExecutor

        import numpy as np
        from tests.support.helpers import mixed_parameters
        from tests.support.sampler_cases import CASES, ROW_CASES, generator, pb, start_for

        def draw_everything():
            for case in CASES:
                for call in (case, case.varied((99,), (100, 1))):
                    call.draw(start_for(case), (100, 99))
                    if case.sampler.spending == "per value":
                        call.lazy(generator(), (100, 99))[[5, 3], ::2]
            for case in ROW_CASES:
                case.draw(generator(), 999)
                case.lazy(generator(), (100, 99))[[5, 3], ::2, 1:]
            for dtype in "efd":
                pb.default_rng(1).truncated_normal(dtype=dtype, **mixed)

        mixed = mixed_parameters(2000)
        for kibibytes in (32, 64, 128, 256):
            try:
                threading.stack_size(1024 * kibibytes)
                break
            except ValueError:  # Some systems, and Python from 3.14 on, want more.
                continue
        with ThreadPoolExecutor(1) as pool:
            pool.submit(draw_everything).result()
        """,
        PHILOX_BACKEND=name,
        PYTHONPATH=str(PROJECT),
    )
