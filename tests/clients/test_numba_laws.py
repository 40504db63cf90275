"""`draw` in jitted functions gives the values and the errors of Python's."""

import numba
import numpy as np
import pytest
from numba.core.errors import TypingError

import philox_bitgen as pb
from tests.support import laws
from tests.support.helpers import assert_same_bits, position

CONTINUOUS, DISCRETE = laws.frozen()
each_kind = pytest.mark.parametrize("every", laws.frozen(), ids=["continuous", "discrete"])


@numba.njit
def repeated(rng, law, low, count):
    return [rng.draw(law, low=low) for _ in range(count)]


@numba.njit
def each_its_own(rng, laws, which, low):
    return [rng.draw(laws[i], low=low, high=np.inf) for i in which]


@numba.njit(parallel=True)
def keyed(rng, laws, which, low, out):
    for i in numba.prange(len(out)):
        out[i] = rng.at("death", i).draw(laws[which[i]], low=low[i])


@each_kind
def test_a_loop_gives_the_array_calls_values(backend, every):
    rng, twin = pb.default_rng(1), pb.fast_rng(1)
    for law, low in zip(every[[0, 0, 1, 1]], [-np.inf, 0.6, 0.6, 1], strict=True):
        assert repeated(rng.numba, law.numba, low, 3000) == twin.draw(law, 3000, low=low).tolist()
    which = np.repeat(np.arange(-3, 3), 300)
    expected = twin.draw(every[::-1][which], low=0.5).tolist()
    assert each_its_own(rng.numba, every[::-1].numba, which, 0.5) == expected
    assert position(rng) == position(twin)
    assert (
        repeated.py_func(rng.numba, every.numba[1], 0, 3) == twin.draw(every[1], 3, low=0).tolist()
    )


def test_keywords_sizes_and_lengths():
    @numba.njit(fastmath=True)
    def draw(rng, laws):
        one = rng.draw(laws[len(laws) - 1], scale=2, loc=-1, high=1.5, dtype=np.float64)
        return one, rng.at(5).draw(law=laws[np.uint8(0)], size=(2, 50), low=0)

    twin = pb.fast_rng(1)
    one, many = draw(pb.fast_rng(1).numba, CONTINUOUS.numba)
    assert one == twin.draw(CONTINUOUS[2], scale=2, loc=-1, high=1.5)
    assert_same_bits(many, twin.at(5).draw(CONTINUOUS[0], (2, 50), low=0))


@each_kind
def test_a_parallel_loop_with_keys(every):
    rng, low = pb.fast_rng(1), np.linspace(-1, 2, 999)
    which = rng.integers(3, size=999)
    expected = rng.at("death", np.arange(999)).draw(every[which], low=low)
    keyed(rng.numba, every.numba, which, low, out := np.empty_like(expected))
    assert_same_bits(out, expected)
    which[500] = 3
    with pytest.raises(IndexError, match="index is out of bounds for these laws"):
        keyed(rng.numba, every.numba, which, low, out)


def test_a_new_law_at_a_freed_address_gets_no_stale_values():
    rng, addresses = pb.fast_rng(1), set()
    by_key = numba.njit(lambda rng, law: [int(rng.at(i).draw(law)) for i in range(30)])
    for start in range(40):
        law = pb.Tabulated.from_cdf([start, start + 1], [0, 1])
        addresses.add(law._address)
        assert {int(x) for x in repeated(rng.numba, law.numba, -np.inf, 20)} == {start}
        assert set(by_key(rng.numba, law.numba)) == {start}
        del law
    assert len(addresses) < 40


def test_a_law_outlives_its_python_object():
    @numba.njit
    def keep(laws):
        kept = numba.typed.List()
        kept.append(laws[1])
        return kept

    @numba.njit
    def draw(rng, kept):
        return rng.draw(kept[0])

    kept = keep(pb.Tabulated.from_cdf([[0, 1], [5, 6]], [0, 1]).numba)
    others = [pb.Tabulated.from_cdf([[0, 1], [2, 3]], [0, 1]) for _ in range(9)]
    assert 5 < draw(pb.fast_rng(len(others)).numba, kept) < 6


def test_errors():
    rng = pb.fast_rng(1)
    with pytest.raises(ValueError, match="too little mass"):
        repeated(rng.numba, CONTINUOUS[1].numba, 10.0, 1)
    with pytest.raises(IndexError):
        each_its_own(rng.numba, CONTINUOUS.numba, np.array([2**64 - 1], np.uint64), 0.5)
    assert position(rng) == position(pb.fast_rng(1))
    with pytest.raises(ValueError, match="at most one axis"):
        CONTINUOUS[None].numba  # noqa: B018
    law = DISCRETE[0].numba
    for function, given, message in [
        (lambda r, own: r.draw(own), CONTINUOUS, "law must be the numba attribute of one"),
        (lambda r, own: r.draw(own), np.ones(3), "law must be the numba attribute of one"),
        (lambda r, own: r.draw(own, loc=1), law, "a discrete law takes no loc or scale"),
        (lambda r, own: r.draw(own, dtype=np.float64), law, "dtype must be the default, int64"),
        (lambda r, own: r.draw(own[0.5]), DISCRETE, "indexes laws by an integer"),
        (lambda r, own: r.draw(law), 0, "to the jitted function as an argument"),
    ]:
        with pytest.raises(TypingError, match=message):
            numba.njit(function)(rng.numba, given)
