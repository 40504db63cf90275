"""The counts that are no plain quantiles, exactly as in docs/reference/distributions.md."""

import math

import mpmath as mp

from tests.oracles.definitions import RETRY_KEY, Methods, exponential, fraction
from tests.oracles.masses import Peaked
from tests.oracles.reference import block, from_words


def quantile(method, u, *parameters):
    return Peaked(method, *parameters).quantile(u)


def binomial(u, n, rarer_chance, is_of_failure):
    if n == 0 or rarer_chance == 0:
        return n if is_of_failure else 0
    if is_of_failure:
        return n - quantile("binomial", 1 - u, n, rarer_chance)
    return quantile("binomial", u, n, rarer_chance)


def halves(items):
    cut = 2 ** ((len(items) - 1).bit_length() - 1)
    return items[:cut], items[cut:]


def tree_sum(weights):
    return weights[0] if len(weights) == 1 else sum(map(tree_sum, halves(weights)))


def split(words, count, items, left_count):
    if len(items) == 1:
        return [count]
    left, right = halves(items)
    own = words[2 * len(left) :]
    taken = left_count(fraction(*own[:2]), count, left, right)
    return split(words, taken, left, left_count) + split(own, count - taken, right, left_count)


class CountMethods(Methods):
    def integers(self, words, low, high):
        bits, choices = 32 * len(words), high - low
        for w in self.attempts(words):
            value, remainder = divmod(from_words(w[: len(words)]) * choices, 2**bits)
            if remainder >= 2**bits % choices:
                break
        return low + value

    def negative_binomial(self, words, n, p):
        mean = self.standard_gamma(words[:4], mp.mpf(n)) * (1 - mp.mpf(p)) / p
        return quantile("poisson", fraction(*words[4:]), mean)

    def logseries(self, words, p):
        failure = -mp.expm1(mp.log1p(-mp.mpf(p)) * fraction(*words[2:]))
        return int(mp.ceil(exponential(fraction(*words[:2])) / -mp.log(failure)))

    def zipf(self, words, a, bits=63):
        b = mp.mpf(a) - 1

        def first_accepted(attempts, share):
            for w in attempts:
                x = int(mp.exp(min(exponential(share * fraction(*w[:2])) / b, 45)))
                if fraction(w[2]) * x * (1 - (1 + mp.mpf(1) / x) ** -b) <= 1 - 2**-b:
                    break
            spare = max(0, x.bit_length() - 31)
            return (x >> spare << spare) + (w[3] << spare >> 32)

        value = first_accepted(self.attempts(words), 1)
        if value < 2**bits:
            return value
        second_series = (block(RETRY_KEY + 2**16 + r, from_words(words)) for r in range(1, 99))
        return first_accepted(second_series, 1 - 2 ** (-bits * b))

    def multinomial(self, words, n, pvals):
        def left_count(u, count, left, right):
            a, b = tree_sum(left), tree_sum(right)
            return binomial(u, count, min(a, b) and min(a, b) / (a + b), a > b)

        if abs(math.fsum(pvals) - 1) > 1e-12:
            pvals = [*pvals[:-1], max(0, 1 - math.fsum(pvals[:-1]))]
        return split(words, n, pvals, left_count)

    def multivariate_hypergeometric(self, words, colors, nsample):
        def left_count(u, count, left, right):
            good, bad = sum(left), sum(right)
            if 0 in (good, bad, count):
                return min(good, count)
            return quantile("hypergeometric", u, good, bad, count)

        return split(words, nsample, colors, left_count)
