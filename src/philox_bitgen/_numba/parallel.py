"""Keep parallel loops honest: refuse a stream that threads would share, and lose no error.

What the loop's own body shows is refused as it compiles. A handle or stream that every turn is
given is refused at its first draw, wherever that is. Any other, as from a list, belongs to the
first thread that draws from it.
"""

from collections.abc import Iterator
from typing import Any

import numba
from numba.core import cgutils, errors, types

from .flow import assignments, is_operation, method_called, origin_of, with_copies
from .keys import AT, LOCAL_AT
from .library import POINTER, SIZE, Emitter, Value
from .types import STREAM, SourceType, has_sources


def variables_of(loop: Any) -> set[str]:
    """Return the names of those that a loop uses."""
    return {variable.name for variable in loop.list_vars()}


def _assignments_in(blocks: Any) -> Iterator[Any]:
    """Yield those of inner loops too."""
    blocks = list(blocks)
    yield from assignments(blocks)
    for statement in (statement for block in blocks for statement in block.body):
        if hasattr(statement, "loop_body"):
            yield from _assignments_in([statement.init_block, *statement.loop_body.values()])


def _made_before(lowerer: Any, loop: Any) -> set[str]:
    # A variable that only some paths through the body assign starts as a null before the loop.
    outside = list(assignments([*lowerer.func_ir.blocks.values(), loop.init_block]))
    made = [e for e in outside if origin_of(e.value) is None and not is_operation(e.value, "null")]
    return with_copies({each.target.name for each in made}, outside) & set(loop.params)


def check_loop(lowerer: Any, loop: Any) -> None:
    """Refuse a draw from what was made before the loop, and a helper's use of such a stream."""
    inside, typemap = list(_assignments_in(loop.loop_body.values())), lowerer.fndesc.typemap
    shared = with_copies(_made_before(lowerer, loop), inside)
    # One of these may be on the stack, where it has no owner to check.
    streams = {
        name for name in shared if STREAM in (typemap[name], getattr(typemap[name], "type", 0))
    }
    for each in inside:
        if not is_operation(each.value, "call"):
            continue
        method = method_called(lowerer.fndesc, each.value)
        if method not in (None, AT, LOCAL_AT) and each.value.func.name in shared:
            raise _refusal(loop, method, each.loc)
        if not streams.isdisjoint(variable.name for variable in each.value.list_vars()):
            raise _refusal(loop, "normal", each.loc)


def _refusal(loop: Any, method: str, place: Any) -> Any:
    if loop.patterns[0][0] == "stencil":
        problem = "the threads of a stencil cannot draw; write a prange loop with rng.at(i)"
    else:
        problem = (
            "the threads of this prange loop or array comprehension would share one stream, and "
            "its values would depend on their timing. Give each turn its own, as in "
            f"rng.at(i).{method}(...)"
        )
    return errors.TypingError(problem, loc=place)


def _parts_of(emit: Emitter, kind: Any, value: Value) -> Iterator[tuple[Any, Value]]:
    """Yield the type and value of each part that no turn can pick by its index. Some are null."""
    context, builder = emit.context, emit.builder
    if isinstance(kind, types.BaseTuple) and (len(kind) == 1 or len(set(kind)) > 1):
        for index, member in enumerate(kind):
            yield from _parts_of(emit, member, builder.extract_value(value, index))
    elif isinstance(kind, types.ClassInstanceType):
        exists = cgutils.is_not_null(builder, context.make_helper(builder, kind, value).data)
        for name, member in kind.struct.items():
            field = cgutils.alloca_once(builder, context.get_value_type(member), zfill=True)
            with builder.if_then(exists):
                own = context.get_getattr(kind, name)(context, builder, kind, value, name)
                context.nrt.decref(builder, member, own)
                builder.store(own, field)
            yield from _parts_of(emit, member, builder.load(field))
    else:
        yield kind, value


def _shared_sources(emit: Emitter, lowerer: Any, loop: Any) -> list[Value]:
    """Return the addresses of those that all turns have, unless a list may have them too."""
    parts = [
        part
        for name in sorted(_made_before(lowerer, loop))
        if has_sources([lowerer.typeof(name)])
        for part in _parts_of(emit, lowerer.typeof(name), lowerer.loadvar(name))
    ]
    plain = SourceType | types.BoundFunction
    containers = " ".join(str(kind) for kind, _ in parts if not isinstance(kind, plain))
    return [
        emit.context.make_helper(emit.builder, kind, value).address
        for kind, value in parts
        if isinstance(kind, SourceType) and kind.name not in containers
    ]


def describe_loop(lowerer: Any, loop: Any) -> None:
    """Tell this thread about the loop that it starts next."""
    emit, builder = Emitter(lowerer.context, lowerer.builder), lowerer.builder
    shared = _shared_sources(emit, lowerer, loop)
    start = end = emit.on_stack(POINTER, len(shared) + 1)
    for address in shared:
        builder.store(address, end)
        end = builder.gep(end, [builder.zext(cgutils.is_not_null(builder, address), SIZE)])
    builder.store(POINTER(None), end)
    functions = [getattr(lowerer.typeof(name), "typing_key", None) for name in variables_of(loop)]
    is_by_thread = any(function is numba.get_thread_id for function in functions)
    fields = {
        "shared": emit.untyped(start),
        "is_by_thread": cgutils.int8_t(int(is_by_thread)),
        "message": POINTER(None),
    }
    for name, value in fields.items():
        builder.store(value, emit.field(emit.thread(), f"thread.{name}", value.type))


def raise_loops_failure(lowerer: Any) -> None:
    """Raise the first error of the loop that has just ended, which numba would drop."""
    emit = Emitter(lowerer.context, lowerer.builder)
    emit.refuse_if(emit.load(emit.thread(), "thread.message", POINTER))
