"""One record for each distribution, with all that the shared tests need to know of it."""

import math
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

import mpmath as mp

from tests.oracles import densities
from tests.oracles.count_definitions import CountMethods
from tests.oracles.definitions import Methods, exact_normal, exponential, triangular
from tests.oracles.densities import located, log_odds, of_log_gamma, of_log_odds, same
from tests.oracles.masses import PEAKED, constant, of_negative_binomial

LARGEST, LEAST = sys.float_info.max, math.ulp(0)
BELOW_1, BELOW_2, BELOW_10 = (math.nextafter(x, 0) for x in (1, 2, 10))
UNEVEN = [0.001, 0, 0.499, 0.25, 0, 0.2499, 0.0001, 0]


class Distribution(NamedTuple):
    # A valid value for each parameter, in order.
    arguments: dict
    # Where its fit is tested and its values are pinned: from the tiny to the huge, and on both
    # sides of each change of method.
    grid: Sequence = ()
    # A rising function y of the value whose density is smooth, and the logarithm of that density.
    density: tuple | None = None
    # The ends of y's range, with any corners of its density between them.
    support: Callable = lambda *_: (-mp.inf, mp.inf)
    # For a count, as in PEAKED.
    mass: tuple | None = None
    # The exact value at u; or its logarithm, and for pareto that of 1 more than the value.
    quantile: Callable | None = None
    log_quantile: Callable | None = None
    # It is a quantile, and has tests of its own for that.
    is_quantile: bool = False
    # Otherwise, the exact value from its words, and how many those are.
    definition: Callable | None = None
    words: int | None = None
    # Too far out for any test of fit: nearly every value is the same.
    extremes: Sequence = ()


def singly(*values):
    return [(value,) for value in values]


REALS = {
    "random": Distribution({}),
    "uniform": Distribution(
        {"low": -1, "high": 2},
        [(-1, 2)],
        (same, lambda y, low, high: -mp.log(high - low)),
        support=lambda low, high: (low, high),
        is_quantile=True,
    ),
    "standard_normal": Distribution({}, is_quantile=True),
    "normal": Distribution(
        {"loc": 1, "scale": 2},
        [(0.3, 1.5)],
        (same, densities.of_normal),
        quantile=lambda u, loc, scale: loc + scale * exact_normal(u),
    ),
    "truncated_normal": Distribution({"loc": -3, "low": 1}, is_quantile=True),
    "truncated_gamma": Distribution({"shape": 0.7, "scale": 2, "low": 1}, is_quantile=True),
    "truncated_beta": Distribution({"a": 2, "b": 3, "low": 0.25, "high": 0.75}, is_quantile=True),
    "lognormal": Distribution(
        {"mean": 1, "sigma": 2},
        [(0.3, 1.5)],
        (mp.log, densities.of_normal),
        log_quantile=lambda u, mean, sigma: mean + sigma * exact_normal(u),
    ),
    "standard_exponential": Distribution({}, quantile=exponential),
    "exponential": Distribution(
        {"scale": 2},
        [(1.5,)],
        (mp.log, lambda y, scale: of_log_gamma(y, 1, scale)),
        quantile=lambda u, scale: scale * exponential(u),
    ),
    "laplace": Distribution(
        {"loc": 1, "scale": 2},
        [(0.3, 1.5)],
        (same, located(lambda z: -abs(z) - mp.ln2)),
        support=lambda loc, _: (-mp.inf, loc, mp.inf),
        quantile=lambda u, loc, scale: loc + scale * mp.log(2 * u if u < 0.5 else 0.5 / (1 - u)),
    ),
    "logistic": Distribution(
        {"loc": 1, "scale": 2},
        [(0.3, 1.5)],
        (same, located(lambda z: of_log_odds(z, 1, 1))),
        quantile=lambda u, loc, scale: loc + scale * mp.log(u / (1 - u)),
    ),
    "gumbel": Distribution(
        {"loc": 1, "scale": 2},
        [(0.3, 1.5)],
        (same, located(lambda z: of_log_gamma(-z, 1))),
        quantile=lambda u, loc, scale: loc - scale * mp.log(-mp.log(u)),
    ),
    "weibull": Distribution(
        {"a": 2},
        [(2.5,)],
        (mp.log, lambda y, a: mp.log(a) + of_log_gamma(a * y, 1)),
        log_quantile=lambda u, a: mp.log(exponential(u)) / a,
    ),
    "pareto": Distribution(
        {"a": 2},
        [(2.5,)],
        (mp.log, lambda y, a: of_log_odds(y, 1, a)),
        log_quantile=lambda u, a: exponential(u) / a,
    ),
    "power": Distribution(
        {"a": 2},
        [(2.5,)],
        (log_odds, lambda y, a: of_log_odds(y, a, 1)),
        log_quantile=lambda u, a: mp.log(u) / a,
    ),
    "rayleigh": Distribution(
        {"scale": 2},
        [(1.5,)],
        (mp.log, lambda y, scale: mp.ln2 + of_log_gamma(2 * y, 1, 2 * scale**2)),
        quantile=lambda u, scale: scale * mp.sqrt(2 * exponential(u)),
    ),
    "triangular": Distribution(
        {"left": -1, "mode": 0.5, "right": 3},
        [(-1, 0.3, 2)],
        (same, densities.of_triangular),
        support=lambda left, mode, right: (left, mode, right),
        quantile=triangular,
    ),
    "standard_cauchy": Distribution(
        {},
        [()],
        (mp.asinh, lambda y: densities.of_asinh_t(y, mp.mpf(1))),
        quantile=lambda u: mp.tan(mp.pi * (u - 0.5)),
    ),
    "standard_gamma": Distribution(
        {"shape": 2},
        singly(1e-4, 0.1, BELOW_1, 1, 2.5, 100, 1e9, 1e29),
        (mp.log, of_log_gamma),
        definition=Methods.standard_gamma,
        words=4,
    ),
    "gamma": Distribution(
        {"shape": 0.5, "scale": 3},
        [(0.001, 1e300), (0.5, 1e-320), (1.2, 1e308)],
        (mp.log, of_log_gamma),
        definition=Methods.gamma,
        words=4,
        extremes=[(LEAST, LARGEST), (1e-300, 1), (LARGEST, 0.5), (0.5, LARGEST), (3, LEAST)],
    ),
    "loggamma": Distribution(
        {"shape": 0.5},
        singly(1e-12, 0.001, 1, 1e12),
        (same, of_log_gamma),
        definition=Methods.loggamma,
        words=4,
        extremes=singly(1e-200, 1e-307, LEAST, LARGEST),
    ),
    "chisquare": Distribution(
        {"df": 3},
        singly(0.01, BELOW_2, 2, 1e6),
        (mp.log, lambda y, df: of_log_gamma(y, df / 2, 2)),
        definition=Methods.chisquare,
        words=4,
        extremes=singly(LEAST, LARGEST),
    ),
    "beta": Distribution(
        {"a": 2, "b": 3},
        [(0.001, 0.002), (0.5, 0.5), (BELOW_1, 1), (2, 3), (0.3, 1e100), (1e12, 1), (1e17, 3e17)],
        (log_odds, of_log_odds),
        definition=Methods.beta,
        words=8,
        extremes=[(LEAST,) * 2, (1e-310, 3e-310), (LARGEST,) * 2, (LARGEST, 0.5), (2, LARGEST)],
    ),
    "f": Distribution(
        {"dfnum": 3, "dfden": 7},
        [(0.002, 0.003), (BELOW_2, 2), (5, 8), (1e80, 3), (1e17, 1e16)],
        (mp.log, densities.of_log_f),
        definition=Methods.f,
        words=8,
        extremes=[(1e-310, 3e-310), (LARGEST, LARGEST), (1e300, 0.5), (0.01, 1e300)],
    ),
    "noncentral_chisquare": Distribution(
        {"df": 3, "nonc": 2},
        [(0.01, 0.5), (0.99, 3), (1, 3), (5, 0), (2, 1e-3), (40, 90), (3, 1e16)],
        (mp.log, densities.of_log_noncentral_chisquare),
        definition=Methods.noncentral_chisquare,
        words=8,
        extremes=[(LEAST, 2), (1, 1e308), (1e307, 1e307)],
    ),
    "noncentral_f": Distribution(
        {"dfnum": 3, "dfden": 7, "nonc": 2},
        [(0.01, 0.01, 1), (0.99, BELOW_2, 3), (2, 2, 0), (5, 8, 3), (3, 40, 1e12)],
        (mp.log, densities.of_log_noncentral_f),
        definition=Methods.noncentral_f,
        words=12,
        extremes=[(1e-306, 3, 2), (1e300, 2, 1e308), (1e10, 0.5, 1e308)],
    ),
    "standard_t": Distribution(
        {"df": 3},
        singly(0.001, 0.01, 1, 5, 1e6, 1e59, 1e61),
        (mp.asinh, densities.of_asinh_t),
        definition=Methods.standard_t,
        words=4,
        extremes=singly(1e-300, 1e100, LARGEST),
    ),
    "wald": Distribution(
        {"mean": 2, "scale": 3},
        [(2, 3), (1, 1e-6), (1, 1e16), (2e30, 1), (1e200, 1e-200)],
        (mp.log, densities.of_log_wald),
        definition=Methods.wald,
        words=4,
        extremes=[(LARGEST, 1), (1, LARGEST), (1e300, 1e-300), (1e30, 1), (LARGEST, LARGEST)],
    ),
    "vonmises": Distribution(
        {"mu": 3, "kappa": 2},
        [(0, 0), (1, 1e-9), (0.3, 0.5), (3, 2.5), (-100, 30), (0, 1e7), (0, 1e40)],
        (same, densities.of_vonmises),
        support=lambda *_: (-mp.pi, +mp.pi),
        definition=Methods.vonmises,
        words=4,
        extremes=[(0, 1e300), (0, LARGEST), (1e15, 2), (-2e16, 2), (-math.pi, 1e6)],
    ),
}
COUNTS = {
    "poisson": Distribution(
        {"lam": 20},
        singly(0.001, 4, BELOW_10, 10, 100, 10001, 2**20 - 1, 2**20, 9e18),
        mass=PEAKED["poisson"],
        is_quantile=True,
    ),
    "binomial": Distribution(
        {"n": 30, "p": 0.4},
        [
            *[(1, 0.3), (19, 0.5), (20, 0.5), (100, 0.3), (100, 0.95)],
            *[(10**6, 0.6), (10**18, 1e-16), (2**63 - 1, 0.75)],
        ],
        mass=PEAKED["binomial"],
        is_quantile=True,
    ),
    "truncated_poisson": Distribution({"lam": 20, "low": 18}, is_quantile=True),
    "truncated_binomial": Distribution({"n": 30, "p": 0.4, "high": 13}, is_quantile=True),
    "truncated_negative_binomial": Distribution({"n": 2.5, "p": 0.2, "low": 1}, is_quantile=True),
    "geometric": Distribution(
        {"p": 0.1},
        singly(0.999, 0.5, 0.01, 2**-30, 0.99 * 2**-30, 5e-17, 1e-19),
        mass=(lambda _: (1, mp.inf), lambda k, p: mp.log(p) + (k - 1) * mp.log1p(-p)),
        is_quantile=True,
    ),
    "bernoulli": Distribution(
        {"p": 0.3},
        singly(0.001, 0.5, 0.9),
        mass=(lambda _: (0, 1), lambda k, p: mp.log(p if k else 1 - p)),
        is_quantile=True,
    ),
    "negative_binomial": Distribution(
        {"n": 2.5, "p": 0.2},
        [(0.01, 0.01), (1, 0.5), (5.5, 0.3), (1e9, 1 - 1e-8), (3, 1e-17)],
        mass=(lambda *_: (0, mp.inf), of_negative_binomial),
        definition=CountMethods.negative_binomial,
    ),
    "hypergeometric": Distribution(
        {"ngood": 20, "nbad": 30, "nsample": 15},
        [
            *[(1, 2, 1), (5, 40, 5), (15, 15, 10), (900, 100, 700)],
            *[(3, 10**9 - 1, 5 * 10**8), (10**9 - 1, 10**9 - 1, 10**9)],
        ],
        mass=PEAKED["hypergeometric"],
        is_quantile=True,
    ),
    "zipf": Distribution(
        {"a": 2},
        singly(1.001, 1.1, 2, 12),
        mass=(lambda _: (1, mp.inf), lambda k, a: -a * mp.log(k) - mp.log(constant(mp.zeta, a))),
        definition=CountMethods.zipf,
    ),
    "logseries": Distribution(
        {"p": 0.9},
        singly(0.001, 0.7, 0.9999, 1 - 2**-53),
        mass=(lambda _: (1, mp.inf), lambda k, p: k * mp.log(p) - mp.log(-k * mp.log1p(-p))),
        definition=CountMethods.logseries,
    ),
    "integers": Distribution(
        {"low": 5, "high": 50},
        [(-3, 4), (0, 2**32 - 1), (0, 2**32 + 1), (-(2**62), 2**62 + 2**61)],
        mass=(lambda low, high: (low, high - 1), lambda _, low, high: -mp.log(high - low)),
        definition=CountMethods.integers,
    ),
    "categorical": Distribution(
        {"p": [1, 2, 3]}, singly(UNEVEN, [1 / k for k in range(1, 5001)]), is_quantile=True
    ),
}
# Each value is a row, whose components are fitted one at a time.
ROWS = {
    "dirichlet": Distribution(
        {"alpha": [1, 2, 3]},
        singly([0.01] * 3, [0.124, 1, 2], [0.125, 1, 2], [1e12, 3e12]),
        definition=Methods.dirichlet,
    ),
    "multinomial": Distribution(
        {"n": 20, "pvals": [0.1, 0.6, 0.3]},
        [(7, UNEVEN), (10**15, [0.3, 0.6, 0.1])],
        definition=CountMethods.multinomial,
    ),
    "multivariate_hypergeometric": Distribution(
        {"colors": [5, 20, 9], "nsample": 12},
        [([5, 0, 9, 2, 30], 20), ([10**8, 3 * 10**8, 10**4], 10**8)],
        definition=CountMethods.multivariate_hypergeometric,
    ),
}

DISTRIBUTIONS = REALS | COUNTS | ROWS
ARGUMENTS = {name: each.arguments for name, each in DISTRIBUTIONS.items()} | {"choice": {"a": 40}}
GRIDS = {name: each.grid for name, each in DISTRIBUTIONS.items() if each.grid}
EXACT_QUANTILES = [name for name, each in REALS.items() if each.quantile or each.log_quantile]
QUANTILES = EXACT_QUANTILES + [name for name, each in DISTRIBUTIONS.items() if each.is_quantile]
# `quantiles` has these too, with other values than the generator's.
TWINNED = ["standard_gamma", "gamma", "chisquare", "beta", "f", "standard_t"]
TWINNED += ["negative_binomial", "integers"]


def allowed_range(method, parameters, u, tolerance):
    """Return the least and the greatest quantile that the documented accuracy allows."""
    if REALS[method].log_quantile:
        y = REALS[method].log_quantile(u, *parameters)
        error = tolerance * (max(1, abs(y)) if method != "pareto" else y)
        function = mp.expm1 if method == "pareto" else mp.exp
        return [function(min(max(end, -800), 800)) for end in (y - error, y + error)]
    exact, scale = REALS[method].quantile(u, *parameters), 0
    if method == "triangular":
        scale = parameters[2] - parameters[0] if parameters[0] != 0 else 0
    elif "loc" in ARGUMENTS[method]:
        scale = parameters[1]
    error = tolerance * max(abs(exact), scale)
    return exact - error, exact + error
