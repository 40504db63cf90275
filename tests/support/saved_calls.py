"""A call of every method of every object, in the forms that a pickle can hold."""

from functools import partial

import numpy as np

import philox_bitgen as pb
from philox_bitgen.compat import keras, mindspore
from tests.oracles.distributions import ARGUMENTS
from tests.support.helpers import REAL_TYPES, used_generator

# A diagonal covariance gives the same bits with any BLAS.
NORMAL_VECTORS = {"multivariate_normal": {"mean": [1, 2], "cov": [[4, 0], [0, 1]]}}


def fast():
    return pb.FastGenerator(used_generator())


def both_forms(owner, name, *arguments, **options):
    """Return the call as a bound method, and as a function of its class."""
    bound, function = getattr(owner, name), getattr(type(owner), name)
    return partial(bound, *arguments, **options), partial(function, owner, *arguments, **options)


def calls_of(owner, sized, **others):
    pairs = [both_forms(owner, name, **given, size=2) for name, given in sized.items()]
    pairs += [both_forms(owner, name, *given) for name, given in others.items()]
    return tuple(call for pair in pairs for call in pair)


def fast_methods():
    orders = {"permutation": (5,), "permuted": ([1, 2, 3, 4],), "shuffle": ([1, 2, 3, 4],)}
    others = {"bytes": (5,), "at": ("a", 3), "spawn": (1,)}
    return calls_of(fast(), ARGUMENTS | NORMAL_VECTORS, **orders, **others)


def lazy_methods():
    return calls_of(fast().lazy, ARGUMENTS, permutation=(5,))


def streams_methods():
    streams = pb.Generator(used_generator(), threads=2).at("a", [5, -5])
    return calls_of(streams, ARGUMENTS | NORMAL_VECTORS)


def other_methods():
    lazy, moves = fast().lazy, {"advance": (3,), "jumped": (2,), "spawn": (1,), "to_bytes": ()}
    arrays = lazy.random(3), lazy.choice([7, 8], 3), lazy.permutation(3)
    return (
        *calls_of(used_generator(), {"random_raw": {}}, **moves),
        partial(pb.PhiloxTF.from_bytes, used_generator().to_bytes()),
        *calls_of(mindspore.LegacyPhilox(1), {"random_raw": {}}, jump_step=(3,)),
        *(call for array in arrays for call in both_forms(array, "read")),
        *both_forms(keras.HeUniform(2), "__call__", (2,)),
    )


def lazy_distributions():
    lazy = fast().lazy
    return tuple(getattr(lazy, name)(**given, size=10**9) for name, given in ARGUMENTS.items())


def lazy_uniforms(*dtypes):
    lazy = fast().lazy
    bounds = [(-1, 1), ([0, 1, -9], [[1000], [2]])]
    return tuple(lazy.uniform(*pair, (2, 3), dtype=dtype) for dtype in dtypes for pair in bounds)


def lazy_integers():
    lazy = fast().lazy
    arrays = [lazy.integers(2, size=9, dtype=bool), lazy.integers(0, size=0)]
    for dtype in ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"):
        least, greatest = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
        arrays.append(lazy.integers(least, greatest + 1, 9, dtype))
        arrays.append(lazy.integers([least, 5, greatest], greatest, None, dtype, endpoint=True))
        arrays.append(lazy.integers(5, [6, 99, greatest + 1], None, dtype))
    return tuple(arrays)


def lazy_items():
    lazy = pb.Generator(used_generator(), threads=2).lazy
    return (
        lazy.choice(np.array(["a-b", None, 3], object), 9),
        lazy.choice(np.array([(1, 0.5), (2, 1.5)], "i4,f8"), 9),
        lazy.choice(np.arange(12).reshape(2, 6), (4, 3), p=np.float32([1 / 6] * 6), axis=1),
        lazy.choice([], 0),
        lazy.choice(2**63, 9),
        lazy.choice(10**6, (2, 3), replace=False),
        lazy.permutation(np.arange(12).reshape(3, 4), 1),
        lazy.permutation(0),
    )


def samples():
    """Return tuples of calls and of lazy arrays, by name."""
    makers = [fast_methods, lazy_methods, streams_methods, other_methods]
    makers += [lazy_distributions, lazy_integers, lazy_items]
    found = {f"all_{make.__name__}": make() for make in makers}
    found["all_lazy_uniforms"] = lazy_uniforms("float64", "float32", "float16")
    if "bfloat16" in REAL_TYPES:
        found["all_lazy_bfloat16"] = lazy_uniforms("bfloat16")
    return found
