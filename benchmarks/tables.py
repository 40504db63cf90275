"""Print Markdown tables, and keep them for the manual."""

import re

# The lines of each table that has been printed.
PRINTED: list[list[str]] = []


def figure(value: float) -> str:
    """Format a positive number with about three significant digits."""
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def verdict(ratio: float, target: float, where: str = "") -> str:
    """Format a ratio. Any target follows in braces, with a mark if it is missed, and where."""
    missed = f", **missed** {where}".rstrip() if ratio < target else ""
    return figure(ratio) + (f" {{target {target:g}{missed}}}" if target else "")


def without_targets(text: str) -> str:
    """Leave only the ratio of each `verdict`."""
    return re.sub(r" \{target .*?\}", "", text)


def print_header(*names: str) -> None:
    """Start a table."""
    print()
    PRINTED.append([])
    print_row(*names)
    print_row(*["---"] * len(names))


def print_row(*cells: str | float) -> None:
    """Print a row as soon as it is measured."""
    line = f"| {' | '.join(c if isinstance(c, str) else figure(c) for c in cells)} |"
    PRINTED[-1].append(line)
    print(line, flush=True)
