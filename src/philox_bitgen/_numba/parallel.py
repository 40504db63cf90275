"""Keep parallel loops honest: refuse a stream that threads would share, and lose no error.

What the loop's own body shows is refused as it compiles. A handle or stream that every turn is
given is refused at its first draw, wherever that is. Any other, as from a list, belongs to the
first thread that draws from it.
"""

from collections.abc import Iterator
from typing import Any

from numba.core import cgutils, errors, types

from .flow import assignments, is_operation, method_called, origin_of, with_copies
from .keys import AT, LOCAL_AT
from .library import POINTER, Emitter, Source, Value
from .types import STREAM, SourceType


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


def _sources_in(emit: Emitter, kind: Any, value: Value) -> Iterator[Value]:
    """Yield the address of each that no turn can pick by its index. Some may be NULL."""
    context, builder = emit.context, emit.builder
    if isinstance(kind, SourceType):
        yield Source(emit, kind, value).address
    elif isinstance(kind, types.BaseTuple) and (len(kind) == 1 or len(set(kind)) > 1):
        for index, member in enumerate(kind):
            yield from _sources_in(emit, member, builder.extract_value(value, index))
    elif isinstance(kind, types.ClassInstanceType):
        exists = cgutils.is_not_null(builder, context.make_helper(builder, kind, value).data)
        for name, member in kind.struct.items():
            field = cgutils.alloca_once(builder, context.get_value_type(member), zfill=True)
            with builder.if_then(exists):
                own = context.get_getattr(kind, name)(context, builder, kind, value, name)
                context.nrt.decref(builder, member, own)
                builder.store(own, field)
            yield from _sources_in(emit, member, builder.load(field))


def offer_shared_sources(lowerer: Any, loop: Any) -> None:
    """Tell the loop that starts next which handles and streams all its turns have."""
    emit, builder = Emitter(lowerer.context, lowerer.builder), lowerer.builder
    found = [
        address
        for name in sorted(_made_before(lowerer, loop))
        for address in _sources_in(emit, lowerer.typeof(name), lowerer.loadvar(name))
    ]
    start = end = emit.on_stack(POINTER, len(found) + 1)
    for address in found:
        builder.store(address, end)
        end = builder.gep(
            end, [builder.zext(cgutils.is_not_null(builder, address), cgutils.intp_t)]
        )
    builder.store(POINTER(None), end)
    builder.store(emit.untyped(start), emit.field(emit.thread(), "thread.shared", POINTER))
    builder.store(POINTER(None), emit.field(emit.thread(), "thread.message", POINTER))


def raise_loops_failure(lowerer: Any) -> None:
    """Raise the first error of the loop that has just ended, which numba would drop."""
    emit = Emitter(lowerer.context, lowerer.builder)
    emit.refuse_if(emit.load(emit.thread(), "thread.message", POINTER))
