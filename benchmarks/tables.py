"""Print Markdown tables, and keep them for the manual."""

import re

# The lines of each table that has been printed.
PRINTED: list[list[str]] = []


def figure(value: float) -> str:
    """Format a positive number with about three significant digits."""
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def target_note(target: str, is_missed: bool, where: str = "") -> str:
    """Format a target to follow a figure, with a mark if it is missed, and where."""
    missed = f", **missed** {where}".rstrip() if is_missed else ""
    return f" {{target {target}{missed}}}"


def verdict(ratio: float, target: float, where: str = "") -> str:
    """Format a ratio, and the least that it should be, unless that is 0."""
    return figure(ratio) + (target_note(f"{target:g}", ratio < target, where) if target else "")


def without_targets(text: str) -> str:
    """Take out each `target_note`."""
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
