"""Draw one value. The library makes it, unless a few instructions in the caller's loop can."""

from collections.abc import Callable
from typing import NamedTuple

from llvmlite import ir
from numba.core import cgutils

from .._engine.native import JITTED_LAYOUT, Sampler
from .keys import has_whole_pairs, join, start_of, take_from_first_block, take_pair
from .library import PAIR, POINTER, REAL, SIZE, WORD, Emitter, Source, Value

# The bits of 2**1000. With a location and a scale below that, no value can overflow.
_MODERATE = (1023 + 1000) << 52
# numba's fastmath skips an instruction that has a flag. This flag means nothing for a product.
_AS_WRITTEN = ("arcp",)


class Call(NamedTuple):
    """A sampler and its arguments, as csrc/calls/call.h takes them."""

    sampler: Sampler
    numbers: list[Value]  # the bits of each philox_number
    marks: Value

    def stored(self, emit: Emitter) -> Value:
        """Return the address of an array of the numbers."""
        memory = emit.on_stack(PAIR, max(len(self.numbers), 1))
        for i, number in enumerate(self.numbers):
            emit.builder.store(number, cgutils.gep_inbounds(emit.builder, memory, i))
        return emit.untyped(memory)


# Whether a shortcut applies, and a function that emits it and returns the value's bits.
Shortcut = tuple[Value, Callable[[], Value]]


def _unit(emit: Emitter, pair: Value) -> Value:
    builder = emit.builder
    top_bits = builder.sitofp(builder.lshr(pair, PAIR(11)), REAL)
    return builder.bitcast(builder.fmul(top_bits, REAL(2**-53), flags=_AS_WRITTEN), PAIR)


def _buffered_unit(handle: Source) -> Value:
    emit, builder = handle.emit, handle.emit.builder
    stream, place = handle.words(), handle.emit.on_stack(SIZE)
    builder.store(emit.load(stream, "stream.next", SIZE), place)
    end, filled = (
        builder.add(builder.load(place), SIZE(2)),
        emit.load(stream, "stream.filled", SIZE),
    )
    with builder.if_then(builder.icmp_unsigned(">", end, filled), likely=False):
        builder.store(emit.call("stream_refill", SIZE, stream), place)
    start = builder.load(place)
    first = builder.gep(emit.field(stream, "stream.buffer", WORD), [start], inbounds=True)
    words = [builder.load(cgutils.gep_inbounds(builder, first, i)) for i in (0, 1)]
    builder.store(builder.add(start, SIZE(2)), emit.field(stream, "stream.next", SIZE))
    return _unit(emit, join(builder, *words))


def _drawn_ahead(handle: Source, kind: str) -> tuple[Value, Shortcut]:
    """Return a philox_ahead of csrc/calls/handle.h, and its value for the next two words."""
    emit, builder = handle.emit, handle.emit.builder
    stream = handle.words()
    ahead = emit.part(handle.address, f"handle.{kind}")
    start = emit.load(stream, "stream.next", SIZE)
    name = builder.add(emit.load(stream, "stream.stamp"), builder.zext(start, PAIR))
    distance = builder.sub(name, emit.load(ahead, "ahead.first"))
    rotate = emit.intrinsic("llvm.fshr.i64", PAIR, 3)
    index = builder.call(rotate, [distance, distance, emit.load(ahead, "ahead.shift")])

    def take() -> Value:
        builder.store(builder.add(start, SIZE(2)), emit.field(stream, "stream.next", SIZE))
        values = emit.field(ahead, "ahead.values", PAIR)
        return builder.load(builder.gep(values, [index], inbounds=True))

    return ahead, (builder.icmp_unsigned("<", index, emit.load(ahead, "ahead.count")), take)


def _all_equal(emit: Emitter, applies: Value, pairs: list[tuple[Value, Value]]) -> Value:
    for pair in pairs:
        applies = emit.builder.and_(applies, emit.builder.icmp_unsigned("==", *pair))
    return applies


def _pairs_with_latest(emit: Emitter, latest: Value, call: Call) -> list[tuple[Value, Value]]:
    """Return what is equal if the call is that philox_latest of csrc/calls/ahead.h."""
    builder, known = emit.builder, emit.field(latest, "latest.parameters", PAIR)
    pairs = [
        (emit.load(latest, "latest.call", POINTER), emit.call_of(call.sampler)),
        (emit.load(latest, "latest.marks", WORD), call.marks),
    ]
    for i, number in enumerate(call.numbers):
        pairs.append((builder.load(cgutils.gep_inbounds(builder, known, i)), number))
    if any(parameter.is_law for parameter in call.sampler.parameters):
        table = emit.load(builder.inttoptr(call.numbers[0], POINTER), "record.table", POINTER)
        pairs.append((emit.load(latest, "latest.serial"), emit.load(table, "table.serial")))
    return pairs


def _repeated_draw(handle: Source, call: Call) -> Shortcut:
    """Take the value that was drawn ahead for the very same law and parameters."""
    emit = handle.emit
    ahead, (applies, take) = _drawn_ahead(handle, "others")
    pairs = _pairs_with_latest(emit, emit.part(ahead, "ahead.latest"), call)
    return _all_equal(emit, applies, pairs), take


def _first_draw(stream: Source, call: Call, words: int) -> Shortcut:
    """Do the same for a stream's first draw, from a philox_track of csrc/calls/tracks.h."""
    emit, builder = stream.emit, stream.emit.builder
    is_new, key, substream = start_of(stream)
    number = builder.urem(key, PAIR(JITTED_LAYOUT["tracks"]))
    offset = builder.mul(number, PAIR(JITTED_LAYOUT["track bytes"]))
    track = builder.gep(emit.ask_once("thread_tracks", POINTER), [offset], inbounds=True)
    index = builder.sub(substream, emit.load(track, "track.first"))
    applies = builder.and_(
        is_new, builder.icmp_unsigned("<", index, emit.load(track, "track.count"))
    )
    pairs = [
        (emit.load(track, "track.key"), key),
        (emit.load(track, "track.fixed"), PAIR(0)),
        (emit.load(track, "track.place", SIZE), SIZE(0)),
        (emit.load(track, "track.has_values", POINTER.pointee), POINTER.pointee(1)),
        *_pairs_with_latest(emit, emit.part(track, "track.latest"), call),
    ]

    def take() -> Value:
        builder.store(
            builder.add(emit.load(track, "track.hits"), PAIR(1)),
            emit.field(track, "track.hits", PAIR),
        )
        blocks = emit.field(track, "track.blocks", ir.ArrayType(WORD, 4))
        take_from_first_block(stream, builder.gep(blocks, [index], inbounds=True), words)
        return builder.load(
            builder.gep(emit.field(track, "track.values", PAIR), [index], inbounds=True)
        )

    return _all_equal(emit, applies, pairs), take


def _scaled_standard(handle: Source, call: Call) -> Shortcut:
    """Scale a standard value that was drawn ahead, as the sampler's last step would."""
    emit, builder = handle.emit, handle.emit.builder
    has_own_place = f"handle.{call.sampler.name}" in JITTED_LAYOUT
    place = call.sampler.name if has_own_place else "standards"
    ahead, (applies, take_standard) = _drawn_ahead(handle, place)
    if not has_own_place:
        served = emit.load(emit.part(ahead, "ahead.latest"), "latest.call", POINTER)
        applies = _all_equal(emit, applies, [(served, emit.call_of(call.sampler))])
    *location, scale = call.numbers
    for bits in scale, *(builder.and_(bits, PAIR(2**63 - 1)) for bits in location):
        applies = builder.and_(applies, builder.icmp_unsigned("<", bits, PAIR(_MODERATE)))

    def take() -> Value:
        operands = [builder.bitcast(bits, REAL) for bits in (scale, take_standard(), *location)]
        if location:
            fma = emit.intrinsic("llvm.fma.f64", REAL, 3)
            return builder.bitcast(builder.call(fma, operands, fastmath=_AS_WRITTEN), PAIR)
        return builder.bitcast(builder.fmul(*operands, flags=_AS_WRITTEN), PAIR)

    return applies, take


def _shortcut(source: Source, call: Call) -> Shortcut | None:
    if call.sampler.inlining == "unit" and source.is_stream:
        return has_whole_pairs(source), lambda: _unit(source.emit, take_pair(source))
    if call.sampler.inlining == "unit":
        return cgutils.true_bit, lambda: _buffered_unit(source)
    if source.is_stream:
        words = next(iter(call.sampler.words.values()))
        return _first_draw(source, call, words) if words <= 4 else None
    if call.sampler.inlining:
        return _scaled_standard(source, call)
    return _repeated_draw(source, call) if any(p.is_law for p in call.sampler.parameters) else None


def draw_by_library(source: Source, call: Call, value: Value) -> Value:
    """Have the library write the value's bits there, and return its message."""
    emit = source.emit
    return emit.call(
        "rng_draw" if source.is_stream else "handle_draw",
        POINTER,
        emit.call_of(call.sampler),
        source.address,
        call.stored(emit),
        call.marks,
        emit.untyped(value),
    )


def draw_value(source: Source, call: Call) -> Value:
    """Return the bits of one value."""
    emit, builder = source.emit, source.emit.builder
    applies, take = _shortcut(source, call) or (cgutils.false_bit, lambda: PAIR(ir.Undefined))
    # The library's result has a place of its own, so that the shortcut's stays in a register.
    result, written = emit.on_stack(PAIR), emit.on_stack(PAIR)
    with builder.if_else(applies, likely=True) as (inline, otherwise):
        with inline:
            builder.store(take(), result)
        with otherwise:
            emit.refuse_if(draw_by_library(source, call, written))
            builder.store(builder.load(written), result)
    return builder.load(result)
