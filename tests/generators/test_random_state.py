"""FastRandomState: RandomState's signatures and types, with FastGenerator's values."""

import array
import copy
import inspect
import json
import pickle

import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.distributions import ARGUMENTS
from tests.support.helpers import CountingSeed, assert_same_bits, future, position, run_code

LEGACY = [name for name in dir(np.random.RandomState) if not name.startswith("_")]
SHARED = {name: arguments for name, arguments in ARGUMENTS.items() if name in LEGACY} | {
    "multivariate_normal": {"mean": [0, 1], "cov": [[2, 1], [1, 2]]}
}
# Each method with a `size`: its arguments, and the name of FastGenerator's.
SIZED = {name: (arguments, name) for name, arguments in SHARED.items()} | {
    "random_sample": ({}, "random"),
    "randint": ({"low": -5, "high": 50}, "integers"),
}
COPIERS = [copy.copy, copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))]


class Labelled(pb.FastRandomState):
    def __init__(self, label):
        super().__init__(1, threads=3)
        self.label, self.itself = label, self


def place(state):
    return position(state._bit_generator)


def test_these_tests_know_every_method():
    others = (
        "bytes get_state permutation rand randn random_integers seed set_state shuffle tomaxint"
    )
    assert sorted([*SIZED, *others.split()]) == LEGACY
    assert {name for name in dir(pb.FastRandomState) if name[0] != "_"} == {*LEGACY, "threads"}


@pytest.mark.parametrize("name", LEGACY)
def test_signatures_are_numpys(name):
    theirs, ours = getattr(np.random.RandomState, name), getattr(pb.FastRandomState, name)
    assert ours.__doc__
    if inspect.isbuiltin(getattr(np.random.RandomState(), name)):
        pytest.skip("this NumPy has no signatures")
    assert inspect.signature(ours) == inspect.signature(theirs)


@pytest.mark.parametrize("size", [None, (), 0, 5, (2, 3), 20_000])
@pytest.mark.parametrize("name", SIZED)
def test_values_are_fast_generators_and_types_are_numpys(name, size):
    (arguments, own_name), state, rng = SIZED[name], pb.FastRandomState(1), pb.fast_rng(1)
    result = getattr(state, name)(*arguments.values(), size)
    assert_same_bits(
        np.asarray(result, float), np.asarray(getattr(rng, own_name)(**arguments, size=size), float)
    )
    assert place(state) == position(rng)
    legacy = getattr(np.random.RandomState(1), name)(**arguments, size=size)
    assert type(result) is type(legacy)
    if isinstance(result, np.ndarray):
        assert (result.shape, result.dtype) == (legacy.shape, legacy.dtype.kind + "8")


@pytest.mark.parametrize("shape", [(), (3,), (2, np.int8(3)), (0,)])
def test_rand_and_randn(shape):
    state, rng = pb.FastRandomState(1), pb.fast_rng(1)
    for ours, theirs in [(state.rand, rng.random), (state.randn, rng.standard_normal)]:
        result, expected = ours(*shape), theirs(shape or None)
        assert type(result) is type(expected)
        assert_same_bits(result, expected)


@pytest.mark.parametrize("dtype", [bool, np.bool_, np.int8, "u2", np.int64, np.dtype(int)])
@pytest.mark.parametrize("size", [None, 4])
def test_randint_in_other_types(dtype, size):
    result = pb.FastRandomState(1).randint(2, size=size, dtype=dtype)
    assert_same_bits(result, pb.fast_rng(1).integers(2, size=size, dtype=dtype))
    if not isinstance(dtype, np.dtype):  # NumPy 1 takes this one for `int`.
        assert type(result) is type(np.random.RandomState(1).randint(2, size=size, dtype=dtype))


def test_the_other_integers():
    state, rng = pb.FastRandomState(1), pb.fast_rng(1)
    assert type(state.tomaxint()) is int
    rng.integers(2**63)
    assert_same_bits(state.tomaxint(5), rng.integers(0, 2**63, 5))
    with pytest.deprecated_call():
        closed = state.random_integers(3, size=99)
    assert closed.tolist() == rng.integers(1, 4, 99).tolist()


def test_bytes_and_orders():
    state, rng = pb.FastRandomState(1), pb.fast_rng(1)
    assert state.bytes(9) == rng.bytes(9)
    assert_same_bits(state.permutation(9), rng.permutation(9))
    assert_same_bits(state.permutation(np.eye(9)), rng.permutation(np.eye(9)))
    state.shuffle(items := list(range(9)))
    assert items == rng.permutation(9).tolist()
    for replace in (True, False):
        arguments = list("abcd"), 3, replace, [0.1, 0.2, 0.3, 0.4]
        assert state.choice(*arguments).tolist() == rng.choice(*arguments).tolist()


def test_uniform_with_its_bounds_reversed():
    state, units = pb.FastRandomState(1), pb.fast_rng(1).random(13)
    value = state.uniform(5, 2)
    assert type(value) is float
    low, high = np.uint8([5, 0, 3]), np.array([[2], [3]])
    values = [value, *state.uniform(low, high, (2, 2, 3)).flat]
    expected = [5 - 3 * units[0], *(low + (high - low) * units[1:].reshape(2, 2, 3)).flat]
    np.testing.assert_allclose(values, expected, rtol=1e-15)


def test_a_reversed_uniform_never_gives_high():
    values = pb.FastRandomState(1).uniform(1, np.nextafter(1, 0), 99)
    assert set(values) == {1}


def test_what_only_the_legacy_methods_take():
    state = pb.FastRandomState(1)
    assert state.multinomial(3, [], 2).shape == (2, 0)
    assert place(state) == position(pb.PhiloxTF(1))
    if np.dtype("l").itemsize == 8:
        urn = 2**41, 2**41, 1000, 5
        expected = np.random.RandomState(pb.PhiloxTF(1)).hypergeometric(*urn)
        assert_same_bits(state.hypergeometric(*urn), expected)


@pytest.mark.parametrize(
    ("name", "arguments", "error", "word"),
    [
        ("rand", (2, -1), ValueError, "size"),
        ("randn", (2.0,), TypeError, "size"),
        ("randint", (5, 5), ValueError, "low"),
        ("randint", (5, None, None, float), TypeError, "dtype"),
        ("choice", (np.eye(2),), ValueError, "a must be 1-dimensional"),
        ("choice", (3, 4, False), ValueError, "size"),
        ("uniform", ([5, 0], [2, np.inf]), OverflowError, "high"),
        ("uniform", ([5, 6], [1, 2, 3]), ValueError, "low"),
        ("uniform", ([5, 6], 1, 3), ValueError, "low"),
        ("uniform", (5, 1, -1), ValueError, "size"),
        ("hypergeometric", (-1, 2, 1), ValueError, "ngood"),
        ("hypergeometric", ([1, 2], [1, 2, 3], 1), ValueError, "nbad"),
        ("multinomial", (-1, []), ValueError, "n must"),
        ("multinomial", (1, [2, 3]), ValueError, "pvals"),
        ("multinomial", (1, 0.5), TypeError, "pvals"),
        ("gamma", (-1,), ValueError, "shape"),
        ("seed", (-1,), ValueError, "seed"),
        ("seed", (0.5,), TypeError, "seed"),
        ("seed", (np.array(0.5),), TypeError, "seed"),
        ("set_state", (np.random.RandomState(1).get_state(),), ValueError, "MT19937"),
        ("set_state", (3,), TypeError, "state"),
    ],
)
def test_bad_input_is_named_and_moves_nothing(name, arguments, error, word):
    state = pb.FastRandomState(1)
    with pytest.raises(error, match=word):
        getattr(state, name)(*arguments)
    assert state.get_state() == pb.FastRandomState(1).get_state()


class Seven:
    def __index__(self):
        return 7


@pytest.mark.parametrize(
    ("seed", "plain"),
    [
        *((form, 7) for form in (np.uint8(7), np.array(7), np.array(7, "u4"), Seven())),
        ([[7]], [7]),
        *((form, [1, 2]) for form in (bytearray([1, 2]), array.array("h", [1, 2]), range(1, 3))),
        (np.array([1, 2], ">u4"), [1, 2]),
        (np.array([True, False]), [1, 0]),
        *((seed, seed) for seed in (2**200, [2**64 - 1, 1], [2**70, 1], [])),
        (np.random.SeedSequence(5, spawn_key=[2]), np.random.SeedSequence(5, spawn_key=[2])),
        (CountingSeed(), CountingSeed()),
    ],
)
def test_seeds(seed, plain):
    again = pb.FastRandomState(0)
    again.seed(seed)
    for state in (pb.FastRandomState(seed), again):
        assert state._bit_generator.state == pb.PhiloxTF(plain).state


def test_no_seed_means_fresh_entropy():
    state = pb.FastRandomState(1)
    state.seed()
    assert len({state.rand(), pb.FastRandomState(1).rand(), pb.FastRandomState().rand()}) == 3


@pytest.mark.parametrize(
    "wrap",
    [lambda b: b, pb.fast_rng, np.random.Generator, np.random.RandomState, pb.FastRandomState],
)
@pytest.mark.parametrize("kind", [pb.PhiloxTF, np.random.PCG64, np.random.MT19937])
def test_a_bit_generator_is_shared_and_seeded_in_place(kind, wrap):
    bits, expected = kind(1), pb.FastGenerator(kind(1)).random(3)
    later = pb.FastRandomState(0)
    later.seed(wrap(bits))
    first = pb.FastRandomState(wrap(bits))
    assert [first.rand(), later.rand(), pb.fast_rng(bits).random()] == expected.tolist()
    first.seed(1)
    assert_same_bits(pb.fast_rng(bits).random(3), expected)


def test_the_thread_limit_is_passed_on():
    state = pb.FastRandomState(pb.default_rng(1, threads=3))
    state.seed(pb.PhiloxTF(2))
    assert [each.threads for each in (state, pb.FastRandomState(state), pb.fast_rng(state))] == [
        3
    ] * 3
    assert pb.FastRandomState(state, threads=2).threads == 2
    assert pb.FastRandomState(1).threads is None
    with pytest.raises(ValueError, match="threads"):
        pb.FastRandomState(1, threads=0)


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("kind", [pb.PhiloxTF, np.random.PCG64])
def test_a_copy_keeps_the_class(copier, kind):
    state, expected = (
        pb.FastRandomState(kind(1), threads=3),
        pb.FastGenerator(kind(1)).normal(size=3),
    )
    state.randn()
    twin = copier(state)
    assert (type(twin), twin.threads, twin.randn()) == (pb.FastRandomState, 3, expected[1])
    assert state.randn() == expected[2 if copier is copy.copy else 1]


@pytest.mark.parametrize("copier", COPIERS[1:])
def test_a_copy_of_a_subclass(copier):
    twin = copier(Labelled("mine"))
    assert (type(twin), twin.label, twin.itself, twin.threads) == (Labelled, "mine", twin, 3)
    assert future(twin._bit_generator) == future(pb.PhiloxTF(1))


@pytest.mark.parametrize("options", [{}, {"legacy": True}, {"legacy": False}])
def test_the_state_is_numpys_dict(options):
    state, plain = pb.FastRandomState(1), np.random.RandomState(pb.PhiloxTF(2))
    state.randn()
    saved = json.loads(json.dumps(state.get_state(**options)))
    plain.set_state(saved)
    assert plain.get_state(legacy=False) | {"is_legacy": 0} == saved
    expected = state.randn()
    state.set_state(saved)
    assert state.randn() == expected


@pytest.mark.parametrize("kind", [pb.PhiloxTF, np.random.PCG64, np.random.MT19937, np.random.SFC64])
def test_the_state_does_not_unpack_as_the_legacy_tuple(kind):
    with pytest.raises(ValueError, match="values to unpack"):
        _name, _key, _pos, _has_gauss, _gauss = pb.FastRandomState(kind(1)).get_state()


def test_importing_adds_one_name_to_numpy_and_changes_no_other():
    run_code("""
        import numpy as np
        before, state = dict(vars(np.random)), repr(np.random.get_state()[1][:9])
        listed = list(np.random.__all__)
        import philox_bitgen as pb
        changed = {n: x for n, x in vars(np.random).items() if before.get(n, np) is not x}
        assert changed == {"PhiloxTF": pb.PhiloxTF}, changed
        assert (np.random.__all__, repr(np.random.get_state()[1][:9])) == (listed, state)
    """)
