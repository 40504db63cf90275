"""Calls of `torch_cuda.Generator`, and how near their results must be to a GPU's."""

import numpy as np
import pytest

from tests.support.helpers import REAL_TYPES, assert_same_bits

INTEGER_TYPES = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
# The widths of the second and third are no values of the 16-bit types, and 0.1 is none of any.
BOUNDS = [(0, 1), (-0.1, 0.1), (-1000.3, 1.7), (-1e-7, 0), (1, 1.002), (2.5, 2.5), (-3e4, 3e4)]


def integer_bounds(dtype):
    least, high = int(np.iinfo(dtype).min), min(int(np.iinfo(dtype).max) + 1, 2**63 - 1)
    ranges = [1, 2, 100, 2**28 - 1, 2**28, 2**32 - 1, 2**32, 2**32 + 1, 3 * 2**61, 3 * 2**62]
    return [(least, high), (high - 7, high)] + [
        (least + 1, least + 1 + count) for count in ranges if least + 1 + count <= high
    ]


# The method, its two parameters, and the type.
CALLS = [
    *(("uniform", *bounds, dtype) for dtype in REAL_TYPES for bounds in BOUNDS),
    *(("normal", *pair, dtype) for dtype in REAL_TYPES for pair in [(0, 1), (-5.1, 0.3), (2, 0)]),
    *(("randint", *bounds, dtype) for dtype in INTEGER_TYPES for bounds in integer_bounds(dtype)),
    ("randint", 0, 2, "bool"),
    # At the top of the type. The first is infinite in places, and so is the width of the last.
    ("normal", 0, 3e4, "float16"),
    ("uniform", -32761, 32737, "float16"),
    ("uniform", 17, 65504, "float16"),
    ("uniform", -25487, 40017, "float16"),
]
# One for each size of result and way of spending a block.
KINDS = [
    *((method, -1, 2, dtype) for method in ("uniform", "normal") for dtype in REAL_TYPES),
    *(("randint", 3, 100, f"int{bits}") for bits in (8, 16, 32, 64)),
    *(("randint", 3, 2**30, f"int{bits}") for bits in (32, 64)),
]


def each(calls):
    return pytest.mark.parametrize("call", calls, ids=lambda call: " ".join(map(str, call)))


def draw(generator, call, shape):
    method, first, second, dtype = call
    if method == "randint":
        return generator.randint(first, second, shape, dtype)
    return getattr(generator, method)(shape, first, second, dtype)


def lengths_around_boundaries(gpu):
    """Of a set of threads, of each stripe of two turns, and of the kernels' vectors."""
    threads = gpu[0] * (gpu[1] // 256) * 256
    ends = [1, 16, 256, 512, threads - 256, *range(threads, 9 * threads + 1, threads)]
    return sorted({end + step for end in ends for step in (-1, 0, 1)} - {-1})


def assert_matches(actual, expected, call, slack):
    """A normal may be off by `slack` standard deviations, before it is rounded to its type."""
    __tracebackhide__ = True
    method, _, std, dtype = call
    if method != "normal":
        return assert_same_bits(actual, expected)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    differs = actual != expected
    ours, theirs = actual[differs], expected[differs]
    larger = np.maximum(np.abs(ours), np.abs(theirs))
    ours, theirs = ours.astype(float), theirs.astype(float)
    if dtype == "float16":
        # Infinity is one step above the greatest value.
        ours, theirs = np.clip([ours, theirs], -(2**16), 2**16)
        larger = np.minimum(larger, np.float16(2**15))
    error, step = np.abs(ours - theirs), np.spacing(larger).astype(float)
    assert np.all(error <= slack["float64" if dtype == "float64" else "float32"] * std + step)
    # In 16 bits, only a value next to a tie can round the other way.
    assert actual.itemsize > 2 or differs.sum() <= 3 + actual.size / 200
    return None
