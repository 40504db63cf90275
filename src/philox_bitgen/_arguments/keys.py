"""The integers and texts that keys of other kinds stand for, and advice on the rest."""

import datetime
import operator
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .invalid import index_text

BY_COLUMNS = "pass each column as a key of its own, as in at(countries, days)"
MIXED = (
    'integers are mixed with strings, so 7 and "7" would get two streams; read the whole column '
    "as text, as with read_csv(..., dtype=str)"
)
_MISSING = "it has missing values; drop those rows, or fill them with an id that no other row has"
PERIOD = "it holds a Period; pass the time at which it starts, as from to_timestamp()"
_ADVICE = {
    "bool": "it holds bools; pass ids[mask] or np.flatnonzero(mask)",
    "tuple": f"it holds tuples; {BY_COLUMNS}",
    "dict": f"its items have several fields; {BY_COLUMNS}",
    "Period": PERIOD,
    "Decimal": "it holds a Decimal, whose text depends on its scale; pass an integer in a unit "
    "that never changes, such as int(x * 100)",
    "Interval": "it holds an Interval, as from cut; pass its text, or one of its ends if whole",
    "time": "it holds a time of day; pass a datetime, or the timedelta since midnight",
    **dict.fromkeys(("NoneType", "NAType", "NaTType", "MaskedConstant"), _MISSING),
}
_ATTOSECONDS = {"as": 1, "fs": 10**3, "ps": 10**6, "ns": 10**9, "us": 10**12, "ms": 10**15}
_ATTOSECONDS |= {
    unit: seconds * 10**18
    for unit, seconds in {"s": 1, "m": 60, "h": 3600, "D": 86400, "W": 7 * 86400}.items()
}
_EPOCH = datetime.datetime(1970, 1, 1)


def advice_on(item: Any) -> str:
    """Say why an item is no key, and what to pass."""
    name = "tuple" if isinstance(item, tuple) else type(item).__name__.removesuffix("_")
    return _ADVICE.get(name, f"it holds a {name}")


def plain_key(item: Any) -> int | str | bytes:
    """Return the integer or the text that one key stands for."""
    if isinstance(item, str | bytes):
        return item
    if isinstance(item, bytearray | memoryview):
        return bytes(item)
    if isinstance(item, datetime.date | datetime.timedelta):
        return _nanoseconds_of(item)
    if isinstance(item, float) and abs(item) < 2**53 and item.is_integer():
        return int(item)
    if isinstance(item, float | np.generic) and holds_numbers(array := np.asarray(item)):
        return int(integers_of(array))
    # Only a program that has imported the module can have one.
    if isinstance(item, getattr(sys.modules.get("uuid"), "UUID", ())):
        return str(item)
    if isinstance(item, np.void) and item.dtype.names is None:
        return item.tobytes()
    if hasattr(item, "as_py"):
        return plain_key(item.as_py())
    if isinstance(item, bool | np.bool_) or not hasattr(item, "__index__"):
        raise TypeError(advice_on(item))
    return operator.index(item)


def _nanoseconds_of(time: Any) -> int:
    if hasattr(time, "asm8"):  # pandas' times have nanoseconds.
        return int(integers_of(np.asarray(time.asm8)))
    if isinstance(time, datetime.datetime):
        time = time.replace(tzinfo=None) - _EPOCH - (time.utcoffset() or datetime.timedelta())
    elif isinstance(time, datetime.date):
        time = time - _EPOCH.date()
    return int(time // datetime.timedelta(microseconds=1) * 1000 % 2**64)


def holds_numbers(array: NDArray[Any]) -> bool:
    """Tell whether `integers_of` takes it."""
    return array.dtype.kind in "iufmM" or array.dtype.name == "bfloat16"


def integers_of(array: NDArray[Any]) -> NDArray[Any]:
    """Return the integers that integers, floats or times stand for, modulo 2**64."""
    if array.dtype.kind in "iu":
        return array
    return _nanoseconds(array) if array.dtype.kind in "mM" else _whole_numbers(array)


def _whole_numbers(floats: NDArray[Any]) -> NDArray[np.int64]:
    bits = {"bfloat16": 8, "float16": 11, "float32": 24}.get(floats.dtype.name, 53)
    _refuse(np.isnan(floats), _MISSING)
    _refuse(
        ~(abs(floats) < floats.dtype.type(2**bits)),
        f"it holds a float of 2**{bits} or more, which has lost digits; read the ids from their "
        'source again, as integers: read_csv(..., dtype="Int64") allows missing ones',
    )
    integers = floats.astype(np.int64)
    _refuse(
        integers != floats,
        "it holds a float that is not whole; count in a unit that never changes, as with "
        "np.rint(x * 1000)",
    )
    return integers


def _nanoseconds(times: NDArray[Any]) -> NDArray[np.uint64]:
    _refuse(np.isnat(times), _MISSING)
    if times.dtype.kind == "M" and np.datetime_data(times.dtype)[0] not in _ATTOSECONDS:
        times = times.astype("M8[D]")
    unit, multiple = np.datetime_data(times.dtype)
    if unit not in _ATTOSECONDS:
        raise TypeError(f"a {times.dtype} has no fixed length; give it in days or a shorter unit")
    tick, counts = _ATTOSECONDS[unit] * multiple, times.astype(np.int64)
    if tick % 10**9:
        ticks = 10**9 // np.gcd(tick, 10**9).item()
        _refuse(counts % ticks != 0, "it holds a part of a nanosecond; round it with astype")
        tick, counts = tick * ticks, counts // ticks
    nanoseconds: NDArray[np.uint64]
    nanoseconds = np.multiply(counts.view(np.uint64), np.uint64(tick // 10**9 % 2**64))
    return nanoseconds


def _refuse(are_bad: NDArray[Any], problem: str) -> None:
    if are_bad.any():
        raise TypeError(at_index(int(are_bad.argmax()), are_bad.shape) + problem)


def at_index(number: int, shape: tuple[int, ...]) -> str:
    """Return the start of a message about the item with that number in C order."""
    return f"at index {index_text(np.unravel_index(number, shape))}, " if shape else ""
