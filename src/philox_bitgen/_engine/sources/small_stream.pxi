# A stream that both Python and jitted code can draw from.

cdef const char *IS_SHARED = (
    b"two threads would draw from this handle or stream, and repeat its values. Give each thread, "
    b"or each turn of a parallel loop, a stream of its own, as in rng.at(i).normal()"
)


@cython.final
@cython.auto_pickle(False)
cdef class SmallStream:
    """Stands in for a bit generator, with its position in a philox_rng that jitted code can move.

    That is at `address`, in memory that `keeper` keeps alive. Without one, it is in this object.
    """

    cdef philox_owned_rng own
    cdef philox_rng_source reader
    cdef readonly uintptr_t address
    cdef object keeper, turns
    cdef uint64_t token

    def __cinit__(self, uintptr_t address=0, keeper=None):
        self.address = address if keeper is not None else <uintptr_t>&self.own
        self.own.owner.token, self.keeper, self.turns = PHILOX_NOBODY, keeper, threading.RLock()
        philox_rng_open(&self.reader, <philox_rng *>self.address)

    @property
    def lock(self):
        """Python's threads take turns, and claim the stream as jitted code does."""
        return self

    def __enter__(self):
        self.turns.acquire()
        cdef uint64_t token = philox_issue_token()
        if not philox_claim(&(<philox_owned_rng *>self.address).owner, token):
            philox_retire_token(token)
            self.turns.release()
            raise RuntimeError(IS_SHARED.decode())
        self.token = token

    def __exit__(self, *_):
        philox_retire_token(self.token)
        self.turns.release()
