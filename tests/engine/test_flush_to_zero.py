"""Other libraries can set the CPU to read subnormal numbers as 0. What is invalid stays so."""

import contextlib
import ctypes
import platform

import numpy as np
import pytest

from tests.support.helpers import position
from tests.support.sampler_cases import CASES, each, generator, one_type_each

if (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"):
    pytest.skip("needs glibc's fenv_t for x86-64", allow_module_level=True)

LEAST = 5e-324
MXCSR, FLUSH_BITS = 7, 0x8040


@contextlib.contextmanager
def flushing():
    libm = ctypes.CDLL("libm.so.6")
    usual, changed = ((ctypes.c_uint32 * 8)() for _ in range(2))
    libm.fegetenv(usual), libm.fegetenv(changed)
    changed[MXCSR] |= FLUSH_BITS
    libm.fesetenv(changed)
    try:
        assert LEAST == 0
        yield
    finally:
        libm.fesetenv(usual)


@each(
    case
    for case in one_type_each(CASES)
    if any(parameter.least == LEAST for parameter in case.sampler.parameters)
)
def test_zero_is_not_positive(backend, case):
    source = generator()
    for index, parameter in enumerate(case.sampler.parameters):
        if parameter.least != LEAST:
            continue
        for bad in (0.0, -0.0, LEAST, -LEAST, np.array([parameter.typical, 0.0])):
            with flushing(), pytest.raises(ValueError, match=f"^{parameter.name} must be"):
                case.replacing(index, bad).draw(source)
    assert position(source) == position(generator())
