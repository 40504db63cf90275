"""Keep prange loops honest: refuse a stream that threads would share, and lose no error."""

from typing import Any

import numba
from numba.core import analysis, cgutils, errors, ir, types
from numba.extending import intrinsic
from numba.parfors.parfor import internal_prange
from numba.stencils.stencil import StencilFunc

from .flow import (
    assignments,
    before_lowering,
    function_called,
    is_operation,
    method_called,
    origin_of,
    with_copies,
)
from .keys import AT, LOCAL_AT
from .library import POINTER, SIZE, Emitter, Value
from .types import PREFIX

# numba puts the last in place of the range of an array comprehension.
_PARALLEL_RANGES = numba.prange, numba.pndindex, internal_prange


def _count_before(builder: Any) -> Value:
    """Return where the function keeps 1 more than the count of refusals, or 0 outside a loop."""
    if not hasattr(builder.function, "philox_count"):
        builder.function.philox_count = cgutils.alloca_once(builder, SIZE)  # zeroed on entry
    return builder.function.philox_count


@intrinsic
def _watch(_: Any) -> Any:
    def emit_watch(context: Any, builder: Any, *_: Any) -> Value:
        count = Emitter(context, builder).call("count_refusals", SIZE)
        builder.store(builder.add(count, SIZE(1)), _count_before(builder))
        return context.get_dummy_value()

    return types.none(), emit_watch


@intrinsic
def _raise_if_lost(_: Any) -> Any:
    def emit_check(context: Any, builder: Any, *_: Any) -> Value:
        emit, count = Emitter(context, builder), builder.load(_count_before(builder))
        # Other paths may lead to the block after a loop.
        with builder.if_then(cgutils.is_not_null(builder, count)):
            builder.store(SIZE(0), _count_before(builder))
            emit.refuse_if(emit.call("refusal_since", POINTER, builder.sub(count, SIZE(1))))
        return context.get_dummy_value()

    return types.none(), emit_check


def _insert_call(state: Any, block: Any, index: int, function: Any) -> None:
    place = block.body[index].loc
    callee, result = (block.scope.redefine("$philox", place) for _ in range(2))
    call = ir.Expr.call(callee, [], (), place)
    kind = state.typemap[callee.name] = state.typingctx.resolve_value_type(function)
    state.typemap[result.name] = types.none
    state.calltypes[call] = state.typingctx.resolve_function_type(kind, (), {})
    steps = {callee: ir.Global(function.__name__, function, place), result: call}
    block.body[index:index] = [ir.Assign(value, name, place) for name, value in steps.items()]
    state.func_ir._definitions.update({name.name: [value] for name, value in steps.items()})


def _parallel_range_in(state: Any, block: Any) -> int | None:
    """Return the index of the statement that makes one."""
    for index, statement in enumerate(block.body):
        if function_called(state, getattr(statement, "value", None)) in _PARALLEL_RANGES:
            return index
    return None


def _parallel_loops(state: Any) -> list[Any]:
    """Return those that numba will share among threads: the outermost with one way in and out."""
    blocks = state.func_ir.blocks
    loops = [
        loop
        for loop in analysis.compute_cfg_from_blocks(blocks).loops().values()
        if len(loop.entries) == len(loop.exits) == 1
        and _parallel_range_in(state, blocks[min(loop.entries)]) is not None
    ]
    return [loop for loop in loops if not any(loop.body < other.body for other in loops)]


def _refuse_shared_draws(state: Any, loop: Any) -> None:
    blocks = state.func_ir.blocks
    inside = list(assignments(blocks[label] for label in loop.body))
    outside = list(assignments(block for label, block in blocks.items() if label not in loop.body))
    # A variable that only some paths through the body assign starts as a null before the loop.
    made = [e for e in outside if origin_of(e.value) is None and not is_operation(e.value, "null")]
    shared = with_copies({each.target.name for each in made}, outside + inside)
    for each in inside:
        method = method_called(state, each.value)
        if method not in (None, AT, LOCAL_AT) and each.value.func.name in shared:
            raise errors.TypingError(
                "the threads of this prange loop or array comprehension would share one stream, "
                "and its values would depend on their timing. Give each turn its own, as in "
                f"rng.at(i).{method}(...)",
                loc=each.loc,
            )


def _refuse_stencils(state: Any) -> None:
    for each in assignments(state.func_ir.blocks.values()):
        if isinstance(function_called(state, each.value), StencilFunc) and any(
            PREFIX in state.typemap[given.name].name for given in each.value.list_vars()
        ):
            raise errors.TypingError(
                "the threads of a stencil cannot draw; write a prange loop with rng.at(i)",
                loc=each.loc,
            )


@before_lowering
def _guard_parallel_loops(state: Any) -> None:
    if not state.flags.auto_parallel.enabled:
        return
    _refuse_stencils(state)
    for loop in _parallel_loops(state):
        _refuse_shared_draws(state, loop)
        before, after = (state.func_ir.blocks[min(labels)] for labels in (loop.entries, loop.exits))
        _insert_call(state, before, _parallel_range_in(state, before) or 0, _watch)
        _insert_call(state, after, 0, _raise_if_lost)
