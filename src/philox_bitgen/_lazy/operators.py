"""Python's operators and NumPy's ufuncs, for a class that has ``self[...]`` and ``to_dask``."""

import operator
from collections.abc import Callable, Sequence
from typing import Any


def is_dask_collection(other: Any) -> bool:
    """Tell without importing Dask."""
    return hasattr(type(other), "__dask_graph__") and other.__dask_graph__() is not None


def _values_of(lazy: Any, others: Sequence[Any]) -> Any:
    """Draw them, unless one of the others is a Dask array, or an xarray that holds one."""
    for other in filter(is_dask_collection, others):
        if isinstance(getattr(other, "chunks", None), tuple):
            theirs = dict(enumerate(zip(other.shape, other.chunks, strict=True), -other.ndim))
            shared = [theirs.get(axis, (None, None)) for axis in range(-lazy.ndim, 0)]
            pairs = zip(lazy.shape, shared, strict=True)
            return lazy.to_dask(tuple(own if n == m else "auto" for n, (m, own) in pairs))
    return lazy[...]


def _unary(apply: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda self: apply(self[...])


def _binary(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        # A Dataset hands each of its arrays back.
        if is_dask_collection(other) and not hasattr(other, "shape"):
            return NotImplemented
        return apply(_values_of(self, [other]), other)

    return method


def _both_ways(apply: Callable[[Any, Any], Any]) -> tuple[Callable[[Any, Any], Any], ...]:
    return _binary(apply), lambda self, other: apply(other, _values_of(self, [other]))


class WholeArrayOperators:
    """Each gives what it would on the whole array. With a Dask array, nothing is drawn yet."""

    __slots__ = ()

    # Without this, Dask would draw the whole array just to learn the type of a result.
    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        written = inputs[:1] if method == "at" else options.get("out", ())
        if any(isinstance(each, WholeArrayOperators) for each in written):
            raise TypeError("a RandomArray is read-only")

        others = [*inputs, *written, options.get("where")]

        def plain(each: Any) -> Any:
            return _values_of(each, others) if isinstance(each, WholeArrayOperators) else each

        options = {name: plain(value) for name, value in options.items()}
        return getattr(ufunc, method)(*map(plain, inputs), **options)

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
