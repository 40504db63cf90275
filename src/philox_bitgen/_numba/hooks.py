"""Add steps to numba's own, for the functions that have handles or streams.

numba has no public way to run code around a call from Python or a parallel loop, and its option
``no_rewrites`` would skip a rewrite. So four of its functions are wrapped. Each does as before for
any other function.
"""

import functools
from typing import Any

from . import internals
from .parallel import check_loop, describe_loop, raise_loops_failure, variables_of
from .scopes import around_call, around_loop, around_share
from .types import has_sources


@internals.wraps_building_of_calls
def _build_call(build: Any, wrapper: Any, api: Any, builder: Any, *others: Any) -> None:
    emit_call = functools.partial(build, wrapper, api, builder, *others)
    if has_sources([*wrapper.fndesc.argtypes, *(wrapper.fndesc.typemap or {}).values()]):
        around_call(wrapper.context, builder, emit_call)
    else:
        emit_call()


@internals.wraps_building_of_loops
def _build_loop(
    build: Any, library: Any, context: Any, body: Any, signature: Any, axes: int
) -> Any:
    if not has_sources(signature.args):
        return build(library, context, body, signature, axes)
    return around_loop(
        context, build(library, context, around_share(context, body), signature, axes)
    )


@internals.wraps_lowering_of_loops
def _lower_loop(lower: Any, lowerer: Any, loop: Any) -> None:
    if not has_sources(map(lowerer.typeof, loop.params)):
        lower(lowerer, loop)
        return
    check_loop(lowerer, loop)
    describe_loop(lowerer, loop)
    lower(lowerer, loop)
    raise_loops_failure(lowerer)


@internals.wraps_fusion_of_loops
def _keep_loops_apart(fuse: Any, shapes: Any, first: Any, second: Any, *others: Any) -> Any:
    """Draws move their streams, which numba cannot see."""
    typemap = others[-1]
    if any(has_sources(map(typemap.get, variables_of(loop))) for loop in (first, second)):
        return None, internals.FusionReport(first.id, second.id, "- fusion failed: a loop draws")
    return fuse(shapes, first, second, *others)
