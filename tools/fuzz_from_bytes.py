"""Fuzz PhiloxTF.from_bytes with atheris: ``fuzz_from_bytes.py -max_total_time=240``."""

import sys
import zlib

import atheris

with atheris.instrument_imports(include=["philox_bitgen"]):
    from philox_bitgen import PhiloxTF

PREAMBLES = {order: PhiloxTF(0).to_bytes(order)[:12] for order in ("little", "big")}


def check(data: bytes, order: str) -> None:
    """Require a ValueError, or a generator that works and saves again."""
    try:
        generator = PhiloxTF.from_bytes(data)
    except ValueError:
        return
    saved = generator.to_bytes(order)
    # A state without a seed sequence gains one, so only its position comes back.
    kept = 40 if data[40:44] == bytes(4) else len(data)
    assert data[:12] != PREAMBLES[order] or saved[:kept] == data[:kept]
    assert PhiloxTF.from_bytes(saved).random_raw() == generator.random_raw()


def fuzz_one(data: bytes) -> None:
    """Try the data as it is, and behind a valid preamble and before a valid checksum."""
    check(data, "little")
    for order, preamble in PREAMBLES.items():
        body = preamble + data
        check(body + zlib.crc32(body).to_bytes(4, order), order)


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz_one)
    atheris.Fuzz()
