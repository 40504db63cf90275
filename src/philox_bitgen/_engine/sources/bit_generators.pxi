# What the package's bit generators share, and what the engine knows of PhiloxTF.


cdef class GuardedBitGenerator(BitGenerator):
    """A bit generator that refuses to work for a subclass that has not seeded it.

    Such a subclass would give one stream for every seed.
    """

    # This takes the place of BitGenerator.__init__. Generators copy the pointers and keep the
    # lock, so they are set once, before anything can fail. The lock is re-entrant because
    # RandomState holds it while it reads the state.
    def __cinit__(self, *args, **kwargs):
        self.capsule = PyCapsule_New(&self._bitgen, "BitGenerator", NULL)
        self.lock = threading.RLock()

    cdef int check_usable(self) except -1:
        if not self.usable:
            name = type(self).__name__
            raise ValueError(
                f"this {name} is not initialized: {name}.__init__ must call super().__init__(seed)"
            )
        return 0

    # NumPy's Generator, numba and other compiled callers come in through these three.
    @property
    def capsule(self):
        """NumPy's ``bitgen_t``, for compiled callers."""
        self.check_usable()
        return BitGenerator.capsule.__get__(self)

    @property
    def ctypes(self):
        """The capsule's functions, as NumPy's bit generators give them to ctypes."""
        self.check_usable()
        return BitGenerator.ctypes.__get__(self)

    @property
    def cffi(self):
        """The capsule's functions, as NumPy's bit generators give them to CFFI."""
        self.check_usable()
        return BitGenerator.cffi.__get__(self)


cdef class WordStream(GuardedBitGenerator):
    """A stream whose words can be reserved."""

    def __dealloc__(self):
        PyMem_Free(self.handle)

    cdef tuple hash_seed(self):
        """Do as `root_of_keys`, under the lock."""
        raise NotImplementedError

    cdef tuple root_of_keys(self):
        """Return the key and the base that `Generator.at` starts from."""
        # A jitted call can hold the lock for long, and `at` must not wait for it.
        if self.handle != NULL:
            return self.handle.root.key, self.handle.root.base
        return self.hash_seed()

    cdef int update_handle(self) except -1:
        """Make the memory that jitted functions use, or give it a new seed. Hold the lock."""
        key, base = self.hash_seed()
        cdef philox_handle *handle = self.handle
        if handle == NULL:
            handle = <philox_handle *>PyMem_Calloc(1, sizeof(philox_handle))
            if handle == NULL:
                raise MemoryError
            philox_handle_init(handle, &self.stream, <void *>self)
        handle.root = philox_keys(key, base)
        self.handle = handle
        return 0

    cdef int refuse_in_jitted_call(self) except -1:
        """Compiled code reads the seed once for a whole loop, and would miss a new one."""
        if philox_this_thread().scope != NULL:
            raise RuntimeError(
                "the state of a generator that has given out rng.numba cannot be set from inside "
                "a jitted function; set it between calls"
            )
        return 0

    cdef philox_position tell(self) except *:
        self.check_usable()
        with self.lock:
            return philox_stream_tell(&self.stream)

    cdef philox_position skip(self, words) except *:
        """Move by any number of words, and return the position before.

        No Python code runs under the lock, so the thread cannot lose the GIL there, and a
        fork cannot leave the child with the lock taken.
        """
        self.check_usable()
        cdef philox_uint128 blocks = to_uint128(words >> 2)
        cdef philox_uint128 rest = uint128_from(words & 3)
        cdef philox_position start, end
        with self.lock:
            start = philox_stream_tell(&self.stream)
            end = position_after(start, rest)
            end.counter = uint128_add(end.counter, blocks)
            philox_stream_seek(&self.stream, end)
        return start
