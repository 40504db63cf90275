"""How many infections would masks prevent? Two scenarios that share their random numbers.

Every draw is named by its replicate, event, day and agent. So an agent meets the same people, and
has the same luck, with and without masks, even once the two epidemics have parted ways.
"""

import numpy as np

import philox_bitgen as pb

AGENTS, FIRST_CASES, CONTACTS, DAYS = 2000, 40, 4, 30
CHANCE, MASKED_CHANCE, RECOVERY = 0.060, 0.057, 0.2
REPLICATES = 60
SUSCEPTIBLE, INFECTED, RECOVERED = range(3)


def infections(rng: pb.Generator, replicate: int, chance: float) -> int:
    """Run one epidemic, and return how many agents it reaches."""
    states = np.where(np.arange(AGENTS) < FIRST_CASES, INFECTED, SUSCEPTIBLE)
    for day in range(DAYS):
        exposed, ill = np.flatnonzero(states == SUSCEPTIBLE), np.flatnonzero(states == INFECTED)
        met = rng.at(replicate, "meet", day, exposed).integers(AGENTS, size=CONTACTS)
        risks = 1 - (1 - chance) ** (states[met] == INFECTED).sum(1)
        states[exposed[rng.at(replicate, "infect", day, exposed).bernoulli(risks)]] = INFECTED
        states[ill[rng.at(replicate, "recover", day, ill).bernoulli(RECOVERY)]] = RECOVERED
    return np.count_nonzero(states != SUSCEPTIBLE)


def main() -> None:
    """Print the estimate and its noise, with shared and with separate random numbers."""
    rng, noises = pb.fast_rng(2024), []
    unmasked = np.array([infections(rng, i, CHANCE) for i in range(REPLICATES)])
    for name, first in [("separate", REPLICATES), ("shared", 0)]:
        masked = [infections(rng, first + i, MASKED_CHANCE) for i in range(REPLICATES)]
        prevented = unmasked - masked
        noises.append(prevented.std(ddof=1) / np.sqrt(REPLICATES))
        print(f"{name} random numbers: {prevented.mean():.1f} +- {noises[-1]:.1f} prevented")
    gain = noises[0] / noises[1]
    print(f"sharing cuts the noise {gain:.1f} times, as would {gain**2:.0f} times the replicates")


if __name__ == "__main__":
    main()
