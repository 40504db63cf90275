"""Small things that several test files need."""

import contextlib
import ctypes
import gc
import itertools
import os
import re
import signal
import subprocess
import sys
import textwrap
import threading
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from numpy.random.bit_generator import ISeedSequence

import philox_bitgen as pb
from tests.oracles import reference

PROJECT = Path(__file__).parents[2]
DATA = PROJECT / "tests/data"
EXAMPLES = PROJECT / "examples"
REAL_TYPES = ["float64", "float32", "float16"] + ["bfloat16"] * ("bfloat16" in np.sctypeDict)
LAYOUTS = {
    "Fortran": lambda shape, dtype: np.zeros(shape, dtype, order="F"),
    "strided": lambda shape, dtype: np.zeros((*shape, 2), dtype)[::-1, ..., 0],
    "swapped": lambda shape, dtype: np.zeros(shape, np.dtype(dtype).newbyteorder()),
    "unaligned": lambda shape, dtype: np.zeros(shape, [("", "u1"), ("x", dtype)])["x"],
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def skip_under_asan(reason):
    return pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason=reason)


def position(generator):
    bit_generator = getattr(generator, "bit_generator", generator)
    return bit_generator.key, bit_generator.counter, bit_generator.offset


def rng_at_rank(rank, dtype):
    """Return a generator whose next value of `dtype` is made from `rank`."""
    words = reference.to_words(rank, 4)
    assert rank < 2 ** reference.rank_bits(dtype)
    return pb.Generator(pb.PhiloxTF(key=7, counter=reference.counter_for(7, words)))


def assert_same_bits(actual, expected):
    __tracebackhide__ = True
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    if actual.tobytes() != expected.tobytes():  # NumPy's test is slow, but says where they differ.
        unsigned = f"u{actual.itemsize}"
        np.testing.assert_array_equal(actual.view(unsigned), expected.view(unsigned))


class ExtraMemory:
    """Measure the most memory that Python and NumPy hold at once inside a with block."""

    def __enter__(self):
        tracemalloc.start()
        return self

    def __exit__(self, *_):
        self.peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()


@contextlib.contextmanager
def interrupting(is_due):
    """Ask each millisecond, when Python next looks for signals, whether Ctrl-C comes now."""

    def handle(*_):
        if is_due():
            raise KeyboardInterrupt
        signal.setitimer(signal.ITIMER_REAL, 0.001)

    was_collecting = gc.isenabled()
    # Python drops an exception from a collection's callbacks and finalizers, Ctrl-C too.
    gc.disable()
    previous = signal.signal(signal.SIGALRM, handle)
    signal.setitimer(signal.ITIMER_REAL, 0.001)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
        if was_collecting:
            gc.enable()


def run_python(*arguments, check=True, **environment):
    result = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert not check or result.returncode == 0, result.stderr
    return result


def blocks_of(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


def run_code(code, **options):
    return run_python("-c", textwrap.dedent(code), **options)


def used_generator():
    """Return a spawned PhiloxTF that is inside a block and has children of its own."""
    generator = pb.PhiloxTF(2**70 + 42).spawn(2)[1]
    generator.random_raw(7)
    generator.spawn(3)
    return generator


def future(bit_generator):
    """Use a generator, and return its next words and those of its next child."""
    return [g.random_raw(5).tolist() for g in (bit_generator, *bit_generator.spawn(1))]


def mixed_parameters(count):
    """Return loc, scale, low and high that put every regime side by side."""
    rows = np.array(
        [
            (0, 1, -2, 2),
            (0.5, 3, -np.inf, np.inf),
            (-0.7, 1, 0, np.inf),
            (2.5, 1, -np.inf, 0),
            (-9, 1, 0, np.inf),
            (1e6, 30, -1, 0),
            (0, 1, 0.5, 0.625),
            (-40, 1, 0, 2**-10),
            (3, 0, 0, 1),
            (0, 1, 2, 2),
        ]
    )
    # Only words and exact arithmetic, so that the result is the same on any machine.
    picks, shifts = pb.PhiloxTF(key=99).random_raw((2, count))
    loc, scale, low, high = rows[picks % len(rows)].T
    return {"loc": loc + shifts / 2**33, "scale": scale, "low": low, "high": high}


def assert_same_up_to_libm(actual, expected):
    """Allow for another libm than the one that a framework's values were recorded with."""
    __tracebackhide__ = True
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    ulps = {2: 1, 4: 3, 8: 2}[actual.itemsize]
    np.testing.assert_array_max_ulp(actual, expected, ulps)


class CountingSeed(ISeedSequence):
    def generate_state(self, n_words, dtype=np.uint32):
        return np.arange(1, n_words + 1, dtype=dtype)


class ScriptedBits:
    """A bit generator that gives these 64-bit numbers, over and over. It calls `first` before."""

    def __init__(self, ranks, first=None):
        def script():
            if first is not None:
                first()
            yield from itertools.cycle(ranks)

        upcoming = script()
        self.lock = threading.Lock()
        self.next_uint64 = ctypes.CFUNCTYPE(ctypes.c_uint64, ctypes.c_void_p)(
            lambda _: next(upcoming)
        )
        self.next_uint32 = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_void_p)(
            lambda _: next(upcoming) >> 32
        )
        addresses = (ctypes.cast(f, ctypes.c_void_p) for f in (self.next_uint64, self.next_uint32))
        self.bitgen = (ctypes.c_void_p * 5)(None, *addresses)
        signature = ctypes.PYFUNCTYPE(
            ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
        )
        self.name = b"BitGenerator"
        self.capsule = signature(("PyCapsule_New", ctypes.pythonapi))(self.bitgen, self.name, None)


def rng_with_ranks(ranks):
    """Return a generator whose values of two words each are made from `ranks`."""
    return pb.FastGenerator(ScriptedBits(ranks))
