"""Emit calls of the C code, and reads of its structs."""

from typing import Any, NoReturn, TypeAlias

import llvmlite.binding
from llvmlite import ir
from numba.core import cgutils

from .._engine.native import (
    JITTED_FUNCTIONS,
    JITTED_LAYOUT,
    SAMPLERS,
    Sampler,
    call_address,
    raise_refusal,
)
from .internals import allocate_meminfo, populate_array
from .types import PREFIX, STREAM

Value: TypeAlias = Any  # of LLVM's IR

WORD, PAIR, REAL = ir.IntType(32), ir.IntType(64), ir.DoubleType()
SIZE, POINTER, VOID = cgutils.intp_t, cgutils.voidptr_t, ir.VoidType()

# Linked by name, a function can go into numba's cache, and runs on the library of its new process.
for _name, _address in JITTED_FUNCTIONS.items():
    llvmlite.binding.add_symbol(PREFIX + _name, _address)
for _name, _sampler in SAMPLERS.items():
    if _address := call_address(_sampler):
        llvmlite.binding.add_symbol(f"{PREFIX}call_{_name}", _address)


class RefusalError(ValueError):
    """Stands for the error that a jitted function noted. The engine's refusals.pxi says why."""

    def __new__(cls) -> NoReturn:
        """Raise that error."""
        raise_refusal()


class Emitter:
    """numba's context and builder, with the steps that all methods share."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder

    def call(self, name: str, result: Any, *arguments: Value) -> Value:
        """Call one of JITTED_FUNCTIONS."""
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, signature, PREFIX + name)
        return self.builder.call(function, arguments)

    def thread(self) -> Value:
        """Return the address of this thread's philox_thread."""
        return self.call("this_thread", POINTER)

    def token(self) -> Value:
        """Return that of this thread's scope."""
        return self.ask_once("this_token", PAIR)

    def ask_once(self, name: str, result: Any) -> Value:
        """Call one of JITTED_FUNCTIONS whose result is the same for a whole run of a function."""
        with self.builder.goto_entry_block():
            value = self.call(name, result)
        # These let LLVM ask once for a whole loop. llvmlite does not know the last two.
        set.update(value.callee.attributes, ["readnone", "nounwind", "speculatable", "willreturn"])
        return value

    def intrinsic(self, name: str, kind: Any, operands: int) -> Value:
        """Return one of LLVM's own functions, whose operands and result have one type."""
        signature = ir.FunctionType(kind, [kind] * operands)
        return cgutils.get_or_insert_function(self.builder.module, signature, name)

    def call_of(self, sampler: Sampler) -> Value:
        """Return the address of a sampler's philox_call."""
        name, module = f"{PREFIX}call_{sampler.name}", self.builder.module
        return module.globals.get(name) or ir.GlobalVariable(module, POINTER.pointee, name)

    def field(self, address: Value, name: str, kind: Any) -> Value:
        """Return a pointer to a field that JITTED_LAYOUT names."""
        place = self.builder.gep(address, [SIZE(JITTED_LAYOUT[name])], inbounds=True)
        return self.builder.bitcast(place, kind.as_pointer())

    def part(self, address: Value, name: str) -> Value:
        """Return the address of such a field that is a struct."""
        return self.field(address, name, POINTER.pointee)

    def load(self, address: Value, name: str, kind: Any = PAIR) -> Value:
        """Read such a field."""
        return self.builder.load(self.field(address, name, kind))

    def load_fixed(self, address: Value, name: str, kind: Any = PAIR) -> Value:
        """Read a field that only Python changes, so that LLVM may do so once for a loop."""
        value = self.load(address, name, kind)
        value.set_metadata("invariant.load", self.builder.module.add_metadata([]))
        return value

    def on_stack(self, kind: Any, count: int = 1) -> Value:
        """Return memory that each run of this place in the function uses again."""
        with self.builder.goto_entry_block():
            return self.builder.alloca(kind, count)

    def struct_on_stack(self, name: str) -> Value:
        """Return such memory for a struct whose size JITTED_LAYOUT has."""
        return self.untyped(self.on_stack(PAIR, -(-JITTED_LAYOUT[f"{name} bytes"] // 8)))

    def untyped(self, pointer: Value) -> Value:
        """Return it as a void *."""
        return self.builder.bitcast(pointer, POINTER)

    def refuse_if(self, message: Value, cleanup: tuple[Any, Value] | None = None) -> None:
        """Raise an error unless the message is NULL. `cleanup` is a type and a value to release."""
        builder = self.builder
        with builder.if_then(cgutils.is_not_null(builder, message), likely=False):
            if cleanup:
                self.context.nrt.decref(builder, *cleanup)
            self.call("note_refusal", VOID, message)
            self.context.call_conv.return_user_exc(builder, RefusalError)

    def require_memory(self, memory: Value, cleanup: tuple[Any, Value] | None = None) -> None:
        """Raise a MemoryError if it is NULL. numba's own would be lost in prange."""
        with self.builder.if_then(cgutils.is_null(self.builder, memory), likely=False):
            self.refuse_if(self.call("no_memory", POINTER), cleanup)

    def empty(self, kind: Any, shape: list[Value]) -> Any:
        """Do as numba's ``np.empty``, whose errors would be lost in prange."""
        context, builder = self.context, self.builder
        item_type = context.get_data_type(kind.dtype)
        spans, overflows = [SIZE(context.get_abi_sizeof(item_type))], cgutils.false_bit
        for length in reversed(shape):
            product = builder.smul_with_overflow(spans[0], length)
            spans.insert(0, builder.extract_value(product, 0))
            overflows = builder.or_(overflows, builder.extract_value(product, 1))
        self.require(builder.not_(overflows), "size is too big for an array")
        alignment = context.get_preferred_array_alignment(kind.dtype)
        meminfo = allocate_meminfo(context, builder, spans[0], alignment)
        self.require_memory(meminfo)
        array = context.make_array(kind)(context, builder)
        data = builder.bitcast(context.nrt.meminfo_data(builder, meminfo), item_type.as_pointer())
        return populate_array(array, data, shape, spans[1:], spans[-1], meminfo)

    def require(self, holds: Value, requirement: str) -> None:
        """Raise an error with this message unless it holds. numba's own would be lost in prange."""
        message = self.context.insert_const_string(self.builder.module, requirement)
        self.refuse_if(self.builder.select(holds, POINTER(None), message))


class Source:
    """A handle or a stream in the function that is being compiled."""

    def __init__(self, emit: Emitter, numba_type: Any, value: Value) -> None:
        fields = cgutils.create_struct_proxy(numba_type)(emit.context, emit.builder, value=value)
        self.emit, self.address, self.is_stream = emit, fields.address, numba_type == STREAM
        self.meminfo = fields.meminfo
        # LLVM lifts this out of a loop only if it comes before any branch.
        self.buffered = (
            None if self.is_stream else emit.load_fixed(self.address, "handle.stream", POINTER)
        )

    def claim(self) -> None:
        """Make sure that no other thread draws from it. A stream on the stack cannot reach one."""
        emit, builder = self.emit, self.emit.builder
        kind, owner = ("stream", "rng.owner") if self.is_stream else ("handle", "handle.owner")
        can_travel = (
            cgutils.is_not_null(builder, self.meminfo) if self.is_stream else cgutils.true_bit
        )
        with builder.if_then(can_travel):
            is_new = builder.icmp_unsigned("!=", emit.load(self.address, owner), emit.token())
            with builder.if_then(is_new, likely=False):
                emit.refuse_if(emit.call(f"claim_{kind}", POINTER, self.address))

    def words(self) -> Value:
        """Return its philox_source."""
        if not self.is_stream:
            return self.buffered
        return self.emit.call(
            "rng_open", POINTER, self.emit.struct_on_stack("source"), self.address
        )
