# Open and close the scopes of csrc/calls/scopes.h, and claim handles and streams for them.
#
# A scope that draws from a handle also holds its generator's lock, until it ends or starts a
# parallel loop. So calls on several threads take turns, also with the generator's own methods.


cdef extern from "Python.h":
    void PyErr_Fetch(PyObject **kind, PyObject **error, PyObject **traceback)
    void PyErr_Restore(PyObject *kind, PyObject *error, PyObject *traceback)


ctypedef void (*loop_kernel)(void *args, void *dimensions, void *steps, void *data) noexcept nogil


cdef uint64_t this_token() noexcept nogil:
    return philox_this_thread().token


cdef const char *claim(void *source, philox_owner *owner, philox_handle *handle) noexcept nogil:
    """Return NULL, or the message of a refusal."""
    cdef philox_thread *thread = philox_this_thread()
    cdef const char *message = NULL
    # Only a source that objmode brought in has no scope. Its draws are checked, but claim nothing.
    cdef uint64_t token = PHILOX_NOBODY
    if thread.scope != NULL:
        token = thread.token
        if token == 0:
            return TOO_MANY_SCOPES
        if philox_is_shared(source):
            return IS_SHARED
        if handle != NULL and not philox_is_inside(handle.locker):
            message = take_lock(handle, thread.scope)
    if message == NULL and not philox_claim(owner, token):
        return IS_SHARED
    return message


cdef const char *claim_stream(philox_owned_rng *stream) noexcept nogil:
    return claim(stream, &stream.owner, NULL)


cdef const char *claim_handle(philox_handle *handle) noexcept nogil:
    cdef const char *message = claim(handle, &handle.owner, handle)
    if message == NULL:
        philox_handle_resume(handle)
    return message


cdef bint may_wait(const philox_scope *scope) noexcept nogil:
    """Otherwise, the thread that it waits for may be waiting for it."""
    while scope != NULL and scope.loop == NULL and scope.last_locked == NULL:
        scope = scope.outer
    return scope == NULL


cdef const char *take_lock(philox_handle *handle, philox_scope *scope) noexcept with gil:
    bit_generator = <WordStream>handle.bit_generator
    try:
        if may_wait(scope):
            bit_generator.lock.acquire()
        elif not bit_generator.lock.acquire(False):
            return IS_SHARED
    except BaseException as error:
        interruptions.append(error)
        return WAS_INTERRUPTED
    Py_INCREF(bit_generator)
    handle.locker, handle.locked_before = scope.token, scope.last_locked
    scope.last_locked = handle
    return NULL


cdef void release_locks(philox_scope *scope) noexcept:
    cdef PyObject *kind
    cdef PyObject *error
    cdef PyObject *traceback
    cdef philox_handle *handle
    PyErr_Fetch(&kind, &error, &traceback)
    while scope.last_locked != NULL:
        handle = <philox_handle *>scope.last_locked
        scope.last_locked, handle.locker = handle.locked_before, PHILOX_NOBODY
        if scope.loop == NULL and handle.owner.token == scope.token:
            handle.owner.token = PHILOX_NOBODY  # Its next draw, if any, takes the lock again.
        (<WordStream>handle.bit_generator).lock.release()
        Py_DECREF(<object>handle.bit_generator)
    PyErr_Restore(kind, error, traceback)


cdef void enter_call(philox_scope *scope) noexcept:
    philox_enter_scope(scope, NULL)


cdef void leave_call(philox_scope *scope) noexcept:
    philox_leave_scope(scope)
    if scope.last_locked != NULL:
        release_locks(scope)


cdef void run_loop(loop_kernel start, void *args, void *dimensions, void *steps) noexcept nogil:
    """Have numba share a loop among threads, and note its failure for this one."""
    cdef philox_thread *thread = philox_this_thread()
    cdef philox_parallel_loop loop = philox_parallel_loop(
        philox_issue_token(), 0, thread.scope, thread.shared, thread.is_by_thread, NULL
    )
    # A turn may call Python code that needs one of these locks.
    if thread.scope != NULL and thread.scope.loop == NULL and thread.scope.last_locked != NULL:
        with gil:
            release_locks(thread.scope)
    start(args, dimensions, steps, &loop)
    philox_retire_token(loop.token)
    thread.message = loop.failure


cdef void run_share(
    loop_kernel body, void *args, void *dimensions, void *steps, philox_parallel_loop *loop
) noexcept nogil:
    cdef philox_scope scope
    philox_enter_scope(&scope, loop)
    body(args, dimensions, steps, NULL)
    philox_leave_scope(&scope)
    if scope.has_failed or scope.last_locked != NULL:
        with gil:
            if scope.has_failed:
                PyErr_Clear()  # numba leaves it set on the thread that started the loop.
            release_locks(&scope)
