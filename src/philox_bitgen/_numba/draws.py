"""Compile each method's call: turn its arguments into the library's, and make its result."""

import functools
from typing import Any

from numba.core import cgutils, types
from numba.extending import lower_builtin
from numba.np.arrayobj import populate_array

from .._engine.native import SAMPLERS, Parameter, Sampler
from .._method_table import Method
from .arguments import JITTED, python_signature
from .library import PAIR, POINTER, REAL, SIZE, VOID, WORD, Emitter, Source, Value
from .types import PREFIX, SourceType
from .values import Call, draw_by_library, draw_value

# Up to this many weights are copied to the stack.
_FEW_CLASSES = 64
_BITS_OF_2_TO_63 = PAIR((1023 + 63) << 52)

# An argument's numba type, and its value.
Argument = tuple[Any, Value]


def _unwrapped(emit: Emitter, argument: Argument) -> tuple[Argument, Value]:
    """Return an argument as if it were not None, and whether that is so."""
    kind, value = argument
    if isinstance(kind, types.Optional):
        optional = emit.context.make_helper(emit.builder, kind, value)
        return (kind.type, optional.data), optional.valid
    if kind == types.none:
        return (types.int64, PAIR(0)), cgutils.false_bit
    return argument, cgutils.true_bit


def _as_count(emit: Emitter, name: str, argument: Argument) -> Value:
    """Return an int64. As in Python, a float is truncated."""
    builder, (kind, value) = emit.builder, argument
    if kind == types.float64:
        size = builder.and_(builder.bitcast(value, PAIR), PAIR(2**63 - 1))
        emit.require(
            builder.icmp_unsigned("<", size, _BITS_OF_2_TO_63), f"{name} must fit an int64"
        )
        return builder.fptosi(value, PAIR)
    if kind == types.uint64:
        emit.require(builder.icmp_signed(">=", value, PAIR(0)), f"{name} must fit an int64")
    return value


def _as_number(emit: Emitter, parameter: Parameter, argument: Argument) -> Value:
    """Return the bits of a philox_number."""
    value = argument[1]
    if parameter.is_integer:
        value = _as_count(emit, parameter.name, argument)
        value = value if parameter.is_passed_as_integer else emit.builder.sitofp(value, REAL)
    return emit.builder.bitcast(value, PAIR)


def _call_of(emit: Emitter, method: Method, given: dict[str, Argument]) -> Call:
    assert method.sampler
    builder, numbers, marks = emit.builder, [], WORD(0)
    if method.arguments is None:
        return _call_of_integers(emit, method.sampler, given)
    for i, (parameter, own) in enumerate(
        zip(method.sampler.parameters, method.arguments, strict=True)
    ):
        fixed_or_given = given[own] if isinstance(own, str) else (types.float64, REAL(own))
        argument, is_present = _unwrapped(emit, fixed_or_given)
        numbers.append(_as_number(emit, parameter, argument))
        marks = builder.or_(marks, builder.select(is_present, WORD(0), WORD(1 << i)))
    return Call(method.sampler, numbers, marks)


def _call_of_integers(emit: Emitter, sampler: Sampler, given: dict[str, Argument]) -> Call:
    builder = emit.builder
    (low_kind, low), ((high_kind, high), has_high) = given["low"], _unwrapped(emit, given["high"])
    low_mark, high_mark = low_kind == types.uint64, high_kind == types.uint64
    numbers = [builder.select(has_high, *either) for either in ((low, PAIR(0)), (high, low))]
    marks = builder.select(has_high, WORD(low_mark + 2 * high_mark), WORD(2 * low_mark))
    return Call(sampler, [*numbers, builder.zext(given["endpoint"][1], PAIR)], marks)


def _shape_of(emit: Emitter, size: Argument) -> list[Value]:
    builder, (kind, value) = emit.builder, size
    shape = [value] if kind == types.intp else cgutils.unpack_tuple(builder, value, len(kind))
    for length in shape:
        emit.require(builder.icmp_signed(">=", length, SIZE(0)), "size must not be negative")
    return shape


def _empty(emit: Emitter, kind: Any, shape: list[Value]) -> Any:
    """Do as numba's ``np.empty``, whose errors would be lost in prange."""
    context, builder = emit.context, emit.builder
    item_type = context.get_data_type(kind.dtype)
    spans, overflows = [SIZE(context.get_abi_sizeof(item_type))], cgutils.false_bit
    for length in reversed(shape):
        product = builder.smul_with_overflow(spans[0], length)
        spans.insert(0, builder.extract_value(product, 0))
        overflows = builder.or_(overflows, builder.extract_value(product, 1))
    emit.require(builder.not_(overflows), "size is too big for an array")
    alignment = context.get_preferred_array_alignment(kind.dtype)
    meminfo = context.nrt.meminfo_alloc_aligned_unchecked(builder, spans[0], alignment)
    emit.require_memory(meminfo)
    array = context.make_array(kind)(context, builder)
    data = builder.bitcast(context.nrt.meminfo_data(builder, meminfo), item_type.as_pointer())
    return populate_array(array, data, shape, spans[1:], spans[-1], meminfo)


def _fill(source: Source, call: Call, array: Any) -> Value:
    """Return the library's message."""
    emit = source.emit
    arguments = source.words(), call.stored(emit), call.marks, emit.untyped(array.data)
    return emit.call("fill_values", POINTER, emit.call_of(call.sampler), *arguments, array.nitems)


def _elementwise(method: Method, source: Source, given: dict[str, Argument], result: Any) -> Value:
    emit = source.emit
    call = _call_of(emit, method, given)
    if not isinstance(result, types.Array):
        bits = draw_value(source, call)
        if result == types.float64:
            return emit.builder.bitcast(bits, REAL)
        return emit.context.cast(emit.builder, bits, types.int64, result)
    array = _empty(emit, result, _shape_of(emit, given["size"]))
    emit.refuse_if(_fill(source, call, array), (result, array._getvalue()))
    return array._getvalue()


def _length(weights: Any) -> int:
    return len(weights)


def _copy(weights: Any, target: Any) -> None:
    for i in range(len(weights)):
        target[i] = weights[i]


def _categorical(_: Method, source: Source, given: dict[str, Argument], result: Any) -> Value:
    emit, context, builder = source.emit, source.emit.context, source.emit.builder
    has_logits = given["p"][0] == types.none
    sampler = SAMPLERS["categorical_logits" if has_logits else "categorical"]
    kind, weights = given["logits" if has_logits else "p"]
    array, value = None, emit.on_stack(PAIR)
    if isinstance(result, types.Array):
        array = _empty(emit, result, _shape_of(emit, given["size"]))

    # The library turns the weights into a table in place, so it gets a copy.
    length = context.compile_internal(builder, _length, types.intp(kind), [weights])
    is_long = builder.icmp_signed(">", length, SIZE(_FEW_CLASSES))
    fields = cgutils.make_anonymous_struct(builder, [emit.on_stack(REAL, _FEW_CLASSES), length])
    builder.store(fields, as_list := emit.on_stack(fields.type))
    copy = cgutils.gep_inbounds(builder, as_list, 0, 0)
    with builder.if_then(is_long, likely=False):
        memory = context.nrt.allocate_unchecked(builder, builder.mul(length, SIZE(8)))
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


def _permutation(_: Method, source: Source, given: dict[str, Argument], result: Any) -> Value:
    emit, length = source.emit, _as_count(source.emit, "x", given["x"])
    # As in Python, range(x) is empty for a negative x.
    length = emit.builder.select(cgutils.is_neg_int(emit.builder, length), SIZE(0), length)
    array = _empty(emit, result, [length])
    emit.call("fill_permutation", VOID, source.words(), emit.untyped(array.data), length)
    return array._getvalue()


def _shuffle(_: Method, source: Source, given: dict[str, Argument], result: Any) -> Value:
    emit, (kind, value) = source.emit, given["x"]
    array = emit.context.make_array(kind)(emit.context, emit.builder, value)
    line = emit.untyped(array.data), emit.builder.extract_value(array.strides, 0), array.itemsize
    emit.call("shuffle_items", VOID, source.words(), *line, array.nitems)
    return emit.context.get_dummy_value()


_SPECIAL = {"categorical": _categorical, "permutation": _permutation, "shuffle": _shuffle}


def _lower(method: Method, context: Any, builder: Any, signature: Any, values: Any) -> Value:
    emit = Emitter(context, builder)
    this, *arguments = zip(signature.args, values, strict=True)
    given = {}
    for parameter, argument in zip(
        python_signature(method).parameters.values(), arguments, strict=True
    ):
        if argument[0] == types.none and isinstance(parameter.default, float | bool):
            kind = types.boolean if isinstance(parameter.default, bool) else types.float64
            argument = kind, context.get_constant(kind, parameter.default)
        elif isinstance(argument[0], types.Optional) and parameter.default is not None:
            argument, is_present = _unwrapped(emit, argument)
            emit.require(is_present, f"{parameter.name} must not be None")
        given[parameter.name] = argument
    emit_call = _SPECIAL.get(method.name, _elementwise)
    source = Source(emit, *this)
    source.claim()
    return emit_call(method, source, given, signature.return_type)


for _name, _method in JITTED.items():
    lower_builtin(PREFIX + _name, SourceType, types.VarArg(types.Any))(
        functools.partial(_lower, _method)
    )
