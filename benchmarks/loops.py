"""The targets for compiled loops, beside numba's own Generator and its legacy functions."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import philox_bitgen as pb

from . import loop_bodies as bodies
from .c_loops import calls_in_c
from .methods import OURS, Ratios
from .tables import print_header, print_row, verdict
from .timing import Call, median_ns

TURNS = 50_000
LEGACY = "np.random in numba"
SMALL, LARGE = (0, 10), (10, 100)


class Loop(NamedTuple):
    """A row of the table. `means` is the range of the parameter that changes with each turn."""

    name: str
    body: Callable[..., None]
    target: float
    means: tuple[float, float] = SMALL


LOOPS = [
    Loop("`random`", bodies.uniforms, 0.9),
    Loop("`standard_normal`", bodies.normals, 0.9),
    Loop("`exponential`", bodies.exponentials, 0.9),
    Loop("`gamma`", bodies.gammas, 1.5),
    Loop("`gamma`, a new shape each time", bodies.new_gammas, 1, (1, 10)),
    Loop("`poisson`, a new mean from 10 to 100", bodies.poissons, 4, LARGE),
    Loop("`binomial`, a new mean from 10 to 100", bodies.binomials, 4, LARGE),
    Loop("`poisson`, a new mean below 10", bodies.poissons, 1),
    Loop("`binomial`, a new mean below 10", bodies.binomials, 1),
    Loop("Gillespie", bodies.gillespie, 0.8),
    Loop("Metropolis", bodies.metropolis, 0.75),
    Loop("tau-leaping", bodies.tau_leaping, 3),
    Loop("`standard_normal(1000)`, for each value", bodies.normal_arrays, 1.3),
]
# Their peer draws from one stream.
KEYED_NORMALS = [
    Loop("keyed `normal`, neighbouring keys", bodies.keyed_standard_normals, 0.34),
    Loop("keyed `normal`, scattered keys", bodies.scattered_standard_normals, 0),
]
C_SOURCE = Path(__file__).with_name("c_loops.c")
C_LOOPS = [
    ("keyed agents in C", "keyed_agents", 0.65),
    ("keyed `normal` in C", "keyed_normal", 0.34),
    ("`normal` in C", "normal", 0),
    ("`gamma` in C, a new shape each time", "new_gamma", 0),
]

# A loop, and the array call that gives its values.
ARRAY_CALLS = [
    (bodies.normals, "rng.standard_normal(len(means))"),
    (bodies.new_gammas, "rng.gamma(means, 1.5)"),
    (bodies.keyed_normals, 'rng.at("step", ids).normal(means)'),
    (bodies.keyed_poissons, 'rng.at("step", ids).poisson(means)'),
]


def arrays(means: tuple[float, float] = SMALL) -> tuple[Any, Any]:
    """Return a loop's parameters, and room for its results."""
    return np.random.default_rng(0).uniform(*means, TURNS), np.empty(TURNS)


def with_legacy_functions(body: Callable[..., None]) -> Callable[..., None]:
    """Return the same loop on ``np.random``, which numba knows only by that name."""
    names = dict(vars(bodies))
    exec(inspect.getsource(body).replace("rng.", "np.random."), names)
    return names[body.__name__]


def report(name: str, target: float, calls: list[Call], turns: int = TURNS) -> dict[str, Ratios]:
    """Time our call, the peer's, and perhaps that of the legacy functions."""
    ours, theirs, *legacy = median_ns(calls)
    gains = [theirs / ns for ns in (ours, *legacy)]
    print_row(name, ours / turns, theirs / turns, verdict(gains[0], target), *gains[1:] or [""])
    return {name: dict(zip([OURS, LEGACY], gains, strict=False))}


def run() -> dict[str, Ratios]:
    """Print the nanoseconds for a turn of each loop, and print and return the ratios."""
    import numba

    fast, pcg = pb.fast_rng(1), np.random.default_rng(1)

    def calls(ours: Any, theirs: Any, means: tuple[float, float] = SMALL) -> list[Call]:
        pairs = [(ours, fast.numba), (theirs, pcg), (with_legacy_functions(theirs), None)]
        return [partial(numba.njit(body), rng, *arrays(means)) for body, rng in pairs]

    print_header("Loop", "Our ns", "PCG64's ns", OURS, "`np.random`")
    ratios = {}
    for loop in LOOPS:
        ratios |= report(loop.name, loop.target, calls(loop.body, loop.body, loop.means))
    keyed = calls(bodies.agents_by_key, bodies.agents_in_turn)
    ratios |= report("keyed agents, beside one shared stream", 0.9, keyed)
    each = partial(numba.njit(bodies.agents_with_generators), numba.typed.List(pcg.spawn(TURNS)))
    ratios |= report(
        "keyed agents, beside a Generator for each", 2, [keyed[0], partial(each, *arrays())]
    )
    for loop in KEYED_NORMALS:
        ratios |= report(loop.name, loop.target, calls(loop.body, bodies.normals))
    for name, function, target in C_LOOPS:
        ratios |= report(name, target, calls_in_c(C_SOURCE, function, *arrays()))
    enter = numba.njit(lambda rng: rng.random())
    ratios |= report(
        "entering a jitted function", 5, [lambda: enter(fast.numba), lambda: enter(pcg)], 1
    )

    print_header("Array call", "Its ns", "The loop's ns")
    means, out = arrays((1, 10))
    names = {"rng": fast, "means": means, "ids": np.arange(TURNS)}
    for body, statement in ARRAY_CALLS:
        times = median_ns([statement, partial(numba.njit(body), fast.numba, means, out)], names)
        print_row(f"`{statement}`", *(time / TURNS for time in times))
    return ratios
