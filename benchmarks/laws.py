"""`Tabulated` and `draw`, beside SciPy's samplers."""

import contextlib
import statistics
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import philox_bitgen as pb

from . import loop_bodies
from .ratios import VALUES, Row, print_ratios
from .tables import figure, print_header, print_row, target_note, verdict
from .timing import median_ns, share_of_target

RVS_TARGET, BUILD_TARGET = 10, 1
# Each call of the first three densities takes up to 7 ms for each x, and the last is periodic.
LEFT_OUT = {"kstwo", "levy_stable", "studentized_range", "vonmises"}
# Its set-up takes from ten seconds to several minutes for these.
TOO_SLOW_FOR_PINV = {"anglit", "ksone"}
# Ten times the input may take this many times as long.
MOST_GROWTH = 15


ROWS = [
    Row("a smooth law", "rng.draw(smooth, n)", "`NumericalInversePolynomial`", "pinv.rvs(n)", 4.5),
    Row(
        "a `low` for each value",
        "rng.draw(smooth, low=low)",
        "`ppf` of a rescaled u",
        "gamma.ppf((start := gamma.cdf(low)) + numpy.random(n) * (1 - start))",
        20,
    ),
    Row("`cdf` of a t(4)", "t_law.cdf(x)", "`t.cdf`", "t.cdf(x)", 8),
    Row("1000 bins", "rng.draw(bins, n)", "`rv_histogram`", "histogram.rvs(size=n)", 10),
    Row(
        "200 laws of 40 bins, one for each value",
        "rng.draw(rows[which])",
        "`searchsorted` and a uniform",
        "np.searchsorted(sums, which + numpy.random(n)) - 40 * which + numpy.random(n)",
        8,
    ),
    Row("1000 weights", "rng.draw(few, n)", "`DiscreteGuideTable`", "guide.rvs(n)", 4),
    Row(
        "256 values from 10^6 weights",
        "rng.draw(many, 256)",
        "`categorical`",
        "rng.categorical(weights, 256)",
        200,
        256,
    ),
    Row(
        "a numba loop",
        "draws(rng.numba, smooth.numba, out)",
        "numba's `standard_normal`",
        "normals(numpy, out, out)",
        0.7,
    ),
]


def namespace() -> dict[str, Any]:
    """Return what the statements name."""
    import numba
    from scipy import stats
    from scipy.stats import sampling

    inputs, numpy = np.random.default_rng(0), np.random.default_rng(1)
    gamma, t = stats.gamma(2.5), stats.t(4)
    counts, weights = inputs.random((200, 40)), inputs.random(10**6)
    binned = np.histogram(inputs.standard_normal(10**6), 1000)
    shares = np.cumsum(counts, 1) / counts.sum(1, keepdims=True)
    return {
        **{"np": np, "n": VALUES, "rng": pb.fast_rng(1), "numpy": numpy, "out": np.empty(VALUES)},
        **{"gamma": gamma, "t": t, "weights": weights},
        "low": inputs.uniform(0, 5, VALUES),
        "x": inputs.standard_t(4, VALUES),
        "which": inputs.integers(200, size=VALUES),
        "sums": (shares + np.arange(200)[:, None]).ravel(),
        "smooth": pb.Tabulated.from_scipy(gamma),
        "t_law": pb.Tabulated.from_scipy(t),
        "bins": pb.Tabulated.from_histogram(*binned),
        "rows": pb.Tabulated.from_histogram(counts, np.arange(41)),
        "few": pb.Tabulated.from_weights(weights[:1000]),
        "many": pb.Tabulated.from_weights(weights),
        "pinv": sampling.NumericalInversePolynomial(gamma, center=2, random_state=numpy),
        "histogram": stats.rv_histogram(binned, density=False, seed=numpy),
        "guide": sampling.DiscreteGuideTable(weights[:1000], random_state=numpy),
        "draws": numba.njit(loop_bodies.from_a_law),
        "normals": numba.njit(loop_bodies.normals),
    }


def seconds_of(call: Callable[[], object]) -> float:
    """Return the best of three runs, or the time of one that is long."""
    first = timeit.timeit(call, number=1)
    return first if first > 0.1 else min(timeit.repeat(call, number=1, repeat=2))


def print_scipys_list() -> None:
    """Print the medians over SciPy's own list of its continuous distributions."""
    from scipy import stats
    from scipy.stats._distr_params import distcont
    from scipy.stats.sampling import NumericalInversePolynomial, UNURANError

    rng, numpy = pb.fast_rng(1), np.random.default_rng(1)
    builds, set_ups, draws, peers = {}, [], [], []
    for number, (name, arguments) in enumerate(distcont):
        if name not in LEFT_OUT:
            dist = getattr(stats, name)(*arguments)
            builds[name, number] = seconds_of(partial(pb.Tabulated.from_scipy, dist))
            # Where SciPy searches for each quantile, a few of them take long enough.
            size = VALUES if seconds_of(partial(dist.rvs, 8, numpy)) < 4e-4 else 8
            calls = (
                partial(rng.draw, pb.Tabulated.from_scipy(dist), VALUES),
                partial(dist.rvs, size, numpy),
            )
            ours, theirs = median_ns(calls, seconds=0.1)
            draws.append(ours / VALUES)
            peers.append(theirs / size)
            if name not in TOO_SLOW_FOR_PINV:
                with contextlib.suppress(UNURANError, ValueError):
                    set_ups.append(seconds_of(partial(NumericalInversePolynomial, dist)))
    build, set_up, draw, peer = map(statistics.median, (builds.values(), set_ups, draws, peers))
    share, slowest = share_of_target(pb.backend()), max(builds, key=builds.__getitem__)
    print_header(f"Over {len(builds)} distributions", "Ours", "SciPy's", "Times as fast")
    print_row("a value, median ns", draw, peer, verdict(peer / draw, share * RVS_TARGET))
    print_row(
        "the set-up, median ms", 1e3 * build, 1e3 * set_up, verdict(set_up / build, BUILD_TARGET)
    )
    print_row(f"the slowest set-up (`{slowest[0]}`), ms", 1e3 * builds[slowest], "", "")


def print_growth() -> None:
    """Print the time to build a law from arrays of two lengths."""
    inputs = np.random.default_rng(0)
    counts, edges = inputs.random(10**6), np.arange(10**6 + 1.0)
    builders = {
        "from_weights": lambda n: pb.Tabulated.from_weights(counts[:n]),
        "from_histogram": lambda n: pb.Tabulated.from_histogram(counts[:n], edges[: n + 1]),
    }
    print_header("Constructor", "ms for 10^5", "ms for 10^6", "Growth")
    for name, build in builders.items():
        short, long = median_ns([partial(build, 10**5), partial(build, 10**6)])
        note = target_note(f"at most {MOST_GROWTH}", long > MOST_GROWTH * short)
        print_row(f"`{name}`", short / 1e6, long / 1e6, figure(long / short) + note)


def run() -> None:
    """Print the three tables."""
    with warnings.catch_warnings(action="ignore"):  # PINV has much to say.
        print_ratios("Law", ROWS, namespace)
        print_scipys_list()
    print_growth()
