"""Valid arguments for each method that draws by a sampler."""

# NumPy's names for the parameters, each with a valid value.
CONTINUOUS = {
    "random": {},
    "uniform": {"low": -1, "high": 2},
    "standard_normal": {},
    "normal": {"loc": 1, "scale": 2},
    "lognormal": {"mean": 1, "sigma": 2},
    "standard_exponential": {},
    "exponential": {"scale": 2},
    "laplace": {"loc": 1, "scale": 2},
    "logistic": {"loc": 1, "scale": 2},
    "gumbel": {"loc": 1, "scale": 2},
    "weibull": {"a": 2},
    "pareto": {"a": 2},
    "power": {"a": 2},
    "rayleigh": {"scale": 2},
    "triangular": {"left": -1, "mode": 0.5, "right": 3},
    "standard_cauchy": {},
    "standard_gamma": {"shape": 2},
    "gamma": {"shape": 0.5, "scale": 3},
    "chisquare": {"df": 3},
    "noncentral_chisquare": {"df": 3, "nonc": 2},
    "beta": {"a": 2, "b": 3},
    "f": {"dfnum": 3, "dfden": 7},
    "noncentral_f": {"dfnum": 3, "dfden": 7, "nonc": 2},
    "standard_t": {"df": 3},
    "wald": {"mean": 2, "scale": 3},
    "vonmises": {"mu": 3, "kappa": 2},
    "dirichlet": {"alpha": [1, 2, 3]},
}
COUNTS = {
    "poisson": {"lam": 20},
    "binomial": {"n": 30, "p": 0.4},
    "geometric": {"p": 0.1},
    "negative_binomial": {"n": 2.5, "p": 0.2},
    "hypergeometric": {"ngood": 20, "nbad": 30, "nsample": 15},
    "zipf": {"a": 2},
    "logseries": {"p": 0.9},
}
# These have tests of their own arguments.
CHOICES = {
    "integers": {"low": 5, "high": 50},
    "choice": {"a": 40},
    "multinomial": {"n": 20, "pvals": [0.1, 0.6, 0.3]},
    "multivariate_hypergeometric": {"colors": [5, 20, 9], "nsample": 12},
}
NEW = {"loggamma": {"shape": 0.5}, "bernoulli": {"p": 0.3}, "categorical": {"p": [1, 2, 3]}}
METHODS = CONTINUOUS | COUNTS | CHOICES
