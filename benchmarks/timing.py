"""Time calls in turn, so that a noisy machine slows all of them alike."""

import statistics
import timeit
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import philox_bitgen as pb
from philox_bitgen._engine import native

Call: TypeAlias = Callable[[], object]

SHORTEST_SAMPLE_SECONDS = 0.005
# A slower call gets the better of two timings, and leaves the rounds to the others.
LONGEST_SAMPLE_SECONDS = 0.3
MOST_ROUNDS = 61


def median_ns(
    calls: Sequence[Call | str],
    names: dict[str, Any] | None = None,
    seconds: float = 1,
    longest_sample_seconds: float = LONGEST_SAMPLE_SECONDS,
) -> list[float]:
    """Return each call's median time over as many rounds as fit, but at least three.

    Give a short call as a statement: a function around it would add a tenth, and flatter ratios.
    """
    timers = [timeit.Timer(call, globals=names) for call in calls]
    # The first call may compile, import or touch memory for the first time.
    estimates = {timer: min(timer.repeat(2, 1)) for timer in timers}
    repeats = {
        timer: int(SHORTEST_SAMPLE_SECONDS / estimate) + 1
        for timer, estimate in estimates.items()
        if estimate < longest_sample_seconds
    }
    round_seconds = sum(count * estimates[timer] for timer, count in repeats.items()) or seconds
    samples: dict[timeit.Timer, list[float]] = {timer: [] for timer in timers}
    for _ in range(min(MOST_ROUNDS, max(3, int(seconds / round_seconds)))):
        for timer, count in repeats.items():
            samples[timer].append(timer.timeit(count) / count)
    return [1e9 * statistics.median(samples[timer] or [estimates[timer]]) for timer in timers]


def on_each(backends: Sequence[str]) -> Iterator[str]:
    """Select each backend in turn, for the generators that are made meanwhile."""
    chosen = pb.backend()
    for backend in backends:
        native.select_backend(backend)
        yield backend
    native.select_backend(chosen)


def vector_backends() -> list[str]:
    """Return the backends that have targets for small calls, or else the only one that runs."""
    return list(pb.available_backends()[:-1] or pb.available_backends())


def share_of_target(backend: str) -> float:
    """Return how much of a target for AVX-512 holds on a backend."""
    return 1 if backend == "avx512" else 0.5 if backend in vector_backends() else 0
