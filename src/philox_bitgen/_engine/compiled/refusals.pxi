# Bring the message of an error from a jitted function to its caller.
#
# A jitted function notes the message for its thread, and raises one constant exception, which then
# fetches it. An exception with a message of its own would deadlock in prange. And since numba drops
# an exception that leaves a parallel loop, that loop keeps the message for the code after it.

cdef const char *TOO_MANY_SCOPES = b"at most 4096 jitted calls and parallel loops can draw at once"
cdef const char *WAS_INTERRUPTED = b""
# What a signal's handler raised. Only the main thread runs those.
cdef list interruptions = []


cdef void note_refusal(const char *message) noexcept nogil:
    philox_this_thread().message = message


cdef const char *no_memory() noexcept nogil:
    return philox_no_memory


def raise_refusal():
    """Raise the error that this thread noted last."""
    cdef philox_thread *thread = philox_this_thread()
    cdef const char *message = thread.message
    if thread.scope != NULL and thread.scope.loop != NULL:
        thread.scope.has_failed = True
        if thread.scope.loop.failure == NULL:
            thread.scope.loop.failure = message
    if message == WAS_INTERRUPTED:
        raise interruptions.pop()
    if message == philox_no_memory:
        raise MemoryError(message.decode())
    if message.decode().startswith("index "):
        raise IndexError(message.decode())
    is_race = message == IS_SHARED or message == TOO_MANY_SCOPES
    raise (RuntimeError if is_race else ValueError)(message.decode())
