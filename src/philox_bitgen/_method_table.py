"""The sampling methods that the generators, `lazy`, `Streams` and the handles share.

`quantiles`, numba's methods, the stubs, the C functions and the benchmark follow from this table.
Its rows follow from the documented methods: each is called once, with its parameters' names as
arguments, on a drawer that only takes notes.
"""

import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

from ._docstrings import parameter_names
from ._engine.native import SAMPLERS, Drawer, Parameter, Sampler
from ._methods.any_law import AnyLaw
from ._methods.continuous import Continuous
from ._methods.discrete import Discrete
from ._methods.multivariate_normal import MultivariateNormal
from ._orders.methods import Orders

# These look at their arguments before they draw, so their samplers are listed.
_READ_THEIR_ARGUMENTS = {
    "categorical": ["categorical", "categorical_logits"],
    "draw": ["draw", "draw_discrete"],
    **{name: [name] for name in ("integers", "multinomial", "multivariate_hypergeometric")},
    **{name: [] for name in (*vars(Orders), *vars(MultivariateNormal))},
}
OPTIONS = frozenset({"size", "dtype", "out", "method"})


class Method(NamedTuple):
    """One method of `FastGenerator`."""

    name: str
    function: Callable[..., Any]
    # If there are several, the first parameter that a call gives decides among them.
    samplers: tuple[Sampler, ...]
    # For each of the sampler's parameters, the name of the method's, or a fixed value. It is None
    # if the method does more than hand them on.
    arguments: tuple[str | float, ...] | None

    @property
    def sampler(self) -> Sampler | None:
        """The first, if it has any of its own."""
        return self.samplers[0] if self.samplers else None

    @property
    def signature(self) -> inspect.Signature:
        """The parameters and defaults, with ``self``."""
        return inspect.signature(self.function)

    @property
    def parameters(self) -> dict[str, Parameter]:
        """What the descriptors say of each parameter that the method shares with a sampler."""
        own = parameter_names(self.function)
        return {p.name: p for each in self.samplers for p in each.parameters if p.name in own}

    @property
    def is_elementwise(self) -> bool:
        """Whether each value is one number, and has a few numbers as its parameters."""
        return self.sampler is not None and not any(
            p.is_list or p.is_law for p in self.sampler.parameters
        )

    @property
    def takes_a_law(self) -> bool:
        """Whether it has a sampler for continuous laws, and then one for discrete ones."""
        return self.sampler is not None and any(p.is_law for p in self.sampler.parameters)

    @property
    def has_quantiles(self) -> bool:
        """Whether `quantiles` has it too."""
        return self.sampler is not None and self.sampler.quantile is not None


class _Notes(Drawer):
    def draw(
        self, sampler: Sampler, parameters: tuple[Any, ...], size: Any, dtype: Any, out: Any
    ) -> tuple[tuple[Sampler], tuple[Any, ...]]:
        return (sampler,), parameters


def _row(name: str, function: Callable[..., Any]) -> Method:
    if name in _READ_THEIR_ARGUMENTS:
        samplers = tuple(SAMPLERS[each] for each in _READ_THEIR_ARGUMENTS[name])
        return Method(name, function, samplers, None)
    names = {own: own for own in parameter_names(function)[1:] if own not in OPTIONS}
    return Method(name, function, *function(SimpleNamespace(_drawer=_Notes()), **names))


_MIXINS: tuple[type, ...] = AnyLaw, Continuous, Discrete, MultivariateNormal, Orders
_MEMBERS = {name: member for mixin in _MIXINS for name, member in vars(mixin).items()}
METHODS = {name: _row(name, _MEMBERS[name]) for name in sorted(_MEMBERS) if name[0] != "_"}
