"""The table of methods agrees with NumPy and with the methods, and the rest follows from it."""

import re

import numpy as np
import pytest

import philox_bitgen as pb
from benchmarks import cases
from philox_bitgen._engine.native import SAMPLERS, Eager
from philox_bitgen._method_table import METHODS
from tests.support import methods, saved_calls
from tests.support.helpers import PROJECT, assert_same_bits
from tools import write_headers, write_stubs

HANDED_ON = [name for name, method in METHODS.items() if method.arguments is not None]


def test_it_has_numpys_methods_and_our_own():
    numpys = {name for name in dir(np.random.Generator) if name[0] != "_"} - {
        "bit_generator",
        "spawn",
    }
    assert set(METHODS) == numpys | {"bernoulli", "categorical", "loggamma", "truncated_normal"}


def test_every_c_file_of_a_sampler_is_built_and_used():
    files = {path.stem for path in PROJECT.glob("src/philox_bitgen/csrc/samplers/*/*.c")}
    frameworks = "tf_", "mindspore_", "torch_"
    assert files == {name for name in SAMPLERS if not name.startswith(frameworks)}
    others = {"categorical_logits", "numpy_integers", "pairs", "words"}
    others |= {"saturated_zipf", "scaled_uniform"}
    assert files - others == {method.sampler.name for method in METHODS.values() if method.sampler}


@pytest.mark.parametrize("name", HANDED_ON)
def test_a_row_is_enough_to_make_its_methods_values(name):
    method, given = METHODS[name], cases.typical_case(name).arguments
    assert set(given) == {own for own in method.arguments if isinstance(own, str)}
    arguments = tuple(given[own] if isinstance(own, str) else own for own in method.arguments)
    values = Eager(pb.PhiloxTF(1), 1).draw(method.sampler, arguments, 50, None, None)
    assert_same_bits(values, getattr(pb.fast_rng(1), name)(**given, size=50))


@pytest.mark.parametrize("module", write_stubs.HEADS)
def test_the_stubs_are_up_to_date(module):
    written = (write_stubs.FOLDER / f"{module}.pyi").read_text("utf-8")
    assert written == write_stubs.stub_of(module), "run python -m tools.write_stubs"


def test_the_headers_are_up_to_date():
    for path, text in write_headers.texts().items():
        assert path.read_text("utf-8") == text, "run python -m tools.write_headers"
    library = (write_headers.PACKAGE / "include/philox_bitgen/library.h").read_text("utf-8")
    assert len(write_headers.SAMPLERS) <= int(re.search(r"MOST_CALLS (\d+)", library)[1])


@pytest.mark.parametrize("name", METHODS)
def test_the_benchmark_can_call_each_method(name):
    case = cases.typical_case(name)
    case, rng = case._replace(size=case.size and 3), pb.fast_rng(1)
    eval(case.call("rng"), {"rng": rng, **case.names()})
    assert rng.random() != pb.fast_rng(1).random()


def test_the_tests_lists_of_arguments_miss_no_method():
    with_samplers = {name for name, method in METHODS.items() if method.sampler}
    assert with_samplers <= set(saved_calls.DISTRIBUTIONS)
    assert with_samplers - {"truncated_normal"} <= set(methods.METHODS | methods.NEW)
