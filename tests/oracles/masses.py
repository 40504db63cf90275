"""Each discrete distribution's exact chances, and the parameters at which its fit is tested."""

import functools
import itertools
import math

import mpmath as mp

BELOW_10 = math.nextafter(10, 0)
UNEVEN = [0.001, 0, 0.499, 0.25, 0, 0.2499, 0.0001, 0]
COUNT_GRIDS = {
    "poisson": [(lam,) for lam in (0.001, 4, BELOW_10, 10, 100, 10001, 2**20 - 1, 2**20, 9e18)],
    "binomial": [
        (1, 0.3),
        (19, 0.5),
        (20, 0.5),
        (100, 0.3),
        (100, 0.95),
        (10**6, 0.6),
        (10**18, 1e-16),
        (2**63 - 1, 0.75),
    ],
    "geometric": [(0.999,), (0.5,), (0.01,), (2**-30,), (0.99 * 2**-30,), (5e-17,), (1e-19,)],
    "bernoulli": [(0.001,), (0.5,), (0.9,)],
    "negative_binomial": [(0.01, 0.01), (1, 0.5), (5.5, 0.3), (1e9, 1 - 1e-8), (3, 1e-17)],
    "hypergeometric": [
        (1, 2, 1),
        (5, 40, 5),
        (15, 15, 10),
        (900, 100, 700),
        (3, 10**9 - 1, 5 * 10**8),
        (10**9 - 1, 10**9 - 1, 10**9),
    ],
    "zipf": [(1.001,), (1.1,), (2,), (12,)],
    "logseries": [(0.001,), (0.7,), (0.9999,), (1 - 2**-53,)],
    "integers": [(-3, 4), (0, 2**32 - 1), (0, 2**32 + 1), (-(2**62), 2**62 + 2**61)],
    "categorical": [(UNEVEN,), ([1 / k for k in range(1, 5001)],)],
    "multinomial": [(7, UNEVEN), (10**15, [0.3, 0.6, 0.1])],
    "multivariate_hypergeometric": [([5, 0, 9, 2, 30], 20), ([10**8, 3 * 10**8, 10**4], 10**8)],
}


def log_choose(n, k):
    return mp.loggamma(n + 1) - mp.loggamma(k + 1) - mp.loggamma(n - k + 1)


def of_hypergeometric(k, ngood, nbad, nsample):
    ways = log_choose(ngood, k) + log_choose(nbad, nsample - k)
    return ways - constant(log_choose, ngood + nbad, nsample)


def of_negative_binomial(k, n, p):
    return log_choose(k + n - 1, k) + n * mp.log(p) + k * mp.log1p(-p)


def constant(function, *arguments):
    return _constant(function, mp.mp.dps, *arguments)


@functools.cache
def _constant(function, _digits, *arguments):
    return function(*arguments)


# The ends of the support, and the logarithm of the chance of k, which need not be whole.
MASSES = {
    "poisson": (lambda _: (0, mp.inf), lambda k, lam: k * mp.log(lam) - lam - mp.loggamma(k + 1)),
    "binomial": (
        lambda n, _: (0, n),
        lambda k, n, p: log_choose(n, k) + k * mp.log(p) + (n - k) * mp.log1p(-p),
    ),
    "geometric": (lambda _: (1, mp.inf), lambda k, p: mp.log(p) + (k - 1) * mp.log1p(-p)),
    "bernoulli": (lambda _: (0, 1), lambda k, p: mp.log(p if k else 1 - p)),
    "negative_binomial": (lambda *_: (0, mp.inf), of_negative_binomial),
    "hypergeometric": (
        lambda ngood, nbad, nsample: (max(0, nsample - nbad), min(ngood, nsample)),
        of_hypergeometric,
    ),
    "zipf": (lambda _: (1, mp.inf), lambda k, a: -a * mp.log(k) - mp.log(constant(mp.zeta, a))),
    "logseries": (lambda _: (1, mp.inf), lambda k, p: k * mp.log(p) - mp.log(-k * mp.log1p(-p))),
    "integers": (lambda low, high: (low, high - 1), lambda _, low, high: -mp.log(high - low)),
}


def moments(method, *parameters):
    """Return the mean and the standard deviation."""
    if method == "hypergeometric":
        good, bad, n = map(mp.mpf, parameters)
        mean, total = n * good / (good + bad), good + bad
        return mean, mp.sqrt(mean * bad / total * (total - n) / (total - 1))
    mean = mp.fprod(parameters)
    return mean, mp.sqrt(mean * (1 - mp.mpf(parameters[1]) if method == "binomial" else 1))


class Peaked:
    """Cumulative chances of a Poisson, binomial or hypergeometric count. They need 60 digits."""

    # Up to this standard deviation, chances are summed one by one.
    NARROW = 110

    def __init__(self, method, *parameters):
        support, log_mass = MASSES[method]
        exact = [*map(mp.mpf, parameters)]
        self.mass = lambda k: mp.exp(log_mass(mp.mpf(k), *exact))
        self.mean, self.deviation = moments(method, *parameters)
        least, greatest = support(*parameters)
        self.least = max(least, int(self.mean - 14 * self.deviation - 60))
        self.greatest = min(greatest, int(self.mean + 14 * self.deviation + 60))

    @functools.cached_property
    def sums(self):
        return list(itertools.accumulate(map(self.mass, range(self.least, self.greatest + 1))))

    def cumulative(self, k):
        if not self.least <= k < self.greatest:
            return mp.mpf(k >= self.least)
        if self.deviation <= self.NARROW:
            return self.sums[k - self.least]
        # Euler and Maclaurin's formula. The next term is below 1e-14 of either tail.
        edge, side = k + mp.mpf(0.5), 1 if k > self.mean else -1
        slopes = list(mp.diffs(self.mass, edge, 5))
        correction = -slopes[1] / 24 + 7 * slopes[3] / 5760 - 31 * slopes[5] / 967680
        width = self.deviation / (1 + abs(edge - self.mean) / self.deviation / 2)
        tail = sum(
            weight * width * self.mass(edge + side * width * (piece + node))
            for piece in range(10 + 14 * (abs(edge - self.mean) > self.deviation))
            for node, weight in gauss_legendre()
        )
        return correction + (1 - tail if side > 0 else tail)

    def quantile(self, u):
        """Return the least k whose cumulative chance reaches u."""
        low, high = self.least, self.greatest
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self.cumulative(middle) >= u else (middle + 1, high)
        return low


@functools.cache
def gauss_legendre():
    """Return twelve nodes on [0, 1], each with its weight."""
    nodes = mp.calculus.quadrature.GaussLegendre(mp.mp).calc_nodes(3, 200)
    return [((1 + node) / 2, weight / 2) for node, weight in nodes]
