"""A table of statements, each timed beside a peer's on every vector backend."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .tables import print_header, print_row, verdict
from .timing import median_ns, on_each, share_of_target, vector_backends

VALUES = 2**18


class Row(NamedTuple):
    """What is timed: our statement, the peer's, and the least ratio on AVX-512."""

    name: str
    ours: str
    peer: str
    theirs: str
    target: float
    values: int = VALUES


def print_ratios(title: str, rows: Sequence[Row], namespace: Callable[[], dict[str, Any]]) -> None:
    """Print each ratio on each vector backend, and our time on the first."""
    backends, columns = vector_backends(), []
    for _ in on_each(backends):
        names = namespace()
        columns.append([median_ns([row.ours, row.theirs], names) for row in rows])
    print_header(title, "Our ns", "Beside", *backends)
    for row, *times in zip(rows, *columns, strict=True):
        cells = [
            verdict(theirs / ours, row.target * share_of_target(backend))
            for backend, (ours, theirs) in zip(backends, times, strict=True)
        ]
        print_row(row.name, times[0][0] / row.values, row.peer, *cells)
