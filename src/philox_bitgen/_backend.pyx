"""Choose the instruction set that the kernels run on."""

import os

from ._core cimport philox_available_backend, philox_kernels


cdef const philox_kernels *active = philox_available_backend(0)


cdef const philox_kernels *active_kernels() noexcept nogil:
    return active


def backend():
    """Return the name of the backend in use.

    It is the fastest one that this CPU runs, unless the environment variable
    ``PHILOX_BACKEND`` named another at import. All give the same bits.

    Returns
    -------
    str
        ``"avx512"``, ``"avx2"``, ``"neon"`` or ``"portable"``.
    """
    return active.name.decode()


def available_backends():
    """Return the names of the backends that this CPU runs.

    Returns
    -------
    tuple of str
        Fastest first. The last is always ``"portable"``.
    """
    names = []
    while philox_available_backend(len(names)) != NULL:
        names.append(philox_available_backend(len(names)).name.decode())
    return tuple(names)


def select(name):
    """Switch backends. Existing bit generators go on making words with their old one."""
    global active
    names = available_backends()
    if name not in names:
        raise ValueError(
            f"PHILOX_BACKEND={name!r} is not a backend that this CPU runs; "
            f"choose one of: {', '.join(names)}"
        )
    active = philox_available_backend(names.index(name))


select(os.environ.get("PHILOX_BACKEND") or backend())
