"""Whole jobs in other people's packages, which run unchanged on NumPy's generator and on ours."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from unittest import mock

import numpy as np

import philox_bitgen as pb

from .methods import OURS, Ratios
from .tables import print_header, print_row, verdict
from .timing import median_ns

# These packages accept only NumPy's classes, so the one other peer is its fastest bit generator.
SFC64 = "NumPy's SFC64"
# What makes each generator from a seed: NumPy's default, ours, and that peer.
GENERATORS = np.random.default_rng, pb.fast_rng, lambda s: np.random.Generator(np.random.SFC64(s))
RANDOM_STATES = (
    np.random.RandomState,
    pb.FastRandomState,
    lambda s: np.random.RandomState(np.random.SFC64(s)),
)
DATA = np.random.default_rng(0)


class Job(NamedTuple):
    """`run` is given the function that makes a generator from a seed."""

    name: str
    run: Callable[[Callable[[int], Any]], object]
    target: float = 0


def scikit_learn() -> Iterator[Job]:
    """Yield jobs that draw much, and two that hardly do."""
    from sklearn import cluster, datasets, ensemble, random_projection

    wide, (x, y) = np.zeros((2, 10_000)), datasets.make_classification(2000, random_state=0)
    projection = random_projection.GaussianRandomProjection
    yield Job(
        "`GaussianRandomProjection.fit`, 10,000 features to 500",
        lambda make: projection(500, random_state=make(1)).fit(wide),
        5,
    )
    for samples, features, target in [(20_000, 100, 2), (100, 20, 0)]:
        yield Job(
            f"`make_classification`, {samples:,} by {features}",
            lambda make, shape=(samples, features): datasets.make_classification(
                *shape, random_state=make(1)
            ),
            target,
        )
    # A fixed number of steps, so that the work does not depend on the values that are drawn.
    means = functools.partial(cluster.KMeans, 8, max_iter=10, tol=0)
    yield Job("`KMeans.fit`, 2000 by 20", lambda make: means(random_state=make(1)).fit(x))
    forest = functools.partial(ensemble.RandomForestClassifier, 20, max_depth=5)
    yield Job(
        "`RandomForestClassifier.fit`, 2000 by 20",
        lambda make: forest(random_state=make(1)).fit(x, y),
    )


def scipy() -> Iterator[Job]:
    """Yield resampling tests, and a sparse matrix."""
    from scipy import sparse, stats

    def difference(x: Any, y: Any, axis: int) -> Any:
        return x.mean(axis) - y.mean(axis)

    yield Job(
        "`sparse.random_array`, 10^6 of 10^8 entries",
        lambda make: sparse.random_array((10**4, 10**4), density=0.01, rng=make(1)),
    )
    x = DATA.standard_normal(500)
    yield Job(
        "`monte_carlo_test`, 500 items",
        lambda make: stats.monte_carlo_test(x, make(1).standard_normal, np.mean),
    )
    yield Job("`bootstrap`, 500 items", lambda make: stats.bootstrap([x], np.mean, rng=make(1)))
    for n, target in [(2000, 0), (20, 0.95)]:
        samples = DATA.standard_normal((2, n))
        yield Job(
            f"`permutation_test`, {n} + {n} items",
            lambda make, samples=samples: stats.permutation_test(
                samples, difference, n_resamples=2000, rng=make(1)
            ),
            target,
        )


def scikit_image() -> Iterator[Job]:
    """Yield noise for a photograph and for a thumbnail."""
    from skimage.util import random_noise

    for mode, side in [("gaussian", 1024), ("poisson", 1024), ("s&p", 1024), ("gaussian", 32)]:
        image = DATA.integers(256, size=(side, side, 3), dtype=np.uint8)
        yield Job(
            f"`random_noise`, {mode}, {side} by {side} by 3",
            lambda make, given=(image, mode): random_noise(*given, rng=make(1)),
        )


def arch() -> Iterator[Job]:
    """Yield confidence intervals for the mean of a long series and of a short one."""
    from arch import bootstrap

    for name, blocks, n in [("IID", (), 10_000), ("Stationary", (20,), 10_000), ("IID", (), 100)]:
        kind = functools.partial(
            getattr(bootstrap, f"{name}Bootstrap"), *blocks, DATA.standard_normal(n)
        )
        yield Job(
            f"`{name}Bootstrap.conf_int`, {n:,} items",
            lambda make, kind=kind: kind(seed=make(1)).conf_int(np.mean, 1000),
        )


def starsim() -> Iterator[Job]:
    """Yield the default epidemic. Starsim takes no generator, so its source of them is replaced."""
    import starsim as ss

    def simulate(agents: int, make: Callable[[int], Any]) -> object:
        with mock.patch("numpy.random.default_rng", make):
            return ss.Sim(n_agents=agents, diseases="sir", networks="random", verbose=0).run()

    for agents, target in [(10_000, 0.95), (500, 0)]:
        yield Job(
            f"the default SIR model, {agents:,} agents", functools.partial(simulate, agents), target
        )


PACKAGES = {
    "scikit-learn": (scikit_learn, RANDOM_STATES),
    "SciPy": (scipy, GENERATORS),
    "scikit-image": (scikit_image, GENERATORS),
    "arch": (arch, GENERATORS),
    "Starsim": (starsim, GENERATORS[:2]),  # It jumps, and SFC64 cannot.
}


def run() -> dict[str, Ratios]:
    """Print and return the gain of each job, from making the generator to the result."""
    print_header("Package", "Job", "NumPy's ms", OURS, "SFC64")
    ratios = {}
    for package, (jobs, makers) in PACKAGES.items():
        for job in jobs():
            calls = [functools.partial(job.run, make) for make in makers]
            default, *others = median_ns(calls, seconds=6)
            own, *peer = gains = [default / ns for ns in others]
            print_row(package, job.name, default / 1e6, verdict(own, job.target), *peer or [""])
            ratios[f"{package}: {job.name}"] = dict(zip([OURS, SFC64], gains, strict=False))
    return ratios
