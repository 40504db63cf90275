"""Calls that tools/record_vectors.py makes on the real frameworks, and the tests on compat."""

import functools

import numpy as np

FLOATS = ["float16", "float32", "float64"]
DISTRIBUTIONS = ["uniform", "normal", "truncated_normal"]
INITIALIZERS = ["RandomUniform", "RandomNormal", "TruncatedNormal", "VarianceScaling"]
INITIALIZERS += [a + b for a in ("Glorot", "He", "Lecun") for b in ("Normal", "Uniform")]


def floats(name, dtype, random, _):
    generator = random.Generator.from_seed((7 << 128) + 2**64 - 2)
    yield getattr(generator, name)([21], dtype=dtype)
    yield getattr(generator, name)([], 1.3, 2.4, dtype)
    yield generator.state
    yield getattr(random, f"stateless_{name}")([3], [1, -2], dtype=dtype)
    random.set_seed(1)
    for seed in (None, 5, 5):
        yield getattr(random, name)([2], dtype=dtype, seed=seed)


def integers(dtype, random, _):
    generator = random.Generator.from_seed([5, -6])
    yield generator.uniform([5], -7, 1000, dtype)
    yield generator.uniform_full_int([3], dtype)
    yield random.stateless_uniform([3], [1, 2], 0, 10, dtype)
    yield random.split(np.array([1, 2], dtype))
    yield random.fold_in([1, 2], np.dtype(dtype).type(3))
    random.set_seed(None)
    yield random.uniform([3], 0, 100, dtype, seed=0)


def moves(random, _):
    generator = random.Generator.from_seed(1000)
    yield generator.skip(-1)
    yield generator.make_seeds(2)
    yield generator.split(2)[1].state
    yield generator.state


def initializer(name, _, initializers):
    yield getattr(initializers, name)(seed=2**31 + 1)((2, 1, 3))
    yield getattr(initializers, name)(seed=1)((3,), "float64")


# Each takes the counterparts of tf.random and keras.initializers, and yields arrays.
TENSORFLOW = {
    **{f"{n} {t}": functools.partial(floats, n, t) for n in DISTRIBUTIONS for t in FLOATS},
    **{f"integers {t}": functools.partial(integers, t) for t in ("int32", "int64")},
    "moves": moves,
    **{name: functools.partial(initializer, name) for name in INITIALIZERS},
}

# The function, the number of values, the seed and the parameters.
MINDSPORE = [
    ("uniform", 9, 42, (0, 1)),
    ("uniform", 5, 2**63 - 1, (-0.3, 0.7)),
    ("normal", 9, 42, (0, 1)),
    ("normal", 5, 0, (0.3, 0.01)),
    ("truncated_normal", 9, 42, (-2, 2, 0, 1)),
    ("truncated_normal", 5, 7, (-2, 2, 0, 0.01)),
    ("truncated_normal", 5, 7, (0.1, 0.7, -0.4, 0.3)),
    ("truncated_normal", 3, 7, (-30, -20, 0, 1)),
    ("truncated_normal", 3, 7, (-38.2, -38, 0, 1)),
    ("truncated_normal", 3, 7, (-40, -39, 0, 1)),
    ("truncated_normal", 3, 7, (9, 12, 0, 1)),
]
