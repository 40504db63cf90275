"""Type and compile the distributions. A sampler's descriptor decides which class serves it."""

from typing import Any

import numpy as np
from numba import from_dtype
from numba.core import cgutils, errors, types

from .._engine.native import Parameter, call_address
from .._method_table import OPTIONS, Method
from .arguments import (
    Argument,
    as_count,
    as_exact,
    as_integer,
    is_number,
    option_type,
    refusal,
    shape_of,
    unwrapped,
)
from .internals import allocate
from .laws import record_of
from .library import PAIR, POINTER, REAL, SIZE, WORD, Emitter, Source, Value
from .types import LawType
from .values import Call, draw_by_library, draw_value

# Up to this many weights are copied to the stack.
_FEW_CLASSES = 64


class Draw:
    """A method that hands a few numbers on to its sampler."""

    def __init__(self, method: Method) -> None:
        self.method, self.sampler = method, method.samplers[0]
        self.value_type = from_dtype(np.dtype(next(iter(self.sampler.words))))

    def argument_type(self, name: str, given: Any) -> Any:
        """Return the type that an argument is cast to."""
        if name in OPTIONS:
            return option_type(name, given, self.value_type)
        return self._parameter_type(name, given)

    def result_type(self, kinds: dict[str, Any]) -> Any:
        """Return the type of a call's result, from those of its arguments."""
        if kinds["size"] == types.none:
            return self.value_type
        return types.Array(self.value_type, getattr(kinds["size"], "count", 1), "C")

    def lower(self, source: Source, given: dict[str, Argument], result: Any) -> Value:
        """Emit the call, and return its result."""
        emit = source.emit
        call = self._call(emit, given)
        if not isinstance(result, types.Array):
            bits = draw_value(source, call)
            if result == types.float64:
                return emit.builder.bitcast(bits, REAL)
            return emit.context.cast(emit.builder, bits, types.int64, result)
        array = emit.empty(result, shape_of(emit, given["size"]))
        emit.refuse_if(_fill(source, call, array), (result, array._getvalue()))
        return array._getvalue()

    def _parameter_type(self, name: str, given: Any) -> Any:
        if isinstance(given, types.Optional):
            return types.Optional(self._number_type(name, given.type))
        return self._number_type(name, given)

    def _number_type(self, name: str, given: Any) -> Any:
        if not is_number(given):
            raise refusal(name, "one number", given)
        parameter = self.method.parameters[name]
        return ((parameter.is_integer or parameter.is_exact) and as_integer(given)) or types.float64

    def _call(self, emit: Emitter, given: dict[str, Argument]) -> Call:
        builder, numbers, marks = emit.builder, [], WORD(0)
        pairs = zip(self.sampler.parameters, self.method.arguments or (), strict=True)
        for i, (parameter, own) in enumerate(pairs):
            fixed_or_given = given[own] if isinstance(own, str) else (types.float64, REAL(own))
            argument, is_present = unwrapped(emit, fixed_or_given)
            numbers.append(_as_number(emit, parameter, argument))
            marks = builder.or_(marks, builder.select(is_present, WORD(0), WORD(1 << i)))
        return Call(self.sampler, numbers, marks)


class DrawBetweenBounds(Draw):
    """The bounds are integers of either sign, and one alone is the upper one."""

    def _number_type(self, name: str, given: Any) -> Any:
        if as_integer(given) is None:
            raise refusal(name, "one integer", given)
        return types.boolean if name == "endpoint" else as_integer(given)

    def _call(self, emit: Emitter, given: dict[str, Argument]) -> Call:
        builder = emit.builder
        low_kind, low = given["low"]
        (high_kind, high), has_high = unwrapped(emit, given["high"])
        low_mark, high_mark = low_kind == types.uint64, high_kind == types.uint64
        numbers = [builder.select(has_high, *either) for either in ((low, PAIR(0)), (high, low))]
        marks = builder.select(has_high, WORD(low_mark + 2 * high_mark), WORD(2 * low_mark))
        return Call(self.sampler, [*numbers, builder.zext(given["endpoint"][1], PAIR)], marks)


class DrawByWeights(Draw):
    """A call gives a list to one of the method's samplers."""

    def result_type(self, kinds: dict[str, Any]) -> Any:
        """Refuse a call with no list, or several."""
        if sum(kinds[name] != types.none for name in self.method.parameters) != 1:
            names = " or ".join(self.method.parameters)
            raise errors.TypingError(f"{self.method.name} takes either {names}")
        return super().result_type(kinds)

    def lower(self, source: Source, given: dict[str, Argument], result: Any) -> Value:
        """Emit the call, and return its result."""
        emit, context, builder = source.emit, source.emit.context, source.emit.builder
        lists = {each: given[each.parameters[0].name] for each in self.method.samplers}
        [(sampler, (kind, weights))] = [pair for pair in lists.items() if pair[1][0] != types.none]
        array, value = None, emit.on_stack(PAIR)
        if isinstance(result, types.Array):
            array = emit.empty(result, shape_of(emit, given["size"]))

        # The library turns the weights into a table in place, so it gets a copy.
        length = context.compile_internal(builder, _length, types.intp(kind), [weights])
        is_long = builder.icmp_signed(">", length, SIZE(_FEW_CLASSES))
        fields = cgutils.make_anonymous_struct(builder, [emit.on_stack(REAL, _FEW_CLASSES), length])
        builder.store(fields, as_list := emit.on_stack(fields.type))
        copy = cgutils.gep_inbounds(builder, as_list, 0, 0)
        with builder.if_then(is_long, likely=False):
            memory = allocate(context, builder, builder.mul(length, SIZE(8)))
            emit.require_memory(memory, (result, array._getvalue()) if array else None)
            builder.store(builder.bitcast(memory, REAL.as_pointer()), copy)
        signature = types.none(kind, types.CPointer(types.float64))
        context.compile_internal(builder, _copy, signature, [weights, builder.load(copy)])

        message = emit.on_stack(POINTER)
        complaint = emit.call("tabulate", POINTER, emit.call_of(sampler), emit.untyped(as_list))
        builder.store(complaint, message)
        with builder.if_then(cgutils.is_null(builder, complaint), likely=True):
            # The mark is for the slack, which only `choice` gives.
            call = Call(sampler, [builder.ptrtoint(as_list, PAIR)], WORD(2))
            drawn = _fill(source, call, array) if array else draw_by_library(source, call, value)
            builder.store(drawn, message)
        with builder.if_then(is_long, likely=False):
            context.nrt.free(builder, emit.untyped(builder.load(copy)))
        emit.refuse_if(builder.load(message), (result, array._getvalue()) if array else None)
        return array._getvalue() if array else builder.load(value)

    def _parameter_type(self, name: str, given: Any) -> Any:
        if isinstance(given, types.BaseTuple) and len(given) > 0 and all(map(is_number, given)):
            return types.UniTuple(types.float64, len(given))
        is_line = isinstance(given, types.Array) and given.ndim == 1
        if (is_line or isinstance(given, types.List | types.ListType)) and is_number(given.dtype):
            return given
        raise refusal(name, "a 1-D array, a list or a tuple of numbers", given)


class DrawFromLaw(Draw):
    """The law's type decides between the method's two samplers."""

    def argument_type(self, name: str, given: Any) -> Any:
        """Return the type that an argument is cast to."""
        if name == "law" and not isinstance(given, LawType):
            raise refusal(name, "the numba attribute of one Tabulated, or an item of it", given)
        return given if name in ("law", "dtype") else super().argument_type(name, given)

    def result_type(self, kinds: dict[str, Any]) -> Any:
        """Refuse what the law's kind does not take."""
        own = self._for_law(kinds["law"])
        if kinds["dtype"] != types.none:
            option_type("dtype", kinds["dtype"], own.value_type)
        if kinds["law"].is_discrete and {kinds["loc"], kinds["scale"]} != {types.none}:
            raise errors.TypingError("a discrete law takes no loc or scale")
        return own.result_type(kinds)

    def lower(self, source: Source, given: dict[str, Argument], result: Any) -> Value:
        """Emit the call, and return its result."""
        kind, law = given["law"]
        address = source.emit.builder.ptrtoint(record_of(source.emit, kind, law), PAIR)
        return self._for_law(kind).lower(source, given | {"law": (types.int64, address)}, result)

    def _for_law(self, kind: LawType) -> Draw:
        sampler = self.method.samplers[kind.is_discrete]
        names = tuple(parameter.name for parameter in sampler.parameters)
        return Draw(self.method._replace(samplers=(sampler,), arguments=names))


def draw_for(method: Method) -> Draw | None:
    """Return None unless its sampler has a one-value form."""
    if method.sampler is None or not call_address(method.sampler):
        return None
    if method.sampler.has_bounds:
        return DrawBetweenBounds(method)
    if method.takes_a_law:
        return DrawFromLaw(method)
    return Draw(method) if method.is_elementwise else DrawByWeights(method)


def _as_number(emit: Emitter, parameter: Parameter, argument: Argument) -> Value:
    """Return the bits of a philox_number."""
    value = argument[1]
    if parameter.is_integer:
        value = as_count(emit, parameter.name, argument)
        value = value if parameter.is_passed_as_integer else emit.builder.sitofp(value, REAL)
    elif parameter.is_exact and isinstance(argument[0], types.Integer):
        value = as_exact(emit, parameter.name, argument)
    return emit.builder.bitcast(value, PAIR)


def _fill(source: Source, call: Call, array: Any) -> Value:
    """Return the library's message."""
    emit = source.emit
    arguments = source.words(), call.stored(emit), call.marks, emit.untyped(array.data)
    return emit.call("fill_values", POINTER, emit.call_of(call.sampler), *arguments, array.nitems)


def _length(weights: Any) -> int:
    return len(weights)


def _copy(weights: Any, target: Any) -> None:
    for i in range(len(weights)):
        target[i] = weights[i]
