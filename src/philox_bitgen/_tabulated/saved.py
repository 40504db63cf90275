"""The byte format of a saved Tabulated, as laid out in docs/reference/tabulated.md."""

import math
import struct
import zlib
from typing import Any

import numpy as np

from .._engine.native import LawTable
from .tables import BEND_TERMS, Floats, selected

_MAGIC = b"PhiloxTB"
VERSION = 1
_STRAIGHT, _BENT, _DISCRETE = _KINDS = range(3)
# The magic and the version; the kind, and the numbers of axes, laws and knots.
_HEADER = struct.Struct("<8sHHIQQ")
_CHECKSUM = struct.Struct("<I")
_MOST_AXES = 64


def encode(whole: LawTable, numbers: Floats) -> bytes:
    """Return an array of laws as bytes, without the table's other laws."""
    table, own = selected(whole, numbers)
    kind = _DISCRETE if table.is_discrete else _STRAIGHT if table.bends is None else _BENT
    counts = own.ndim, len(table.facts), len(table.knots)
    integers = np.array(own.shape, np.int64), table.starts
    reals = [array for array in (table.facts, table.knots, table.bends) if array is not None]
    body = b"".join(
        [
            _HEADER.pack(_MAGIC, VERSION, kind, *counts),
            *(array.astype("<i8").tobytes() for array in integers),
            *(array.astype("<f8").tobytes() for array in reals),
            own.astype("<u4").tobytes(),
        ]
    )
    return body + _CHECKSUM.pack(zlib.crc32(body))


def decode(data: Any) -> tuple[LawTable, Floats]:
    """Check and read the bytes. Raise a ValueError for anything that `encode` did not write."""
    if not isinstance(data, bytes) or len(data) < _HEADER.size + _CHECKSUM.size:
        raise ValueError("it is not bytes, or is too short")
    magic, version, kind, axes, laws, knots = _HEADER.unpack_from(data)
    body = memoryview(data)[: -_CHECKSUM.size]
    if magic != _MAGIC or _CHECKSUM.unpack_from(data, len(body))[0] != zlib.crc32(body):
        raise ValueError("it is damaged")
    if version != VERSION:
        raise ValueError(
            f"its format has version {version}, but this release of philox_bitgen reads only "
            f"{VERSION}; if a newer release wrote it, upgrade to load it"
        )
    if kind not in _KINDS or axes > _MOST_AXES:
        raise ValueError("its kind or its number of axes is unknown")
    rest = body[_HEADER.size :]

    def take(code: str, *shape: int) -> Any:
        nonlocal rest
        size = math.prod(shape) * np.dtype(code).itemsize
        if min(shape, default=0) < 0 or size > len(rest):
            raise ValueError("its arrays are longer than its bytes")
        part, rest = rest[:size], rest[size:]
        return np.frombuffer(part, "<" + code).reshape(shape).astype(code)

    shape, starts = take("i8", axes).tolist(), take("i8", laws + 1)
    facts, points = take("f8", laws, 4), take("f8", knots, 2)
    bends = take("f8", knots, BEND_TERMS) if kind == _BENT else None
    numbers = take("u4", *shape)
    if len(rest) > 0:
        raise ValueError("it has trailing bytes")
    if (numbers >= laws).any():
        raise ValueError("an element has a law that the table lacks")
    return LawTable(points, bends, starts, facts, kind == _DISCRETE), numbers
