"""A pickle of a lazy array or of streams is refused as it loads if a field is wrong."""

import copy

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits

LAZY = pb.fast_rng(1).lazy
SAVED = {
    "reals": LAZY.gamma([1, 2], size=(3, 2)),
    "rows": LAZY.dirichlet([1, 2], 3),
    "int8": LAZY.integers(5, size=2, dtype="i1"),
    "uint16": LAZY.integers(5, size=2, dtype="u2"),
    "int64": LAZY.integers(5, size=2),
    "bool": LAZY.integers(2, size=2, dtype=bool),
    "order": LAZY.permutation(10**5),
    "items": LAZY.choice([7, 8, 9], 4),
    "streams": pb.fast_rng(1).at([1, 2, 3]),
}
THREADS = [0, -1, 1.5, "2"]
SHAPES = [None, 6, (-1, 2), (1.5, 2), (2**63, 2), (2**62,) * 3 + (2,), (1,) * 64 + (2,)]
# The field's number, and wrong values for it.
WRONG = [
    ("reals", 0, [None, ["gamma"]]),
    ("reals", 1, [None, ["float64"]]),
    ("reals", 2, [None, (), (1.0,), (-1.0, 1.0), (None, 1.0), ("a", 1.0), (np.ones(5), 1.0)]),
    ("reals", 3, [*SHAPES, (3, 5)]),
    ("reals", 4, [None, (1, 2), (2**64, 0, 0), (0, -1, 0), (0, 2**128, 0), (0, 0, 4), (0, 0.5, 0)]),
    ("reals", 5, THREADS),
    ("rows", 3, [(), (3, 5), (3, 1)]),
    ("int8", 2, [(0, 129, 0), (0, 128, 1), (0, 2**40, 0), (2**64 - 129, 0, 0), (5, 5, 0)]),
    ("int8", 2, [(6, 5, 1), (0, 5, 2), (np.array([0, -200]), 5, 0), (0, np.array([5, 2**33]), 0)]),
    ("int8", 2, [(0, np.array([5, np.nan]), 0)]),
    ("uint16", 2, [(0, 2**16 + 1, 0), (0, 0, 0), (2**64 - 1, 5, 0)]),
    ("int64", 2, [(0, 0, 0), (9, 5, 0), (0, 2**63 + 1, 0)]),
    ("bool", 2, [(0, 3, 0)]),
    ("order", 0, [5, -1, 2**63, 1e5, None]),
    ("order", 1, [-1, 2**64, 0.5]),
    ("order", 2, [-1, 2**64, None]),
    ("order", 3, [*SHAPES, (10**5 + 1,), (400, 400)]),
    ("order", 4, THREADS),
    ("items", 0, [None, [7, 8, 9], np.array(7), np.arange(2), np.arange(4)]),
    ("items", 1, [1, -2, 0.0, None]),
    ("items", 2, [np.arange(3), LAZY.random(4), LAZY.poisson(1, 4), LAZY.integers(-1, 3, 4)]),
    ("items", 2, [LAZY.permutation(4), LAZY.categorical([1] * 4, 4), LAZY.choice([0, 1, 5], 4)]),
    ("items", 3, THREADS),
    ("streams", 0, [None, np.ones(2, "u8"), np.ones(3), np.ones(0, "u8"), np.array(-1)]),
    ("streams", 1, [None, np.ones(3), np.array(1, "u8")]),
    ("streams", 2, [-1, 2**66, 1.5, None]),
    ("streams", 3, THREADS),
]


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [(name, field, value) for name, field, values in WRONG for value in values],
    ids=lambda x: repr(x)[:30],
)
def test_a_wrong_field(name, field, value):
    rebuild, fields = SAVED[name].__reduce__()
    with pytest.raises(ValueError, match=r"^this saved (RandomArray|Streams) has a wrong field: "):
        rebuild(*fields[:field], value, *fields[field + 1 :])


def test_streams_from_the_other_byte_order():
    rebuild, (keys, substreams, *rest) = SAVED["streams"].__reduce__()
    swapped = (array.astype(array.dtype.newbyteorder()) for array in (keys, substreams))
    assert_same_bits(rebuild(*swapped, *rest).random(), copy.copy(SAVED["streams"]).random())


@pytest.mark.parametrize("change", [{"_threads": 0}, {"_bit_generator": np.random.SFC64(1)}])
def test_a_wrong_field_of_the_lazy_methods(change):
    with pytest.raises(ValueError, match="has a wrong field"):
        copy.copy(LAZY).__setstate__(LAZY.__getstate__() | change)
