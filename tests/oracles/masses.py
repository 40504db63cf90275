"""The exact chances of counts."""

import functools
import itertools

import mpmath as mp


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
PEAKED = {
    "poisson": (lambda _: (0, mp.inf), lambda k, lam: k * mp.log(lam) - lam - mp.loggamma(k + 1)),
    "binomial": (
        lambda n, _: (0, n),
        lambda k, n, p: log_choose(n, k) + k * mp.log(p) + (n - k) * mp.log1p(-p),
    ),
    "hypergeometric": (
        lambda ngood, nbad, nsample: (max(0, nsample - nbad), min(ngood, nsample)),
        of_hypergeometric,
    ),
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
        support, log_mass = PEAKED[method]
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
