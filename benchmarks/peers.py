"""Each library's call for a case: None if it has none, and ImportError if it is not installed."""

from collections.abc import Callable
from typing import Any

import numpy as np

import philox_bitgen as pb

from .cases import Case
from .timing import Call

# The formulas below use the names of our arguments, `size` and `dtype`.
NUMPY_STAND_INS = {
    "bernoulli": "rng.random(size) < p",
    "categorical": "rng.choice(len(p), size, p=p)",
    "loggamma": "np.log(rng.standard_gamma(shape, size))",
    "truncated_beta": "rng.beta(a, b, size)",
    "truncated_binomial": "rng.binomial(n, p, size)",
    "truncated_gamma": "rng.gamma(shape, scale, size)",
    "truncated_negative_binomial": "rng.negative_binomial(n, p, size)",
    "truncated_normal": "rng.normal(loc, scale, size)",
    "truncated_poisson": "rng.poisson(lam, size)",
}
NUMPY_FLOAT32 = {"random", "standard_exponential", "standard_gamma", "standard_normal"}
MKL_NAMES = {"random": "random_sample", "integers": "randint"}
RANDOMPACK = {
    "beta": "beta(size, a=a, b=b, dtype=dtype)",
    "bytes": "raw(length)",
    "chisquare": "chi2(size, nu=df, dtype=dtype)",
    "exponential": "exp(size, scale=scale, dtype=dtype)",
    "f": "f(size, nu1=dfnum, nu2=dfden, dtype=dtype)",
    "gamma": "gamma(size, shape=shape, scale=scale, dtype=dtype)",
    "gumbel": "gumbel(size, mu=loc, beta=scale, dtype=dtype)",
    "integers": "int(low, high - 1, size=size, dtype=np.int64)",
    "lognormal": "lognormal(size, mu=mean, sigma=sigma, dtype=dtype)",
    "multivariate_normal": "mvn(size, cov, mean)",
    "normal": "normal(size, mu=loc, sigma=scale, dtype=dtype)",
    "pareto": "pareto(size, xm=1.0, alpha=a, dtype=dtype)",
    "permutation": "perm(x)",
    "random": "unif(size, dtype=dtype)",
    "standard_exponential": "exp(size, dtype=dtype)",
    "standard_gamma": "gamma(size, shape=shape, dtype=dtype)",
    "standard_normal": "normal(size, dtype=dtype)",
    "standard_t": "t(size, nu=df, dtype=dtype)",
    "uniform": "unif(size, a=low, b=high, dtype=dtype)",
    "weibull": "weibull(size, shape=a, dtype=dtype)",
}
TORCH_DISTRIBUTIONS = {
    "bernoulli": "Bernoulli(p)",
    "beta": "Beta(a, b)",
    "binomial": "Binomial(n, p)",
    "categorical": "Categorical(p)",
    "chisquare": "Chi2(df)",
    "choice": "Categorical(p)",
    "dirichlet": "Dirichlet(alpha)",
    "exponential": "Exponential(1 / scale)",
    "f": "FisherSnedecor(dfnum, dfden)",
    "gamma": "Gamma(shape, 1 / scale)",
    "geometric": "Geometric(p)",
    "gumbel": "Gumbel(loc, scale)",
    "laplace": "Laplace(loc, scale)",
    "lognormal": "LogNormal(mean, sigma)",
    "multinomial": "Multinomial(int(n), pvals)",
    "multivariate_normal": "MultivariateNormal(mean, cov)",
    "negative_binomial": "NegativeBinomial(n, 1 - p)",
    "normal": "Normal(loc, scale)",
    "pareto": "Pareto(1, a)",
    "poisson": "Poisson(lam)",
    "standard_gamma": "Gamma(shape, 1)",
    "standard_t": "StudentT(df)",
    "uniform": "Uniform(low, high)",
    "vonmises": "VonMises(mu, kappa)",
    "weibull": "Weibull(1, a)",
}
TORCH_WITH_SHARED_PARAMETERS = {
    "integers": "randint(low, high, [size])",
    "permutation": "randperm(x)",
    "random": "rand(size, dtype=dtype)",
    "standard_cauchy": "empty(size, dtype=dtype).cauchy_()",
    "standard_exponential": "empty(size, dtype=dtype).exponential_()",
    "standard_normal": "randn(size, dtype=dtype)",
    "truncated_normal": (
        "nn.init.trunc_normal_(torch.empty(size, dtype=dtype), loc, scale, low, high)"
    ),
}
JAX = {
    "bernoulli": "bernoulli(key, p, [size])",
    "beta": "beta(key, a, b, [size], dtype)",
    "binomial": "binomial(key, n, p, [size])",
    "bytes": "bits(key, [length // 4], 'uint32')",
    "categorical": "choice(key, len(p), [size], p=p)",
    "chisquare": "chisquare(key, df, [size], dtype)",
    "choice": "choice(key, a, [size], p=p)",
    "dirichlet": "dirichlet(key, alpha, [size])",
    "exponential": "exponential(key, [size], dtype) * scale",
    "f": "f(key, dfnum, dfden, [size], dtype)",
    "gamma": "gamma(key, shape, [size], dtype) * scale",
    "geometric": "geometric(key, p, [size])",
    "gumbel": "gumbel(key, [size], dtype) * scale + loc",
    "integers": "randint(key, [size], low, high)",
    "laplace": "laplace(key, [size], dtype) * scale + loc",
    "loggamma": "loggamma(key, shape, [size], dtype)",
    "logistic": "logistic(key, [size], dtype) * scale + loc",
    "lognormal": "lognormal(key, sigma, [size], dtype) * jax.numpy.exp(mean)",
    "multinomial": "multinomial(key, n, pvals, shape=(size, len(pvals)))",
    "multivariate_normal": "multivariate_normal(key, mean, cov, [size])",
    "normal": "normal(key, [size], dtype) * scale + loc",
    "pareto": "pareto(key, a, [size], dtype)",
    "permutation": "permutation(key, x)",
    "permuted": "permutation(key, x)",
    "poisson": "poisson(key, lam, [size])",
    "random": "uniform(key, [size], dtype)",
    "rayleigh": "rayleigh(key, scale, [size], dtype)",
    "standard_cauchy": "cauchy(key, [size], dtype)",
    "standard_exponential": "exponential(key, [size], dtype)",
    "standard_gamma": "gamma(key, shape, [size], dtype)",
    "standard_normal": "normal(key, [size], dtype)",
    "standard_t": "t(key, df, (size,), dtype)",
    "triangular": "triangular(key, left, mode, right, [size], dtype)",
    "truncated_normal": (
        "truncated_normal(key, (low - loc) / scale, (high - loc) / scale, [size], dtype)"
        " * scale + loc"
    ),
    "uniform": "uniform(key, [size], dtype, low, high)",
    "wald": "wald(key, mean / scale, [size], dtype) * scale",
    "weibull": "weibull_min(key, 1, a, [size], dtype)",
}


def _function(formula: str, case: Case, **others: Any) -> Call:
    return eval(f"lambda: {formula}", {"np": np, **case.names(), **others})


def ours(case: Case) -> Call:
    """Call a FastGenerator."""
    return _function(case.call("rng"), case, rng=pb.fast_rng(1))


def numpy(case: Case) -> Call:
    """Call the default generator, in float64 unless the method has a dtype."""
    rng = np.random.default_rng(1)
    if case.method in NUMPY_STAND_INS:
        return _function(NUMPY_STAND_INS[case.method], case, rng=rng)
    if case.method not in NUMPY_FLOAT32:
        case = case._replace(dtype="float64")
    return _function(case.call("rng"), case, rng=rng)


def mkl(case: Case) -> Call | None:
    """Call mkl_random's SFMT, its fastest generator."""
    import mkl_random

    rng = mkl_random.MKLRandomState(1, brng="SFMT19937")
    method = MKL_NAMES.get(case.method, case.method)
    if case.dtype != "float64" or not hasattr(rng, method):
        return None
    if method == "randint" and case.per_element:
        return None
    return _function(case.call("rng", method), case, rng=rng)


def randompack(case: Case) -> Call | None:
    """Call randompack's default generator."""
    import randompack

    if case.per_element or case.method not in RANDOMPACK:
        return None
    return _function(f"rng.{RANDOMPACK[case.method]}", case, rng=randompack.Rng())


def torch(case: Case) -> Call | None:
    """Sample from a distribution that was made beforehand, or call a function."""
    import torch

    case, dtype = case._replace(size=case.size or 1), getattr(torch, case.dtype)
    if case.method in TORCH_DISTRIBUTIONS:
        tensors = {name: torch.tensor(x, dtype=dtype) for name, x in case.arguments.items()}
        formula = f"torch.distributions.{TORCH_DISTRIBUTIONS[case.method]}"
        made: Any = _function(formula, case, torch=torch, **tensors)()
        return lambda: made.sample([] if case.per_element else [case.size])
    if case.per_element or case.method not in TORCH_WITH_SHARED_PARAMETERS:
        return None
    formula = f"torch.{TORCH_WITH_SHARED_PARAMETERS[case.method]}"
    return _function(formula, case, torch=torch, dtype=dtype)


def jax(case: Case) -> Call | None:
    """Call a compiled function, with the default generator. Scalars are compiled into it."""
    import jax

    if case.method not in JAX:
        return None
    jax.config.update("jax_enable_x64", True)
    case = case._replace(size=case.size or 1)
    arrays = {
        name: jax.numpy.asarray(x, case.dtype if x.dtype.kind == "f" else None)
        for name, x in case.arguments.items()
        if isinstance(x, np.ndarray)
    }
    formula, key = f"jax.random.{JAX[case.method]}", jax.random.key(1)
    draw = jax.jit(lambda **given: _function(formula, case, jax=jax, **given)())
    return lambda: draw(key=key, **arrays).block_until_ready()


PEERS: dict[str, Callable[[Case], Call | None]] = {
    "MKL": mkl,
    "randompack": randompack,
    "PyTorch": torch,
    "JAX": jax,
}
