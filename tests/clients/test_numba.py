"""numba draws through the capsule, and through the ctypes and cffi handles."""

import numba
import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits, position


def mixed_draws(rng):
    return (
        rng.random(600),
        rng.standard_normal(600),
        rng.integers(0, 1000, 7),
        rng.random(3, np.float32),
    )


@pytest.mark.parametrize("kind", [np.random.Generator, pb.Generator])
def test_a_jitted_function_takes_our_generators(kind):
    rng, twin = kind(pb.PhiloxTF(1)), kind(pb.PhiloxTF(1))
    for jitted, plain in zip(numba.njit(mixed_draws)(rng), mixed_draws(twin), strict=True):
        assert_same_bits(jitted, plain)
    assert position(rng) == position(twin)


def test_a_fast_generator_gives_numpys_values_there():
    jitted = numba.njit(lambda rng: rng.gamma(2.5, 1.0, 100))(pb.fast_rng(1))
    assert_same_bits(jitted, pb.default_rng(1).gamma(2.5, 1.0, 100))
    assert not np.any(jitted == pb.fast_rng(1).gamma(2.5, 1.0, 100))


@pytest.mark.parametrize("interface", ["ctypes", "cffi"])
def test_the_function_handles(interface):
    generator = pb.PhiloxTF(1)
    handle = getattr(generator, interface)
    next_double = handle.next_double
    draw = numba.njit(lambda state: [next_double(state) for _ in range(5)])
    assert draw(handle.state_address) == pb.default_rng(1).random(5).tolist()
