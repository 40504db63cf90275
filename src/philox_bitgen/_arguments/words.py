"""Wide integers, spelled as 32-bit words."""

from collections.abc import Callable, Iterable
from typing import Any

from .scalars import as_unsigned, is_sequence


def split_words(value: int, count: int) -> list[int]:
    """Return ``count`` 32-bit words of a value, low word first."""
    return [(value >> shift) & 0xFFFFFFFF for shift in range(0, 32 * count, 32)]


def join_words(words: Iterable[int]) -> int:
    """Return the value of 32-bit words, low word first."""
    return sum(word << (32 * index) for index, word in enumerate(words))


def as_words(
    name: str,
    value: Any,
    fewest: int,
    most: int,
    read: Callable[[str, Any, int], int] = as_unsigned,
) -> list[int]:
    """Accept a sequence of 32-bit words."""
    if not is_sequence(value):
        raise TypeError(f"{name} must be a list of 32-bit words, not {type(value).__name__}")
    # Slicing first keeps len() from overflowing on a huge range.
    if not fewest <= len(value[: most + 1]) <= most:
        expected = most if fewest == most else f"at most {most}"
        raise ValueError(f"{name} must have {expected} words of 32 bits")
    return [read(f"{name}[{index}]", word, 32) for index, word in enumerate(value)]


def as_wide_integer(name: str, value: Any, words: int) -> int:
    """Accept an integer of that many 32-bit words, or the words, low word first."""
    if is_sequence(value):
        return join_words(as_words(name, value, fewest=words, most=words))
    return as_unsigned(name, value, 32 * words)
