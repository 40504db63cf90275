"""Calls that replace SciPy's `ppf`, and calls that replace a loop over rows."""

import hashlib
from typing import Any

import numpy as np

import philox_bitgen as pb

from .tables import print_header, print_row, verdict
from .timing import median_ns

UNIFORMS, ROWS = 2**20, 10**4
# Our call, SciPy's, and the least ratio.
QUANTILES = [
    ("poisson(40)", "poisson.ppf(u, 40)", 100),
    ("binomial(100, p)", "binom.ppf(u, 100, p)", 30),
    ("normal()", "norm.ppf(u)", 6),
]
# Our call, the turn of a loop that it replaces, and the least ratio.
LOOPS = [
    ("dirichlet(alphas)", "numpy.dirichlet(alpha) for alpha in alphas", 10),
    ("dirichlet(alphas / 4)", "numpy.dirichlet(alpha) for alpha in alphas / 4", 10),
    (
        "multivariate_normal(means, cov)",
        "numpy.multivariate_normal(mean, cov) for mean in means",
        10,
    ),
    *(
        (
            f"multivariate_normal(means, {covs})",
            f"numpy.multivariate_normal(*row) for row in zip(means, {covs})",
            5,
        )
        for covs in ("covs", "singular")
    ),
    *(
        (f"at(ids).{call}", f"numpy.{call} for _ in range(len(ids))", 10)
        for call in (
            "permutation(10)",
            "permutation(52)",
            "choice(1000, 5, False)",
            "choice(16000, 5, False)",
            "choice(10**6, 5, False)",
        )
    ),
    ("at(ids).choice(20, 5, False, ps)", "numpy.choice(20, 5, False, p) for p in ps", 10),
    ("at(names).random()", "np.random.default_rng(hashed(name)).random() for name in names", 10),
]


def hashed(name: str) -> int:
    """Return a seed for NumPy."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest())


def run_quantiles() -> None:
    """Print the gain over SciPy, with the checks of the uniforms counted."""
    from scipy import stats

    u, p = np.random.default_rng(1).random((2, UNIFORMS))
    names = {"pb": pb, "stats": stats, "u": u, "p": p}
    print_header("`quantiles(u)`", "`scipy.stats`", "Our ns", "Times as fast")
    for ours, theirs, target in QUANTILES:
        own, other = median_ns([f"pb.quantiles(u, threads=1).{ours}", f"stats.{theirs}"], names)
        print_row(f"`{ours}`", f"`{theirs}`", own / UNIFORMS, verdict(other / own, target))


def row_names() -> dict[str, Any]:
    """Return what the loops name."""
    numpy = np.random.default_rng(1)
    roots = numpy.standard_normal((ROWS, 3, 6))
    return {
        "np": np,
        "pb": pb,
        "numpy": numpy,
        "hashed": hashed,
        "alphas": numpy.uniform(0.2, 2, (ROWS, 5)),
        "means": numpy.standard_normal((ROWS, 3)),
        "cov": roots[0] @ roots[0].T,
        "covs": roots @ roots.swapaxes(1, 2),
        "singular": roots[..., :2] @ roots[..., :2].swapaxes(1, 2),
        "ids": np.arange(ROWS),
        "ps": numpy.dirichlet(np.ones(20), ROWS),
        "names": [f"user {number}" for number in range(ROWS)],
    }


def run_rows() -> None:
    """Print the gain over a loop. Each call has a new generator, which remembers no `cov`."""
    names = row_names()
    print_header("Call", "Turn of the loop", "Our ns a row", "Times as fast")
    for ours, turn, target in LOOPS:
        own, other = median_ns([f"pb.fast_rng(1, threads=1).{ours}", f"[{turn}]"], names)
        print_row(f"`{ours}`", f"`{turn}`", own / ROWS, verdict(other / own, target))
