"""The public sampling methods, each with its sampler, parameters and defaults.

Stubs, benchmarks and tests follow from this table. Its rows follow from the documented methods:
each is called once, with its parameters' names as arguments, on a drawer that only takes notes.
"""

import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

from ._engine.native import SAMPLERS, Drawer, Parameter, Sampler
from ._generators.fast import FastGenerator

# These look at their arguments before they draw. Some have no sampler of their own.
_READ_THEIR_ARGUMENTS = {
    "bytes": None,
    "categorical": "categorical",
    "choice": None,
    "integers": "integers",
    "multinomial": "multinomial",
    "multivariate_hypergeometric": "multivariate_hypergeometric",
    "multivariate_normal": None,
    "permutation": None,
    "permuted": None,
    "shuffle": None,
}
_DRAW_NOTHING = {"at", "bit_generator", "lazy", "numba", "spawn", "threads"}
_OPTIONS = {"self", "size", "dtype", "out", "method"}


class Method(NamedTuple):
    """One method of `FastGenerator`."""

    name: str
    function: Callable[..., Any]
    sampler: Sampler | None
    # For each of the sampler's parameters, the name of the method's, or a fixed value. It is None
    # if the method does more than hand them on.
    arguments: tuple[str | float, ...] | None

    @property
    def signature(self) -> inspect.Signature:
        """The parameters and defaults, with ``self``."""
        return inspect.signature(self.function)

    @property
    def parameters(self) -> dict[str, Parameter]:
        """What the descriptor says of each parameter that the method shares with its sampler."""
        described = self.sampler.parameters if self.sampler else ()
        return {p.name: p for p in described if p.name in self.signature.parameters}

    @property
    def is_elementwise(self) -> bool:
        """Whether each value is one number, and has a few numbers as its parameters."""
        return self.sampler is not None and not any(p.is_list for p in self.sampler.parameters)


class _Notes(Drawer):
    def draw(
        self, sampler: Sampler, parameters: tuple[Any, ...], size: Any, dtype: Any, out: Any
    ) -> tuple[Sampler, tuple[Any, ...]]:
        return sampler, parameters


def _row(name: str) -> Method:
    function = getattr(FastGenerator, name)
    if name in _READ_THEIR_ARGUMENTS:
        sampler = _READ_THEIR_ARGUMENTS[name]
        return Method(name, function, SAMPLERS[sampler] if sampler else None, None)
    names = {own: own for own in inspect.signature(function).parameters if own not in _OPTIONS}
    return Method(name, function, *function(SimpleNamespace(_drawer=_Notes()), **names))


METHODS = {
    name: _row(name)
    for name in dir(FastGenerator)
    if not name.startswith("_") and name not in _DRAW_NOTHING
}
