"""Put the tables of one run into the manual's pages."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from .tables import without_targets

DOCS = Path(__file__).parents[1] / "docs"
# A comment that names a benchmark and one of its tables, and the table that follows it.
PLACE = re.compile(r"^(<!-- benchmark (\w+), table (\d) -->\n\n)(?:\|.*\n)+", re.M)


def write_tables(tables: Mapping[str, Sequence[Sequence[str]]], folder: Path = DOCS) -> None:
    """Replace each marked table. `tables` has the lines of those that each benchmark printed."""

    def replace(place: re.Match[str]) -> str:
        comment, name, number = place.groups()
        return comment + without_targets("\n".join(tables[name][int(number) - 1])) + "\n"

    pages = {
        page: PLACE.sub(replace, text)
        for page in folder.rglob("*.md")
        if PLACE.search(text := page.read_text("utf-8"))
    }
    for page, text in pages.items():
        page.write_text(text, "utf-8")
