"""The manual's examples must run, and the tutorial must print what it shows."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import PROJECT, blocks_of, run_python

TUTORIAL = PROJECT / "docs/tutorial.md"
NEEDS_TORCH = PROJECT / "docs/recipes/data_loader.md"  # tests/tensors runs it.
PAGES = {
    page.relative_to(PROJECT).as_posix(): blocks
    for page in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/**/*.md"))]
    if page not in (TUTORIAL, NEEDS_TORCH)
    and (blocks := blocks_of(page.read_text("utf-8"), "python"))
}


def output_of(program):
    Path("page.py").write_text(program, "utf-8")
    return run_python("-W", "error", "page.py").stdout


@pytest.mark.parametrize("page", PAGES)
def test_a_page_runs_from_top_to_bottom(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output_of("\n".join(PAGES[page]))


def test_each_program_of_the_tutorial_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = TUTORIAL.read_text("utf-8")
    outputs = [re.sub(r".* took \d+ ms\n", "", output_of(b)) for b in blocks_of(page, "python")]
    assert outputs
    assert outputs == blocks_of(page, "text")


# The main suite runs the other docstrings' examples.
@pytest.mark.parametrize("method", [pb.RandomArray.to_dask, pb.Tabulated.from_scipy])
def test_a_docstring_example_that_needs_another_library(method):
    names = {"np": np, "pb": pb}
    example = doctest.DocTestParser().get_doctest(method.__doc__, names, method.__name__, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > failed == 0
