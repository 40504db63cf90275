"""The byte format: its documented layout, and what it refuses."""

import array
import struct
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from philox_bitgen import PhiloxTF
from tests.support.helpers import future, used_generator

SAVED = {order: used_generator().to_bytes(order) for order in ("little", "big")}
each_order = pytest.mark.parametrize("order", SAVED)


def sealed(body, order="little"):
    return bytes(body) + zlib.crc32(body).to_bytes(4, order)


def patched(offset, replacement, order="little"):
    body = bytearray(SAVED[order][:-4])
    body[offset : offset + len(replacement)] = replacement
    return sealed(body, order)


@each_order
def test_the_documented_layout(order):
    _, place, seed = used_generator().state.values()
    words = [*place["key"], *place["counter"], place["offset"]]
    words += [seed["pool_size"], seed["n_children_spawned"]]
    words += [len(seed["entropy"]), len(seed["spawn_key"]), *seed["entropy"], *seed["spawn_key"]]
    body = b"PhiloxTF" + 0xFEFF.to_bytes(2, order) + (1).to_bytes(2, order)
    assert SAVED[order] == sealed(body + b"".join(w.to_bytes(4, order) for w in words), order)


def test_byte_order_names():
    assert used_generator().to_bytes() == SAVED["little"]
    assert used_generator().to_bytes("native") == SAVED[sys.byteorder]
    with pytest.raises(ValueError, match="byteorder"):
        used_generator().to_bytes("<")


@each_order
@pytest.mark.parametrize(
    "form",
    [
        bytes,
        bytearray,
        memoryview,
        lambda data: array.array("B", data),
        lambda data: np.frombuffer(data, ">u4"),
        lambda data: np.frombuffer(data, "u1").repeat(2)[::2],
    ],
)
def test_any_bytes_like_object_restores(order, form):
    assert future(PhiloxTF.from_bytes(form(SAVED[order]))) == future(used_generator())


@each_order
def test_every_truncation_is_refused(order):
    for length in range(len(SAVED[order])):
        with pytest.raises(ValueError, match="wrong length"):
            PhiloxTF.from_bytes(SAVED[order][:length])


@each_order
def test_every_flipped_bit_is_refused(order):
    for bit in range(8 * len(SAVED[order])):
        damaged = bytearray(SAVED[order])
        damaged[bit // 8] ^= 1 << bit % 8
        with pytest.raises(ValueError, match=r"^data"):
            PhiloxTF.from_bytes(damaged)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SAVED["big"] + b"\n", "1 trailing bytes"),
        (b'{"bit_generator": "Philox"}', "wrong magic"),
        (SAVED["little"][:-1] + bytes([SAVED["little"][-1] ^ 1]), "bad checksum"),
        (patched(8, b"\0\0"), "byte order mark"),
        (patched(10, b"\3\0"), "version 3.*newer"),
        (patched(10, b"\0\0"), "version 0"),
        (patched(36, b"\4"), "offset"),
        (patched(40, struct.pack("<I", 2**31)), "pool_size"),
        (patched(40, struct.pack("<I", 0)), "pool_size"),
        (patched(48, struct.pack("<I", 2**32 - 1)), "wrong length"),
        (np.broadcast_to(np.uint8(0), 2**30), "at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        PhiloxTF.from_bytes(data)


@pytest.mark.parametrize("data", ["PhiloxTF", None, 76, [1, 2]])
def test_data_must_be_bytes_like(data):
    with pytest.raises(TypeError, match="data must be bytes-like"):
        PhiloxTF.from_bytes(data)


def test_what_could_not_be_read_back_is_not_written():
    generator = PhiloxTF(np.random.SeedSequence(1, pool_size=1025))
    with pytest.raises(ValueError, match="pickle"):
        generator.to_bytes()
    generator.state = generator.state


@settings(max_examples=4 * settings().max_examples)
@given(st.sampled_from(sorted(SAVED)), st.integers(8, 80), st.binary(max_size=12))
def test_any_well_sealed_data_is_refused_or_written_back_the_same(order, offset, replacement):
    data = patched(offset, replacement, order)
    try:
        generator = PhiloxTF.from_bytes(data)
    except ValueError:
        return
    assert generator.to_bytes(order) == data
