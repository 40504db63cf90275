"""The incomplete gamma and beta functions in mpmath, for shapes at which its own give up.

A beta is described by t = log(x / (1 - x)), and a gamma by t = log(x).
"""

import functools

import mpmath as mp
from mpmath.calculus.quadrature import GaussLegendre

DIGITS = 45


def digits_for(*numbers):
    """A huge shape cancels digits in the density, and a tiny one in the mass above a point."""
    sizes = [int(mp.log10(x)) for x in numbers if 0 < x < mp.inf]
    return DIGITS + 25 + max(0, *sizes) - min(0, *sizes)


@functools.cache
def gauss_nodes():
    return GaussLegendre(mp.mp).calc_nodes(4, 4 * DIGITS)


class Law:
    def tails(self, t):
        """Return the chances below and above t."""
        if mp.isinf(t):
            return (mp.mpf(t > 0), mp.mpf(t < 0))
        slope, curvature = self.bends(t)
        if abs(slope) + mp.sqrt(curvature) < 30:
            return self.tails_by_series(t)
        far = self.integral_from(t, -1 if slope > 0 else 1)
        return (far, 1 - far) if slope > 0 else (1 - far, far)

    def integral_from(self, t, direction):
        top, total = self.log_density(t), 0
        while self.log_density(t) > top - 2 * DIGITS:
            slope, curvature = self.bends(t)
            half = 1 / (abs(slope) / 6 + mp.sqrt(curvature))
            t += direction * half
            total += half * mp.fdot(
                (weight, mp.exp(self.log_density(t + half * x) - top))
                for x, weight in gauss_nodes()
            )
            t += direction * half
        return total * mp.exp(top)

    def quantile(self, u, low, high, start):
        """Return the t at u between two bounds, by Newton's method on a tail's logarithm."""
        ends = self.tails(low), self.tails(high)
        wanted = [(1 - u) * first + u * second for first, second in zip(*ends, strict=True)]
        side, t = int(wanted[1] < wanted[0]), start
        for _ in range(200):
            tail = self.tails(t)[side]
            reach = tail / mp.exp(self.log_density(t))
            step = (-1) ** side * mp.log(wanted[side] / tail) * reach
            limit = max(1, abs(t))
            t = min(max(t + max(-limit, min(step, limit)), low), high)
            if abs(step) < 1e-4 * min(reach, limit):
                return t
        raise ArithmeticError("the start is too far from the quantile")


class Gamma(Law):
    def __init__(self, a):
        self.a = mp.mpf(a)
        self.peak, self.log_total = mp.log(self.a), mp.loggamma(self.a)

    def log_density(self, t):
        return self.a * t - mp.exp(t) - self.log_total

    def bends(self, t):
        return self.a - mp.exp(t), mp.exp(t)

    def tails_by_series(self, t):
        below = mp.exp(self.log_density(t)) / self.a * mp.hyp1f1(1, self.a + 1, mp.exp(t))
        return below, 1 - below


class Beta(Law):
    def __init__(self, a, b):
        self.a, self.b = a, b = mp.mpf(a), mp.mpf(b)
        self.peak = mp.log(a / b)
        self.log_total = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)

    def log_density(self, t):
        own = self.a if t < 0 else self.b
        return -own * abs(t) - (self.a + self.b) * mp.log(1 + mp.exp(-abs(t))) - self.log_total

    def bends(self, t):
        x, y = 1 / (1 + mp.exp(-t)), 1 / (1 + mp.exp(t))
        return self.a * y - self.b * x, (self.a + self.b) * x * y

    def tails_by_series(self, t):
        own, x = self.a if t < 0 else self.b, 1 / (1 + mp.exp(abs(t)))
        term = total = mp.mpf(1)
        n = 0
        while term > total * mp.eps:
            term *= (self.a + self.b + n) * x / (own + 1 + n)
            total, n = total + term, n + 1
        near = mp.exp(self.log_density(t)) * total / own
        return (near, 1 - near) if t < 0 else (1 - near, near)


def count_tails(family, parameters, cut):
    """Return the chances of the counts below `cut`, and of those from it on."""
    size, p = mp.mpf(parameters[0]), mp.mpf(parameters[-1])
    if cut <= 0 or cut == mp.inf or (family == "binomial" and cut > size):
        return mp.mpf(cut > 0), mp.mpf(cut <= 0)
    if family == "poisson":
        return Gamma(cut).tails(mp.log(size))[::-1]
    if family == "binomial":
        return Beta(cut, size + 1 - cut).tails(mp.log(p / (1 - p)))[::-1]
    return Beta(cut, size).tails(mp.log((1 - p) / p))[::-1]
