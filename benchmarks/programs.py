"""Whole programs that are written for NumPy's Generator, and run unchanged on ours."""

import functools
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import philox_bitgen as pb

from .tables import print_header, print_row, verdict
from .timing import median_ns

TARGET = 2


def jump_diffusion(rng: np.random.Generator) -> float:
    """Price an Asian call in Merton's model, on 50,000 paths of 52 steps."""
    paths, steps, rate, volatility = 50_000, 52, 0.03, 0.2
    jumps_a_year, jump_mean, jump_deviation = 4.0, -0.05, 0.1
    compensation = jumps_a_year * np.expm1(jump_mean + jump_deviation**2 / 2)
    drift = (rate - compensation - volatility**2 / 2) / steps
    log_price, total = np.zeros(paths), np.zeros(paths)
    for _ in range(steps):
        jumps = rng.poisson(jumps_a_year / steps, paths)
        log_price += rng.normal(drift, volatility / np.sqrt(steps), paths)
        log_price += rng.normal(jumps * jump_mean, np.sqrt(jumps) * jump_deviation)
        total += np.exp(log_price)
    return float(np.exp(-rate) * np.maximum(total / steps - 1, 0).mean())


def gibbs_sampler(rng: np.random.Generator) -> float:
    """Estimate the mean of 50 groups that each have a mean and a precision, in 4000 sweeps."""
    groups, each, sweeps = 50, 10, 4000
    means, squares = np.linspace(0, 4, groups), np.linspace(5, 15, groups)
    precisions, centre, pull, total = np.ones(groups), 0.0, 1.0, 0.0
    for _ in range(sweeps):
        weights = each * precisions
        variances = 1 / (weights + pull)
        effects = rng.normal(variances * (weights * means + pull * centre), np.sqrt(variances))
        precisions = rng.gamma(1 + each / 2, 2 / (2 + squares + each * (means - effects) ** 2))
        centre = rng.normal(effects.sum() / groups, (groups * pull) ** -0.5)
        deviations = effects - centre
        pull = rng.gamma(1 + groups / 2, 2 / (2 + deviations @ deviations))
        total += centre
    return total / sweeps


def epidemic(rng: np.random.Generator) -> float:
    """Return the share that a chain-binomial SEIR epidemic reaches, in 3000 towns over 150 days."""
    people = np.geomspace(1e3, 1e6, 3000).astype(np.int64)
    exposed, ill = np.zeros_like(people), people // 1000
    susceptible = people - ill
    for _ in range(150):
        force = 0.35 * (0.9 * ill / people + 0.1 * ill.sum() / people.sum())
        infected = rng.binomial(susceptible, -np.expm1(-force * rng.gamma(8, 1 / 8, len(people))))
        onsets, recoveries = rng.binomial(exposed, 0.3), rng.binomial(ill, 0.2)
        susceptible -= infected
        exposed += infected - onsets
        ill += onsets - recoveries
    return float(1 - susceptible.sum() / people.sum())


def bootstrap(rng: np.random.Generator) -> float:
    """Return the standard error of a mean of 10,000 values, from 2000 resamples."""
    data = np.geomspace(1, 100, 10_000)
    return float(np.std([rng.choice(data, len(data)).mean() for _ in range(2000)]))


PROGRAMS: dict[str, Callable[[Any], float]] = {
    "Jump-diffusion pricer": jump_diffusion,
    "Gibbs sampler, vectors of 50": gibbs_sampler,
    "Epidemic": epidemic,
    "Bootstrap": bootstrap,
}


class Stopwatch:
    """A generator that adds up the time in its methods."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng, self.seconds = rng, 0.0

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(self.rng, name)

        def timed(*arguments: Any) -> Any:
            start = time.perf_counter()
            result = method(*arguments)
            self.seconds += time.perf_counter() - start
            return result

        setattr(self, name, timed)
        return timed


def share_of_drawing(program: Callable[[Any], float], rng: np.random.Generator) -> str:
    """Format the share of a run that is spent in the generator."""
    stopwatch, start = Stopwatch(rng), time.perf_counter()
    program(stopwatch)
    return f"{stopwatch.seconds / (time.perf_counter() - start):.0%}"


def run() -> None:
    """Print each program's speed-up, its time in the generator, and its result with each."""
    makers = np.random.default_rng, pb.fast_rng
    print_header("Program", "NumPy's ms", "Times as fast", "Drawing: before", "after", "Results")
    for name, program in PROGRAMS.items():
        other, own = median_ns([functools.partial(program, make(1)) for make in makers], seconds=4)
        shares = [share_of_drawing(program, make(1)) for make in makers]
        results = " and ".join(f"{program(make(1)):.3g}" for make in makers)
        print_row(name, other / 1e6, verdict(other / own, TARGET), *shares, results)
