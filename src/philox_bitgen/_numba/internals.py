"""All that this package uses of numba beyond its documented extension API.

If a new numba moves or changes one of these, only this file should have to follow.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

from numba.core import analysis, ir
from numba.core.callwrapper import PyCallWrapper
from numba.core.imputils import lower_constant as lower_constant
from numba.core.rewrites import Rewrite, register_rewrite
from numba.core.typing.templates import AbstractTemplate as AbstractTemplate
from numba.core.typing.templates import AttributeTemplate as AttributeTemplate
from numba.core.typing.templates import infer_getattr as infer_getattr
from numba.np.arrayobj import populate_array as populate_array
from numba.np.ufunc import parallel
from numba.parfors import parfor, parfor_lowering

Arg, Assign, Del, Expr, Var = ir.Arg, ir.Assign, ir.Del, ir.Expr, ir.Var
FusionReport = parfor.FusionReport
_Function: TypeAlias = Callable[..., Any]


def _wrap(owner: Any, name: str, replacement: _Function) -> None:
    """Put a function in that place. It gets the original as its first argument."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapped(*arguments: Any) -> Any:
        return replacement(original, *arguments)

    setattr(owner, name, wrapped)


wraps_building_of_calls = functools.partial(_wrap, PyCallWrapper, "build_wrapper")
wraps_building_of_loops = functools.partial(_wrap, parallel, "build_gufunc_kernel")
wraps_lowering_of_loops = functools.partial(_wrap, parfor_lowering, "_lower_parfor_parallel")
wraps_fusion_of_loops = functools.partial(_wrap, parfor, "try_fuse")


def after_inference(change: Callable[[Any], None]) -> None:
    """Have numba call this with its state, once types are known and before prange is parallel."""

    @register_rewrite("after-inference")
    class Change(Rewrite):
        def __init__(self, state: Any) -> None:
            change(state)

        def match(self, *_: Any) -> bool:
            return False


def live_after(blocks: dict[int, Any]) -> dict[int, set[str]]:
    """Return the variables that may be read after each block."""
    flow, uses = analysis.compute_cfg_from_blocks(blocks), analysis.compute_use_defs(blocks)
    at_start = analysis.compute_live_map(flow, blocks, uses.usemap, uses.defmap)
    return {
        label: {name for following, _ in flow.successors(label) for name in at_start[following]}
        for label in blocks
    }


# These two give NULL where numba's usual ones raise an error, which would be lost in prange.
def allocate(context: Any, builder: Any, size: Any) -> Any:
    """Return memory for ``context.nrt.free``."""
    return context.nrt.allocate_unchecked(builder, size)


def allocate_meminfo(context: Any, builder: Any, size: Any, alignment: int | None = None) -> Any:
    """Return memory whose references are counted."""
    if alignment is None:
        return context.nrt.meminfo_alloc_unchecked(builder, size)
    return context.nrt.meminfo_alloc_aligned_unchecked(builder, size, alignment)
