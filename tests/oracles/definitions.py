"""The distributions as docs/reference/distributions.md defines them, in exact arithmetic."""

import itertools
from statistics import NormalDist

import mpmath as mp

from tests.oracles.reference import block, from_words, upper_quantile

RETRY_KEY = 0x5265747279000000


def fraction(*words):
    return (from_words(words) + mp.mpf(0.5)) / 2 ** (32 * len(words))


def normal(u):
    """Python's own inverse is good to 1e-15, and far quicker than an exact one."""
    return mp.mpf(NormalDist().inv_cdf(float(min(u, 1 - u)))) * (1 if u < 0.5 else -1)


def exact_normal(u):
    return upper_quantile(min(u, 1 - u)) * (-1 if u < 0.5 else 1)


def exponential(u):
    return -mp.log(1 - u)


def triangular(u, left, mode, right):
    if u < (mode - left) / (right - left):
        return left + mp.sqrt(u * (right - left) * (mode - left))
    return right - mp.sqrt((1 - u) * (right - left) * (right - mode))


class Methods:
    """Each takes one value's words, and its parameters. `most_retries` is that of any value."""

    def __init__(self):
        self.most_retries = 0

    def attempts(self, words):
        yield words
        for retry in itertools.count(1):
            self.most_retries = max(self.most_retries, retry)
            yield block(RETRY_KEY + retry, from_words(words))

    def standard_gamma(self, words, shape):
        d = (shape + 1 if shape < 1 else shape) - mp.mpf(1) / 3
        for w in self.attempts(words):
            z = normal(fraction(w[0], w[1]))
            v = (1 + z / mp.sqrt(9 * d)) ** 3
            if v > 0 and mp.log(fraction(w[2])) < z**2 / 2 + d * (1 - v + mp.log(v)):
                break
        return d * v * (fraction(words[0], words[3]) ** (1 / shape) if shape < 1 else 1)

    def gamma(self, words, shape, scale):
        return scale * self.standard_gamma(words, shape)

    def loggamma(self, words, shape):
        return mp.log(self.standard_gamma(words, shape))

    def chisquare(self, words, df):
        return 2 * self.standard_gamma(words, df / 2)

    def beta(self, words, a, b):
        return self.dirichlet(words, [a, b])[0]

    def dirichlet(self, words, alpha):
        gammas = [self.standard_gamma(words[4 * i : 4 * i + 4], a) for i, a in enumerate(alpha)]
        total = sum(gammas)
        return [gamma / total for gamma in gammas]

    def f(self, words, dfnum, dfden):
        return self.chisquare(words[:4], dfnum) / dfnum / (self.chisquare(words[4:], dfden) / dfden)

    def noncentral_chisquare(self, words, df, nonc):
        left = nonc - 2 * exponential(fraction(*words[6:8]))
        if left <= 0:
            return self.chisquare(words[:4], df)
        return self.chisquare(words[:4], df + 1) + (normal(fraction(*words[4:6])) + left**0.5) ** 2

    def noncentral_f(self, words, dfnum, dfden, nonc):
        top = self.noncentral_chisquare(words[:8], dfnum, nonc) / dfnum
        return top / (self.chisquare(words[8:], dfden) / dfden)

    def standard_t(self, words, df):
        radius = mp.sqrt(df * mp.expm1(2 * exponential(fraction(*words[:2])) / df))
        return radius * mp.sinpi(fraction(*words[2:]) - 0.5)

    def wald(self, words, mean, scale):
        h = mean * normal(fraction(*words[:2])) ** 2 / (2 * scale)
        r = 1 + h + mp.sqrt(h * (h + 2))
        return mean * r if fraction(*words[2:]) > r / (1 + r) else mean / r

    def vonmises(self, words, mu, kappa):
        b = 0.5 + 1 / (2 + 8 * kappa)
        for w in self.attempts(words):
            cauchy = mp.tan(mp.pi * (fraction(*w[:2]) - 0.5))
            t = cauchy * mp.sqrt(b / (b + 2 * kappa))
            c = b * (1 + cauchy**2) / (1 + t**2)
            if fraction(*w[2:]) < c * mp.exp(1 - c):
                break
        angle = mu + 2 * mp.atan(t)
        return angle - 2 * mp.pi * mp.nint(angle / (2 * mp.pi))
