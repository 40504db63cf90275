"""A lazy array reads its parts into memory that the caller has."""

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import LAYOUTS, ExtraMemory, assert_same_bits

RECORDS = np.array([(1, 0.5), (2, 1.5), (3, 2.5)], [("id", "i4"), ("weight", "f8")])
DRAWS = {
    "reals": lambda owner, rows: owner.gamma(np.arange(1.0, 5), size=(rows, 4), dtype="f4"),
    "counts": lambda owner, rows: owner.poisson(3.0, (rows, 4)),
    "rows": lambda owner, rows: owner.dirichlet([1, 2, 3, 4], rows),
    "items": lambda owner, rows: owner.choice([0.5, 1.5, 2.5], (rows, 4)),
    "order": lambda owner, rows: owner.choice(10**12, (rows, 4), replace=False),
}
KEYS = [..., np.s_[5:900:3], np.s_[:, 1:3], np.s_[[7, -1, 7]], np.s_[None, [[1], [2]], [0, 3]]]
draws = pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)


def lazy_and_eager(draw, rows):
    return draw(pb.fast_rng(1).lazy, rows), draw(pb.fast_rng(1), rows)


@draws
@pytest.mark.parametrize("layout", [np.zeros, *LAYOUTS.values()], ids=["C", *LAYOUTS])
def test_any_part_into_any_layout(threads, draw, layout):
    threads(3)
    lazy, eager = lazy_and_eager(draw, 40_001)
    for key in KEYS:
        out = layout(eager[key].shape, eager.dtype)
        assert lazy.read(key, out=out) is out
        assert_same_bits(out.astype(eager.dtype), eager[key])


@draws
def test_one_value_none_and_no_out(draw):
    lazy, eager = lazy_and_eager(draw, 9)
    assert (lazy.nbytes, lazy.itemsize) == (eager.nbytes, eager.itemsize)
    assert_same_bits(lazy.read(), eager)
    for key in [(2, 3), np.s_[:0]]:
        assert_same_bits(lazy.read(key, out=np.empty_like(eager[key])), eager[key])
        assert type(lazy.read(key)) is type(eager[key])


@draws
@pytest.mark.parametrize("order", "CF")
def test_no_temporary_of_the_parts_size(draw, order):
    lazy = draw(pb.fast_rng(1, threads=1).lazy, 10**6)
    out = np.empty(lazy.shape, lazy.dtype, order)
    with ExtraMemory() as memory:
        lazy.read(out=out)
    assert 0 < memory.peak < 4 * 2**20


def test_an_index_array_may_be_out():
    lazy = pb.fast_rng(1).lazy.integers(10**5, size=10**5)
    places = np.arange(10**5)
    assert_same_bits(lazy.read(places[::-1], out=places), lazy[::-1])


def test_fields_of_records():
    lazy, eager = lazy_and_eager(lambda owner, rows: owner.choice(RECORDS, rows), 20)
    assert_same_bits(lazy["weight"], eager["weight"])
    assert_same_bits(lazy.read("id", out=np.empty(20, "i4")), eager["id"])
    assert lazy[["weight", "id"]].tolist() == eager[["weight", "id"]].tolist()


@draws
@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda out: out[1:], ValueError, r"out has shape \(8, 4\)"),
        (lambda out: out.view("u1")[:, :4], TypeError, "out has dtype uint8"),
        (lambda out: np.broadcast_to(out, out.shape), ValueError, "out is read-only"),
        (lambda out: out.tolist(), TypeError, "out must be a NumPy array"),
    ],
)
def test_a_refused_out_is_untouched(draw, spoil, error, message):
    lazy = draw(pb.fast_rng(1).lazy, 9)
    out = np.zeros(lazy.shape, lazy.dtype)
    with pytest.raises(error, match=message):
        lazy.read(out=spoil(out))
    assert not out.any()


@pytest.mark.parametrize("key", [np.arange(0, 100, 10), np.s_[::10], np.s_[[[3], [5]], None]])
def test_each_row_is_drawn_once_for_any_layout(key):
    """Drawn once for each of its components, these rows would take hours."""
    lazy = pb.fast_rng(1).lazy.dirichlet(np.ones(300_000), 100)
    expected = lazy[key]
    assert_same_bits(lazy.read(key, out=np.empty_like(expected, order="F")), expected)


def test_ufuncs_draw_the_whole_array_and_never_write_to_it():
    lazy, total = pb.fast_rng(1).lazy.random((3, 4)), np.ones((3, 4))
    total += lazy
    assert np.array_equal(total, 1 + lazy[...])
    assert np.array_equal(np.add.reduce(lazy, 1), lazy[...].sum(1))
    assert np.array_equal(np.maximum(lazy, lazy), lazy[...])
    for write in lambda: np.negative(total, out=lazy), lambda: np.add.at(lazy, 0, 1):
        with pytest.raises(TypeError, match="read-only"):
            write()
