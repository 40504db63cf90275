"""The manual's and the docstrings' examples must run, and its tables must be whole."""

import doctest
import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._engine.native import SAMPLERS
from philox_bitgen.compat import _gpus, keras, mindspore, tensorflow, torch_cuda
from tests.support.helpers import PROJECT, run_python

MODULES = pb, tensorflow, keras, mindspore, torch_cuda
PAGES = {
    page.name: blocks
    for page in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
    if (blocks := re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))
}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_runs_from_top_to_bottom(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.py").write_text("\n".join(PAGES[page]), "utf-8")
    run_python("-W", "error", "page.py")


def names_in(page):
    return set(re.findall(r"`(\w+)", (PROJECT / "docs" / page).read_text("utf-8")))


def public(owner):
    return {name for name in dir(owner) if not name.startswith("_")}


def test_the_reference_has_every_public_name():
    names = {name for module in MODULES for name in module.__all__}
    for cls in (pb.PhiloxTF, pb.FastGenerator, pb.Streams, pb.RandomArray, tensorflow.Generator):
        names |= public(cls)
    names |= public(pb.quantiles(0)) | public(torch_cuda.Generator)
    assert names <= names_in("api.md")


def test_the_table_of_distributions_has_their_words():
    page, covered = (PROJECT / "docs/distributions.md").read_text("utf-8"), set()
    for methods, words in re.findall(r"^\| (`.*?) \| .*? \| (\d+)(?:;[^|]*)? \| ", page, re.M):
        for method in set(re.findall(r"`(\w+)", methods)) & set(SAMPLERS):
            assert next(iter(SAMPLERS[method].words.values())) == int(words), method
            covered.add(method)
    elementwise = {name for name, sampler in SAMPLERS.items() if not sampler.draws_rows}
    assert covered == elementwise & public(pb.FastGenerator) - {"truncated_normal"}


def test_each_card_is_listed_with_its_numbers_and_a_source():
    page = (PROJECT / "docs/torch_cuda.md").read_text("utf-8")
    listed = {
        name: (int(multiprocessors), int(threads))
        for threads, cards in re.findall(r"^\| (\d+) \| (.*?) \| \[", page, re.M)
        for name, multiprocessors in re.findall(r"`(.*?)` (\d+)", cards)
    }
    assert listed == {name: torch_cuda.Generator(0, gpu=name).gpu for name in _gpus.CARDS}
    assert f"up to {min(a * b for a, b in listed.values()):,} elements" in page


@pytest.mark.parametrize("module", MODULES, ids=lambda m: m.__name__)
def test_docstrings(module):
    owners = [module, *(getattr(module, name) for name in module.__all__)]
    owners += [member for cls in owners if inspect.isclass(cls) for member in vars(cls).values()]
    runner = doctest.DocTestRunner()
    for owner in owners:
        names = {"np": np, **vars(module)}
        runner.run(doctest.DocTestParser().get_doctest(owner.__doc__ or "", names, "", None, 0))
    assert runner.tries > 0
    assert runner.failures == 0
