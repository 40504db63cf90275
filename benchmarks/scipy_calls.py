"""Common calls of scipy.stats, beside the calls of ours that draw from the same distributions."""

from typing import Any

import numpy as np

import philox_bitgen as pb

from .tables import print_header, print_row
from .timing import median_ns

# SciPy's frozen distribution, and our call.
CALLS = {
    "truncnorm(a, b, loc, scale)": (
        "rng.truncated_normal(n, loc=loc, scale=scale, low=loc + a * scale, high=loc + b * scale)"
    ),
    "invgamma(a, scale=scale)": "scale / rng.standard_gamma(a, n)",
    "chi(df)": "np.sqrt(rng.chisquare(df, n))",
    "nakagami(a)": "np.sqrt(rng.gamma(a, 1 / a, n))",
    "loggamma(a)": "rng.loggamma(a, n)",
    "weibull_min(a, scale=scale)": "scale * rng.weibull(a, n)",
    "gumbel_r(loc, scale)": "rng.gumbel(loc, scale, n)",
    "cauchy(loc, scale)": "loc + scale * rng.standard_cauchy(n)",
    "pareto(a)": "1 + rng.pareto(a, n)",
    "powerlaw(a)": "rng.power(a, n)",
    "rayleigh(scale=scale)": "rng.rayleigh(scale, n)",
    "vonmises(a, loc)": "rng.vonmises(loc, a, n)",
    "bernoulli(p)": "rng.bernoulli(p, n, dtype=int)",
    "norm(loc, scale)": "rng.normal(loc, scale, n)",
}
PARAMETERS = {"a": 1.5, "b": 4.0, "df": 5.0, "loc": 1.0, "scale": 2.0, "p": 0.3}


def names_for(n: int) -> dict[str, Any]:
    """Return what the calls name."""
    from scipy import stats

    return PARAMETERS | {"np": np, "stats": stats, "n": n, "rng": pb.fast_rng(1)}


def run() -> None:
    """Print the gain over `rvs` on NumPy's generator: of `rvs` on ours, and of our own call."""
    print_header("`scipy.stats`", "Ours", "`rvs` on `rng`", "Our call", "Our call, n = 10")
    for distribution, call in CALLS.items():
        gains = []
        for n in (10**5, 10):
            names = names_for(n) | {"numpy": np.random.default_rng(1)}
            names["frozen"] = eval(f"stats.{distribution}", names)
            other, *own = median_ns(["frozen.rvs(n, numpy)", "frozen.rvs(n, rng)", call], names)
            gains.append([other / ns for ns in own])
        print_row(f"`{distribution}`", f"`{call}`", *gains[0], gains[1][1])
