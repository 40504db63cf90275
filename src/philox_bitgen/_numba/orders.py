"""Type and compile `permutation` and `shuffle`, which have no sampler."""

from typing import Any

from numba.core import cgutils, types

from .arguments import Argument, as_count, as_integer, refusal
from .library import SIZE, VOID, Source, Value


def _axis_type(given: Any) -> Any:
    if getattr(given, "literal_value", None) != 0:
        raise refusal("axis", "0", given)
    return given


class Permutation:
    """A new order of ``range(x)``. The three methods are those of a `Draw`."""

    def argument_type(self, name: str, given: Any) -> Any:
        """Take an integer."""
        if name == "axis":
            return _axis_type(given)
        if not as_integer(given):
            raise refusal(name, "an integer; for an array, write x[rng.permutation(len(x))]", given)
        return as_integer(given)

    def result_type(self, kinds: dict[str, Any]) -> Any:
        """Give an array."""
        return types.Array(types.int64, 1, "C")

    def lower(self, source: Source, given: dict[str, Argument], result: Any) -> Value:
        """As in Python, ``range(x)`` is empty for a negative x."""
        emit, length = source.emit, as_count(source.emit, "x", given["x"])
        length = emit.builder.select(cgutils.is_neg_int(emit.builder, length), SIZE(0), length)
        array = emit.empty(result, [length])
        emit.call("fill_permutation", VOID, source.words(), emit.untyped(array.data), length)
        return array._getvalue()


class Shuffle:
    """A new order of the items of `x`, in place."""

    def argument_type(self, name: str, given: Any) -> Any:
        """Take an array."""
        if name == "axis":
            return _axis_type(given)
        if not (isinstance(given, types.Array) and given.ndim == 1 and given.mutable):
            raise refusal(name, "a writable 1-D array", given)
        return given

    def result_type(self, kinds: dict[str, Any]) -> Any:
        """Give nothing."""
        return types.none

    def lower(self, source: Source, given: dict[str, Argument], result: Any) -> Value:
        """Any stride and type of item will do."""
        emit, (kind, value) = source.emit, given["x"]
        array = emit.context.make_array(kind)(emit.context, emit.builder, value)
        line = emit.untyped(array.data), emit.builder.extract_value(array.strides, 0)
        emit.call("shuffle_items", VOID, source.words(), *line, array.itemsize, array.nitems)
        return emit.context.get_dummy_value()


ORDERS: dict[str, Permutation | Shuffle] = {"permutation": Permutation(), "shuffle": Shuffle()}
