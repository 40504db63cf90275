"""The number that each kind of key stands for. tests/clients has the libraries' columns."""

import datetime as dt
import hashlib
import sys
import uuid

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import REAL_TYPES, assert_same_bits

DAY = 86400 * 10**9


def blake2b(data):
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), "little")


def test_digests_of_every_length_side_by_side(backend):
    rng = np.random.default_rng(1)
    texts = [rng.bytes(length) for length in [*range(400), 1024, 1025, 10**5]]
    for own in texts, [texts[i] for i in rng.permutation(len(texts))], texts[126:131]:
        assert pb.hash_keys(own).tolist() == list(map(blake2b, own))
    assert [pb.hash_keys(text) for text in texts] == list(map(blake2b, texts))


def test_a_string_is_its_utf8_and_does_not_grow(backend):
    names = [letter * count for letter in "aé€🎲" for count in (0, 1, 32, 43, 64, 128, 129)]
    sizes = list(map(sys.getsizeof, names))
    assert pb.hash_keys(names).tolist() == [blake2b(name.encode()) for name in names]
    assert list(map(sys.getsizeof, names)) == sizes


ID = uuid.UUID(int=2**127 + 5)
TOKYO = dt.timezone(dt.timedelta(hours=9))
FORMS = [
    (7, [7.0, np.longdouble(7), *(np.dtype(kind).type(7) for kind in REAL_TYPES)]),
    (0, [-0.0, dt.date(1970, 1, 1)]),
    (1 - 2**53, [1 - 2.0**53]),
    (2**24 - 1, [np.float32(2**24 - 1)]),
    (blake2b(b"a\0b"), ["a\0b", b"a\0b", np.bytes_(b"a\0b"), np.void(b"a\0b")]),
    (blake2b(str(ID).encode()), [ID, str(ID)]),
    (
        365 * DAY,
        [
            *(np.datetime64("1971", unit) for unit in ("Y", "M", "D", "h", "5m", "s", "us", "ns")),
            *(
                dt.date(1971, 1, 1),
                dt.datetime(1971, 1, 1),
                dt.datetime(1971, 1, 1, 9, 0, 0, 0, TOKYO),
            ),
            *(dt.timedelta(365), np.timedelta64(365, "D"), np.timedelta64(365 * DAY, "ns")),
        ],
    ),
    (-7 * DAY, [np.timedelta64(-1, "W"), np.datetime64("1969-12-25"), dt.timedelta(-7)]),
    (-3, [np.timedelta64(-3000, "ps"), np.timedelta64(-2, "1500ps"), np.datetime64(-3, "ns")]),
    (-1000, [dt.datetime(1969, 12, 31, 23, 59, 59, 999999)]),
    (2932896 * DAY, [dt.date(9999, 12, 31), np.datetime64("9999-12-31T00:00:00")]),
    (-719162 * DAY, [dt.datetime(1, 1, 1, 9, tzinfo=TOKYO), np.datetime64("0001")]),
]


@pytest.mark.parametrize(("number", "forms"), FORMS, ids=[str(number) for number, _ in FORMS])
def test_every_form_of_an_id_has_its_number(number, forms):
    number, rng = number % 2**64, pb.fast_rng(1)
    for key in forms:
        assert_same_bits(pb.hash_keys(key), np.uint64(number))
        assert (
            rng.at(key, 3).random() == rng.numba.at(key, 3).random() == rng.at(number, 3).random()
        )
        array = np.array([[key] * 2])
        swapped = (
            array if array.dtype.name == "bfloat16" else array.astype(array.dtype.newbyteorder())
        )
        for column in [[key] * 2], array, swapped, [array[0]], array[0, :1].reshape(()):
            assert (pb.hash_keys(column) == number).all(), repr(column)
    assert pb.hash_keys([forms]).tolist() == [[number] * len(forms)]


def test_a_list_does_not_round_its_items_to_one_type():
    assert pb.hash_keys([[2**60 + 1, 2.0], [3, -1]]).tolist() == [[2**60 + 1, 2], [3, 2**64 - 1]]
    far, fine = np.datetime64("9999-01-01"), np.datetime64(1, "ns")
    assert pb.hash_keys([far, fine]).tolist() == [pb.hash_keys(far), 1]
    assert pb.hash_keys([b"a\0", bytearray(b"b")]).tolist() == [blake2b(b"a\0"), blake2b(b"b")]
    assert pb.hash_keys(bytearray(b"b")) == blake2b(b"b")


def test_hash_keys_returns_a_new_array_that_names_the_same_streams():
    rng, ids = pb.fast_rng(1), np.arange(6, dtype=np.uint64).reshape(2, 3)
    assert not np.shares_memory(pb.hash_keys(ids), ids)
    for column in ids.T, -ids.astype(">i2"), ids.astype(str), ids.astype("M8[D]"), []:
        assert pb.hash_keys(column).dtype == np.uint64
        assert_same_bits(rng.at(1, pb.hash_keys(column)).random(), rng.at(1, column).random())
    with pytest.raises(TypeError, match=r"^column cannot be used: at index 1, it has missing"):
        pb.hash_keys(["a", None])
