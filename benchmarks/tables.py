"""Print Markdown tables."""


def figure(value: float) -> str:
    """Format a positive number with about three significant digits."""
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def verdict(ratio: float, target: float) -> str:
    """Format a ratio, and mark it if it falls short."""
    return figure(ratio) + (" **missed**" if ratio < target else "")


def print_header(*names: str) -> None:
    """Start a table."""
    print_row(*names)
    print("|---" * len(names) + "|")


def print_row(*cells: str | float) -> None:
    """Print a row as soon as it is measured."""
    print("|", " | ".join(c if isinstance(c, str) else figure(c) for c in cells), "|", flush=True)
