"""Distributions of scipy.stats, beside their tables and the methods of ours that draw them."""

from typing import Any

import numpy as np

import philox_bitgen as pb

from .tables import print_header, print_row
from .timing import median_ns

TABULATED = [
    "invgamma(a, scale=scale)",
    "weibull_min(a, scale=scale)",
    "nakagami(a)",
    "skewnorm(b)",
    "geninvgauss(a, b)",
    "betabinom(100, a, b)",
]
# SciPy's frozen distribution, and a call of ours that is faster than its table.
CALLS = {
    "truncnorm(a, b, loc, scale)": (
        "rng.truncated_normal(n, loc=loc, scale=scale, low=loc + a * scale, high=loc + b * scale)"
    ),
    "norm(loc, scale)": "rng.normal(loc, scale, n)",
    "gumbel_r(loc, scale)": "rng.gumbel(loc, scale, n)",
    "cauchy(loc, scale)": "loc + scale * rng.standard_cauchy(n)",
    "pareto(a)": "1 + rng.pareto(a, n)",
    "powerlaw(a)": "rng.power(a, n)",
    "rayleigh(scale=scale)": "rng.rayleigh(scale, n)",
    "bernoulli(p)": "rng.bernoulli(p, n, dtype=int)",
}
PARAMETERS = {"a": 1.5, "b": 4.0, "loc": 1.0, "scale": 2.0, "p": 0.3}
RVS, DRAW = "frozen.rvs(n, numpy)", "rng.draw(law, n)"


def names_for(distribution: str) -> dict[str, Any]:
    """Return what the calls name."""
    from scipy import stats

    frozen = eval(distribution, vars(stats) | PARAMETERS)
    names = {"pb": pb, "rng": pb.fast_rng(1), "numpy": np.random.default_rng(1), "n": 10**5}
    return PARAMETERS | names | {"frozen": frozen, "law": pb.Tabulated.from_scipy(frozen)}


def print_laws() -> None:
    """Print the gain over `rvs` on NumPy's generator, and the time to build the law."""
    print_header("`scipy.stats`", "`rvs` on `rng`", "`draw`", "`draw`, n = 10", "Building, ms")
    for distribution in TABULATED:
        names = names_for(distribution)
        theirs, on_ours, ours = median_ns([RVS, "frozen.rvs(n, rng)", DRAW], names)
        their_few, our_few = median_ns([RVS, DRAW], names | {"n": 10}, seconds=0.25)
        (build,) = median_ns(["pb.Tabulated.from_scipy(frozen)"], names, seconds=0.25)
        gains = theirs / on_ours, theirs / ours, their_few / our_few
        print_row(f"`{distribution}`", *gains, build / 1e6)


def print_translations() -> None:
    """Print the gain of each of our own calls."""
    print_header("`scipy.stats`", "Ours", "Beside `rvs`", "Beside `draw`")
    for distribution, call in CALLS.items():
        ours, *others = median_ns([call, RVS, DRAW], names_for(distribution))
        print_row(f"`{distribution}`", f"`{call}`", *(ns / ours for ns in others))


def run() -> None:
    """Print both tables."""
    print_laws()
    print_translations()
