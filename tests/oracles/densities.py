"""The logarithms of densities, mostly those of a function y of the value."""

import mpmath as mp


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
