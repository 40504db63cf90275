"""Decide how many threads a fill pays for, and run it on them in tasks, or ranges of values.

Threads live for one call only: a pool would hang in a forked child.
"""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .._arguments.scalars import as_integer
from .cpus import usable_cpus

# What each thread adds to a call: its start, its end, and its turns with the GIL. With n threads,
# work of W takes W / n + n THREAD_NS, which is least at n = sqrt(W / THREAD_NS). So a second thread
# starts at 0.7 ms.
THREAD_NS = 175_000
# Python sees Ctrl-C between tasks, and each task ends with a wait for the GIL.
LONGEST_TASK_NS = 5_000_000
# More tasks than threads let a thread that started late, or shares its core, do less.
TASKS_PER_THREAD = 4
# Tasks are cut between whole vectors, and so between the groups of samplers that have them.
TASK_STEP = 64
# An interrupted start() can list a thread that it never launches.
LONGEST_START_SECONDS = 1.0


class Schedule(NamedTuple):
    """How a fill is shared out."""

    threads: int
    task_values: int

    def run(self, values: int, fill_task: Callable[[int, int], None]) -> None:
        """Call ``fill_task`` with the start and stop of every task of that many values."""
        starts = range(0, values, self.task_values)

        def fill_from(start: int) -> None:
            fill_task(start, min(start + self.task_values, values))  # noqa: F821

        try:
            if self.threads > 1:
                _run_on_threads(fill_from, iter(starts), self.threads)
            else:
                for start in starts:
                    fill_from(start)
        finally:
            # A console keeps the last traceback, and that would keep the result.
            del fill_task


def schedule(
    values: int,
    ns_per_value: float,
    threads: int | None,
    most_values: int | None = None,
    step: int = TASK_STEP,
) -> Schedule:
    """Plan a fill on at most ``threads`` threads, in tasks of at most ``most_values``.

    A task's length is a multiple of ``step``.
    """
    affordable = int(math.sqrt(values * ns_per_value / THREAD_NS))
    # At exit, Python 3.11 waits for ever for a new thread to run.
    can_share = affordable > 1 and not sys.is_finalizing()
    count = min(affordable, threads or default_threads()) if can_share else 1
    task_values = int(LONGEST_TASK_NS / ns_per_value)
    if count > 1:
        task_values = min(task_values, values // (count * TASKS_PER_THREAD) + step)
    task_values = min(task_values, most_values or task_values)
    return Schedule(count, max(step, task_values - task_values % step))


def as_thread_limit(threads: Any) -> int | None:
    """Validate a ``threads`` argument."""
    if threads is None:
        return None
    limit = as_integer("threads", threads)
    if limit < 1:
        raise ValueError(f"threads must be at least 1, or None; got {limit}")
    return limit


def default_threads() -> int:
    """Return the limit that ``threads=None`` stands for."""
    if setting := os.environ.get("PHILOX_NUM_THREADS", "").strip():
        if not (setting.isdecimal() and int(setting) > 0):
            raise ValueError(f"PHILOX_NUM_THREADS must be a positive integer, got {setting!r}")
        return int(setting)
    # OpenMP lists a number for each level of nesting, and its runtimes ignore a bad one.
    setting = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    if setting.isdecimal() and int(setting) > 0:
        return int(setting)
    return usable_cpus()


def _run_on_threads(fill_from: Callable[[int], None], starts: Iterator[int], threads: int) -> None:
    """Work alongside the other threads. Any exception stops all, and is raised once they end."""
    errors: list[BaseException] = []
    turn = threading.Lock()

    def work() -> None:
        try:
            while not errors:
                with turn:
                    start = next(starts, None)
                if start is None:
                    return
                fill_from(start)
        except BaseException as error:
            errors.append(error)

    helpers = [threading.Thread(target=work, name="philox_bitgen") for _ in range(threads - 1)]
    try:
        _start_as_many_as_possible(helpers)
        work()
    except BaseException as error:
        errors.append(error)
    while True:
        try:
            _wait_until_gone(helpers)
            break
        except BaseException as error:
            errors.append(error)
    try:
        if errors:
            raise errors[0]
    finally:
        errors.clear()  # They refer to this frame, so only a collection would free the callers'.


def _start_as_many_as_possible(helpers: list[threading.Thread]) -> None:
    for helper in helpers:
        try:
            helper.start()
        except RuntimeError:  # The system is out of threads, or the interpreter is exiting.
            return


def _wait_until_gone(helpers: list[threading.Thread]) -> None:
    deadline = time.monotonic() + LONGEST_START_SECONDS

    def is_listed(helper: threading.Thread) -> bool:
        return helper in threading.enumerate() and bool(helper.ident or time.monotonic() < deadline)

    # Neither sign is enough. A thread leaves the list shortly before it ends, and after Ctrl-C
    # inside start() or join(), is_alive() can be false for a thread that runs.
    for helper in helpers:
        while is_listed(helper) or helper.is_alive():
            if helper.is_alive():
                helper.join()
            else:
                time.sleep(0.001)
