# Choose the instruction set that the kernels run on.

cdef philox_backends active


cdef const philox_backends *active_backends() noexcept nogil:
    return &active


cdef const philox_kernels *kernels_for(size_t values) noexcept nogil:
    return active.brief if values <= PHILOX_BRIEF_VALUES else active.bulk


def backend():
    """Return the name of the backend in use.

    It is the fastest one that this CPU runs, unless the environment variable
    ``PHILOX_BACKEND`` named another at import. All give the same bits.

    Returns
    -------
    str
        ``"avx512"``, ``"avx2"``, ``"neon"`` or ``"portable"``.

    Examples
    --------
    >>> pb.backend() in pb.available_backends()
    True
    """
    return active.bulk.name.decode()


def available_backends():
    """Return the names of the backends that this CPU runs.

    Returns
    -------
    tuple of str
        Fastest first. The last is always ``"portable"``.

    Examples
    --------
    >>> pb.available_backends()[-1]
    'portable'
    """
    names = []
    while philox_available_backend(len(names)) != NULL:
        names.append(philox_available_backend(len(names)).name.decode())
    return tuple(names)


def select_backend(name, stand_ins="where they pay"):
    """Switch backends. Existing bit generators go on making words with their old one.

    Return the names of those that do brief work and sparse work.
    """
    global active
    names = available_backends()
    if name not in names:
        raise ValueError(
            f"PHILOX_BACKEND={name!r} is not a backend that this CPU runs; "
            f"choose one of: {', '.join(names)}"
        )
    cdef const philox_kernels *chosen = philox_available_backend(names.index(name))
    active = philox_with_stand_ins(chosen, stand_ins == "always")
    if stand_ins == "never":
        active.brief = active.sparse = chosen
    philox_bind_calls(&active)
    return active.brief.name.decode(), active.sparse.name.decode()


def apply_function(str name, double[::1] values):
    """Apply one of the kernels' elementary functions in place, for the tests."""
    cdef const philox_function *function = active.bulk.functions
    while function.name != NULL and function.name.decode() != name:
        function += 1
    if function.name == NULL or len(values) % 8 != 0:
        raise ValueError("name must be listed in dispatch/functions.h, and values come in eights")
    function.apply(&values[0], len(values))


select_backend(os.environ.get("PHILOX_BACKEND") or available_backends()[0])
