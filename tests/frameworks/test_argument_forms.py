"""With each argument in any form, a call gives TensorFlow's bits or an error that names one."""

import collections
import functools
import itertools
import random
import re
import warnings

import keras
import numpy as np
import pytest
import tensorflow as tf

from philox_bitgen import compat
from tests.support.framework_forms import REAL_TYPES, Forms, scalars
from tests.support.helpers import assert_same_bits

CALLS = 3000
OURS, THEIRS = (compat.tensorflow, compat.keras), (tf.random, keras.initializers)
PARAMETERS = {
    "uniform": ("minval", "maxval"),
    "normal": ("mean", "stddev"),
    "truncated_normal": ("mean", "stddev"),
}


def generator_call(name, library, _, **arguments):
    generator = library.Generator.from_seed(1)
    return getattr(generator, name)(**arguments), generator.state


def stateless_call(name, library, _, **arguments):
    return [getattr(library, f"stateless_{name}")(**arguments)]


def seeded_call(name, library, _, global_seed, **arguments):
    """Whether the second call continues the first shows which kernel it took."""
    library.set_seed(global_seed)
    draw = getattr(library, name)
    return draw(**arguments | {"shape": [2, 3]}), draw(**arguments)


def any_family(forms, name, arguments):
    arguments["shape"] = forms.shape([40, 3])
    call = forms.choice([generator_call, stateless_call, seeded_call])
    if call is stateless_call:
        arguments["seed"] = forms.whole(forms.choice([[1, 2], [-3, 2**31 + 5]]))
    if call is seeded_call:
        seeds = [
            forms.choice([seed, forms.whole(seed)]) for seed in forms.choices([0, -5, 2**33], k=2)
        ]
        arguments["global_seed"], arguments["seed"] = seeds
    return functools.partial(call, name), arguments


def reals(forms):
    name, dtype = forms.choice(list(PARAMETERS)), forms.choice(REAL_TYPES)
    arguments = {parameter: forms.real(dtype) for parameter in PARAMETERS[name]}
    return any_family(forms, name, arguments | {"dtype": forms.dtype(dtype)})


def integers(forms):
    dtype = forms.dtype(forms.choice([np.int32, np.int64]))
    low, high = forms.choice([(0, 10), (-7, 100), (5, 2**31 + 9)])
    arguments = {"minval": forms.whole(low), "maxval": forms.whole(high), "dtype": dtype}
    return any_family(forms, "uniform", arguments)


def new_generator(method, library, _, **arguments):
    generator = getattr(library.Generator, method)(**arguments, alg="philox")
    return generator.uniform([3]), generator.state


def skip(library, _, delta):
    generator = library.Generator.from_seed(2**40)
    return generator.skip(delta), generator.state


def new_seeds(function, library, _, **arguments):
    return [getattr(library, function)(**arguments)]


def seeds(forms):
    def whole(count):
        numbers = forms.choices([1, 2, 7, -3, 2**31 + 5, 2**63 + 1], [3, 3, 3, 2, 2, 1], k=4)
        return forms.whole(numbers[:count] if count else numbers[0])

    calls = [
        (functools.partial(new_generator, "from_seed"), {"seed": forms.randrange(5)}),
        (functools.partial(new_generator, "from_state"), {"state": 3}),
        (functools.partial(new_generator, "from_key_counter"), {"key": 0, "counter": 2}),
        (functools.partial(new_seeds, "split"), {"seed": 2}),
        (functools.partial(new_seeds, "fold_in"), {"seed": 2, "data": 0}),
        (skip, {"delta": 0}),
    ]
    call, counts = forms.choice(calls)
    return call, {name: whole(count) for name, count in counts.items()}


def initializers(forms):
    def call(_, library, shape, dtype, **settings):
        return [getattr(library, name)(seed=1, **settings)(shape, dtype)]

    dtype = forms.choice(REAL_TYPES)
    name, parameters = forms.choice(
        [
            ("RandomUniform", PARAMETERS["uniform"]),
            ("RandomUniform", PARAMETERS["uniform"]),
            ("RandomNormal", PARAMETERS["normal"]),
            ("TruncatedNormal", PARAMETERS["normal"]),
            ("VarianceScaling", ()),
        ]
    )
    arguments = {parameter: forms.real(dtype) for parameter in parameters}
    if not parameters:
        arguments["scale"] = forms.form_of(forms.choice([0.7, 2]), REAL_TYPES)
        arguments["distribution"] = forms.choice(["uniform", "normal", "untruncated_normal"])
    return call, arguments | {"shape": forms.shape([20, 21, 3]), "dtype": forms.dtype(dtype)}


def fresh(value):
    return tf.Variable(value) if isinstance(value, tf.Variable) else value


def outcome(call, arguments):
    try:
        with warnings.catch_warnings(action="ignore"):
            # TensorFlow moves a variable that is given as a state.
            results = call(*THEIRS, **{name: fresh(value) for name, value in arguments.items()})
            expected = [np.array(value.numpy()) for value in results]
    except Exception:
        return "not TensorFlow's"
    try:
        actual = call(*OURS, **arguments)
    except (TypeError, ValueError) as error:
        named = re.search(rf"\b({'|'.join(arguments)})\b", str(error))
        return "refused" if named else f"unclear: {error}"
    for own, other in zip(actual, expected, strict=True):
        # Which NaN an operation gives is up to the CPU.
        own, other = (np.where(x == x, x, x.dtype.type(99)) for x in (own, other))
        if (own.dtype, own.shape, own.tobytes()) != (other.dtype, other.shape, other.tobytes()):
            return "different"
    return "same"


@pytest.mark.parametrize("make_call", [reals, integers, seeds, initializers])
def test_any_forms(make_call):
    forms, outcomes = Forms(1), collections.defaultdict(list)
    for _ in range(CALLS):
        call, arguments = make_call(forms)
        outcomes[outcome(call, arguments)].append(arguments)
    same, refused, _ = (outcomes.pop(n, []) for n in ("same", "refused", "not TensorFlow's"))
    assert not outcomes
    assert len(same) > max(CALLS / 10, 2 * len(refused))


@pytest.mark.parametrize("dtype", REAL_TYPES)
@pytest.mark.parametrize("name", ["RandomUniform", "RandomNormal"])
def test_any_two_types_in_a_list(name, dtype):
    """The first item can decide how the second is rounded, which a random choice seldom shows."""

    def call(_, library, **arguments):
        return [getattr(library, name)(seed=1, **arguments)((9, 2), np.dtype(dtype).name)]

    parameter = "maxval" if name == "RandomUniform" else "stddev"
    same = 0
    for pair in itertools.product(scalars(1 + 2**-8 + 2**-30), scalars(1 + 2**-11 + 2**-30)):
        result = outcome(call, {parameter: list(pair)})
        may_refuse = any(isinstance(item, np.ndarray | np.uint64) for item in pair)
        assert result in ("same", "not TensorFlow's", "refused" * may_refuse), pair
        same += result == "same"
    assert same > 100


@pytest.mark.parametrize(
    "call",
    [
        lambda r, _: r.stateless_normal([3], [1, 2], dtype=float),
        lambda r, _: r.stateless_normal([1000], (1, 2), 0.0, np.sqrt(2 / 31195), np.float16),
        lambda _, k: k.RandomUniform(0.0, [0.1, 0.2, 0.3], seed=1)((100, 3), "float64"),
        lambda r, k: seeded_call("normal", r, k, 1, shape=[tf.constant(2, tf.int64), 3], seed=1)[1],
    ],
)
def test_common_forms_are_not_refused(call):
    assert_same_bits(call(*OURS), call(*THEIRS))


@pytest.mark.parametrize("dtype", REAL_TYPES)
@pytest.mark.parametrize("form", [float, np.float32, np.float64, np.array, lambda x: [x]])
def test_a_negative_zero_after_a_zero(form, dtype):
    for mean, stddev in [(form(0.0), 0), (form(-0.0), 0), (np.array(-0.0), form(-0.0))]:
        actual, expected = (
            r.stateless_normal([9], [1, 2], mean, stddev, dtype) for r, _ in (OURS, THEIRS)
        )
        assert_same_bits(actual, expected)


def test_initializers_without_a_seed():
    results = []
    for _, library in (OURS, THEIRS):
        keras.utils.set_random_seed(1)
        made = [getattr(library, name)() for name in compat.keras.__all__]
        results.append([*(make((4, 3)) for make in made * 2), random.random()])
    for actual, expected in zip(*results, strict=True):
        assert_same_bits(actual, expected)
