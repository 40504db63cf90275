"""The distributions that are quantiles of one uniform, on uniforms that the caller made."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from numpy.typing import ArrayLike

from ._arguments.scalars import Shape
from ._docstrings import complete
from ._engine.native import Inverse
from ._engine.threads import as_thread_limit
from ._method_table import METHODS, Method
from ._methods.discrete import choose_indices
from ._methods.populations import empty_for, read_population, take
from ._methods.shared_docs import ORDERS

if TYPE_CHECKING:
    from ._quantile_methods import QuantileMethods
else:
    QuantileMethods = object

# The uniforms stand in for the first, and the second changes no value.
_LEFT_OUT = frozenset({"size", "method"})
# A method's docstring has the example for its quantiles too.
_EXAMPLE = re.compile(r">>> pb\.quantiles\(.*\n.*")
_DOCSTRING = """Return the quantiles of the distribution that ``{name}`` draws from.

Returns
-------
ndarray or number
    The uniforms and the parameters broadcast together to give its shape. If none of
    them is an array, and there is no `out`, it is one Python number.

See Also
--------
philox_bitgen.FastGenerator.{name} : Draws the uniforms too.

Notes
-----
NumPy has no such method. Unlike SciPy's ``ppf``, it gives finite values for 0 and 1.

Examples
--------
{example}
"""


def quantiles(u: ArrayLike, *, threads: int | None = None) -> Quantiles:
    """Return an object whose methods turn your own uniform numbers into a distribution's.

    The quantile at u is the value that has a share u of the distribution below it. Use
    this for quasi-random points, antithetic pairs, strata, copulas or hashes.

    Parameters
    ----------
    u : array_like of floats
        Numbers from 0 to 1, in any float type and layout. An array is not copied, so a
        method sees any change to it.
    threads : int, optional
        The most threads that one call may use, as for `Generator`. It changes no value.

    Returns
    -------
    Quantiles
        It has ``shape``, and each method whose value is a quantile of one uniform
        number.

    Raises
    ------
    ValueError
        If a number is outside [0, 1], or NaN. It gives the index of the first.

    Notes
    -----
    A method gives the value that `FastGenerator`'s would make from the leading binary
    digits of each number: 64 of them, or 32 for a float type narrower than float64. So
    unlike SciPy's ``ppf``, it gives finite values for 0 and 1. And a number at a step
    of a count's cumulative distribution gives the upper count, so that each stratum
    gets its share.

    Examples
    --------
    >>> pb.quantiles([0.05, 0.5, 0.95]).poisson(40).tolist()
    [30, 40, 51]
    >>> pb.quantiles([[0.025], [0.975]]).normal(scale=[1, 10]).round(2).tolist()
    [[-1.96, -19.6], [1.96, 19.6]]
    """
    return Quantiles(Inverse(u, as_thread_limit(threads)))


class Quantiles(QuantileMethods):
    """What `quantiles` returns: the distributions that are quantiles of one uniform number.

    Its methods have the parameters, ``dtype`` and ``out`` of `FastGenerator`'s. They
    take no ``size``, since the uniforms and the parameters broadcast. ``out`` may be
    the uniforms.

    Examples
    --------
    >>> pb.quantiles([0.1, 0.5, 0.9])
    Quantiles(shape=(3,))
    """

    __slots__ = ("_drawer",)

    def __init__(self, drawer: Inverse) -> None:
        self._drawer = drawer

    @property
    def shape(self) -> Shape:
        """The shape of the uniforms."""
        return self._drawer.u.shape

    @complete(ORDERS)
    def choice(self, a: ArrayLike, *, p: ArrayLike | None = None, axis: int = 0) -> Any:
        """Choose an item of an array, or of ``range(a)``, for each uniform number.

        Returns
        -------
        item or ndarray
            The items. Their shape is that of `a`, with that of the uniforms in place of the
            items' axis.

        Notes
        -----
        NumPy has no such method. It chooses with replacement: the indices are those of
        `integers`, or with `p` those of `categorical`.

        Examples
        --------
        >>> pb.quantiles([0.1, 0.5, 0.9]).choice(["sun", "rain"], p=[0.7, 0.3]).tolist()
        ['sun', 'sun', 'rain']
        """
        population, axis, length = read_population(a, axis)
        indices = choose_indices(self._drawer, length, self.shape, p)
        if population is None:
            return indices
        out = empty_for(population, axis, self.shape)
        take(population, axis, lambda _: indices, out, self._drawer.threads)
        return out[()] if not self.shape and population.ndim == 1 else out

    if not TYPE_CHECKING:  # A type checker would take any name for a member.

        def __getattr__(self, name: str) -> NoReturn:
            problem = f"quantiles(u) has no attribute {name!r}"
            if name == "random":
                problem += ", which would be u itself; uniform scales it"
            elif name in METHODS and METHODS[name].is_elementwise:
                problem += (
                    ": this library has no quantile function for it. For fixed parameters, "
                    "build a Tabulated, as with Tabulated.from_scipy, and pass that to draw"
                )
            elif name in METHODS:
                problem += (
                    ": its result is not one number, and so no quantile. For any distribution "
                    "of one variable, build a Tabulated and pass that to draw"
                )
            raise AttributeError(problem, name=name, obj=self)

    def __repr__(self) -> str:
        return f"Quantiles(shape={self.shape})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(quantiles, threads=self._drawer.threads), (self._drawer.u,)


def _quantile_method(method: Method) -> Callable[..., Any]:
    """Return the method without `size`. What came after that can only be given by name."""
    draw, given = method.function, method.signature.parameters
    kept = [each for name, each in given.items() if name not in _LEFT_OUT]
    most = list(given).index("size")
    kept[most:] = [each.replace(kind=each.KEYWORD_ONLY) for each in kept[most:]]
    signature = inspect.Signature(kept)

    def quantile(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) > most or (keywords and not _LEFT_OUT.isdisjoint(keywords)):
            signature.bind(*arguments, **keywords)  # It raises the error.
        return draw(*arguments, **keywords)

    vars(quantile)["__signature__"] = signature
    quantile.__name__, quantile.__qualname__ = method.name, f"Quantiles.{method.name}"
    example = re.sub(r"\n +", "\n", "\n".join(_EXAMPLE.findall(draw.__doc__ or "")))
    quantile.__doc__ = _DOCSTRING.format(name=method.name, example=example)
    return complete(draw.__doc__)(quantile)


for _method in METHODS.values():
    if _method.has_quantiles:
        setattr(Quantiles, _method.name, _quantile_method(_method))
