"""A call for one value runs a one-value form. It must give what the vector kernels give."""

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._engine.native import call_address
from philox_bitgen._method_table import METHODS
from tests.support.helpers import position, rng_with_ranks
from tests.support.sampler_cases import generator
from tests.support.scalar_cases import NAMES, Scalars, bits_of, typical, unusual

each_method = pytest.mark.parametrize("name", NAMES)


@each_method
def test_it_has_a_form(name):
    assert call_address(METHODS[name].sampler) != 0


@each_method
def test_any_parameters_give_an_arrays_value_or_error(backend, name):
    rng, twin = pb.FastGenerator(generator()), pb.FastGenerator(generator())
    for case in unusual(name) * 2:
        try:
            found = bits_of(case.on(rng))
        except (OverflowError, ValueError) as error:
            found = str(error).split(", got")[0]
        assert (found, position(rng)) == case.outcome(twin), case


@each_method
def test_many_values_with_their_retries_and_tails(backend, name):
    case, rng = typical(name), pb.fast_rng(2)
    expected = bits_of(case.on(pb.fast_rng(2), size=3000))
    assert bits_of([case.on(rng) for _ in expected]) == expected


@each_method
def test_the_farthest_words(backend, name):
    ranks = [0, 1, 2**11, 2**32, 2**63 - 1, 2**63, 2**64 - 2**32, 2**64 - 2, 2**64 - 1]
    case, rng = typical(name), rng_with_ranks(ranks)
    expected = bits_of(case.on(rng_with_ranks(ranks), size=len(ranks)))
    assert bits_of([case.on(rng) for _ in ranks]) == expected


@pytest.mark.parametrize("bounds", [{}, {"low": 0.5}, {"high": -9.0}, {"low": -np.inf}], ids=str)
def test_absent_bounds(bounds):
    case = Scalars("truncated_normal", {"loc": 1.0, "scale": 0.5, **bounds})
    assert bits_of(case.on(pb.fast_rng(3))) == case.outcome(pb.fast_rng(3))[0]
