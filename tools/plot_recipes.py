"""Run the recipes that draw a plot, and let them save it in docs/images."""

import contextlib
from pathlib import Path

from tests.support.helpers import blocks_of

DOCS = Path(__file__).resolve().parents[1] / "docs"


def main() -> None:
    """Write the images."""
    for page in DOCS.glob("recipes/*.md"):
        program = "\n".join(blocks_of(page.read_text("utf-8"), "python"))
        if ".savefig(" in program:
            with contextlib.chdir(DOCS / "images"):
                exec(program, {})


if __name__ == "__main__":
    main()
