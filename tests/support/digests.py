"""One call for each kernel and regime, and the digests that pin their values."""

import functools
import hashlib
import math

import numpy as np

import philox_bitgen as pb
from philox_bitgen.compat import torch_cuda
from tests.oracles.distributions import COUNTS, GRIDS, REALS, ROWS, TWINNED
from tests.support import cuda_cases, laws
from tests.support.helpers import REAL_TYPES, mixed_parameters
from tests.support.truncated_cases import CUTS

WITH_LISTS = ["categorical", *ROWS]
DISTRIBUTIONS = {
    "two sigma": {"scale": 0.02},
    "whole": {"low": -math.inf},
    "one-sided": {"loc": -2.5, "low": 0},
    "tail": {"low": 5, "high": 7},
    "far tail": {"loc": 1e9, "scale": 1e4, "high": 0},
    "narrow": {"low": 0.7, "high": 0.8},
}


def truncated(distribution, dtype, rng, count):
    parameters = DISTRIBUTIONS.get(distribution) or mixed_parameters(count)
    return rng.truncated_normal(count, dtype=dtype, **parameters)


def integers(high, dtype, rng, count):
    return rng.integers(3, high, count, dtype)


def elementwise(method, dtype, rng, count):
    """Draw with each point of the method's grid as scalars, and then with all side by side."""
    draw, grid = getattr(pb.fast_rng(rng), method), GRIDS[method]
    parts = [draw(*point, count // len(grid), dtype=dtype) for point in grid]
    columns = [np.resize(column, count) for column in zip(*grid, strict=True)]
    return np.concatenate([*parts, draw(*columns, count, dtype=dtype)])


def twin(method, rng, count):
    """Take quantiles at each point of the method's grid, side by side."""
    columns = [np.resize(column, count // 8) for column in zip(*GRIDS[method], strict=True)]
    return getattr(pb.quantiles(rng.random(count // 8)), method)(*columns)


def cut(method, dtype, rng, count):
    *parameters, low, high = (np.resize(c, count // 8) for c in zip(*CUTS[method], strict=True))
    return getattr(pb.fast_rng(rng), method)(*parameters, low=low, high=high, dtype=dtype)


def with_lists(method, rng, count):
    draw = getattr(pb.fast_rng(rng), method)
    return np.concatenate([draw(*point, count // 9).ravel() for point in GRIDS[method]])


def logits(rng, count):
    fast = pb.fast_rng(rng)
    return fast.categorical(logits=fast.uniform(-9, 9, (3, 101)), size=(count // 3, 1))


def narrow_integers(high, dtype, rng, count):
    return pb.fast_rng(rng).integers(high, size=count, dtype=dtype)


def from_laws(dtype, rng, count):
    """Draw from each law alone and from all together, without bounds and with every kind."""
    fast, own = pb.fast_rng(rng), laws.frozen()[dtype.startswith("int")]
    mixed, low = own[fast.integers(3, size=count)], fast.uniform(-1, 3, count)
    calls = [(law, {}) for law in (*own, mixed)] + [(mixed, {"low": low, "high": 7})]
    if not own.discrete:
        calls.append((mixed, {"loc": low, "scale": 0.3, "high": 3}))
        calls.append((own[0], {"loc": -0.5, "low": -1e-12 * abs(low), "high": 1e-12}))
    return np.concatenate([fast.draw(law, count, dtype=dtype, **given) for law, given in calls])


def functions_of_laws(rng, count):
    fast, parts = pb.fast_rng(rng), []
    x, q = fast.standard_cauchy((count // 9, 1)), 1 / (1 + fast.pareto(0.03, (count // 9, 1)))
    for own in laws.frozen():
        parts += [own.cdf(x), own.sf(x), own.ppf(q), own.isf(q)]
    return np.concatenate(parts).ravel()


def laws_of_arrays(rng, count):
    fast = pb.fast_rng(rng)
    heights, edges = fast.pareto(0.5, (3, 999)), np.sort(fast.normal(size=1000))
    own = [
        pb.Tabulated.from_histogram(heights, edges),
        pb.Tabulated.from_histogram(heights, edges, density=True),
        pb.Tabulated.from_cdf(edges, np.tile(np.arange(1000) / 999, (3, 1))),
    ]
    return fast.draw(pb.Tabulated.stack(own), (count // 9, 3, 3)).ravel()


def on_a_gpu(method, dtype, rng, count):
    """Make each of the listed calls of that method and type in turn."""
    generator = torch_cuda.Generator(rng.bit_generator.key, gpu=(3, 1024))
    calls = [call for call in cuda_cases.CALLS if (call[0], call[-1]) == (method, dtype)]
    return np.concatenate([cuda_cases.draw(generator, call, count) for call in calls])


SINGLE_CALLS = {
    "random_raw": lambda rng, count: rng.bit_generator.random_raw(count),
    "capsule": lambda rng, count: np.random.Generator(rng.bit_generator).random(count),
    "bytes": lambda rng, count: np.frombuffer(rng.bytes(4 * count + 1), np.uint8),
    "random float64": lambda rng, count: rng.random(count),
    "random float32": lambda rng, count: rng.random(count, np.float32),
    "lazy columns": lambda rng, count: rng.lazy.random((count, 2**40))[:, 5:8],
    "integers int32": functools.partial(integers, 1000, np.int32),
    "integers int64": functools.partial(integers, 3 * 2**30, np.int64),
    "integers uint64": functools.partial(integers, 3 * 2**62, np.uint64),
    **{
        f"{distribution} {dtype}": functools.partial(truncated, distribution, dtype)
        for distribution in [*DISTRIBUTIONS, "mixed"]
        for dtype in REAL_TYPES
    },
    **{
        f"random {dtype}": lambda rng, count, dtype=dtype: pb.fast_rng(rng).random(count, dtype)
        for dtype in REAL_TYPES[2:]
    },
}
SAMPLERS = {
    **SINGLE_CALLS,
    **{
        f"{method} {dtype}": functools.partial(elementwise, method, dtype)
        for method in REALS
        for dtype in REAL_TYPES
        if method in GRIDS
    },
    **{
        f"fast {method} {dtype}": functools.partial(elementwise, method, dtype)
        for method in COUNTS
        for dtype in ["int64", "int32"][: 1 if method == "integers" else 2]
        if method in GRIDS and method not in WITH_LISTS
    },
    **{f"quantiles {method}": functools.partial(twin, method) for method in TWINNED},
    **{
        f"{method} {dtype}": functools.partial(cut, method, dtype)
        for method in CUTS
        for dtype in (["float64", "float32"] if method in REALS else ["int64"])
    },
    **{
        f"fast integers {dtype}": functools.partial(narrow_integers, high, dtype)
        for dtype, high in [("uint32", 2**32), ("uint16", 65000), ("int8", 100), ("bool", 2)]
    },
    **{method: functools.partial(with_lists, method) for method in WITH_LISTS},
    "logits": logits,
    **{
        f"draw {dtype}": functools.partial(from_laws, dtype)
        for dtype in [*REAL_TYPES, "int64", "int32"]
    },
    "functions of laws": functions_of_laws,
    "laws of arrays": laws_of_arrays,
    "permutation": lambda rng, count: pb.fast_rng(rng).permutation(count),
    "short permutation": lambda rng, count: pb.fast_rng(rng).permutation(count // 3),
    "huge permutation": lambda rng, count: rng.lazy.permutation(6 * 10**18)[-count:],
    "permuted": lambda rng, count: pb.fast_rng(rng).permuted(np.indices((count, 3))[1], axis=1),
    "weighted sample": lambda rng, count: pb.fast_rng(rng).choice(
        count, 999, False, np.arange(count) / math.comb(count, 2)
    ),
    "at": lambda rng, count: rng.at("é", -1, np.arange(count)).random(3),
    "at, an array first": lambda rng, count: rng.at(np.arange(count), "a").random(),
    **{
        f"torch_cuda {method} {dtype}": functools.partial(on_a_gpu, method, dtype)
        for method, *_, dtype in cuda_cases.CALLS
    },
}


def digest(name):
    """Hash a draw that starts inside a block and crosses a carry, and the position after."""
    rng = pb.Generator(pb.PhiloxTF(key=0x0123456789ABCDEF, counter=2**64 - 1000).advance(1))
    values = SAMPLERS[name](rng, 30_011)
    data = values.view(f"u{values.itemsize}").astype(f"<u{values.itemsize}").tobytes()
    return hashlib.sha256(data + rng.bit_generator.to_bytes()).hexdigest()[:32]
