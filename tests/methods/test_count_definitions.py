"""The counts that are no plain quantiles give the values of their definitions, retries included."""

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.count_definitions import CountMethods
from tests.oracles.distributions import DISTRIBUTIONS, UNEVEN
from tests.oracles.reference import MASK, Stream, counter_for
from tests.support.helpers import position


def compare(rng, method, parameters, words, count, relative=0, **options):
    """Return the most retries that a value took."""
    __tracebackhide__ = True
    stream, model = Stream(*position(rng)), CountMethods()
    values = getattr(rng, method)(*parameters, count, **options).tolist()
    define = DISTRIBUTIONS[method].definition
    with mp.workdps(50):
        exact = [define(model, stream.words(words), *parameters) for _ in values]
    if relative:
        assert all(abs(a - b) <= b * relative for a, b in zip(values, exact, strict=True))
    else:
        assert values == exact
    assert position(rng) == stream.position
    return model.most_retries


def steered_to(words):
    return pb.FastGenerator(pb.PhiloxTF(key=7, counter=counter_for(7, words)))


@pytest.mark.parametrize("dtype", ["?", *"bBhHiI", "i8", "u8"])
def test_integers(backend, dtype):
    least, greatest = (0, 1) if dtype == "?" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    words, whole = 1 + (np.dtype(dtype).itemsize > 2), greatest - least + 1
    for choices in {min(n, whole) for n in (1, 3, 1000, 2**32 - 1, 2**32, whole // 2 + 1, whole)}:
        bounds = greatest + 1 - choices, greatest + 1
        retries = compare(pb.fast_rng(1), "integers", bounds, words, 600, dtype=dtype)
        assert retries >= 5 or choices != 2**63 + 1
        # Words of 0 are rejected unless the number of choices is a power of two.
        retries = compare(steered_to([0] * 4), "integers", bounds, words, 9, dtype=dtype)
        assert (retries > 0) == (choices.bit_count() > 1)
        compare(steered_to([MASK] * 4), "integers", bounds, words, 9, dtype=dtype)


@pytest.mark.parametrize("dtype", ["i1", "u2", "i8", "u8"])
def test_integers_with_array_bounds_and_the_endpoint(backend, dtype):
    info, rng = np.iinfo(dtype), pb.fast_rng(1)
    low, high = np.sort(pb.default_rng(2).integers(info.min, info.max, (2, 300), dtype), 0)
    low[:3], high[:3] = (info.min, info.max, 0), (info.max, info.max, 5)
    stream, words = Stream(*position(rng)), 1 + (info.bits > 16)
    exact = [
        CountMethods().integers(stream.words(words), a, b + 1)
        for a, b in zip(low.tolist(), high.tolist(), strict=True)
    ]
    assert rng.integers(low, high, dtype=dtype, endpoint=True).tolist() == exact
    beyond = [bound + 1 for bound in high.tolist()]
    assert pb.fast_rng(1).integers(low.tolist(), beyond, dtype=dtype).tolist() == exact


@pytest.mark.parametrize("a", [1 + 2**-52, 1.001, 1.1, 2, 5, 70, 1e6])
def test_zipf(a):
    assert compare(pb.fast_rng(1), "zipf", (a,), 4, 500) >= 2 or a > 2
    for pattern in range(16):
        compare(steered_to([MASK * (pattern >> bit & 1) for bit in range(4)]), "zipf", (a,), 4, 1)
    stream, narrow = Stream(*position(pb.fast_rng(1))), pb.fast_rng(1).zipf(a, 300, dtype="i4")
    with mp.workdps(50):
        assert narrow.tolist() == [CountMethods().zipf(stream.words(4), a, 31) for _ in narrow]


@pytest.mark.parametrize("p", [1e-300, 1e-17, 0.001, 0.7, 0.9999, 1 - 2**-53])
def test_logseries(p):
    compare(pb.fast_rng(1), "logseries", (p,), 4, 500, relative=1e-13)
    for pattern in range(16):
        words = [MASK * (pattern >> bit & 1) for bit in range(4)]
        compare(steered_to(words), "logseries", (p,), 4, 1, relative=1e-13)


@pytest.mark.slow
@pytest.mark.parametrize("parameters", [(0.3, 0.1), (1, 0.5), (5.5, 0.3), (1e9, 1 - 2e-8)], ids=str)
def test_negative_binomial(parameters):
    compare(pb.fast_rng(1), "negative_binomial", parameters, 6, 60)


@pytest.mark.slow
@pytest.mark.parametrize(
    "parameters",
    [(5, [0.2]), (9, [0.3, 0.7]), (40, UNEVEN), (300, [0.1, 0.2, 0.1]), (50, [1 / 21] * 21)],
    ids=lambda parameters: str(parameters)[:30],
)
def test_multinomial(parameters):
    compare(pb.fast_rng(1), "multinomial", parameters, 2 * len(parameters[1]), 12)


@pytest.mark.parametrize(
    "parameters", [([4], 3), ([5, 0, 9, 2, 30], 20), ([0, 0, 7], 7), ([*range(19)], 60)], ids=str
)
def test_multivariate_hypergeometric(parameters):
    compare(pb.fast_rng(1), "multivariate_hypergeometric", parameters, 2 * len(parameters[0]), 12)
