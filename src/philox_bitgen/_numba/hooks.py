"""Add steps to numba's own, for the functions that have handles or streams.

numba has no public way to run code around a call from Python or a parallel loop, and its option
``no_rewrites`` would skip a rewrite. So four of its functions are wrapped. Each does as before for
any other function.
"""

import functools
from collections.abc import Callable
from typing import Any

from numba.core.callwrapper import PyCallWrapper
from numba.np.ufunc import parallel as launching
from numba.parfors import parfor as parfors
from numba.parfors import parfor_lowering

from .parallel import check_loop, describe_loop, raise_loops_failure, variables_of
from .scopes import around_call, around_loop, around_share
from .types import has_sources


def _wraps(owner: Any, name: str) -> Callable[[Callable[..., Any]], None]:
    """Put a function in that place. It gets the original as its first argument."""

    def install(replacement: Callable[..., Any]) -> None:
        original = getattr(owner, name)

        @functools.wraps(original)
        def wrapped(*arguments: Any) -> Any:
            return replacement(original, *arguments)

        setattr(owner, name, wrapped)

    return install


@_wraps(PyCallWrapper, "build_wrapper")
def _build_call(build: Any, wrapper: Any, api: Any, builder: Any, *others: Any) -> None:
    emit_call = functools.partial(build, wrapper, api, builder, *others)
    if has_sources([*wrapper.fndesc.argtypes, *(wrapper.fndesc.typemap or {}).values()]):
        around_call(wrapper.context, builder, emit_call)
    else:
        emit_call()


@_wraps(launching, "build_gufunc_kernel")
def _build_loop(
    build: Any, library: Any, context: Any, body: Any, signature: Any, axes: int
) -> Any:
    if not has_sources(signature.args):
        return build(library, context, body, signature, axes)
    return around_loop(
        context, build(library, context, around_share(context, body), signature, axes)
    )


@_wraps(parfor_lowering, "_lower_parfor_parallel")
def _lower_loop(lower: Any, lowerer: Any, loop: Any) -> None:
    if not has_sources(map(lowerer.typeof, loop.params)):
        lower(lowerer, loop)
        return
    check_loop(lowerer, loop)
    describe_loop(lowerer, loop)
    lower(lowerer, loop)
    raise_loops_failure(lowerer)


@_wraps(parfors, "try_fuse")
def _keep_loops_apart(fuse: Any, shapes: Any, first: Any, second: Any, *others: Any) -> Any:
    """Draws move their streams, which numba cannot see."""
    typemap = others[-1]
    if any(has_sources(map(typemap.get, variables_of(loop))) for loop in (first, second)):
        return None, parfors.FusionReport(first.id, second.id, "- fusion failed: a loop draws")
    return fuse(shapes, first, second, *others)
