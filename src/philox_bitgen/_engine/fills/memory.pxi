# Memory for a kernel's scratch and a source's reader.


cdef extern from *:
    const bint IS_FREE_THREADED "CYTHON_COMPILING_IN_CPYTHON_FREETHREADING"


cdef struct Memory:
    char *start
    size_t size


# malloc would take a sixth of a call for one value. Only the GIL guards this, so without one it
# stays empty.
cdef Memory spare = Memory(NULL, 0)


cdef inline int borrow(Memory *memory, size_t size) except -1:
    if spare.size >= size:
        memory[0] = spare
        spare.start, spare.size = NULL, 0
        return 0
    memory.start, memory.size = <char *>PyMem_Malloc(size), size
    if memory.start == NULL:
        raise MemoryError
    return 0


cdef inline void give_back(Memory memory) noexcept:
    global spare
    if not IS_FREE_THREADED and memory.start != NULL and memory.size > spare.size:
        memory, spare = spare, memory
    PyMem_Free(memory.start)


cdef inline void *aligned(char *address) noexcept:
    return address + (0 - <uintptr_t>address) % <uintptr_t>PHILOX_SCRATCH_ALIGNMENT
