# The addresses that the code which numba compiles is linked to, and the layouts that it reads.


cdef extern from "calls/linkage.h":
    ctypedef struct philox_fact:
        const char *name
        size_t value

    const philox_fact philox_jitted_layout[]
    const size_t FACTS "(sizeof philox_jitted_layout / sizeof philox_jitted_layout[0])"


# Only their addresses are taken.
cdef extern from "calls/orders.h":
    void philox_fill_permutation()
    void philox_fill_values()
    void philox_handle_draw()
    void philox_shuffle_items()
    void philox_stream_refill()
    void philox_tabulate()
    void philox_thread_tracks()


JITTED_FUNCTIONS = {
    "claim_handle": <uintptr_t>claim_handle,
    "claim_stream": <uintptr_t>claim_stream,
    "enter_call": <uintptr_t>enter_call,
    "fill_permutation": <uintptr_t>philox_fill_permutation,
    "fill_values": <uintptr_t>philox_fill_values,
    "handle_draw": <uintptr_t>philox_handle_draw,
    "leave_call": <uintptr_t>leave_call,
    "no_memory": <uintptr_t>no_memory,
    "note_refusal": <uintptr_t>note_refusal,
    "rng_draw": <uintptr_t>philox_rng_draw,
    "rng_open": <uintptr_t>philox_rng_open,
    "run_loop": <uintptr_t>run_loop,
    "run_share": <uintptr_t>run_share,
    "shuffle_items": <uintptr_t>philox_shuffle_items,
    "stream_refill": <uintptr_t>philox_stream_refill,
    "tabulate": <uintptr_t>philox_tabulate,
    "this_thread": <uintptr_t>philox_this_thread,
    "this_token": <uintptr_t>this_token,
    "thread_tracks": <uintptr_t>philox_thread_tracks,
}
JITTED_LAYOUT = {
    philox_jitted_layout[i].name.decode(): philox_jitted_layout[i].value for i in range(FACTS)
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
