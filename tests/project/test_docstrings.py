"""Every public function, class and method has a whole docstring, and an example that is right."""

import doctest
import inspect
import re

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._docstrings import complete
from philox_bitgen.compat import tensorflow
from tests.support.helpers import run_python
from tests.support.public import PUBLIC

CALLABLES = {path: each for path, each in PUBLIC.items() if callable(each)}
# Many classes share a method, and one run of its example is enough.
EXAMPLES = {each.__doc__: path for path, each in PUBLIC.items() if ">>>" in (each.__doc__ or "")}
RETURN_NOTHING = {
    "shuffle",
    "seed",
    "set_seed",
    "reset",
    "reset_from_seed",
    "reset_from_key_counter",
}


def section(docstring, heading):
    found = re.search(
        rf"^{heading}\n-+\n(.*?)(?=^[\w ]+\n-+$|\Z)", inspect.cleandoc(docstring), re.M | re.S
    )
    return found[1] if found else ""


def parameters_of(path, member):
    if member is type(pb.fast_rng(1).numba).uniform:
        member = pb.FastGenerator.uniform
    is_result = ("._" in path or member is pb.Tabulated) and inspect.isclass(member)
    return [] if is_result else [n for n in inspect.signature(member).parameters if n != "self"]


def test_every_member_has_a_docstring():
    assert len(PUBLIC) > 300
    assert [path for path, each in PUBLIC.items() if not each.__doc__] == []


def test_every_parameter_is_described_and_no_other():
    for path, member in CALLABLES.items():
        entries = re.findall(r"^\*?(\S.*?) : .+\n +\S", section(member.__doc__, "Parameters"), re.M)
        described = [name for names in entries for name in names.split(", ")]
        assert described == parameters_of(path, member), path


def test_help_shows_signatures_that_can_be_read():
    # Without `from __future__ import annotations`, each ArrayLike takes four lines.
    functions = {path: each for path, each in CALLABLES.items() if not inspect.isclass(each)}
    assert [p for p, each in functions.items() if "_typing" in str(inspect.signature(each))] == []


def test_every_result_is_described():
    for path, member in CALLABLES.items():
        has_result = not inspect.isclass(member) and member.__name__ not in RETURN_NOTHING
        assert bool(section(member.__doc__, "Returns")) == has_result, path


def test_a_method_that_numpy_has_too_says_how_it_differs():
    for cls in (pb.PhiloxTF, pb.Generator, pb.FastGenerator, pb.FastRandomState):
        numpys = np.random.PCG64 if cls is pb.PhiloxTF else cls.__mro__[-2]
        paths = {f"philox_bitgen.{cls.__name__}.{name}" for name in dir(numpys)} & set(CALLABLES)
        assert paths
        for path in paths:
            assert "NumPy" in section(CALLABLES[path].__doc__, "Notes"), path


def test_every_example_uses_what_it_describes():
    for path, member in CALLABLES.items():
        is_plain_name = not inspect.isclass(member) and member.__name__ != "__call__"
        used = f".{member.__name__}(" if is_plain_name else ">>>"
        assert used in section(member.__doc__, "Examples"), path
        if ".FastRandomState." in path:
            assert "FastRandomState(" in section(member.__doc__, "Examples"), path


@pytest.mark.parametrize("path", EXAMPLES.values())
def test_the_example_prints_what_it_shows(path):
    if path.endswith("to_dask"):
        pytest.importorskip("dask.array")
    if path.endswith("from_scipy"):
        pytest.importorskip("scipy.stats")
    names = {"np": np, "pb": pb}
    example = doctest.DocTestParser().get_doctest(PUBLIC[path].__doc__, names, path, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    tensorflow.set_seed(None)
    assert attempted > failed == 0


def test_a_docstring_is_completed_from_the_first_source_that_has_a_part():
    first = "Parameters\n----------\nb, c : int\n    First.\n\nNotes\n-----\nFirst."
    second = "Second.\n\nParameters\n----------\nb : int\n    Second.\nunused : int\n    Second."

    @complete(first, None, second + "\n\nReturns\n-------\nint\n    Second.")
    def function(a, b, c):
        """Own.

        Parameters
        ----------
        a : int
            Own.
        """

    assert function.__doc__ == (
        "Own.\n\nParameters\n----------\na : int\n    Own.\nb, c : int\n    First.\n\n"
        "Returns\n-------\nint\n    Second.\n\nNotes\n-----\nFirst."
    )


def test_the_package_imports_where_python_drops_docstrings():
    code = "import philox_bitgen as pb, philox_bitgen.compat; print(pb.fast_rng(1).random())"
    assert float(run_python("-OO", "-c", code).stdout) == pb.fast_rng(1).random()
