"""Each continuous distribution's exact density, and the parameters at which its fit is tested."""

import math

import mpmath as mp

BELOW_1, BELOW_2 = math.nextafter(1, 0), math.nextafter(2, 0)
# From the tiny to the huge, and on both sides of each change of method.
GRIDS = {
    "uniform": [(-1, 2)],
    "normal": [(0.3, 1.5)],
    "lognormal": [(0.3, 1.5)],
    "exponential": [(1.5,)],
    "laplace": [(0.3, 1.5)],
    "logistic": [(0.3, 1.5)],
    "gumbel": [(0.3, 1.5)],
    "weibull": [(2.5,)],
    "pareto": [(2.5,)],
    "power": [(2.5,)],
    "rayleigh": [(1.5,)],
    "triangular": [(-1, 0.3, 2)],
    "standard_cauchy": [()],
    "standard_gamma": [(a,) for a in (1e-4, 0.1, BELOW_1, 1, 2.5, 100, 1e9, 1e29)],
    "gamma": [(0.001, 1e300), (0.5, 1e-320), (1.2, 1e308)],
    "loggamma": [(1e-12,), (0.001,), (1,), (1e12,)],
    "chisquare": [(0.01,), (BELOW_2,), (2,), (1e6,)],
    "beta": [
        (0.001, 0.002),
        (0.5, 0.5),
        (BELOW_1, 1),
        (2, 3),
        (0.3, 1e100),
        (1e12, 1),
        (1e17, 3e17),
    ],
    "f": [(0.002, 0.003), (BELOW_2, 2), (5, 8), (1e80, 3), (1e17, 1e16)],
    "noncentral_chisquare": [
        (0.01, 0.5),
        (0.99, 3),
        (1, 3),
        (5, 0),
        (2, 1e-3),
        (40, 90),
        (3, 1e16),
    ],
    "noncentral_f": [(0.01, 0.01, 1), (0.99, BELOW_2, 3), (2, 2, 0), (5, 8, 3), (3, 40, 1e12)],
    "standard_t": [(0.001,), (0.01,), (1,), (5,), (1e6,), (1e59,), (1e61,)],
    "wald": [(2, 3), (1, 1e-6), (1, 1e16), (2e30, 1), (1e200, 1e-200)],
    "vonmises": [(0, 0), (1, 1e-9), (0.3, 0.5), (3, 2.5), (-100, 30), (0, 1e7), (0, 1e40)],
    "dirichlet": [([0.01] * 3,), ([0.124, 1, 2],), ([0.125, 1, 2],), ([1e12, 3e12],)],
}


def log_beta(a, b):
    return mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)


def softplus(y):
    return max(y, 0) + mp.log1p(mp.exp(-abs(y)))


def of_log_gamma(y, shape, scale=1):
    y -= mp.log(scale)
    return shape * y - mp.exp(min(max(y, -800), 800)) - mp.loggamma(shape)


def of_log_odds(y, a, b):
    return -a * softplus(-y) - b * softplus(y) - log_beta(a, b)


def of_log_f(y, dfnum, dfden):
    return of_log_odds(y + mp.log(dfnum / dfden), dfnum / 2, dfden / 2)


def of_log_noncentral_chisquare(y, df, nonc):
    return of_log_gamma(y, df / 2, 2) - nonc / 2 + mp.log(mp.hyp0f1(df / 2, nonc * mp.exp(y) / 4))


def of_log_noncentral_f(y, dfnum, dfden, nonc):
    share = mp.sigmoid(y + mp.log(dfnum / dfden))
    mixture = mp.hyp1f1((dfnum + dfden) / 2, dfnum / 2, nonc / 2 * share)
    return of_log_f(y, dfnum, dfden) - nonc / 2 + mp.log(mixture)


def of_asinh_t(y, df):
    constant = mp.log(df) / 2 + log_beta(df / 2, 0.5)
    return mp.log(mp.cosh(y)) - (df + 1) / 2 * mp.log1p(mp.sinh(y) ** 2 / df) - constant


def of_log_wald(y, mean, scale):
    x = mp.exp(y)
    return (mp.log(scale / (2 * mp.pi)) - y) / 2 - scale * (x - mean) ** 2 / (2 * mean**2 * x)


def of_vonmises(y, mu, kappa):
    return kappa * mp.cos(y - mu) - mp.log(2 * mp.pi * mp.besseli(0, kappa))


def of_triangular(y, left, mode, right):
    height = (y - left) / (mode - left) if y < mode else (right - y) / (right - mode)
    return mp.log(2 * height / (right - left))


def located(standard):
    return lambda y, loc, scale: standard((y - loc) / scale) - mp.log(scale)


def same(x):
    return x


def log_odds(x):
    return mp.log(x / (1 - x)) if x < 1 else mp.inf


of_normal = located(lambda z: -(z**2 + mp.log(2 * mp.pi)) / 2)

# A rising function y of the value whose density is smooth, and the logarithm of that density.
DENSITIES = {
    "uniform": (same, lambda y, low, high: -mp.log(high - low)),
    "normal": (same, of_normal),
    "lognormal": (mp.log, of_normal),
    "exponential": (mp.log, lambda y, scale: of_log_gamma(y, 1, scale)),
    "laplace": (same, located(lambda z: -abs(z) - mp.ln2)),
    "logistic": (same, located(lambda z: of_log_odds(z, 1, 1))),
    "gumbel": (same, located(lambda z: of_log_gamma(-z, 1))),
    "weibull": (mp.log, lambda y, a: mp.log(a) + of_log_gamma(a * y, 1)),
    "pareto": (mp.log, lambda y, a: of_log_odds(y, 1, a)),
    "power": (log_odds, lambda y, a: of_log_odds(y, a, 1)),
    "rayleigh": (mp.log, lambda y, scale: mp.ln2 + of_log_gamma(2 * y, 1, 2 * scale**2)),
    "triangular": (same, of_triangular),
    "standard_cauchy": (mp.asinh, lambda y: of_asinh_t(y, mp.mpf(1))),
    "standard_gamma": (mp.log, of_log_gamma),
    "gamma": (mp.log, of_log_gamma),
    "loggamma": (same, of_log_gamma),
    "chisquare": (mp.log, lambda y, df: of_log_gamma(y, df / 2, 2)),
    "beta": (log_odds, of_log_odds),
    "f": (mp.log, of_log_f),
    "noncentral_chisquare": (mp.log, of_log_noncentral_chisquare),
    "noncentral_f": (mp.log, of_log_noncentral_f),
    "standard_t": (mp.asinh, of_asinh_t),
    "wald": (mp.log, of_log_wald),
    "vonmises": (same, of_vonmises),
}
# The ends of y's range, with any corners of its density between them.
SUPPORTS = {
    "uniform": lambda low, high: (low, high),
    "triangular": lambda left, mode, right: (left, mode, right),
    "laplace": lambda loc, _: (-mp.inf, loc, mp.inf),
    "vonmises": lambda *_: (-mp.pi, +mp.pi),
}
