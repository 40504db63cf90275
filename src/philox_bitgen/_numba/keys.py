"""What philox_bitgen/rng.h does for C, as IR, so that LLVM lifts leading keys out of a loop."""

import functools
import sys
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin

from .._engine.native import JITTED_LAYOUT, number_of
from .internals import allocate_meminfo
from .library import PAIR, POINTER, SIZE, WORD, Emitter, Source, Value
from .types import PREFIX, STREAM, HandleType

# The second is what `escapes` puts in the first's place where the stream can be on the stack.
AT, LOCAL_AT = "at", "_local_at"

# A philox_rng, whose layout never changes.
_RNG = ir.LiteralStructType([PAIR, PAIR, PAIR, ir.ArrayType(WORD, 4), WORD, POINTER])
_KEY, _LOW, _HIGH, _BLOCK, _LEFT = range(5)


def _halves(builder: Any, pair: Value) -> tuple[Value, Value]:
    return builder.trunc(pair, WORD), builder.trunc(builder.lshr(pair, PAIR(32)), WORD)


def join(builder: Any, low: Value, high: Value) -> Value:
    """Return two successive words as one number."""
    return builder.or_(builder.zext(low, PAIR), builder.shl(builder.zext(high, PAIR), PAIR(32)))


def _block(builder: Any, key: Value, low: Value, high: Value) -> list[Value]:
    keys, words = _halves(builder, key), [*_halves(builder, low), *_halves(builder, high)]
    for turn in range(JITTED_LAYOUT["rounds"]):
        following = []
        for i in 0, 1:
            multiplier = PAIR(JITTED_LAYOUT[f"multiplier {1 - i}"])
            product = builder.mul(builder.zext(words[2 - 2 * i], PAIR), multiplier)
            below, above = _halves(builder, product)
            own_key = builder.add(keys[i], WORD(turn * JITTED_LAYOUT[f"key step {i}"] % 2**32))
            following += [builder.xor(above, builder.xor(words[1 + 2 * i], own_key)), below]
        words = following
    return words


def _field(source: Source, *path: int) -> Value:
    builder = source.emit.builder
    return cgutils.gep_inbounds(
        builder, builder.bitcast(source.address, _RNG.as_pointer()), 0, *path
    )


def has_whole_pairs(stream: Source) -> Value:
    """Whether no pair of its words straddles two blocks. Only a draw from Python upsets that."""
    builder = stream.emit.builder
    return builder.not_(builder.trunc(builder.load(_field(stream, _LEFT)), ir.IntType(1)))


def take_pair(stream: Source) -> Value:
    """Return the next two words of a stream that has whole pairs."""
    builder = stream.emit.builder
    pair, left = stream.emit.on_stack(PAIR), _field(stream, _LEFT)
    with builder.if_else(cgutils.is_null(builder, builder.load(left))) as (is_empty, is_half):
        with is_empty:
            key, low, high = (builder.load(_field(stream, i)) for i in (_KEY, _LOW, _HIGH))
            words = _block(builder, key, low, high)
            builder.store(join(builder, *words[:2]), pair)
            _store_second_pair(stream, join(builder, *words[2:]))
            builder.store(low := builder.add(low, PAIR(1)), _field(stream, _LOW))
            carry = builder.zext(cgutils.is_null(builder, low), PAIR)
            builder.store(builder.add(high, carry), _field(stream, _HIGH))
            builder.store(WORD(2), left)
        with is_half:
            words = [builder.load(_field(stream, _BLOCK, i)) for i in (2, 3)]
            builder.store(join(builder, *words), pair)
            builder.store(WORD(0), left)
    return builder.load(pair)


def _store_second_pair(stream: Source, pair: Value) -> None:
    """Store both words at once, since a kernel loads them so, and would otherwise stall."""
    builder = stream.emit.builder
    if sys.byteorder == "big":
        pair = join(builder, *reversed(_halves(builder, pair)))
    builder.store(pair, builder.bitcast(_field(stream, _BLOCK, 2), PAIR.as_pointer()))


def start_of(stream: Source) -> tuple[Value, Value, Value]:
    """Return whether it has given no word, its key and its substream."""
    builder = stream.emit.builder
    key, low, high, left = (builder.load(_field(stream, i)) for i in (_KEY, _LOW, _HIGH, _LEFT))
    return cgutils.is_null(builder, builder.or_(low, builder.zext(left, PAIR))), key, high


def take_from_first_block(stream: Source, block: Value, words: int) -> None:
    """Move such a stream on by that many words of the block at that address."""
    builder, place = stream.emit.builder, _field(stream, _BLOCK)
    pairs = ir.VectorType(PAIR, 2).as_pointer()
    both = builder.load(builder.bitcast(block, pairs), align=4)
    builder.store(both, builder.bitcast(place, pairs), align=4)
    builder.store(PAIR(1), _field(stream, _LOW))
    builder.store(WORD(4 - words), _field(stream, _LEFT))


def _at(context: Any, builder: Any, signature: Any, arguments: Any, is_local: bool) -> Value:
    emit = Emitter(context, builder)
    handle = Source(emit, signature.args[0], arguments[0])
    numbers = [
        PAIR(number_of(kind.literal_value)) if isinstance(kind, types.StringLiteral) else value
        for kind, value in zip(signature.args[1:], arguments[1:], strict=True)
    ]
    # The generator refuses another seed from inside a jitted function.
    key, base = (emit.load_fixed(handle.address, f"handle.{name}") for name in ("key", "base"))
    for number in numbers[:-1]:
        words = _block(builder, key, PAIR(-1), builder.add(base, number))
        key, base = join(builder, *words[:2]), join(builder, *words[2:])

    fields = cgutils.create_struct_proxy(STREAM)(context, builder)
    if is_local:
        fields.address = emit.untyped(emit.on_stack(_RNG))
    else:
        size = SIZE(JITTED_LAYOUT["rng bytes"])
        fields.meminfo = allocate_meminfo(context, builder, size)
        emit.require_memory(fields.meminfo)
        fields.address = context.nrt.meminfo_data(builder, fields.meminfo)
        builder.store(emit.token(), emit.field(fields.address, "rng.owner", PAIR))
        builder.store(PAIR(0), emit.field(fields.address, "rng.share", PAIR))
    stream = Source(emit, STREAM, fields._getvalue())
    start = {_KEY: key, _LOW: PAIR(0), _HIGH: builder.add(base, numbers[-1]), _LEFT: WORD(0)}
    for index, value in start.items():
        builder.store(value, _field(stream, index))
    return fields._getvalue()


for _name in AT, LOCAL_AT:
    lower_builtin(PREFIX + _name, HandleType, types.VarArg(types.Any))(
        functools.partial(_at, is_local=_name == LOCAL_AT)
    )
