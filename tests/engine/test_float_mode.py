"""Other libraries can change the CPU's rounding, or have it take subnormal numbers for 0."""

import pickle
from fractions import Fraction

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._engine import native
from philox_bitgen.compat import keras, mindspore, tensorflow, torch_cuda
from tests.support.float_modes import LEAST, each_mode, float_mode
from tests.support.helpers import assert_same_bits, position
from tests.support.sampler_cases import CASES, ROW_CASES, generator, one_type_each

TINY = np.float32([1e-40, 3e-42, 1e-39])
WEIGHTS, LONG = np.array([1e-320, 1, 3e-320, 2e-320]), np.longdouble([1, 2, 4]) / 3
U = np.linspace(0, 1, 999, dtype=np.float32) ** 20
SAVED = pickle.dumps(pb.fast_rng(1).lazy.categorical([1e-310, 3e-310], size=99))


def small_laws():
    """Build, stack and load them, all in the caller's mode."""
    parts = (
        pb.Tabulated.from_histogram([1, 7, 3], [0, 0.1, 0.7, 1]),
        pb.Tabulated.from_cdf([0, 3], [0, 1]),
    )
    return pickle.loads(pickle.dumps(pb.Tabulated.stack(parts)))


CALLS = {
    "the reported gamma": lambda rng: rng.gamma(0.1, size=10**5, dtype=np.float32),
    "one value": lambda rng: [rng.normal(0.1, 0.7) for _ in range(50)],
    "one subnormal value": lambda rng: [rng.exponential(1e-40, dtype="f4") for _ in range(9)],
    "parameters to cast": lambda rng: [rng.exponential(TINY), rng.exponential(LONG)],
    "huge integers": lambda rng: rng.normal(np.array([2**60 + 255, -(2**60) - 1])),
    "the least shape": lambda rng: rng.standard_t(LEAST, 9),
    "fractions": lambda _: pb.quantiles([Fraction(1, 10), Fraction(1, 3)]).exponential(),
    "lazy": lambda rng: rng.lazy.exponential(TINY, (99, 3))[::2],
    "a saved lazy array": lambda _: pickle.loads(SAVED)[...],
    "streams": lambda rng: rng.at([1, 2, 3]).exponential(TINY, 3, dtype="f4"),
    "a handle's stream": lambda rng: rng.numba.at(1).normal(0.1, 1e-310, 9),
    "quantiles": lambda _: pb.quantiles(U).exponential(1e-310),
    "quantiles of counts": lambda _: pb.quantiles(U).poisson(1e17),
    "a weighted sample": lambda rng: [rng.choice(4, 4, False, WEIGHTS) for _ in range(9)],
    "weighted samples by key": lambda rng: rng.at(range(9)).choice(4, 4, False, WEIGHTS),
    "normal vectors": lambda rng: rng.multivariate_normal([0, 1], [[2, 0.3], [0.3, 1]], 99),
    "a reversed uniform": lambda rng: pb.FastRandomState(rng).uniform(3e-310, 1e-310, 9),
    "any Generator": lambda _: pb.truncated_normal(np.random.default_rng(1), 99),
    "TensorFlow's uniform": lambda _: tensorflow.stateless_uniform([99], [1, 2], 0.1, 0.7),
    "TensorFlow's normal": lambda _: tensorflow.stateless_normal([99], [1, 2], 0.1, 0.7),
    "laws": lambda rng: rng.draw(small_laws(), (99, 2), low=0.05),
    "functions of laws": lambda _: [small_laws().cdf(0.3), small_laws().isf(0.3)],
    "Keras": lambda _: [
        keras.HeUniform(1)((99,), "f8"),
        keras.RandomUniform(0.1, 0.7, 1)((99,), "f8"),
    ],
    "MindSpore": lambda _: [
        mindspore.normal(99, 0.1, 0.7, seed=1),
        mindspore.legacy_normal(99, seed=1),
    ],
    "PyTorch": lambda _: torch_cuda.Generator(1, gpu="A100").normal(99, 0.1, 0.7),
}


@pytest.fixture(params=[False, True], ids=["register", "arithmetic"])
def _either_way_of_finding_the_mode(request):
    before = native.probe_float_mode(request.param)
    yield
    native.probe_float_mode(before)


@each_mode
@pytest.mark.usefixtures("_either_way_of_finding_the_mode")
def test_every_route_gives_the_same_bits(mode):
    for call in CALLS.values():
        with float_mode(mode):
            found = call(pb.fast_rng(1))
        assert_same_bits(found, call(pb.fast_rng(1)))


@each_mode
def test_every_sampler_on_threads(threads, mode):
    threads(3)
    for case in one_type_each(CASES + ROW_CASES):
        if case.sampler.spending != "in groups":
            with float_mode(mode):
                found = case.draw(generator(), 500)
            assert_same_bits(found, case.draw(generator(), 500))


@each_mode
def test_what_is_invalid_stays_so(mode):
    source = generator()
    for case in one_type_each(case for case in CASES if case.sampler.spending != "in groups"):
        for index, parameter in case.numbers:
            invalid = [0.0, -0.0, np.array([parameter.typical, 0.0])] * (parameter.least == LEAST)
            for bad in invalid + [-LEAST] * (
                parameter.least in (0, LEAST) and not parameter.is_integer
            ):
                with float_mode(mode), pytest.raises(ValueError, match=f"^{parameter.name} must "):
                    case.replacing(index, bad).draw(source, 2)
    assert position(source) == position(generator())
