"""Values that a small stream draws ahead, through the table that C modules and numba call."""

import ctypes
import struct
import threading

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._method_table import METHODS
from tests.support.float_modes import each_mode, float_mode
from tests.support.helpers import position
from tests.support.sampler_cases import generator
from tests.support.scalar_cases import NAMES, bits_of, typical, unusual

ADDRESS = ctypes.c_void_p
WITH_RNG = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ADDRESS)
Rng = ctypes.c_uint64 * 7


class Table(ctypes.Structure):
    _fields_ = (
        ("version", ctypes.c_int),
        ("get_keys", ADDRESS),
        ("get_rng", WITH_RNG),
        ("put_rng", WITH_RNG),
        ("find_call", ctypes.CFUNCTYPE(ADDRESS, ctypes.c_char_p)),
        ("draw", ctypes.CFUNCTYPE(ctypes.c_char_p, *[ADDRESS] * 3, ctypes.c_uint, ADDRESS)),
    )


address_in = ctypes.PYFUNCTYPE(ADDRESS, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
TABLE = Table.from_address(address_in(pb._C_API, b"philox_bitgen._C_API"))
# The methods whose arguments are just those of their samplers.
PLAIN = [n for n in NAMES if len(typical(n).arguments) == len(METHODS[n].sampler.parameters)]
# From one last key to the next.
STEPS = [[1], [1, 3, 2, 1, 4], [1] * 45 + [-30, 0, 2**40]]


def small_stream(rng):
    TABLE.get_rng(rng, r := Rng())
    return r


def draw(r, case):
    sampler, value = METHODS[case.name].sampler, ctypes.c_int64()
    numbers = b"".join(
        struct.pack("q" if parameter.is_passed_as_integer else "d", x)
        for parameter, x in zip(sampler.parameters, case.arguments.values(), strict=True)
    )
    message = TABLE.draw(TABLE.find_call(sampler.name.encode()), r, numbers, 0, ctypes.byref(value))
    return message.decode() if message else value.value


def assert_draws_are_the_arrays(rng, cases):
    r, moved = small_stream(rng), pb.fast_rng(0)
    assert [draw(r, case) for case in cases] == [case.outcome(rng)[0] for case in cases]
    TABLE.put_rng(moved, r)
    assert position(moved) == position(rng)


@pytest.mark.parametrize("name", PLAIN)
def test_a_repeated_call_for_each_key(backend, name):
    rng, case = pb.fast_rng(1), typical(name)
    for steps in STEPS:
        for key in np.cumsum(np.resize(steps, 130)):
            assert_draws_are_the_arrays(rng.at("a", key), [case] * 3)


@pytest.mark.parametrize("name", PLAIN)
def test_any_parameters_for_each_key(backend, name):
    """Some are refused, and some last long enough for values of their own to be drawn ahead."""
    rng, cases = pb.fast_rng(1), unusual(name)
    cases = cases * 2 + [case for case in cases[:3] for _ in range(90)] + cases
    for key, case in enumerate(cases):
        assert_draws_are_the_arrays(rng.at(key), [case, case, typical("gumbel")])


@pytest.mark.parametrize("offset", range(4))
@pytest.mark.parametrize("name", ["normal", "gamma", "poisson", "pareto", "beta"])
def test_one_long_stream_across_the_counters_carry(backend, name, offset):
    for cases in [typical(name)], unusual(name), [typical(name), typical("laplace")]:
        assert_draws_are_the_arrays(pb.FastGenerator(generator(offset)), (cases * 400)[:400])


def test_streams_that_share_a_place_do_not_share_values(backend):
    """More seeds take turns than a thread has places for, and their substreams wrap around."""
    cases = [typical("normal"), typical("gamma"), typical("normal")._replace(name="laplace")]
    for keys in [1, 2], [1, 17], range(20):
        for substream in range(-70, 30):
            for key in keys:
                rng = pb.FastGenerator(pb.PhiloxTF(key=key, counter=substream % 2**64 << 64))
                assert_draws_are_the_arrays(rng, [cases[key % 3]])


def test_a_standard_value_keeps_the_sign_of_a_zero():
    for name in "normal", "laplace", "logistic", "gumbel":
        cases = [typical(name)._replace(arguments={"loc": x, "scale": 0.0}) for x in (0.0, -0.0)]
        assert_draws_are_the_arrays(pb.fast_rng(1), [cases[i // 2 % 2] for i in range(200)])


@each_mode
def test_the_floating_point_mode_changes_no_value(mode):
    scales = [0.7, 1e-310] * 50
    cases = [typical("rayleigh")._replace(arguments={"scale": scale}) for scale in scales]
    streams = [small_stream(pb.fast_rng(1).at(key)) for key in range(100)]
    with float_mode(mode):
        found = list(map(draw, streams, cases))
    assert found == bits_of(pb.fast_rng(1).at(range(100)).rayleigh(scales))


def test_each_thread_draws_ahead_for_itself():
    rng, found, cases = pb.fast_rng(1), {}, [typical(name) for name in ("normal", "gamma", "zipf")]

    def work(case):
        found[case.name] = [draw(small_stream(rng.at(key)), case) for key in range(2000)]

    threads = [threading.Thread(target=work, args=(case,)) for case in cases]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == {case.name: bits_of(case.on(rng.at(range(2000)))) for case in cases}
