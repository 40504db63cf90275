"""The manual's lists must be whole, and its links must lead somewhere, also in a checkout."""

import re

import pytest

import philox_bitgen as pb
from benchmarks import manual, tables
from philox_bitgen._engine.native import SAMPLERS
from philox_bitgen.compat import _gpus, torch_cuda
from tests.support.helpers import PROJECT, run_code
from tests.support.public import PUBLIC

DOCS = PROJECT.resolve() / "docs"
PAGES = {path: path.read_text("utf-8") for path in [DOCS.parent / "README.md", *DOCS.rglob("*.md")]}


def prose(text):
    return re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)


def test_the_api_reference_lists_every_public_name_and_no_other():
    blocks = re.findall(r"currentmodule:: (\S+)\n.*?\n\n(.*?)```", PAGES[DOCS / "api.md"], re.S)
    listed = {f"{module}.{name}" for module, names in blocks for name in names.split()}
    assert listed <= set(PUBLIC)

    # A method that several classes share is listed for one of them.
    def entries(paths):
        return {(path.rpartition(".")[2], PUBLIC[path].__doc__) for path in paths}

    assert entries(listed) == entries(PUBLIC)


def test_the_built_reference_has_no_other_source_than_that_list():
    assert [path.name for path, text in PAGES.items() if ".. auto" in text] == ["api.md"]
    assert list(DOCS.glob("*.rst")) == []


def test_every_link_leads_to_a_file_and_a_heading():
    links = [
        (page, *target.partition("#")[::2])
        for page, text in PAGES.items()
        for target in re.findall(r"\]\((?!https:)(\S+?)\)", prose(text))
    ]
    assert len(links) > 100
    for page, name, anchor in links:
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), (page, name)
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(PAGES[target]), re.M)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, (page, name, anchor)


def test_the_table_of_distributions_has_their_words():
    page, covered = PAGES[DOCS / "reference/distributions.md"], set()
    for methods, words in re.findall(r"^\| (`.*?) \| .*? \| (\d+)(?:,? or[^|]*)? \| ", page, re.M):
        for method in set(re.findall(r"`(\w+)", methods)) & set(SAMPLERS):
            assert next(iter(SAMPLERS[method].words.values())) == int(words), method
            covered.add(method)
    assert covered == set(SAMPLERS) & set(dir(pb.FastGenerator)) - {"draw", "truncated_normal"}


def test_each_card_is_listed_with_its_numbers_and_a_source():
    page = PAGES[DOCS / "reference/torch_cuda.md"]
    listed = {
        name: (int(multiprocessors), int(threads))
        for threads, cards in re.findall(r"^\| (\d+) \| (.*?) \| \[", page, re.M)
        for name, multiprocessors in re.findall(r"`(.*?)` (\d+)", cards)
    }
    assert listed == {name: torch_cuda.Generator(0, gpu=name).gpu for name in _gpus.CARDS}
    assert f"up to {min(a * b for a, b in listed.values()):,} elements" in page


def test_the_benchmark_replaces_marked_tables_and_leaves_out_its_targets(tmp_path):
    page = "<!-- benchmark loops, table 2 -->\n\n{}\n\nText.\n\n| a table of the page's own |\n"
    (tmp_path / "page.md").write_text(page.format("| old |\n| rows |"))
    met, missed = tables.verdict(3, 2), tables.verdict(1, 2, "at 5")
    assert (met, missed) == ("3.00 {target 2}", "1.00 {target 2, **missed** at 5}")
    manual.write_tables({"loops": [["| first |"], [f"| {met} | {missed} (`f`) |"]]}, tmp_path)
    assert (tmp_path / "page.md").read_text() == page.format("| 3.00 | 1.00 (`f`) |")


def test_only_the_benchmarks_commands_limit_threads(monkeypatch):
    monkeypatch.chdir(PROJECT)
    code = "import os, benchmarks.{}; print(os.environ['NUMBA_NUM_THREADS'])"
    modules = "cases", "__main__", "other_build"
    limits = [run_code(code.format(name), NUMBA_NUM_THREADS="2").stdout for name in modules]
    assert list(map(int, limits)) == [2, 1, 1]


def test_a_run_that_lacks_a_table_changes_no_page(tmp_path):
    pages = {
        tmp_path / f"{name}.md": f"<!-- benchmark {name}, table 1 -->\n\n| old |\n"
        for name in "abc"
    }
    for page, text in pages.items():
        page.write_text(text)
    with pytest.raises(KeyError, match="b"):
        manual.write_tables({"a": [["| new |"]], "c": [["| new |"]]}, tmp_path)
    assert {page: page.read_text() for page in pages} == pages
