"""Take laws into jitted functions, and index them there."""

import operator
from typing import Any

from numba.core import cgutils, errors, types
from numba.extending import lower_builtin, type_callable

from .._engine.native import JITTED_LAYOUT
from .arguments import as_integer
from .library import PAIR, POINTER, REAL, SIZE, Emitter, Value
from .types import LAWS, LawsType, LawType


@type_callable(operator.getitem)
def _type_item(context: Any) -> Any:
    def typer(laws: Any, index: Any) -> Any:
        if not isinstance(laws, LawsType):
            return None
        if as_integer(index) is None:
            raise errors.TypingError(f"a jitted function indexes laws by an integer, not {index}")
        return LAWS[laws.is_discrete, 0](laws, as_integer(index))

    return typer


@type_callable(len)
def _type_length(context: Any) -> Any:
    return lambda laws: types.intp if isinstance(laws, LawsType) else None


def _fields(emit: Emitter, kind: LawType | LawsType, value: Value | None = None) -> Any:
    return cgutils.create_struct_proxy(kind)(emit.context, emit.builder, value=value)


@lower_builtin(len, LawsType)
def _length(context: Any, builder: Any, signature: Any, values: Any) -> Value:
    emit = Emitter(context, builder)
    return emit.load_fixed(_fields(emit, signature.args[0], values[0]).address, "law.size")


@lower_builtin(operator.getitem, LawsType, types.Integer)
def _item(context: Any, builder: Any, signature: Any, values: Any) -> Value:
    emit, index = Emitter(context, builder), values[1]
    laws, law = _fields(emit, signature.args[0], values[0]), _fields(emit, signature.return_type)
    size = emit.load_fixed(laws.address, "law.size")
    if signature.args[1].signed:
        is_negative = builder.icmp_signed("<", index, PAIR(0))
        index = builder.select(is_negative, builder.add(index, size), index)
    emit.require(builder.icmp_unsigned("<", index, size), "index is out of bounds for these laws")
    numbers = emit.load_fixed(laws.address, "law.numbers", REAL.as_pointer())
    number = builder.fptosi(builder.load(builder.gep(numbers, [index])), SIZE)
    offset = builder.mul(number, SIZE(JITTED_LAYOUT["record bytes"]))
    law.address = builder.gep(emit.load_fixed(laws.address, "law.records", POINTER), [offset])
    law.meminfo = laws.meminfo
    context.nrt.incref(builder, signature.return_type, law._getvalue())
    return law._getvalue()


def record_of(emit: Emitter, kind: LawType, value: Value) -> Value:
    """Return the address of a law's philox_law_record."""
    return _fields(emit, kind, value).address
