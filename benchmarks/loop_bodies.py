"""Loops for numba to compile. Their `rng` is a handle or a Generator."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]


def uniforms(rng: Any, means: Reals, out: Reals) -> None:
    """Draw one for each place."""
    for i in range(len(out)):
        out[i] = rng.random()


def normals(rng: Any, means: Reals, out: Reals) -> None:
    """Draw one for each place."""
    for i in range(len(out)):
        out[i] = rng.standard_normal()


def from_a_law(rng: Any, law: Any, out: Reals) -> None:
    """Draw one for each place."""
    for i in range(len(out)):
        out[i] = rng.draw(law)


def exponentials(rng: Any, means: Reals, out: Reals) -> None:
    """Draw each with a mean of its own."""
    for i in range(len(out)):
        out[i] = rng.exponential(means[i])


def gammas(rng: Any, means: Reals, out: Reals) -> None:
    """Draw all with one shape."""
    for i in range(len(out)):
        out[i] = rng.gamma(2.5, 1.5)


def new_gammas(rng: Any, means: Reals, out: Reals) -> None:
    """Draw each with a shape of its own."""
    for i in range(len(out)):
        out[i] = rng.gamma(means[i], 1.5)


def poissons(rng: Any, means: Reals, out: Reals) -> None:
    """Draw each with a mean of its own."""
    for i in range(len(out)):
        out[i] = rng.poisson(means[i])


def binomials(rng: Any, means: Reals, out: Reals) -> None:
    """Draw each with a mean of its own."""
    for i in range(len(out)):
        out[i] = rng.binomial(1000, means[i] / 1000)


def gillespie(rng: Any, means: Reals, out: Reals) -> None:
    """Record the time of each event of an epidemic with waning immunity."""
    susceptible, ill, immune, time = 5000, 1000, 4000, 0.0
    for i in range(len(out)):
        infection, recovery, waning = 3e-5 * susceptible * (ill + 1), 0.1 * ill, 0.05 * immune
        total = infection + recovery + waning
        out[i] = time = time + rng.exponential(1 / total)
        pick = total * rng.random()
        if pick < infection:
            susceptible, ill = susceptible - 1, ill + 1
        elif pick < infection + recovery:
            ill, immune = ill - 1, immune + 1
        else:
            immune, susceptible = immune - 1, susceptible + 1


def metropolis(rng: Any, means: Reals, out: Reals) -> None:
    """Record a random walk on a normal density."""
    x = 0.0
    for i in range(len(out)):
        proposal = rng.normal(x, 2.4)
        if rng.random() < math.exp(0.5 * (x * x - proposal * proposal)):
            x = proposal
        out[i] = x


def tau_leaping(rng: Any, means: Reals, out: Reals) -> None:
    """Record the same epidemic as `gillespie`, in steps of a quarter of a day."""
    susceptible, ill, immune = 5000, 1000, 4000
    for i in range(len(out)):
        infected = min(susceptible, rng.poisson(0.25 * 3e-5 * susceptible * (ill + 1)))
        recovered = min(ill, rng.poisson(0.25 * 0.1 * ill))
        waned = min(immune, rng.poisson(0.25 * 0.05 * immune))
        susceptible += waned - infected
        ill += infected - recovered
        immune += recovered - waned
        out[i] = ill


def normal_arrays(rng: Any, means: Reals, out: Reals) -> None:
    """Draw a thousand at a time."""
    for i in range(0, len(out), 1000):
        out[i] = rng.standard_normal(1000)[-1]


def agents_in_turn(rng: Any, means: Reals, out: Reals) -> None:
    """Draw a uniform for each agent, and a count for 30% of them, from one stream."""
    for i in range(len(out)):
        out[i] = rng.poisson(means[i]) if rng.random() < 0.3 else 0


def agents_by_key(rng: Any, means: Reals, out: Reals) -> None:
    """Do the same with a keyed stream for each."""
    day = len(out)
    for i in range(len(out)):
        own = rng.at("infect", day, i)
        out[i] = own.poisson(means[i]) if own.random() < 0.3 else 0


def agents_with_generators(generators: Any, means: Reals, out: Reals) -> None:
    """Do the same with a typed list that has a Generator for each."""
    for i in range(len(out)):
        own = generators[i]
        out[i] = own.poisson(means[i]) if own.random() < 0.3 else 0


def keyed_normals(rng: Any, means: Reals, out: Reals) -> None:
    """Draw one for each agent."""
    for i in range(len(out)):
        out[i] = rng.at("step", i).normal(means[i])


def keyed_poissons(rng: Any, means: Reals, out: Reals) -> None:
    """Draw one for each agent."""
    for i in range(len(out)):
        out[i] = rng.at("step", i).poisson(means[i])


def keyed_standard_normals(rng: Any, means: Reals, out: Reals) -> None:
    """Draw one for each agent, in the order of their keys."""
    for i in range(len(out)):
        out[i] = rng.at(3, i).normal()


def scattered_standard_normals(rng: Any, means: Reals, out: Reals) -> None:
    """Do the same for keys that are far apart."""
    for i in range(len(out)):
        out[i] = rng.at(3, 1_000_003 * i).normal()


def new_truncated_normals(rng: Any, means: Reals, out: Reals) -> None:
    """Draw each positive, about a mean of its own."""
    for i in range(len(out)):
        out[i] = rng.truncated_normal(loc=means[i], low=0.0)
