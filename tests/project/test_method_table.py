"""The table of methods agrees with NumPy and with the methods, and the rest follows from it."""

import re

import numpy as np
import pytest

import philox_bitgen as pb
from benchmarks import cases
from philox_bitgen._engine.native import SAMPLERS, Eager, Inverse
from philox_bitgen._method_table import METHODS
from tests.oracles.distributions import DISTRIBUTIONS
from tests.support.helpers import PROJECT, assert_same_bits
from tools import generate

HANDED_ON = [name for name, method in METHODS.items() if method.arguments is not None]


def test_it_has_numpys_methods_and_those_with_a_record():
    numpys = {name for name in dir(np.random.Generator) if name[0] != "_"}
    assert set(METHODS) == numpys - {"bit_generator", "bytes", "spawn"} | {*DISTRIBUTIONS, "draw"}
    assert {name for name, method in METHODS.items() if method.sampler} == {*DISTRIBUTIONS, "draw"}
    assert all(getattr(pb.FastGenerator, name) is row.function for name, row in METHODS.items())


def test_every_c_file_of_a_sampler_is_built_and_used():
    files = {path.stem for path in PROJECT.glob("src/philox_bitgen/csrc/samplers/*/*.c")}
    frameworks = "tf_", "mindspore_", "torch_"
    assert files == {name for name in SAMPLERS if not name.startswith(frameworks)}
    others = {
        "fraction_normal",
        "numpy_integers",
        "pairs",
        "saturated_zipf",
        "scaled_uniform",
        "words",
    }
    drawn = {sampler for method in METHODS.values() for sampler in method.samplers}
    twins = {sampler.quantile for sampler in drawn} - {None}
    assert files - others == {sampler.name for sampler in drawn | twins}


@pytest.mark.parametrize("name", [name for name, each in SAMPLERS.items() if each.quantile])
def test_a_quantile_has_the_samplers_parameters_and_the_words_of_one_uniform(name):
    sampler, quantile = SAMPLERS[name], SAMPLERS[name].quantile
    assert quantile.quantile is quantile
    own, more = [p.name for p in sampler.parameters], [[], ["low", "high"], ["rounding"]]
    assert [p.name for p in quantile.parameters] in [own + each for each in more]
    assert list(quantile.words) == list(sampler.words)
    assert set(quantile.words.values()) <= {1, 2}


def test_uniforms_are_refused_to_a_sampler_that_needs_more_words():
    with pytest.raises(TypeError, match="wald is no quantile"):
        Inverse(0.5, 1).draw(SAMPLERS["wald"], (1.0, 1.0), None, None, None)


@pytest.mark.parametrize("name", HANDED_ON)
def test_a_row_is_enough_to_make_its_methods_values(name):
    method, given = METHODS[name], cases.typical_case(name).arguments
    assert set(given) == {own for own in method.arguments if isinstance(own, str)}
    arguments = tuple(given[own] if isinstance(own, str) else own for own in method.arguments)
    values = Eager(pb.PhiloxTF(1), 1).draw(method.sampler, arguments, 50, None, None)
    assert_same_bits(values, getattr(pb.fast_rng(1), name)(**given, size=50))


def test_the_generated_files_are_up_to_date():
    for path, text in generate.texts().items():
        assert path.read_text("utf-8") == text, "run python -m tools.generate"
    library = (generate.PACKAGE / "include/philox_bitgen/library.h").read_text("utf-8")
    assert len(generate.headers.SAMPLERS) <= int(re.search(r"MOST_CALLS (\d+)", library)[1])


@pytest.mark.parametrize("name", cases.METHODS)
def test_the_benchmark_can_call_each_method(name):
    case = cases.typical_case(name)
    case, rng = case._replace(size=case.size and 3), pb.fast_rng(1)
    eval(case.call("rng"), {"rng": rng, **case.names()})
    assert rng.random() != pb.fast_rng(1).random()
