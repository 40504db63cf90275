"""An epidemic in a parallel numba loop, whose result does not depend on the number of threads.

Every draw is named by its event, day and agent. So it makes no difference which thread reaches an
agent, or when, and the same model in array calls gives the same result.
"""

import zlib
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

import philox_bitgen as pb

AGENTS, FIRST_CASES, CONTACTS, DAYS = 100_000, 100, 4, 60
CHANCE, MEAN_DAYS_ILL = 0.1, 5.0

# For each agent, the days of illness that are left. It is NaN before any infection.
DaysLeft = NDArray[np.float64]


@numba.njit(parallel=True)
def step_in_numba(rng: Any, day: int, before: DaysLeft) -> DaysLeft:
    """Go through one day. `rng` is the handle ``rng.numba``."""
    after = before - 1
    for agent in numba.prange(AGENTS):
        if np.isnan(before[agent]):
            contacts = rng.at("meet", day, agent)
            ill = 0
            for _ in range(CONTACTS):
                ill += before[contacts.integers(AGENTS)] > 0
            if rng.at("infect", day, agent).binomial(ill, CHANCE) > 0:
                after[agent] = rng.at("illness", agent).gamma(4.0, MEAN_DAYS_ILL / 4)
    return after


def step_in_arrays(rng: pb.Generator, day: int, before: DaysLeft) -> DaysLeft:
    """Go through the same day with array calls."""
    after = before - 1
    exposed = np.flatnonzero(np.isnan(before))
    ill = (before[rng.at("meet", day, exposed).integers(AGENTS, size=CONTACTS)] > 0).sum(1)
    infected = exposed[rng.at("infect", day, exposed).binomial(ill, CHANCE) > 0]
    after[infected] = rng.at("illness", infected).gamma(4.0, MEAN_DAYS_ILL / 4)
    return after


def run(step: Callable[[Any, int, DaysLeft], DaysLeft], rng: Any) -> str:
    """Run the epidemic, and describe its end."""
    days_left = np.where(np.arange(AGENTS) < FIRST_CASES, MEAN_DAYS_ILL, np.nan)
    for day in range(DAYS):
        days_left = step(rng, day, days_left)
    reached = days_left[~np.isnan(days_left)]
    return f"{len(reached):,} agents were infected; checksum {zlib.crc32(reached):08x}"


def main() -> None:
    """Print the result of the array version, and of the loop on each number of threads."""
    rng = pb.fast_rng(2024)
    print("arrays:", run(step_in_arrays, rng))
    for threads in range(1, min(numba.config.NUMBA_NUM_THREADS, 4) + 1):
        numba.set_num_threads(threads)
        print(f"{threads} thread{'s' * (threads > 1)}:", run(step_in_numba, rng.numba))


if __name__ == "__main__":
    main()
