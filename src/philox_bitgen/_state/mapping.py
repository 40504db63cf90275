"""The state dict of a PhiloxTF: writing it, and validating it as a whole."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.random import SeedSequence

from .._arguments.scalars import as_unsigned
from .._arguments.words import as_words, join_words, split_words
from .position import Position

NAME = "PhiloxTF"
# Seeding takes time in proportion to the pool size times the number of words.
MAX_SEED_WORDS = 2**16
MAX_POOL_SIZE = 2**10
_MIN_POOL_SIZE = 4


class SeedFields(NamedTuple):
    """All that decides the children of a SeedSequence."""

    entropy: list[int]
    spawn_key: list[int]
    pool_size: int
    n_children_spawned: int

    def build(self) -> SeedSequence:
        """Return a new sequence with these fields."""
        return SeedSequence(**self._asdict())


NO_SEED = SeedFields([], [], 0, 0)


def seed_fields(seed_seq: object) -> SeedFields | None:
    """Describe a SeedSequence. Other kinds of seed sequence cannot be described."""
    if not isinstance(seed_seq, SeedSequence):
        return None
    return SeedFields(
        _seed_words(seed_seq.entropy),
        _seed_words(seed_seq.spawn_key),
        seed_seq.pool_size,
        seed_seq.n_children_spawned,
    )


def _seed_words(seed: Any) -> list[int]:
    """Flatten a seed into the words that SeedSequence hashes for it."""
    if isinstance(seed, str):
        seed = int(seed, 16 if seed.startswith("0x") else 10)
    if isinstance(seed, int | np.integer):
        return split_words(int(seed), max(1, (int(seed).bit_length() + 31) // 32))
    return [word for item in seed for word in _seed_words(item)]


def to_dict(words: list[int], seed: SeedFields | None) -> dict[str, Any]:
    """Return the state at a position, given as ``Position.words``."""
    return {
        "bit_generator": NAME,
        "state": {"key": words[:2], "counter": words[2:6], "offset": words[6]},
        "seed_seq": None if seed is None else seed._asdict(),
    }


def from_dict(state: Any, current: SeedFields | None = None) -> tuple[Position, SeedFields | None]:
    """Validate a state. The limits stretch to ``current``, so a generator accepts its own."""
    check_name(state, NAME)
    place, seed = (Fields(state).get(name) for name in ("state", "seed_seq"))
    position = Fields(place, "state['state']")
    key, counter = position.words("key", 2, 2), position.words("counter", 4, 4)
    offset = position.number("offset", 2)
    fields = None if seed is None else _read_seed_fields(seed, current or NO_SEED)
    return Position(join_words(key), join_words(counter), offset), fields


def check_name(state: Any, expected: str) -> None:
    """Refuse the state of another bit generator."""
    name = Fields(state).get("bit_generator")
    if not isinstance(name, str):
        raise TypeError(f"bit_generator must be a string, not {type(name).__name__}")
    if name != expected:
        hint = ", which in NumPy is Philox4x64, a different stream" if name == "Philox" else ""
        raise ValueError(f"state must be for {expected}, but its bit_generator is {name!r}{hint}")


class Fields:
    """One dict of a saved state, read with errors that name the field."""

    def __init__(self, mapping: Any, path: str = "state") -> None:
        if not isinstance(mapping, Mapping):
            raise TypeError(f"{path} must be a dict, not {type(mapping).__name__}")
        self._mapping, self._path = mapping, path

    def get(self, name: str) -> Any:
        """Return a field that must be there."""
        if name not in self._mapping:
            raise ValueError(f"{self._path} has no {name!r}")
        return self._mapping[name]

    def number(self, name: str, bits: int = 32) -> int:
        """Return a field that holds an unsigned integer."""
        return _as_saved_number(name, self.get(name), bits)

    def words(self, name: str, fewest: int, most: int) -> list[int]:
        """Return a field that holds 32-bit words."""
        return as_words(name, self.get(name), fewest, most, _as_saved_number)


def _as_saved_number(name: str, value: Any, bits: int) -> int:
    # Some JSON tools write every number as a double, which holds 32 bits exactly.
    is_whole_double = isinstance(value, float) and value.is_integer()
    return as_unsigned(name, int(value) if is_whole_double else value, bits)


def _read_seed_fields(seed: Any, current: SeedFields) -> SeedFields:
    fields = Fields(seed, "state['seed_seq']")
    pool_size, largest_pool = fields.number("pool_size"), max(MAX_POOL_SIZE, current.pool_size)
    if not _MIN_POOL_SIZE <= pool_size <= largest_pool:
        raise ValueError(
            f"pool_size must be from {_MIN_POOL_SIZE} to {largest_pool}, got {pool_size}"
        )
    most = max(MAX_SEED_WORDS, len(current.entropy), len(current.spawn_key))
    entropy, spawn_key = (fields.words(name, 0, most) for name in ("entropy", "spawn_key"))
    return SeedFields(entropy, spawn_key, pool_size, fields.number("n_children_spawned"))
