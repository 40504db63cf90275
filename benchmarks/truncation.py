"""Gamma and beta quantiles and the truncated distributions, with parameters for each value."""

from typing import Any

import numpy as np

import philox_bitgen as pb

from .ratios import VALUES, Row, print_ratios


def quantile(ours: str, theirs: str, target: float) -> Row:
    """Return a row for a method of `quantiles`, beside the distribution's ``ppf``."""
    return Row(
        f"`quantiles(u).{ours}`", f"pb.quantiles(u).{ours}", "`ppf`", f"{theirs}.ppf(u)", target
    )


def truncated(ours: str, theirs: str, ends: str, target: float) -> Row:
    """Return a row for a truncated method. `ends` gives the peer's chances at the bounds."""
    statement = f"d = {theirs}; d.ppf(numpy.uniform({ends}))"
    return Row(f"`{ours}`", f"rng.{ours}", "`ppf` of a rescaled u", statement, target)


ROWS = [
    quantile("gamma(a)", "stats.gamma(a)", 12),
    quantile("beta(a, b)", "stats.beta(a, b)", 20),
    quantile("standard_t(df)", "stats.t(df)", 5),
    quantile("negative_binomial(a, p)", "stats.nbinom(a, p)", 40),
    quantile("negative_binomial(a, rare)", "stats.nbinom(a, rare)", 40),
    truncated("truncated_gamma(a, low=low)", "stats.gamma(a)", "d.cdf(low), 1", 10),
    truncated(
        "truncated_gamma(a, low=low, high=high)", "stats.gamma(a)", "d.cdf(low), d.cdf(high)", 10
    ),
    truncated("truncated_poisson(lam, low=1)", "stats.poisson(lam)", "d.cdf(0), 1", 80),
    truncated("truncated_negative_binomial(a, p, low=1)", "stats.nbinom(a, p)", "d.cdf(0), 1", 40),
]


def namespace() -> dict[str, Any]:
    """Return what the statements name."""
    from scipy import stats

    ranges = {"u": (0, 1), "a": (0.5, 10), "b": (0.5, 10), "df": (2, 30), "lam": (0.2, 10)}
    ranges |= {"p": (0.1, 0.9), "start": (0.2, 1.5), "width": (0.5, 3)}
    numpy = np.random.default_rng(0)
    names = {name: numpy.uniform(*ends, VALUES) for name, ends in ranges.items()}
    low = names["a"] * names["start"]
    names |= {"low": low, "high": low + names["width"], "rare": names["p"] / 100}
    return names | {"pb": pb, "stats": stats, "rng": pb.fast_rng(1), "numpy": numpy}


def run() -> None:
    """Print the table."""
    print_ratios("Call", ROWS, namespace)
