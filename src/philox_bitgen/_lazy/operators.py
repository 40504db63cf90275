"""Python's operators, for a class whose ``self[...]`` is an array."""

import operator
from collections.abc import Callable
from typing import Any


def _is_dask(other: Any) -> bool:
    return hasattr(other, "dask") and hasattr(other, "__array_ufunc__")


def _unary(apply: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda self: apply(self[...])


def _binary(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    # Dask's own operator keeps the result lazy.
    return lambda self, other: NotImplemented if _is_dask(other) else apply(self[...], other)


def _both_ways(apply: Callable[[Any, Any], Any]) -> tuple[Callable[[Any, Any], Any], ...]:
    return _binary(apply), lambda self, other: apply(other, self[...])


class WholeArrayOperators:
    """Each operator draws the whole array, and gives what it would on that."""

    __slots__ = ()

    __eq__, __ne__ = _binary(operator.eq), _binary(operator.ne)
    __lt__, __le__ = _binary(operator.lt), _binary(operator.le)
    __gt__, __ge__ = _binary(operator.gt), _binary(operator.ge)
    __neg__, __pos__ = _unary(operator.neg), _unary(operator.pos)
    __abs__, __invert__ = _unary(operator.abs), _unary(operator.invert)
    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __matmul__, __rmatmul__ = _both_ways(operator.matmul)
    __truediv__, __rtruediv__ = _both_ways(operator.truediv)
    __floordiv__, __rfloordiv__ = _both_ways(operator.floordiv)
    __mod__, __rmod__ = _both_ways(operator.mod)
    __divmod__, __rdivmod__ = _both_ways(divmod)
    __pow__, __rpow__ = _both_ways(operator.pow)
    __lshift__, __rlshift__ = _both_ways(operator.lshift)
    __rshift__, __rrshift__ = _both_ways(operator.rshift)
    __and__, __rand__ = _both_ways(operator.and_)
    __or__, __ror__ = _both_ways(operator.or_)
    __xor__, __rxor__ = _both_ways(operator.xor)

    def __contains__(self: Any, value: object) -> bool:
        return value in self[...]
