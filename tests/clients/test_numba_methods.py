"""The forms that a call may take in a jitted function, and the messages for those it may not."""

import enum
import gc
import weakref

import numba
import numpy as np
import pytest
from numba.core.errors import TypingError
from numba.experimental import jitclass

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits, position


class Event(enum.IntEnum):
    BIRTH = 4


def assert_like_python(function, *arguments):
    """The function takes a handle first, and returns a tuple."""
    rng, twin = pb.default_rng(1), pb.fast_rng(1)
    found = numba.njit(function)(rng.numba, *arguments)
    for each, expected in zip(found, function(twin, *arguments), strict=True):
        assert_same_bits(each, expected)
    assert position(rng) == position(twin)


def test_defaults_keywords_and_kinds_of_number():
    def draws(rng, flag, small, wide):
        bound = None if flag else 1.5
        return (
            rng.normal(),
            rng.normal(scale=small, loc=np.float32(0.1), size=None, method="zig"),
            rng.standard_normal((2, 3), np.float64),
            rng.uniform(high=flag, size=()),
            rng.exponential(size=(small, 0)),
            rng.poisson(),
            rng.truncated_normal(),
            rng.truncated_poisson(),
            rng.truncated_poisson(9, low=-3, high=2**63 - 1),
            rng.truncated_gamma(2, low=3),
            rng.truncated_normal(4, low=bound, high=None),
            rng.truncated_normal(high=small, low=bound),
            rng.integers(small),
            rng.integers(-3, 3, 20, endpoint=flag),
            rng.integers(5, 5, endpoint=True),
            rng.integers(0, 0, 0),
            rng.integers(wide, dtype=int),
            rng.integers(1, None if flag else wide),
            rng.normal(1.0 if small else None, 2, None, dtype=float),
            rng.binomial(30.9, 0.5),
            rng.hypergeometric(small, np.uint64(4), 2.5),
            rng.bernoulli(0.5),
            rng.bernoulli(0.5, 9),
            rng.gamma(*(2, 3.0)),
        )

    for flag in True, False:
        assert_like_python(draws, flag, np.int8(3), np.uint64(2**63))


def test_a_default_of_the_callers_own():
    assert_like_python(lambda rng, size=None, n=3, p=0.5: (rng.binomial(n, p, size),))
    assert_like_python(lambda rng, event="birth", day=2: (rng.at(event, day).random(),))


def test_keys():
    @numba.njit
    def named(rng, name, i):
        return rng.at(name, i).random()

    def draws(rng, small, wide):
        return (
            rng.at(small).random(),
            rng.at("é", wide, -1, Event.BIRTH, True, "").random(),
            rng.at(*(1, wide)).normal(size=2),
        )

    assert_like_python(draws, np.int8(-3), np.uint64(2**64 - 2))
    through_a_helper = numba.njit(lambda rng: named(rng, "birth", 2))
    assert through_a_helper(pb.fast_rng(1).numba) == pb.fast_rng(1).at("birth", 2).random()


def test_categorical():
    def draws(rng, weights, long):
        own = rng.at(1)
        return (
            np.array([rng.categorical(weights[i:]) for i in range(len(weights))]),
            own.categorical((1, 2.5, 0)),
            own.categorical([3, 1, 4], 50),
            rng.categorical(logits=long[::-2], size=(2, 200)),
            own.categorical(p=long),
            weights,
        )

    assert_like_python(draws, np.arange(70, dtype=np.float32), np.linspace(0, 3, 300))


def test_orders():
    def draws(rng, records, n):
        own, items, long = rng.at(1), np.arange(12.0), np.arange(n)
        rng.shuffle(items[::-2])
        own.shuffle(long)
        rng.shuffle(items[:0])
        records = records.copy()
        own.shuffle(records)
        orders = rng.permutation(n), own.permutation(5), rng.permutation(-1), own.permutation(1)
        return (items, long, records["f0"].copy(), records["f1"].copy(), own.random()) + orders  # noqa: RUF005

    for n in 16384, 16385:
        assert_like_python(draws, np.arange(21, dtype=np.uint8).view("u1,u2"), n)


def test_bad_values_name_their_argument_and_take_no_words():
    @numba.njit
    def bad(rng, which, x):
        if which == 0:
            rng.categorical(x)
        elif which == 1:
            rng.categorical(logits=x, size=3)
        elif which == 2:
            rng.normal(size=(2, int(x[0])))
        elif which == 3:
            rng.binomial(x[0], 0.5)
        elif which == 4:
            rng.integers(np.uint64(x[0]))
        elif which == 5:
            rng.binomial(np.uint64(x[0]), 0.5)
        elif which == 6:
            rng.permutation(np.uint64(x[0]))
        elif which == 7:
            rng.normal(0, x[0] if len(x) else None)
        elif which == 8:
            rng.truncated_poisson(1, low=int(x[0]) + 1)
        elif which == 9:
            rng.truncated_binomial(5, 0.5, low=x[0])

    rng = pb.fast_rng(1)
    for which, x, message in [
        (0, [], "p must not be empty"),
        (0, [0] * 100, "p must have a positive weight"),
        (0, [1, -1], "p must be finite and not negative"),
        (1, [-np.inf], "logits must have one above -inf"),
        (1, [0, np.nan], "logits must not be NaN"),
        (2, [-1], "size must not be negative"),
        (3, [np.nan], "n must fit an int64"),
        (3, [1e19], "n must fit an int64"),
        (4, [1e19], "high must be at most 9223372036854775808 for int64"),
        (5, [1e19], "n must fit an int64"),
        (6, [1e19], "x must fit an int64"),
        (7, [], "scale must not be None"),
        (8, [2**53], "low must be a number that float64 holds exactly"),
        (9, [6], "that n trials can give"),
    ]:
        with pytest.raises(ValueError, match=message):
            bad(rng.numba, which, np.array(x, float))
    assert position(rng) == position(pb.fast_rng(1))


def test_a_jitted_function_can_catch_the_error():
    @numba.njit
    def forgiving(rng, scale):
        try:
            return rng.normal(0, scale)
        except Exception:
            return rng.random()

    assert forgiving(pb.fast_rng(1).numba, -1.0) == pb.fast_rng(1).random()


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda rng, x, s: rng.normal(x), "loc must be one number"),
        (lambda rng, x, s: rng.normal(scale=None), "scale must be one number"),
        (lambda rng, x, s: rng.normal(sigma=1), "unexpected keyword argument 'sigma'"),
        (lambda rng, x, s: rng.gamma(), "missing a required argument: 'shape'"),
        (lambda rng, x, s: rng.random(1.5), "size must be an integer"),
        (lambda rng, x, s: rng.random(3, np.float32), "dtype must be the default, float64"),
        (lambda rng, x, s: rng.random(out=x), "out must be None"),
        (lambda rng, x, s: rng.normal(method="box"), "method must be the literal"),
        (lambda rng, x, s: rng.integers(2.5), "low must be one integer"),
        (lambda rng, x, s: rng.categorical(), "either p or logits"),
        (lambda rng, x, s: rng.categorical(x), "p must be a 1-D array"),
        (lambda rng, x, s: rng.shuffle(x), "x must be a writable 1-D array"),
        (lambda rng, x, s: rng.permutation(x), "x must be an integer"),
        (lambda rng, x, s: rng.dirichlet(x), "dirichlet is not for jitted functions"),
        (lambda rng, x, s: rng.at(), "at least one key"),
        (lambda rng, x, s: rng.at(1, s), r"keys\[1\] must be one integer or a literal string"),
        (lambda rng, x, s: rng.at(0.5), r"keys\[0\] must be one integer"),
        (lambda rng, x, s: rng.at(1).at(2), "a stream has no at"),
    ],
)
def test_what_does_not_compile(function, message):
    with pytest.raises(TypingError, match=message):
        numba.njit(function)(pb.fast_rng(1).numba, np.ones((2, 2)), "text")


def test_a_handle_cannot_be_frozen_into_a_function():
    handle = pb.fast_rng(1).numba
    with pytest.raises(TypingError, match="as an argument"):
        numba.njit(lambda: handle.random())()


def test_a_handle_in_a_jitclass_keeps_its_generator_alive_and_follows_its_seed():
    class Watched(pb.PhiloxTF):
        pass

    rng = pb.FastGenerator(Watched(1))

    @jitclass([("rng", numba.typeof(rng.numba))])
    class Model:
        def __init__(self, rng):
            self.rng = rng

        def step(self):
            return self.rng.normal(), self.rng.at(5).normal()

    model, twin, watched = Model(rng.numba), pb.fast_rng(2), weakref.ref(rng.bit_generator)
    model.step()
    rng.bit_generator.state = twin.bit_generator.state
    del rng
    gc.collect()
    assert model.step() == (twin.normal(), twin.at(5).normal())
    del model
    gc.collect()
    assert watched() is None
