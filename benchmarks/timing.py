"""Time calls in turn, so that a noisy machine slows all of them alike."""

import statistics
import timeit
from collections.abc import Callable, Sequence
from typing import TypeAlias

Call: TypeAlias = Callable[[], object]

SHORTEST_SAMPLE_SECONDS = 0.005
MOST_ROUNDS = 61


def median_ns(calls: Sequence[Call], seconds: float = 1.5) -> list[float]:
    """Return each call's median time over as many rounds as fit, but at least three."""
    return timers_median_ns([timeit.Timer(call) for call in calls], seconds)


def timers_median_ns(timers: Sequence[timeit.Timer], seconds: float = 1.5) -> list[float]:
    """Do the same for statements."""
    # The first call may compile, import or touch memory for the first time.
    estimates = [min(timer.repeat(2, 1)) for timer in timers]
    repeats = [int(SHORTEST_SAMPLE_SECONDS / estimate) + 1 for estimate in estimates]
    round_seconds = sum(n * estimate for n, estimate in zip(repeats, estimates, strict=True))
    rounds = [
        [timer.timeit(n) / n for timer, n in zip(timers, repeats, strict=True)]
        for _ in range(min(MOST_ROUNDS, max(3, int(seconds / round_seconds))))
    ]
    return [1e9 * statistics.median(samples) for samples in zip(*rounds, strict=True)]


def figure(value: float) -> str:
    """Format a positive number with about three significant digits."""
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def verdict(ratio: float, target: float) -> str:
    """Format a target, and mark it if the ratio falls short."""
    return f"{target:g}" + (" **missed**" if ratio < target else "")


def print_header(*names: str) -> None:
    """Start a Markdown table."""
    print_row(*names)
    print("|---" * len(names) + "|")


def print_row(*cells: str | float) -> None:
    """Print a row as soon as it is measured."""
    print("|", " | ".join(c if isinstance(c, str) else figure(c) for c in cells), "|", flush=True)
