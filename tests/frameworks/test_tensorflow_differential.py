"""The same programs on the real TensorFlow and on compat must give the same bytes."""

import itertools
import random

import ml_dtypes
import numpy as np
import pytest
import tensorflow as tf

from philox_bitgen.compat import tensorflow as ours
from tests.support.helpers import assert_same_bits

FLOATS = [np.float16, ml_dtypes.bfloat16, np.float32, np.float64]
SIGNED = [np.int32, np.int64]
UNSIGNED = [np.uint32, np.uint64]
SHAPES = [[], [0], [3, 0], [1], [2], [3], [5], [1001], [7, 3, 5]]
DISTRIBUTIONS = ["uniform", "normal", "truncated_normal"]
# Plain, reversed, negative, huge, tiny and array parameters.
SCALINGS = [
    (),
    (0, 3),
    (0, -2.5),
    (0.0, -2.5),
    (-1.3, 2.4),
    (2.4, -1.3),
    (1.0, 0.0),
    (1 + 2**-11 + 2**-30, 1 + 2**-8 + 2**-30),
    (-6e4, 6e4),
    (-3e38, 3e38),
    (0.0, 1e-6),
    (0.0, 3e-38),
    (-2e-38, 1.5e-38),
    (1e-40, 1e-39),
    (-1e-40, 2e-38),
    (0.0, 5e-308),
    (-3e-308, 2.5e-308),
    (1e-310, -1e-309),
    ([0.1, -0.2, 0.3], 2.0),
    (0.5, [[[1.0]], [[2.0]]]),
]


def as_array(value):
    return np.array(value.numpy() if tf.is_tensor(value) else value)


def same(program):
    """Run a program that yields arrays on both libraries, and compare what it yields."""
    results = [list(map(as_array, program(library))) for library in (ours, tf.random)]
    assert results[0]
    for actual, expected in zip(*results, strict=True):
        # Which NaN an operation gives is up to the CPU.
        nan = actual != actual
        assert_same_bits(nan, expected != expected)
        assert_same_bits(actual[~nan], expected[~nan])


def refused(call, *arguments, **options):
    with pytest.raises((ValueError, TypeError, tf.errors.InvalidArgumentError)):
        call(*arguments, **options)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", DISTRIBUTIONS)
class TestFloats:
    def test_generator(self, name, dtype):
        def program(library):
            generator = library.Generator.from_seed(12345)
            for shape in [*SHAPES, [300_001]]:
                yield getattr(generator, name)(shape, dtype=dtype)
                yield generator.state
            for scaling in SCALINGS:
                yield getattr(generator, name)([333, 3], *scaling, dtype=dtype)

        same(program)

    @pytest.mark.parametrize("bits", [32, 64, 96, 128])
    def test_counter_carries(self, name, dtype, bits):
        def program(library):
            for before in (1, 3, 70, 300, 20_000):
                generator = library.Generator.from_seed((99 << 128) + 2**bits - before)
                yield getattr(generator, name)([1001], dtype=dtype)
                yield generator.state

        same(program)

    def test_stateless(self, name, dtype):
        def program(library):
            draw = getattr(library, f"stateless_{name}")
            for shape in SHAPES:
                yield draw(shape, [1, 2], dtype=dtype)
            for scaling in SCALINGS:
                yield draw([333, 3], [3, -4], *scaling, dtype=dtype)

        same(program)

    def test_seeded_ops(self, name, dtype):
        def program(library):
            library.set_seed(7)
            for shape, seed in itertools.product(SHAPES, [None, 3]):
                yield getattr(library, name)(shape, dtype=dtype, seed=seed)
            for scaling in SCALINGS:
                yield getattr(library, name)([333, 3], *scaling, dtype=dtype, seed=3)

        same(program)


@pytest.mark.parametrize("dtype", SIGNED)
def test_bounded_integers(dtype):
    limits = np.iinfo(dtype)
    ranges = [(0, 1), (0, 10), (-7, 1000), (limits.min, limits.max), (-5, limits.max)]

    def program(library):
        generator = library.Generator.from_seed(5)
        library.set_seed(5)
        for shape, bounds in itertools.product([*SHAPES, [300_001]], ranges):
            yield generator.uniform(shape, *bounds, dtype)
            yield generator.state
            yield library.stateless_uniform(shape, [5, 6], *bounds, dtype)
            yield library.uniform(shape, *bounds, dtype, seed=1)

    same(program)


@pytest.mark.parametrize("dtype", SIGNED + UNSIGNED)
def test_full_range_integers(dtype):
    def program(library):
        generator = library.Generator.from_seed(5)
        for shape in SHAPES:
            yield generator.uniform_full_int(shape, dtype)
            yield generator.uniform(shape, None, None, dtype)
            yield generator.state
            yield library.stateless_uniform(shape, [5, 6], None, None, dtype)

    same(program)


def test_refused_integer_bounds_leave_the_same_state():
    def program(library):
        generator = library.Generator.from_seed(5)
        library.set_seed(5)
        for bounds in [(3, 3), (4, 3), (0, None)]:
            refused(generator.uniform, [7], *bounds, np.int32)
            yield generator.state
            for seed in (None, 2):
                refused(library.uniform, [7], *bounds, np.int32, seed)
                yield library.uniform([7], 0, 1000, np.int32, seed)
        yield generator.uniform([0], 4, 3, np.int32)

    same(program)


SEEDS = [0, 1, -1, -(2**70), 2**63, 2**64 + 5, 2**130 + 3, 2**200 + 9]
SEEDS += [[7], [1, 2], [1, 2, 3], [1, 2, 3, 4], [[1, 2], [3, 4]], [-1, 2**64 - 1, 2**63], (5, 6)]
SEEDS += [np.int64(7), np.int32(-7), np.uint64(2**63 + 1), np.array([8, 9]), np.array(4)]


@pytest.mark.parametrize("seed", SEEDS, ids=repr)
def test_generator_seeds(seed):
    def program(library):
        generator = library.Generator.from_seed(seed)
        yield from (generator.state, generator.key)
        yield generator.normal([5])
        generator.reset_from_seed(seed)
        yield generator.state

    same(program)


def test_other_ways_to_start_and_reset():
    def program(library):
        generator = library.Generator.from_key_counter(2**64 - 3, [-1, 2**63], "philox")
        yield from (generator.uniform([5]), generator.state)
        yield library.Generator(copy_from=generator).uniform([5])
        generator = library.Generator.from_state([1, -2, 2**63 + 3], tf.random.Algorithm.PHILOX)
        yield from (generator.uniform([5]), generator.state, generator.algorithm)
        generator.reset([4, 5, 6])
        yield generator.state
        generator.reset_from_key_counter(-9, [7, 8])
        yield generator.state
        for count in (0, 1, 3):
            yield generator.make_seeds(count)
            yield from (child.normal([3]) for child in generator.split(count))
            yield generator.state

    same(program)


def test_skip():
    starts = [0, 255, 256, 1000, 2**32 - 1, 2**64 - 1, 2**64 + 1000, 2**128 - 1]
    deltas = [0, 1, -1, -2, 2**24, -(2**24), 1 - 2**24, 2**56 - 1, 2**56, 2**63 - 1, -(2**63)]

    def program(library):
        for start, delta in itertools.product(starts, [*deltas, np.uint64(2**64 - 1)]):
            generator = library.Generator.from_seed(start)
            yield from (generator.skip(delta), generator.state)

    same(program)


def test_a_long_mixed_sequence_of_calls():
    def program(library):
        choices = random.Random(1)
        generator = library.Generator.from_seed(2**64 - 10**6)
        library.set_seed(11)
        for _ in range(300):
            name, shape = choices.choice(DISTRIBUTIONS), choices.choice(SHAPES)
            dtype, seed = choices.choice(FLOATS), choices.choice([None, 0, 1, 2**31])
            yield getattr(generator, name)(shape, dtype=dtype)
            yield generator.state
            yield getattr(library, name)(shape, dtype=dtype, seed=seed)

    same(program)


STATELESS_SEEDS = [[0, 0], (-1, -2), [2**31, 1], [-(2**63), 2**63 - 1]]
STATELESS_SEEDS += [np.array([-5, 6], np.int32), np.array([5, 6], np.int64), [np.int64(1), 2]]


@pytest.mark.parametrize("seed", STATELESS_SEEDS, ids=repr)
def test_stateless_seeds(seed):
    def program(library):
        for alg in ("philox", "auto_select"):
            yield library.stateless_normal([5], seed, alg=alg)
        for count in (0, 1, 3):
            yield library.split(seed, count)
        for data in (0, -3, 2**31, np.int64(3), np.int32(3), np.uint32(3), np.uint64(2**63)):
            yield library.fold_in(seed, data)

    same(program)


@pytest.mark.parametrize("dtype", UNSIGNED)
def test_unsigned_stateless_seeds(dtype):
    seed = np.array([np.iinfo(dtype).max, 5], dtype)
    same(lambda library: [library.split(seed, alg="philox")])


@pytest.mark.parametrize("global_seed", [None, 0, 1, -1, 2**31 - 1, 2**31, 2**70])
def test_global_and_op_seeds(global_seed):
    def program(library):
        for _ in range(2):
            library.set_seed(global_seed)
            for seed in [0, 1, -1, 2**31 - 1, 2**40, 1] + [None] * 3 * (global_seed is not None):
                yield library.uniform([3], seed=seed)

    same(program)


def test_the_type_of_the_shape_picks_the_counter():
    shapes = [[3], (3,), np.array([3], np.int32), np.array([3], np.int64), [np.int64(3)], [], ()]

    def program(library):
        library.set_seed(3)
        for shape in [*shapes, tf.constant([3], tf.int64), tf.TensorShape([3]), [np.int64(3), 2]]:
            yield library.normal(shape, seed=1)

    same(program)


def test_tensorflow_objects_as_arguments():
    def program(library):
        yield library.stateless_normal([3], tf.constant([1, 2]), tf.constant(0.5), dtype=tf.float32)
        yield library.Generator.from_state(tf.constant([1, 2, 3], tf.int64), 1).uniform([3])

    same(program)


def test_threefry_is_refused():
    with pytest.raises(ValueError, match="alg"):
        ours.Generator.from_seed(1, tf.random.Algorithm.THREEFRY)


def test_to_bit_generator_gives_tensorflows_words():
    real, generator = (
        tf.random.Generator.from_seed(2**140 + 5),
        ours.Generator.from_seed(2**140 + 5),
    )
    real.normal([3]), generator.normal([3])
    words = generator.to_bit_generator().random_raw(100).astype(np.uint32)
    assert_same_bits(words, real.uniform_full_int([100], np.uint32))
