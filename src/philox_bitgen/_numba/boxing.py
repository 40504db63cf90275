"""Take handles, streams and laws into jitted functions, and the first two out again."""

from typing import Any, NoReturn

from numba.core import cgutils, errors
from numba.extending import NativeValue, box, unbox

from .._engine.native import Eager, SmallStream
from .._handle_methods import HandleMethods
from .internals import lower_constant
from .types import STREAM, SourceType, TabulatedType


@unbox(SourceType)
@unbox(TabulatedType)
def _unbox(numba_type: Any, given: Any, c: Any) -> Any:
    source = cgutils.create_struct_proxy(numba_type)(c.context, c.builder)
    address = c.pyapi.object_getattr_string(given, "_address")
    failed = cgutils.is_null(c.builder, address)
    with c.builder.if_then(c.builder.not_(failed), likely=True):
        source.address = c.pyapi.long_as_voidptr(address)
        c.pyapi.decref(address)
        source.meminfo = c.pyapi.nrt_meminfo_new_from_pyobject(source.address, given)
        source.parent = given
    return NativeValue(source._getvalue(), is_error=failed)


class Stream(HandleMethods):
    """A keyed stream that a jitted function made. Both sides go on moving the same memory."""

    __slots__ = ()
    _numba_type_ = STREAM

    def __init__(self, address: int, meminfo: object) -> None:
        super().__init__(Eager(SmallStream(address, meminfo), 1), address)


@box(SourceType)
def _box(numba_type: SourceType, value: Any, c: Any) -> Any:
    source = cgutils.create_struct_proxy(numba_type)(c.context, c.builder, value=value)
    result = cgutils.alloca_once(c.builder, c.pyapi.pyobj)
    with c.builder.if_else(cgutils.is_not_null(c.builder, source.parent)) as (old, new):
        with old:
            c.pyapi.incref(source.parent)
            c.context.nrt.decref(c.builder, numba_type, value)
            c.builder.store(source.parent, result)
        with new:
            function = c.pyapi.unserialize(c.pyapi.serialize_object(Stream))
            address = c.pyapi.long_from_ssize_t(c.builder.ptrtoint(source.address, cgutils.intp_t))
            # This takes over the value's reference.
            meminfo = c.pyapi.nrt_meminfo_as_pyobject(source.meminfo)
            c.builder.store(c.pyapi.call_function_objargs(function, [address, meminfo]), result)
            for temporary in function, address, meminfo:
                c.pyapi.decref(temporary)
    return c.builder.load(result)


@lower_constant(SourceType)
@lower_constant(TabulatedType)
def _refuse_constant(*_: Any) -> NoReturn:
    raise errors.TypingError(
        "pass rng.numba, its stream or a law to the jitted function as an argument: "
        "numba would freeze a global or a closure's variable"
    )
