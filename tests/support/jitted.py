"""A module of jitted functions that can call every elementwise method. numba can cache it."""

import importlib
import sys

import numba
import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import position
from tests.support.scalar_cases import NAMES, bits_of, switch, typical, unusual

SOURCE = """
import numba
import numpy as np

jit = numba.njit(cache=True, fastmath=True, nogil=True)
real = jit(lambda x: np.float64(x).view(np.int64))
integer = jit(lambda x: np.int64(x))
real_array = jit(lambda x: x.view(np.int64))
integer_array = jit(lambda x: x.astype(np.int64))

@jit
def one(rng, method, n):
    x = n.view(np.float64)
{ones}
    return 0

@jit
def many(rng, method, n, size):
    x = n.view(np.float64)
{arrays}
    return n

@jit
def in_turn(rng, method, rows, skips):
    values = np.empty(len(skips), np.int64)
    for i in range(len(skips)):
        values[i] = one(rng, method, rows[i % len(rows)])
        for _ in range(skips[i]):
            rng.random()
    return values

@numba.njit(cache=True, fastmath=True, parallel=True)
def by_key(rng, method, n, day, values, bad, bad_agents):
    for i in numba.prange(len(values)):
        own = rng.at("agent", day, i)
        for j in range(values.shape[1]):
            values[i, j] = one(own, method, bad if i in bad_agents else n)
"""


def write(folder):
    def lines(line):
        return switch(
            f"    if method == {{number}}: return {line}", "{name}=x[{i}], ", "{name}=n[{i}], "
        )

    ones = lines("{kind}(rng.{name}({arguments}))")
    arrays = lines("{kind}_array(rng.{name}({arguments}size=size))")
    (folder / "every_method.py").write_text(SOURCE.format(ones=ones, arrays=arrays))


def load(folder):
    sys.path.append(str(folder))
    return importlib.import_module("every_method")


def outcome(function, rng, *arguments):
    """As Scalars.outcome, for a jitted function."""
    try:
        return function(*arguments), position(rng)
    except ValueError as error:
        assert type(error) is ValueError  # noqa: PT017
        return str(error), position(rng)


def check_prange(module):
    """Any number of threads gives the array call's values, and none of them loses an error."""
    rng, values = pb.fast_rng(1), np.empty((120, 3), np.int64)
    bad = typical("gamma")._replace(arguments={"shape": 1.0, "scale": -1.0}).packed[1]
    for threads in range(1, numba.config.NUMBA_NUM_THREADS + 1):
        numba.set_num_threads(threads)
        for case in (case for name in NAMES for case in unusual(name)[:3]):
            if not isinstance(case.outcome(pb.fast_rng(1))[0], str):
                module.by_key(rng.numba, *case.packed, 4, values, bad, (-1, -1))
                assert values.tolist() == bits_of(case.on(rng.at("agent", 4, range(120)), size=3))
        for chunk, agents in [(0, (0, 0)), (0, (119, 119)), (0, (0, 119)), (1, (7, 8))]:
            refusal = pytest.raises(ValueError, match=r"^scale must not be negative$")
            with refusal, numba.parallel_chunksize(chunk):
                module.by_key(rng.numba, *typical("gamma").packed, 4, values, bad, agents)
    assert position(rng) == position(pb.fast_rng(1))
