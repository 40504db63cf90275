# Bring the message of a bad parameter from a jitted function to its caller.
#
# A jitted function notes the message for its thread, and raises one constant exception, which then
# fetches it. An exception with a message of its own would deadlock in prange. And since numba drops
# an exception that leaves a parallel loop, the code around such a loop counts them.


cdef extern from "pythread.h" nogil:
    ctypedef struct Py_tss_t:
        pass

    Py_tss_t *PyThread_tss_alloc()
    int PyThread_tss_create(Py_tss_t *key)
    int PyThread_tss_set(Py_tss_t *key, void *value)
    void *PyThread_tss_get(Py_tss_t *key)


cdef Py_tss_t *noted_message = PyThread_tss_alloc()
cdef Py_tss_t *raised_here = PyThread_tss_alloc()
cdef size_t raised_on_workers = 0
cdef const char *last_raised = NULL

if noted_message == NULL or raised_here == NULL:
    raise MemoryError
if PyThread_tss_create(noted_message) != 0 or PyThread_tss_create(raised_here) != 0:
    raise MemoryError


cdef void note_refusal(const char *message) noexcept nogil:
    PyThread_tss_set(noted_message, <void *>message)


def raise_refusal(bint on_worker):
    """Raise the error that this thread noted last."""
    global last_raised, raised_on_workers
    cdef const char *message = <const char *>PyThread_tss_get(noted_message)
    last_raised = message
    if on_worker:
        raised_on_workers += 1
    else:
        PyThread_tss_set(raised_here, <void *>(<size_t>PyThread_tss_get(raised_here) + 1))
    raise (MemoryError if message == philox_no_memory else ValueError)(message.decode())


cdef size_t count_refusals() noexcept nogil:
    return raised_on_workers + <size_t>PyThread_tss_get(raised_here)


cdef const char *refusal_since(size_t count) noexcept nogil:
    """Return NULL, or the message to raise in place of any that this thread's share left set."""
    if count_refusals() == count:
        return NULL
    with gil:
        PyErr_Clear()
    return last_raised
