"""A C program with no Python gets the verdicts and the words that Python's callers get."""

import itertools
import math

import philox_bitgen as pb
from philox_bitgen._method_table import METHODS
from tests.support.toolchains import CORE, FIXTURES, configure, run

REALS = [-math.inf, -1.0, -0.0, 0.0, 0.5, 3.0, 7e4, 1e308, math.inf, math.nan]
INTEGERS = [-129, -1, 0, 1, 128, 256, 2**39 + 1, 2**62]


def calls():
    for name, method in METHODS.items():
        if method.is_elementwise and method.arguments:
            given = {
                own: INTEGERS if p.is_integer else REALS for own, p in method.parameters.items()
            }
            for dtype, values in itertools.product(
                list(method.sampler.words)[:3:2], itertools.product(*given.values())
            ):
                named = dict(zip(given, values, strict=True))
                numbers = [named.get(own, own) for own in method.arguments]
                yield name, {**named, "dtype": dtype}, [method.sampler.name, dtype, *numbers]
    for dtype, low, high, endpoint in itertools.product(
        METHODS["integers"].sampler.words, INTEGERS, INTEGERS, [0, 1]
    ):
        arguments = {"low": low, "high": high, "dtype": dtype, "endpoint": endpoint}
        yield "integers", arguments, ["integers", dtype, low, high, endpoint]


def verdict_of(rng, name, arguments):
    try:
        getattr(rng, name)(**arguments)
    except (OverflowError, ValueError) as error:
        return str(error).partition(", got ")[0]
    return "valid"


def test_c_and_python_agree(tmp_path):
    build, program = configure("gcc", tmp_path, only_portable=True), tmp_path / "contract"
    run("ninja", "-j2", cwd=build)
    includes = f"-I{CORE}", f"-I{CORE.parent / 'include'}"
    run("gcc", *includes, FIXTURES / "contract.c", *build.rglob("*.c.o"), "-lm", "-o", program)
    every, rng = list(calls()), pb.fast_rng(1)
    lines = "".join(" ".join(map(str, fields)) + "\n" for *_, fields in every)
    verdicts = run(program, input=lines).splitlines()
    assert verdicts == [verdict_of(rng, name, arguments) for name, arguments, _ in every]
    assert {"valid", "shape must not be negative", "low must be below high"} < set(verdicts)
