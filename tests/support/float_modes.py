"""Set the floating-point mode as other libraries do, on the systems whose fenv_t we know."""

import contextlib
import ctypes
import platform

import pytest

LEAST = 5e-324
# The word of glibc's fenv_t that has the flags for subnormal numbers, and those flags.
FLUSHING = {
    "x86_64": {"flush to zero": (7, 0x8040), "only results": (7, 0x8000), "only inputs": (7, 0x40)},
    "aarch64": {"flush to zero": (0, 1 << 24)},
}
ROUNDING = {
    "x86_64": {"down": 0x400, "up": 0x800, "toward zero": 0xC00},
    "aarch64": {"up": 0x400000, "down": 0x800000, "toward zero": 0xC00000},
    "s390x": {"toward zero": 1, "up": 2, "down": 3},
}
MACHINE = platform.machine() if platform.libc_ver()[0] == "glibc" else None
MODES = [*FLUSHING.get(MACHINE, ()), *ROUNDING.get(MACHINE, ())]
each_mode = pytest.mark.parametrize("mode", MODES)


def signs_of_mode(one=1.0, small=1.5 * 2.0**-53, least=LEAST, tiny=2.0**-1022):
    """Return results that no two modes share."""
    sums = one + small, -one - small, (tiny + least) - tiny, tiny / 2
    return bytes((ctypes.c_double * 4)(*sums))


@contextlib.contextmanager
def float_mode(mode):
    """The code inside must leave the mode as it found it."""
    libm, usual_signs = ctypes.CDLL("libm.so.6"), signs_of_mode()
    usual, changed = ((ctypes.c_uint32 * 8)() for _ in range(2))
    libm.fegetenv(usual), libm.fegetenv(changed)
    if mode in ROUNDING[MACHINE]:
        libm.fesetround(ROUNDING[MACHINE][mode])
    else:
        word, flags = FLUSHING[MACHINE][mode]
        changed[word] |= flags
        libm.fesetenv(changed)
    try:
        signs, direction = signs_of_mode(), libm.fegetround()
        assert signs != usual_signs
        yield
        assert (signs_of_mode(), libm.fegetround()) == (signs, direction)
    finally:
        libm.fesetenv(usual)
