"""The byte format of a saved PhiloxTF, as laid out in docs/reference/state.md."""

import struct
import zlib
from typing import Any

from . import mapping

MAGIC = b"PhiloxTF"
# The second marks a keyed stream, and has the same fields. Any other state is written in the first.
_PLAIN_VERSION, _KEYED_VERSION = 1, 2
VERSION = _KEYED_VERSION
_BYTE_ORDER_MARK = 0xFEFF
_ORDER_BY_NAME = {"little": "<", "big": ">", "native": "="}
_ORDER_BY_MARK = {struct.pack(order + "H", _BYTE_ORDER_MARK): order for order in "<>"}
# Magic, mark, version; key, counter, offset; pool size, children spawned; two lengths.
_HEADER = "8sHH7I2I2I"
_HEADER_SIZE = struct.calcsize("<" + _HEADER)
_CHECKSUM_SIZE = 4
_NO_SEED = mapping.seed_of([], [], 0, 0)
MAX_SIZE = _HEADER_SIZE + 2 * 4 * mapping.MAX_SEED_WORDS + _CHECKSUM_SIZE


def encode(
    position: list[int], is_keyed: bool, seed: dict[str, Any] | None, byteorder: str
) -> bytes:
    """Return a state as bytes."""
    if not isinstance(byteorder, str) or byteorder not in _ORDER_BY_NAME:
        raise ValueError(f"byteorder must be 'little', 'big' or 'native', got {byteorder!r}")
    try:
        mapping.from_dict(mapping.to_dict(position, is_keyed, seed))
    except ValueError as error:
        raise ValueError(f"this seed is too large to save as bytes; use pickle ({error})") from None
    order = _ORDER_BY_NAME[byteorder]
    entropy, spawn_key, pool_size, spawned = (seed or _NO_SEED).values()
    body = struct.pack(
        f"{order}{_HEADER}{len(entropy) + len(spawn_key)}I",
        *(MAGIC, _BYTE_ORDER_MARK, _KEYED_VERSION if is_keyed else _PLAIN_VERSION),
        *position,
        *(pool_size, spawned, len(entropy), len(spawn_key)),
        *entropy,
        *spawn_key,
    )
    return body + struct.pack(order + "I", zlib.crc32(body))


def decode(data: Any) -> tuple[list[int], bool, dict[str, Any] | None]:
    """Validate and read a state in either byte order."""
    saved = _as_bytes(data)
    order = _read_preamble(saved)
    version, *words, pool_size, spawned, entropy_length, spawn_key_length = struct.unpack_from(
        order + _HEADER, saved
    )[2:]
    seed_length = entropy_length + spawn_key_length
    size = _HEADER_SIZE + 4 * seed_length + _CHECKSUM_SIZE
    if len(saved) < size:
        raise ValueError(f"data has the wrong length: {len(saved)} bytes, but should have {size}")
    if len(saved) > size:
        raise ValueError(f"data has {len(saved) - size} trailing bytes after the saved state")
    *seed_words, checksum = struct.unpack_from(f"{order}{seed_length + 1}I", saved, _HEADER_SIZE)
    if checksum != zlib.crc32(saved[:-_CHECKSUM_SIZE]):
        raise ValueError("data is damaged: bad checksum")

    entropy, spawn_key = seed_words[:entropy_length], seed_words[entropy_length:]
    seed = mapping.seed_of(entropy, spawn_key, pool_size, spawned)
    is_keyed = version == _KEYED_VERSION
    return mapping.from_dict(mapping.to_dict(words, is_keyed, None if seed == _NO_SEED else seed))


def _as_bytes(data: Any) -> bytes:
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError(f"data must be bytes-like, not {type(data).__name__}") from None
    with view:
        if view.nbytes > MAX_SIZE:
            raise ValueError(
                f"data has the wrong length: {view.nbytes} bytes, but a saved state has at most "
                f"{MAX_SIZE}"
            )
        return view.tobytes()


def _read_preamble(saved: bytes) -> str:
    """Check what every format version starts with, and return its struct byte order."""
    if not MAGIC.startswith(saved[: len(MAGIC)]):
        raise ValueError(f"data is not a saved PhiloxTF: wrong magic {saved[: len(MAGIC)]!r}")
    if len(saved) >= 12:
        mark = saved[8:10]
        if mark not in _ORDER_BY_MARK:
            raise ValueError(f"data is damaged: unknown byte order mark {mark.hex()}")
        (version,) = struct.unpack_from(_ORDER_BY_MARK[mark] + "H", saved, 10)
        if version > VERSION:
            raise ValueError(
                f"data has format version {version}, which is newer than this release reads "
                f"({VERSION}); upgrade philox_bitgen"
            )
        if version == 0:
            raise ValueError("data is damaged: there is no format version 0")
    if len(saved) < _HEADER_SIZE:
        raise ValueError(f"data has the wrong length: it ends after {len(saved)} bytes")
    return _ORDER_BY_MARK[saved[8:10]]
