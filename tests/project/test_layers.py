"""Each folder is a layer, and nothing imports or includes from one above it.

The order of the layers is that of the tables in docs/contributing.md.
"""

import graphlib
import re

import pytest

from tests.support.helpers import PROJECT

PACKAGE = PROJECT / "src/philox_bitgen"
CSRC = PACKAGE / "csrc"
SUFFIXES = ".py", ".pyx", ".pxd", ".pxi", ".pyi"


def layers(heading):
    """Return the height of each name in the first column of a table."""
    page = (PROJECT / "docs/contributing.md").read_text("utf-8")
    section = page.split(f"### {heading}\n")[1].split("\n#")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.M)
    names = [re.findall(r"`(\w+)", cell) for cell in cells]
    return {name: height for height, row in enumerate(names) for name in row}


def sources(folder, *suffixes):
    return {path: path.read_text("utf-8") for path in folder.rglob("*") if path.suffix in suffixes}


def exists(parts):
    path = PACKAGE.joinpath(*parts)
    return path.is_dir() or any(path.with_suffix(suffix).exists() for suffix in SUFFIXES)


def imports_of(path, text):
    """Yield the path in the package of each module that a file imports, also in a function."""
    folder = path.relative_to(PACKAGE).parts[:-1]
    for name in re.findall(r"^ *(?:c?import|from) philox_bitgen\b\.?([\w.]*)", text, re.M):
        yield tuple(name.split(".")) if name else ("__init__",)
    for dots, name, members in re.findall(
        r"^ *from (\.+)([\w.]*) c?import (\([^)]*|.*)", text, re.M
    ):
        module = (*folder[: len(folder) + 1 - len(dots)], *filter(None, name.split(".")))
        for member in re.findall(r"(?:^|[(,])\s*(\w+)", members):
            yield (*module, member) if exists((*module, member)) else module or ("__init__",)


def assert_downward(uses, heights):
    """Each use is a pair of paths. Those in one layer stay in their folder, and make no circle."""
    __tracebackhide__ = True
    assert len(uses) > 100
    assert {path[0] for use in uses for path in use} <= set(heights)
    assert [(a, b) for a, b in uses if a[0] != b[0] and heights[a[0]] <= heights[b[0]]] == []
    graph = graphlib.TopologicalSorter()
    for user, used in uses:
        graph.add(user, used)
    graph.prepare()


def test_no_import_runs_upward():
    uses = {
        (path.relative_to(PACKAGE).with_suffix("").parts, used)
        for path, text in sources(PACKAGE, *SUFFIXES).items()
        for used in imports_of(path, text)
    }
    assert_downward(uses, layers("Python layers"))


def test_no_include_runs_upward():
    uses = {
        (path.relative_to(CSRC).parts, tuple(name.split("/")))
        for path, text in sources(CSRC, ".c", ".h").items()
        for name in re.findall(r'^#include "(.*)"', text, re.M)
        if (CSRC / name).exists()
    }
    assert_downward(uses, layers("C layers"))
    assert not any("Python.h" in text for text in sources(CSRC, ".c", ".h").values())


def test_each_part_of_the_engine_uses_only_earlier_ones():
    parts = re.findall(r'^include "(.*)"', (PACKAGE / "_engine/native.pyx").read_text(), re.M)
    assert {PACKAGE / "_engine" / part for part in [*parts, "kernels/declarations.pxi"]} == set(
        PACKAGE.glob("_engine/**/*.pxi")
    )
    used = set()
    for part in parts:
        code = re.sub(r'(?s)""".*?"""|#[^\n]*', "", (PACKAGE / "_engine" / part).read_text("utf-8"))
        functions = re.findall(r"^c?p?def [^=\n(]*?(\w+)\(", code, re.M)
        classes = re.findall(r"^cdef class (\w+)", code, re.M)
        assert used.isdisjoint(functions + classes), part
        without_methods = re.sub(r"(?m)^ +c?p?def [^=\n(]*\(", "", code)
        used |= set(re.findall(r"(?<![.\w])\w+(?=\()|\b[A-Z][a-z]\w+", without_methods))


def test_one_file_has_all_that_numba_does_not_document():
    allowed = r"from numba((\.extending)? import|\.core import( (cgutils|errors|types),?)+$)"
    texts = sources(PACKAGE, ".py")
    del texts[PACKAGE / "_numba/internals.py"]
    lines = re.findall(r"^ *(from numba\b.*|import numba\..*)", "".join(texts.values()), re.M)
    assert len(lines) > 10
    assert [line for line in lines if not re.match(allowed, line)] == []


@pytest.mark.parametrize(
    ("folder", "banned"), [("oracles", "philox_bitgen|tests.support"), ("", r"\S*test_")]
)
def test_what_tests_may_not_import(folder, banned):
    for path, text in sources(PROJECT / "tests" / folder, ".py").items():
        assert not re.search(rf"^(from|import) ({banned})", text, re.M), path
