"""Put a stream on the stack where that is provably safe. Any other is on the heap.

The stack has one place for each call of `at` in the source. So the stream must not leave the
function, nor be needed when that call runs again. Only uses that are known to be harmless pass.
"""

import weakref
from collections import Counter
from typing import Any

from numba.core import types

from .flow import assignments, is_operation, method_called, origin_of, with_copies
from .internals import Arg, Assign, Del, after_inference, live_after
from .keys import AT, LOCAL_AT
from .methods import bound_method
from .types import HANDLE, STREAM, has_sources

# For each Python function, the arguments' types with which it keeps no stream that it is given.
_BORROWERS: weakref.WeakKeyDictionary[Any, set[tuple[Any, ...]]] = weakref.WeakKeyDictionary()


def _reads(statement: Any) -> list[str]:
    if isinstance(statement, Del):
        return []
    names = [variable.name for variable in statement.list_vars()]
    if isinstance(statement, Assign):
        names.remove(statement.target.name)
    return names


def _only_borrows(state: Any, call: Any) -> bool:
    callee = state.typemap[call.func.name]
    function = callee.dispatcher.py_func if type(callee) is types.Dispatcher else None
    return function in _BORROWERS and state.calltypes[call].args in _BORROWERS[function]


def _stay(state: Any, names: set[str]) -> bool:
    """Whether these variables are only copied to each other, drawn from, or lent."""
    for block in state.func_ir.blocks.values():
        for statement in block.body:
            value = statement.value if isinstance(statement, Assign) else None
            if (
                names.isdisjoint(_reads(statement))
                or origin_of(value)
                or method_called(state, value)
            ):
                continue
            if not (is_operation(value, "call") and _only_borrows(state, value)):
                return False
    return True


def _live_before_calls(state: Any) -> dict[Any, tuple[str, set[str]]]:
    """For each call of `at`, its target, and the variables whose earlier values outlast it."""
    blocks, found = state.func_ir.blocks, {}
    for label, live in live_after(blocks).items():
        for statement in reversed(blocks[label].body):
            if isinstance(statement, Assign):
                live.discard(statement.target.name)
                if method_called(state, statement.value) == AT:
                    found[statement.value] = statement.target.name, set(live)
            live.update(_reads(statement))
    return found


def _note_if_borrower(state: Any, everything: list[Any]) -> None:
    given = {each.target.name for each in everything if isinstance(each.value, Arg)}
    streams = {name for name in given if STREAM.name in state.typemap[name].name}
    are_plain = all(kind == STREAM for kind in state.args if STREAM.name in kind.name)
    if are_plain and _stay(state, with_copies(streams, everything)):
        _BORROWERS.setdefault(state.func_id.func, set()).add(tuple(state.args))


@after_inference
def _keep_streams_local(state: Any) -> None:
    # A generator's stack is gone at each yield.
    if not has_sources(state.typemap.values()) or state.func_ir.is_generator:
        return
    blocks = state.func_ir.blocks.values()
    everything = list(assignments(blocks))
    _note_if_borrower(state, everything)
    reads = Counter(name for block in blocks for each in block.body for name in _reads(each))
    for call, (target, live) in _live_before_calls(state).items():
        names, method = with_copies({target}, everything), call.func.name
        lookups = [each.value for each in everything if each.target.name == method]
        is_direct = reads[method] == 1 and all(is_operation(each, "getattr") for each in lookups)
        if is_direct and names.isdisjoint(live) and _stay(state, names):
            for lookup in lookups:
                lookup.attr = LOCAL_AT
            del state.typemap[method]
            state.typemap[method] = bound_method(HANDLE, LOCAL_AT)
