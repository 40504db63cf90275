"""A call of every sampling method, with the typical parameters of its sampler's descriptor."""

from typing import Any, NamedTuple

import numpy as np

import philox_bitgen as pb
from philox_bitgen import _method_table

VALUES = 2**20
# Only the generators have `bytes`, so the table lacks it.
BYTES = _method_table.Method("bytes", pb.FastGenerator.bytes, (), None)
# laws.py has `draw`, which NumPy cannot stand beside.
EVERY_METHOD = sorted({**_method_table.METHODS, "bytes": BYTES}.items())
METHODS = {name: method for name, method in EVERY_METHOD if not method.takes_a_law}
NUMPYS_METHODS = [name for name in METHODS if hasattr(np.random.Generator, name)]
WEIGHTS = np.random.default_rng(0).dirichlet(np.ones(1000))
# For the methods whose arguments are not simply their sampler's numbers.
ARGUMENTS: dict[str, dict[str, Any]] = {
    "bytes": {"length": 8 * VALUES},
    "categorical": {"p": WEIGHTS},
    "choice": {"a": len(WEIGHTS), "p": WEIGHTS},
    "dirichlet": {"alpha": np.array([0.5, 1, 2, 4])},
    "integers": {"low": 0, "high": 1000},
    "multinomial": {"n": 100, "pvals": np.array([0.1, 0.2, 0.3, 0.4])},
    "multivariate_hypergeometric": {"colors": np.array([100, 200, 300, 400]), "nsample": 100},
    "multivariate_normal": {"mean": np.zeros(4), "cov": 0.7 + 0.3 * np.eye(4)},
    "permutation": {"x": VALUES},
    "permuted": {"x": np.arange(VALUES)},
    "shuffle": {"x": np.arange(VALUES)},
}


class Case(NamedTuple):
    """The arguments of a call for 2**20 values."""

    method: str
    arguments: dict[str, Any]
    size: int | None
    dtype: str = "float64"
    per_element: bool = False

    def call(self, owner: str, method: str | None = None) -> str:
        """Return the call as a statement, for a namespace that has `names`."""
        given = [f"{name}={name}" for name in self.arguments]
        # mkl_random 1.5 crashes if it is given a size beside an array parameter.
        given += ["size=size"] if self.size and not self.per_element else []
        given += ["dtype=dtype"] if self.dtype != "float64" else []
        return f"{owner}.{method or self.method}({', '.join(given)})"

    def names(self) -> dict[str, Any]:
        """Return what `call` refers to."""
        return {**self.arguments, "size": self.size, "dtype": np.dtype(self.dtype).type}

    def spread(self, count: int) -> "Case":
        """Give each element its own parameters, from half to all of the typical ones."""
        rng = np.random.default_rng(0)
        arrays = {
            name: (value * rng.uniform(0.5, 1, count)).astype(type(value))
            for name, value in self.arguments.items()
        }
        return self._replace(arguments=arrays, size=count, per_element=True)

    @property
    def is_elementwise(self) -> bool:
        """Whether each value has its own few numbers as parameters."""
        return METHODS[self.method].is_elementwise


def typical_case(method: str) -> Case:
    """Return the call with shared parameters and the default type."""
    rng, row = pb.fast_rng(1), METHODS[method]
    arguments = ARGUMENTS.get(method) or {name: p.typical for name, p in row.parameters.items()}
    if "size" not in row.signature.parameters:
        return Case(method, arguments, None)
    return Case(method, arguments, VALUES // np.size(getattr(rng, method)(**arguments)))


def cases_of(method: str) -> list[Case]:
    """Return it in each real type, with shared parameters and with one set for each element."""
    cases = [typical_case(method)]
    sampler = METHODS[method].sampler
    if sampler and "float32" in sampler.words:
        cases.append(cases[0]._replace(dtype="float32"))
    if cases[0].is_elementwise and cases[0].arguments:
        cases += [case.spread(VALUES) for case in cases]
    return cases
