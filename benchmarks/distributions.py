"""FastGenerator's distributions, beside the same calls of NumPy's and of the fastest peers."""

import contextlib
import statistics
import timeit
from typing import Any, NamedTuple

import numpy as np

import philox_bitgen as pb

from .timing import print_header, print_row, timers_median_ns, verdict

VALUES = 2**20
SMALL_TARGET = 0.9
MEAN_TARGET = 5
# Arrays of parameters, and the range that each is spread over.
PER_ELEMENT = {
    "shapes": (0.5, 10),
    "large_means": (10, 100),
    "small_means": (0, 10),
    "chances": (0, 1),
}
# What mkl_random lacks. Its counts are int32, so 1e18 is too large.
NOT_IN_MKL = ["dtype", "1e18", "multivariate_hypergeometric", "permuted"]
MKL_NAMES = {"random": "random_sample", "integers": "randint"}


class Row(NamedTuple):
    """A method and its arguments, randompack's for the same, and the ratio wanted on AVX-512."""

    method: str
    arguments: str = ""
    randompack: str | None = None
    target: float = 2
    components: int = 1
    takes_size: bool = True

    def call(self, size: int | None, method: str | None = None) -> str:
        """Return the call as source text."""
        arguments = filter(None, [self.arguments, size and f"size={size}"])
        return f"{method or self.method}({', '.join(arguments)})"

    @property
    def has_own_size(self) -> bool:
        """Whether the arguments decide how many values there are."""
        return not self.takes_size or any(name in self.arguments for name in PER_ELEMENT)


ROWS = [
    Row("random", "", "unif()", 3.3),
    Row("random", "dtype=np.float32", "unif(dtype=np.float32)", 4),
    Row("uniform", "-1.0, 2.0", "unif(a=-1.0, b=2.0)"),
    Row("standard_normal", "", "normal()", 4.8),
    Row("standard_normal", "dtype=np.float32", "normal(dtype=np.float32)", 9),
    Row("normal", "1.0, 2.0", "normal(mu=1.0, sigma=2.0)"),
    Row("lognormal", "", "lognormal()", 5),
    Row("standard_exponential", "", "exp()"),
    Row("exponential", "2.0", "exp(scale=2.0)", 3.3),
    Row("laplace"),
    Row("logistic"),
    Row("gumbel", "", "gumbel()", 7),
    Row("weibull", "2.5", "weibull(shape=2.5)"),
    Row("pareto", "2.5", "pareto(xm=1.0, alpha=2.5)"),
    Row("power", "2.5"),
    Row("rayleigh"),
    Row("triangular", "-1.0, 0.3, 2.0"),
    Row("standard_cauchy"),
    Row("standard_gamma", "2.5", "gamma(shape=2.5)"),
    Row("gamma", "2.5", "gamma(shape=2.5)", 4),
    Row("gamma", "0.5", "gamma(shape=0.5)", 4),
    Row("gamma", "shapes", None, 3),
    Row("chisquare", "5.0", "chi2(nu=5.0)"),
    Row("noncentral_chisquare", "5.0, 3.0"),
    Row("beta", "2.0, 3.0", "beta(a=2.0, b=3.0)", 3.5),
    Row("f", "5.0, 8.0", "f(nu1=5.0, nu2=8.0)"),
    Row("noncentral_f", "5.0, 8.0, 3.0"),
    Row("standard_t", "5.0", "t(nu=5.0)", 4),
    Row("wald", "2.0, 3.0"),
    Row("vonmises", "0.3, 2.5"),
    Row("dirichlet", "[0.5, 1.0, 2.0, 4.0]", components=4),
    Row("multivariate_normal", "mean, cov", "mvn(Sigma=cov, mu=mean)", 0, components=4),
    Row("integers", "0, 1000", "int(a=0, b=999)"),
    Row("choice", "1000, p=thousand_weights", None, 12),
    Row("poisson", "4.0", None, 15),
    Row("poisson", "100.0", None, 12),
    Row("poisson", "1e18"),
    Row("poisson", "large_means", None, 8),
    Row("poisson", "small_means", None, 6),
    Row("binomial", "100, 0.3", None, 20),
    Row("binomial", "100, chances", None, 6),
    Row("geometric", "0.3"),
    Row("negative_binomial", "5.5, 0.3"),
    Row("hypergeometric", "300, 500, 200"),
    Row("zipf", "2.5"),
    Row("logseries", "0.7"),
    Row("multinomial", "100, [0.1, 0.2, 0.3, 0.4]", components=4),
    Row("multivariate_hypergeometric", "[100, 200, 300, 400], 100", components=4),
    Row("bytes", "2**23", takes_size=False),
    Row("permutation", "2**20", None, 5, takes_size=False),
    Row("shuffle", "items", None, 1.5, takes_size=False),
    Row("permuted", "items", takes_size=False),
    Row("choice", "2**22, replace=False"),
]


def namespace() -> dict[str, Any]:
    """Return what the calls name. A peer that is not installed is left out."""
    plain = np.random.default_rng(0)
    names = {
        "np": np,
        "ours": pb.fast_rng(1, threads=1),
        "numpy": np.random.default_rng(1),
        **{name: plain.uniform(*bounds, VALUES) for name, bounds in PER_ELEMENT.items()},
        "thousand_weights": plain.dirichlet(np.ones(1000)),
        "items": np.arange(VALUES),
        "mean": np.zeros(4),
        "cov": 0.7 + 0.3 * np.eye(4),
    }
    with contextlib.suppress(ImportError):
        import mkl_random

        names["mkl"] = mkl_random.MKLRandomState(1, brng="SFMT19937")
    with contextlib.suppress(ImportError):
        import randompack

        names["randompack"] = randompack.Rng()
    return names


def bulk_statements(row: Row) -> dict[str, str]:
    """Return the row's call for each library that has it."""
    # mkl_random 1.5 crashes if it is given a size beside an array parameter.
    size = None if row.has_own_size else VALUES // row.components
    calls = {"ours": row.call(size), "numpy": row.call(size)}
    if not any(lacking in calls["ours"] for lacking in NOT_IN_MKL):
        calls["mkl"] = row.call(size, MKL_NAMES.get(row.method))
    if row.randompack:
        calls["randompack"] = row.randompack.replace("(", f"(size={size}, ", 1)
    return calls


def bulk_target(on_avx512: float) -> float:
    """Return the target for the active backend."""
    return on_avx512 if pb.backend() == "avx512" else on_avx512 / 2


def run() -> None:
    """Print how many times faster than NumPy each library is, for 2**20 values."""
    names, ratios = namespace(), {}
    print_header("Call", "ns per value", "NumPy's ns", "Ratio", "Target", "MKL", "randompack")
    for row in ROWS:
        calls = {owner: call for owner, call in bulk_statements(row).items() if owner in names}
        timers = [timeit.Timer(f"{owner}.{call}", globals=names) for owner, call in calls.items()]
        ns = dict(zip(calls, timers_median_ns(timers), strict=True))
        ratio = ns["numpy"] / ns["ours"]
        ratios.setdefault(row.method, ratio)
        target = bulk_target(row.target)
        print_row(
            f"`{row.call(None)}`",
            ns["ours"] / VALUES,
            ns["numpy"] / VALUES,
            ratio,
            verdict(ratio, target) if target else "",
            *(ns["numpy"] / ns[peer] if peer in ns else "" for peer in ("mkl", "randompack")),
        )
    mean = statistics.geometric_mean(ratios.values())
    wanted = verdict(mean, bulk_target(MEAN_TARGET))
    print_row(f"geometric mean of {len(ratios)} methods", "", "", mean, wanted, "", "")


def run_small() -> None:
    """Print how many times faster than NumPy's a call for one value is, and one for 100."""
    names = namespace()
    print_header("Call", "One: ns", "Ratio", "Target", "100: ns", "Ratio", "Target")
    for row in ROWS:
        if row.components > 1 or row.has_own_size:
            continue
        cells: list[str | float] = []
        for call in (row.call(None), row.call(100)):
            timers = [timeit.Timer(f"{owner}.{call}", globals=names) for owner in ("ours", "numpy")]
            own, other = timers_median_ns(timers, seconds=0.4)
            cells += [own, other / own, verdict(other / own, SMALL_TARGET)]
        print_row(f"`{row.call(None)}`", *cells)
