"""Every Python example in the manual and in the docstrings must run."""

import doctest
import inspect
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import run_python

import philox_bitgen as pb
from philox_bitgen.compat import keras, mindspore, tensorflow

PROJECT = Path(__file__).parents[2]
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


@pytest.mark.parametrize("module", [pb, tensorflow, keras, mindspore], ids=lambda m: m.__name__)
def test_docstrings(module):
    owners = [module, *(getattr(module, name) for name in module.__all__)]
    owners += [member for cls in owners if inspect.isclass(cls) for member in vars(cls).values()]
    runner = doctest.DocTestRunner()
    for owner in owners:
        names = {"np": np, **vars(module)}
        runner.run(doctest.DocTestParser().get_doctest(owner.__doc__ or "", names, "", None, 0))
    assert runner.tries > 0
    assert runner.failures == 0
