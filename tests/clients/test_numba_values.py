"""In a jitted function, each method gives Python's bits and position, even under fastmath."""

import sys
import threading
from pathlib import Path

import numba
import numpy as np
import pytest

import philox_bitgen as pb
from tests.support import jitted
from tests.support.float_modes import each_mode, float_mode
from tests.support.helpers import PROJECT, assert_same_bits, position, run_code
from tests.support.sampler_cases import generator
from tests.support.scalar_cases import NAMES, Scalars, bits_of, typical, unusual

each_method = pytest.mark.parametrize("name", NAMES)
# The uniforms that a loop draws after each of its values. The last is too irregular to draw ahead.
SKIPS = [[0], [1], [2], [3], [0, 1, 1, 0, 0, 2, 0], [0] * 100 + [7] * 20, [9, 0, 14]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    jitted.write(made := tmp_path_factory.mktemp("jitted"))
    return made


@pytest.fixture(scope="module")
def module(folder):
    return jitted.load(folder)


@numba.njit
def choose(rng, weights):
    return rng.categorical(weights, size=50)


def pair(offset):
    return pb.FastGenerator(generator(offset)), pb.FastGenerator(generator(offset))


@each_mode
def test_the_floating_point_mode_changes_no_value(module, mode):
    cases = [typical(name) for name in NAMES]
    cases += [
        Scalars("normal", {"loc": 0.1, "scale": 0.7}),
        Scalars("exponential", {"scale": 1e-310}),
    ]
    skips = np.zeros(50, int)

    def draw_all(rng, method, bits):
        sources = rng.numba, rng.numba.at(1)
        values = [module.in_turn(own, method, bits[None], skips) for own in sources]
        return [*values, *(module.many(own, method, bits, 50) for own in sources)]

    for method, bits in (case.packed for case in cases):
        rng, twin = pair(0)
        for own in rng, twin:  # This leaves values that were drawn ahead.
            draw_all(own, method, bits)
            module.in_turn(own.numba, method, bits[None], skips)
        with float_mode(mode):
            found = draw_all(rng, method, bits)
        assert_same_bits(found, draw_all(twin, method, bits))

    weights = np.array([1e-320, 3e-320])
    expected = choose(pb.fast_rng(1).numba, weights)
    with float_mode(mode):
        assert_same_bits(choose(pb.fast_rng(1).numba, weights), expected)


@each_method
def test_any_parameters_at_every_offset(backend, module, name):
    for offset in range(4):
        rng, twin = pair(offset)
        for case in unusual(name):
            found = jitted.outcome(module.one, rng, rng.numba, *case.packed)
            assert found == case.outcome(twin), case


@each_method
def test_any_parameters_by_key_at_every_offset(backend, module, name):
    rng = pb.fast_rng(1)
    for offset in range(4):
        stream, twin = rng.numba.at("a", offset), rng.at("a", offset)
        for source in stream, twin:
            source.random(offset, np.float32)
        for case in unusual(name):
            found = jitted.outcome(module.one, rng, stream, *case.packed)
            assert found[0] == case.outcome(twin)[0], case
        assert stream.random() == twin.random()


@each_method
def test_sizes(backend, module, name):
    rng, twin = pair(1)
    for source, plain in (rng.numba, twin), (rng.numba.at(3), twin.at(3)):
        for size in 0, 1, 3, 5, 12, 129, 5000:
            found = module.many(source, *typical(name).packed, size)
            assert found.tolist() == bits_of(typical(name).on(plain, size=size))
    for case in unusual(name):
        found = jitted.outcome(lambda *a: module.many(*a, 1)[0], rng, rng.numba, *case.packed)
        assert found == case.outcome(twin), case


def assert_loop_is_pythons(module, cases, skips, offset):
    (rng, twin), expected = pair(offset), []
    rows = np.array([case.packed[1] for case in cases])
    found = module.in_turn(rng.numba, cases[0].packed[0], rows, np.array(skips))
    for i, skip in enumerate(skips):
        expected.append(cases[i % len(cases)].on(twin))
        twin.bit_generator.advance(2 * skip)
    assert found.tolist() == bits_of(expected)
    assert position(rng) == position(twin)


@each_method
def test_values_that_are_drawn_ahead(backend, module, name):
    for offset, skips in enumerate(SKIPS):
        assert_loop_is_pythons(module, [typical(name)], np.resize(skips, 700).tolist(), offset)


@each_method
def test_parameters_that_keep_changing(backend, module, name):
    valid = [case for case in unusual(name) if type(case.outcome(pb.fast_rng(1))[0]) is int]
    assert_loop_is_pythons(module, valid, [0] * 1500, 1)
    assert_loop_is_pythons(module, [case for case in valid for _ in range(20)], [1] * 1500, 2)


@each_method
def test_a_few_keys_whose_parameters_differ_from_the_rest(module, name):
    rng, values, usual = pb.fast_rng(1), np.empty((200, 3), np.int64), typical(name)
    valid = [case for case in unusual(name) if type(case.outcome(pb.fast_rng(1))[0]) is int]
    expected = bits_of(usual.on(rng.at("agent", 4, range(200)), size=3))
    for agent in 30, 170:
        expected[agent] = bits_of(valid[-1].on(rng.at("agent", 4, agent), size=3))
    module.by_key(rng.numba, *usual.packed, 4, values, valid[-1].packed[1], (30, 170))
    assert values.tolist() == expected


def test_methods_that_take_turns_with_one_place_for_standard_values(module):
    (rng, twin), skips = pair(0), np.zeros(25, int)
    for name in ["gumbel", "lognormal", "laplace", "gamma", "rayleigh", "logistic"] * 2:
        cases = unusual(name)[:1] + [c for c in unusual(name) if 9.99 in c.arguments.values()]
        rows = np.array([case.packed[1] for case in cases])
        found = module.in_turn(rng.numba, NAMES.index(name), rows, skips)
        assert found.tolist() == bits_of([cases[i % len(cases)].on(twin) for i in range(25)])


@pytest.mark.parametrize("name", ["poisson", "binomial"])
def test_counts_that_start_from_a_normal_drawn_ahead(module, name):
    rng, count = pb.fast_rng(7), 10**6
    means, chances = np.exp(rng.uniform(2, 30, count) * rng.random(count) + 2), rng.random(count)
    columns = [means] if name == "poisson" else [(2 * means).astype(np.int64), chances]
    rows = np.stack([column.view(np.int64) for column in columns], axis=1)
    found = module.in_turn(pb.fast_rng(1).numba, NAMES.index(name), rows, np.zeros(count, int))
    assert_same_bits(found, getattr(pb.fast_rng(1), name)(*columns))


@pytest.mark.parametrize("name", ["normal", "gamma"])
def test_a_move_from_python_outdates_what_was_drawn_ahead(module, name):
    (rng, twin), case = pair(0), typical(name)
    handle, (method, row) = rng.numba, case.packed
    moves = [
        lambda g: g.random(),
        lambda g: g.random(dtype=np.float32),
        lambda g: g.random(5000),
        lambda g: g.bit_generator.advance(-20),
        lambda g: g.bit_generator.advance(2**66),
        lambda g: setattr(
            g.bit_generator, "state", pb.PhiloxTF(key=6, counter=position(g)[1]).state
        ),
    ]
    for move in moves * 3:
        found = module.in_turn(handle, method, row[None], np.zeros(30, int))
        assert found.tolist() == bits_of(case.on(twin, size=30))
        move(rng), move(twin)


def test_a_bad_parameter_after_a_run_of_good_ones(module):
    for name, bad in [("normal", -1.0), ("exponential", -0.0), ("gamma", -1.0)]:
        (rng, twin), good = pair(0), typical(name)
        rows = [good.packed[1]] * 50 + [Scalars(name, good.arguments | {"scale": bad}).packed[1]]
        with pytest.raises(ValueError, match="scale must not be negative"):
            module.in_turn(rng.numba, NAMES.index(name), np.array(rows), np.zeros(60, int))
        good.on(twin, size=50)
        assert position(rng) == position(twin)


def test_threads_that_race_on_a_handle_do_no_harm(module):
    rng, lengths = pb.fast_rng(1), []

    def race(case):
        method, row = case.packed
        lengths.append(len(module.in_turn(rng.numba, method, row[None], np.zeros(10**6, int))))

    names = "normal", "normal", "poisson", "gamma", "noncentral_f", "random"
    threads = [threading.Thread(target=race, args=[typical(name)]) for name in names]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert lengths == [10**6] * len(names)
    twin = pb.FastGenerator(pb.PhiloxTF.from_bytes(rng.bit_generator.to_bytes()))
    assert rng.bit_generator.key == pb.PhiloxTF(1).key == twin.bit_generator.key


def run_beside(folder, code, **environment):
    start = (
        f"import numba, pathlib; from tests.support import jitted; m = jitted.load({str(folder)!r})"
    )
    libraries = Path(sys.prefix) / "lib"  # where pip puts TBB
    options = {"PYTHONPATH": str(PROJECT), "LD_LIBRARY_PATH": str(libraries)} | environment
    return run_code(f"{start}\n{code}", **options).stdout.split()


@pytest.mark.parametrize("layer", ["workqueue", "omp", "tbb"])
def test_prange_on_each_layer_from_the_cache_in_another_process(module, folder, layer):
    jitted.check_prange(module)
    code = (
        "jitted.check_prange(m); print(numba.threading_layer(), len(m.by_key.stats.cache_misses))"
    )
    printed = run_beside(folder, code, NUMBA_THREADING_LAYER=layer, NUMBA_NUM_THREADS="4")
    assert printed == [layer, "0"]


def test_another_release_does_not_reuse_the_cache(tmp_path):
    source = "import numba\n@numba.njit(cache=True)\ndef draw(rng): return rng.at(1).normal()"
    (tmp_path / "cached.py").write_text(source)
    code = """
        import cached, philox_bitgen as pb
        pb._version.__version__ = {!r}
        print(cached.draw(pb.fast_rng(1).numba), len(cached.draw.stats.cache_hits))
    """
    runs = [run_code(code.format(v), PYTHONPATH=str(tmp_path)).stdout for v in ("1", "1", "2")]
    assert runs == [f"{pb.fast_rng(1).at(1).normal()} {hits}\n" for hits in (0, 1, 0)]


def test_with_the_compiler_switched_off(folder):
    code = "import philox_bitgen as pb; from tests.support.scalar_cases import *\n"
    code += "print(*(m.one(pb.fast_rng(1).numba, *typical(name).packed) for name in NAMES))"
    expected = [str(typical(name).outcome(pb.fast_rng(1))[0]) for name in NAMES]
    assert run_beside(folder, code, NUMBA_DISABLE_JIT="1") == expected


def test_a_scaled_value_is_not_fused_with_the_callers_arithmetic():
    @numba.njit(fastmath=True)
    def differences(rng, scale, expected):
        return [rng.exponential(scale) - value for value in expected]

    expected = pb.fast_rng(1).exponential(0.3, 500)
    assert differences(pb.fast_rng(1).numba, 0.3, expected) == [0] * 500
