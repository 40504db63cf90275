"""Emit the code that enters and leaves the scopes of csrc/calls/scopes.h."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from .library import POINTER, SIZE, VOID, Emitter

# That of a ufunc's inner loop: arguments, dimensions, steps and data.
_KERNEL = ir.FunctionType(VOID, [POINTER.as_pointer(), *[SIZE.as_pointer()] * 2, POINTER])


def around_call(context: Any, builder: Any, emit_call: Callable[[], None]) -> None:
    """Make a scope of the whole function that Python calls."""
    emit = Emitter(context, builder)
    scope = emit.struct_on_stack("scope")
    emit.call("enter_call", VOID, scope)
    emit_call()
    for block in builder.function.blocks:
        if isinstance(block.terminator, ir.Ret):
            builder.position_before(block.terminator)
            emit.call("leave_call", VOID, scope)


def around_share(context: Any, body: Any) -> Any:
    """Return a kernel that runs a loop's body in a scope. Its data is the loop."""
    return _kernel_through(context, "run_share", body, 4)


def around_loop(context: Any, start: Any) -> Any:
    """Return a kernel that makes a loop, and hands it to the one that starts the threads."""
    return _kernel_through(context, "run_loop", start, 3)


def _kernel_through(context: Any, runner: str, inner: Any, arguments: int) -> Any:
    """Have `runner` call numba's kernel `inner`, and give it that many of the arguments."""
    library = context.codegen().create_library(runner)
    module = library.create_ir_module(runner)
    kernel = ir.Function(module, _KERNEL, f"{inner.name}.{runner}")
    kernel.linkage = "weak_odr"  # Otherwise the order of linking could drop it.
    emit = Emitter(context, ir.IRBuilder(kernel.append_basic_block()))
    given = cgutils.get_or_insert_function(module, _KERNEL, inner.name), *kernel.args[:arguments]
    emit.call(runner, VOID, *map(emit.untyped, given))
    emit.builder.ret_void()
    library.add_ir_module(module)
    library.add_linking_library(inner.library)
    return inner._replace(library=library, name=kernel.name)
