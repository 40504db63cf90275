"""The bytes in a pickle of a Tabulated. test_saved_states.py opens the frozen samples.

These tests are here since this folder runs with all of the sanitizers' checks of memory.
"""

import pickle
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import philox_bitgen as pb
from philox_bitgen import Tabulated
from tests.support import laws
from tests.support.helpers import DATA, assert_same_bits

CONTINUOUS, DISCRETE = laws.frozen()
SMALL = [CONTINUOUS[[[2, 1]]], DISCRETE, Tabulated.from_histogram([1, 0, 2], range(4))]
ODD_FIELDS = [
    *(
        struct.pack("<d", x)
        for x in (0, -0.0, 0.5, -0.5, 0.2, 1e-320, 1e308, -1e308, np.inf, np.nan)
    ),
    *(struct.pack("<q", n) for n in (1, 2, 3, 7, -1, 2**32, 2**62, -(2**63))),
]


def bytes_of(law):
    return law.__reduce__()[1][0]


def load(data):
    return SMALL[0].__reduce__()[0](data)


def sealed(body):
    return bytes(body) + struct.pack("<I", zlib.crc32(body))


def test_the_layout_is_the_documented_one():
    facts, knots = (2**-128, 1, 4, 4), (0, 1, 0.25, 2, -0.0, 4)
    body = struct.pack("<8sHHIQQ3q10dI", b"PhiloxTB", 1, 0, 1, 1, 3, 1, 0, 3, *facts, *knots, 0)
    assert bytes_of(Tabulated.from_histogram([[1, 3]], [1, 2, 4])) == sealed(body)


def test_a_loaded_law_saves_the_same_bytes():
    saved = (DATA / "v1-tabulated/tabulated.pickle").read_bytes()
    assert all(bytes_of(law) in saved for law in laws.frozen())


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_holds_only_the_laws_in_use_and_no_source(protocol):
    part = CONTINUOUS[[2, 2, 1]]
    saved = pickle.dumps(part, protocol)
    assert len(saved) < 2000
    assert laws.use(pickle.loads(saved)) == laws.use(part)
    law = Tabulated.from_pdf(lambda x: 1 + x, 0, 1)
    assert_same_bits(pickle.loads(pickle.dumps(law, protocol)).ppf(0.3), law.ppf(0.3))


def test_any_damage_is_refused():
    data = bytes_of(SMALL[2])
    changed = [data[:i] + bytes([data[i] ^ 4]) + data[i + 1 :] for i in range(len(data))]
    for bad in *changed, *(data[:i] for i in range(len(data))), data + b"\0", None, "text":
        with pytest.raises(ValueError, match=r"^this saved Tabulated"):
            load(bad)


def test_a_later_version_says_to_upgrade():
    body = bytearray(bytes_of(DISCRETE)[:-4])
    body[8] = 2
    with pytest.raises(ValueError, match=r"version 2.*upgrade"):
        load(sealed(body))


@settings(max_examples=10 * settings().max_examples)
@given(st.sampled_from(SMALL), st.integers(0, 2**32))
def test_an_edit_with_a_new_checksum_is_refused_or_a_sound_law(law, seed):
    rng, body = np.random.default_rng(seed), bytearray(bytes_of(law)[:-4])
    for _ in range(rng.integers(1, 4)):
        place, other = 8 * rng.integers(1, len(body) // 8 + 1, 2)
        new = [
            ODD_FIELDS[rng.integers(len(ODD_FIELDS))],
            body[other : other + 8],
            rng.bytes(8),
            b"",
        ]
        body[place : place + 8] = new[rng.choice(4, p=[0.6, 0.2, 0.15, 0.05])]
    try:
        law = load(sealed(body))
    except ValueError:
        return
    u = np.linspace(0, 1, 67).reshape(-1, *[1] * len(law.shape))
    values = pb.quantiles(u).draw(law)
    assert ((law.ppf(0) <= values) & (values <= law.ppf(1))).all()
    assert np.isfinite(values).all()
    assert (abs(law.cdf(values) + law.sf(values) - 1) < 1e-11).all()
    for dtype in ["i8", "i4"] if law.discrete else ["f8", "f2"]:
        for low, high in (1, np.inf), (0.75, 0.75 + 1e-12):
            try:
                values = pb.quantiles(u).draw(law, low=low, high=high, dtype=dtype)
            except ValueError:
                continue
            assert ((low <= values) & (values <= high)).all()
