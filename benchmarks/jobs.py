"""Whole jobs that need more than NumPy's distributions, each written with SciPy and with us.

Both versions start from the same data, and do their own set-up at every run.
"""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats
from scipy.stats.sampling import NumericalInversePolynomial

import philox_bitgen as pb

from .tables import print_header, print_row, verdict
from .timing import median_ns, on_each, share_of_target, vector_backends

Floats: TypeAlias = NDArray[np.float64]


class Insurance:
    """Five lines of business, whose yearly losses are tied by a t copula."""

    name, answer, target = "Insurance", "the loss of one year in 200", 6

    def __init__(self) -> None:
        self.freedom = 4
        self.correlation = 0.4 + 0.6 * np.eye(5)
        self.lines = [
            stats.gamma(9, scale=5),
            stats.gamma(2.5, scale=10),
            stats.beta(2, 8, scale=100),
            stats.burr12(2.5, 1.2, scale=15),
            stats.burr12(1.8, 1.5, scale=10),
        ]

    def points(self) -> Floats:
        """Return a Sobol point for each year."""
        return stats.qmc.Sobol(6, rng=1).random_base2(18)

    def with_scipy(self) -> float:
        """Call ``ppf`` and ``cdf``."""
        u = self.points()
        normals = special.ndtri(u[:, :5]) @ np.linalg.cholesky(self.correlation).T
        chisquares = stats.chi2.ppf(u[:, 5:], self.freedom)
        ranks = special.stdtr(self.freedom, normals / np.sqrt(chisquares / self.freedom))
        losses = sum(line.ppf(column) for line, column in zip(self.lines, ranks.T, strict=True))
        return float(np.quantile(losses, 0.995))

    def with_us(self) -> float:
        """Tabulate the t and the five lines."""
        t = pb.Tabulated.from_scipy(stats.t(self.freedom))
        lines = pb.Tabulated.stack([pb.Tabulated.from_scipy(line) for line in self.lines])
        u = self.points()
        normals = pb.quantiles(u[:, :5]).normal() @ np.linalg.cholesky(self.correlation).T
        chisquares = pb.quantiles(u[:, 5:]).chisquare(self.freedom)
        ranks = t.cdf(normals / np.sqrt(chisquares / self.freedom))
        losses = pb.quantiles(ranks).draw(lines).sum(1)
        return float(np.quantile(losses, 0.995))


class Delays:
    """Gamma delays in 200 regions, of which only a window of one to three days is known."""

    name, answer, target = "Censored delays", "the 95th percentile, in days", 8

    def __init__(self) -> None:
        inputs = np.random.default_rng(0)
        self.region = inputs.integers(200, size=2**18)
        shapes, means = inputs.uniform(1.5, 6, 200), inputs.uniform(4, 10, 200)
        true = inputs.gamma(shapes[self.region], (means / shapes)[self.region])
        width = inputs.integers(1, 4, len(true))
        self.low = true // width * width
        self.high = self.low + width

    def fit(self, impute: Callable[[Floats, Floats], Floats]) -> float:
        """Take five steps of stochastic EM: fit each region's gamma, and draw the delays again."""
        cases, delays = np.bincount(self.region), (self.low + self.high) / 2
        for _ in range(5):
            means = np.bincount(self.region, delays) / cases
            scales = np.bincount(self.region, delays**2) / cases / means - means
            delays = impute((means / scales)[self.region], scales[self.region])
        return float(np.quantile(delays, 0.95))

    def with_scipy(self) -> float:
        """Invert a uniform number between the chances of the bounds."""
        rng = np.random.default_rng(1)

        def impute(shape: Floats, scale: Floats) -> Floats:
            ends = (special.gammainc(shape, bound / scale) for bound in (self.low, self.high))
            return scale * special.gammaincinv(shape, rng.uniform(*ends))

        return self.fit(impute)

    def with_us(self) -> float:
        """Call `truncated_gamma`."""
        rng = pb.fast_rng(1)
        return self.fit(lambda *row: rng.truncated_gamma(*row, low=self.low, high=self.high))


class Lifetimes:
    """A million people, whose pensions are a share of their incomes from the age of 67."""

    name, answer, target = "Lifetimes", "the mean of a lifetime's pension", 3

    def __init__(self) -> None:
        inputs = np.random.default_rng(0)
        self.person = inputs.choice(10**9, 10**6, replace=False)
        self.sex, self.age = inputs.integers(2, size=10**6), inputs.uniform(20, 95, 10**6)
        self.ages = np.arange(111)
        dead = -np.expm1(-np.outer([1.5e-4, 2.6e-4], np.expm1(0.098 * self.ages)))
        self.dead_by_age = dead / dead[:, -1:]
        self.incomes = np.histogram(inputs.lognormal(10.4, 0.6, 10**5), np.geomspace(3e3, 4e5, 41))

    def pension(self, death: Floats, income: Floats) -> float:
        """Return the mean of what is still to be paid."""
        years = (death - self.age.clip(67)).clip(0)
        return float(0.4 * (years @ income) / len(years))

    def with_scipy(self) -> float:
        """Interpolate. NumPy has no keys, so this version draws in turn, which is less work."""
        rng, death = np.random.default_rng(1), np.empty(len(self.person))
        for sex, dead in enumerate(self.dead_by_age):
            rows = np.flatnonzero(self.sex == sex)
            start = np.interp(self.age[rows], self.ages, dead)
            death[rows] = np.interp(rng.uniform(start, 1), dead, self.ages)
        counts, edges = self.incomes
        shares = np.r_[0, counts.cumsum()] / counts.sum()
        return self.pension(death, np.interp(rng.random(len(death)), shares, edges))

    def with_us(self) -> float:
        """Draw from two tables, by each person's id."""
        rng = pb.fast_rng(1)
        lifetimes = pb.Tabulated.from_cdf(self.ages, self.dead_by_age)
        death = rng.at("death", self.person).draw(lifetimes[self.sex], low=self.age)
        incomes = pb.Tabulated.from_histogram(*self.incomes)
        return self.pension(death, rng.at("income", self.person).draw(incomes))


class Resonance:
    """Four million energies from a peak on a falling background, as a detector sees them."""

    name, answer, target = "Resonance", "the share of events near the peak", 2
    events, resolution = 4 * 10**6, 1.2

    def density(self, energy: Any) -> Any:
        """Return the spectrum, for a number or an array."""
        return np.exp(-energy / 20) + 0.5 / (1 + ((energy - 60) / 1.5) ** 2)

    def share_near_the_peak(self, measured: Floats) -> float:
        """Put the events into 200 bins, and add up those from 57 to 63."""
        counts, _ = np.histogram(measured, 200, (0, 100))
        return float(counts[114:126].sum() / self.events)

    def with_scipy(self) -> float:
        """Use SciPy's fastest sampler for a density."""
        rng, source = np.random.default_rng(1), SimpleNamespace(pdf=self.density)
        sampler = NumericalInversePolynomial(source, center=20, domain=(0, 100), random_state=rng)
        true = sampler.rvs(self.events)
        return self.share_near_the_peak(true + rng.normal(0, self.resolution, self.events))

    def with_us(self) -> float:
        """Tabulate the density."""
        rng, law = pb.fast_rng(1), pb.Tabulated.from_pdf(self.density, 0, 100)
        true = rng.draw(law, self.events)
        return self.share_near_the_peak(true + rng.normal(0, self.resolution, self.events))


JOBS = Insurance, Delays, Lifetimes, Resonance


def run() -> None:
    """Print each job's speed-up on each vector backend, and the answer of each version."""
    backends = vector_backends()
    print_header("Job", "SciPy's ms", *backends, "Answer", "SciPy's", "Ours")
    for make in JOBS:
        job = make()
        versions = [job.with_scipy, job.with_us]
        # Even the slow version takes part in every round, or one slow second would flatter us.
        rounds = partial(median_ns, versions, seconds=12, longest_sample_seconds=np.inf)
        times = [rounds() for _ in on_each(backends)]
        gains = [
            verdict(theirs / ours, job.target * share_of_target(backend))
            for backend, (theirs, ours) in zip(backends, times, strict=True)
        ]
        answers = [f"{version():.6g}" for version in versions]
        print_row(job.name, times[0][0] / 1e6, *gains, job.answer, *answers)
