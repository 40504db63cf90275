# The addresses that the code which numba compiles is linked to, and the layouts that it reads.


cdef extern from "calls/orders.h":
    """
    #include <stddef.h>
    #define ADDRESS(name) ((uintptr_t)philox_##name)
    #define IN_STREAM(field) offsetof(philox_stream, field)
    #define IN_HANDLE(field) offsetof(philox_handle, field)
    #define IN_THREAD(field) offsetof(philox_thread, field)
    #define IN_AHEAD(field) offsetof(philox_ahead, field)
    """
    const uintptr_t FILL_PERMUTATION "ADDRESS(fill_permutation)"
    const uintptr_t FILL_VALUES "ADDRESS(fill_values)"
    const uintptr_t HANDLE_DRAW "ADDRESS(handle_draw)"
    const uintptr_t SHUFFLE_ITEMS "ADDRESS(shuffle_items)"
    const uintptr_t STREAM_REFILL "ADDRESS(stream_refill)"
    const uintptr_t TABULATE "ADDRESS(tabulate)"

    const size_t STAMP "IN_STREAM(stamp)", NEXT "IN_STREAM(next)"
    const size_t FILLED "IN_STREAM(filled)", BUFFER "IN_STREAM(buffer)"
    const size_t STREAM "IN_HANDLE(stream)", ROOT_KEY "IN_HANDLE(root.key)"
    const size_t ROOT_BASE "IN_HANDLE(root.base)", NORMALS "IN_HANDLE(ahead[PHILOX_NORMALS])"
    const size_t EXPONENTIALS "IN_HANDLE(ahead[PHILOX_EXPONENTIALS])"
    const size_t HANDLE_OWNER "IN_HANDLE(owner.token)", IS_BY_THREAD "IN_THREAD(is_by_thread)"
    const size_t SHARED_SOURCES "IN_THREAD(shared)", MESSAGE "IN_THREAD(message)"
    const size_t FIRST "IN_AHEAD(first)", SHIFT "IN_AHEAD(shift)"
    const size_t COUNT "IN_AHEAD(count)", VALUES "IN_AHEAD(values)"

    const uint32_t PHILOX_ROUNDS, PHILOX_MULTIPLIER_0, PHILOX_MULTIPLIER_1
    const uint32_t PHILOX_KEY_STEP_0, PHILOX_KEY_STEP_1


JITTED_FUNCTIONS = {
    "claim_handle": <uintptr_t>claim_handle,
    "claim_stream": <uintptr_t>claim_stream,
    "enter_call": <uintptr_t>enter_call,
    "fill_permutation": FILL_PERMUTATION,
    "fill_values": FILL_VALUES,
    "handle_draw": HANDLE_DRAW,
    "leave_call": <uintptr_t>leave_call,
    "no_memory": <uintptr_t>no_memory,
    "note_refusal": <uintptr_t>note_refusal,
    "rng_draw": <uintptr_t>philox_rng_draw,
    "rng_open": <uintptr_t>philox_rng_open,
    "run_loop": <uintptr_t>run_loop,
    "run_share": <uintptr_t>run_share,
    "shuffle_items": SHUFFLE_ITEMS,
    "stream_refill": STREAM_REFILL,
    "tabulate": TABULATE,
    "this_thread": <uintptr_t>philox_this_thread,
    "this_token": <uintptr_t>this_token,
}
JITTED_LAYOUT = {
    "stream.stamp": STAMP,
    "stream.next": NEXT,
    "stream.filled": FILLED,
    "stream.buffer": BUFFER,
    "handle.owner": HANDLE_OWNER,
    "handle.stream": STREAM,
    "handle.key": ROOT_KEY,
    "handle.base": ROOT_BASE,
    "handle.normals": NORMALS,
    "handle.exponentials": EXPONENTIALS,
    "ahead.first": FIRST,
    "ahead.shift": SHIFT,
    "ahead.count": COUNT,
    "ahead.values": VALUES,
    "thread.shared": SHARED_SOURCES,
    "thread.message": MESSAGE,
    "thread.is_by_thread": IS_BY_THREAD,
    "rng.owner": sizeof(philox_rng),
    "rng.share": sizeof(philox_rng) + sizeof(uint64_t),
    "rng bytes": sizeof(philox_owned_rng),
    "scope bytes": sizeof(philox_scope),
    "source bytes": sizeof(philox_rng_source),
    "rounds": PHILOX_ROUNDS,
    "multiplier 0": PHILOX_MULTIPLIER_0,
    "multiplier 1": PHILOX_MULTIPLIER_1,
    "key step 0": PHILOX_KEY_STEP_0,
    "key step 1": PHILOX_KEY_STEP_1,
}


def handle_address(WordStream bit_generator not None):
    """Return where its philox_handle is, for as long as it lives."""
    if bit_generator.handle == NULL:
        with bit_generator.lock:
            bit_generator.update_handle()
    return <uintptr_t>bit_generator.handle


def call_address(Sampler sampler not None):
    """Return where its philox_call is, or 0 if it has none."""
    return <uintptr_t>sampler.call


def small_stream_at(WordStream bit_generator not None, tuple keys not None):
    """Return the stream of ``handle.at(*keys)``."""
    if not keys:
        raise TypeError("at takes at least one key")
    cdef SmallStream stream = SmallStream()
    cdef philox_keys leading
    get_keys(bit_generator, keys[:-1], &leading)
    stream.own.rng = philox_at(leading, read_single_key(len(keys) - 1, keys[-1]))
    return stream
