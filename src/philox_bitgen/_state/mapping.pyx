"""The state dict of a PhiloxTF: writing it, and validating it as a whole.

Here a position is seven words: the key's two, the counter's four and the offset. A seed is the
dict under "seed_seq", whose fields are all that decides the children of a SeedSequence.
It is compiled because some simulations read and set the state after every draw.
"""

cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow

from collections.abc import Mapping

import numpy as np
from numpy.random import SeedSequence

from .._arguments.scalars import as_unsigned
from .._arguments.words import as_words

cdef str NAME = "PhiloxTF"
# Seeding takes time in proportion to the pool size times the number of words.
MAX_SEED_WORDS = 2**16
cdef Py_ssize_t MAX_POOL_SIZE = 2**10, MIN_POOL_SIZE = 4
cdef object DEFAULT_POOL_SIZE = 4
# "PhTF": sets sequences derived from a position apart from those of plain seeds.
cdef object DERIVED_SEED_TAG = 0x50685446
cdef object seed_sequence_class = SeedSequence


cpdef dict seed_of(list entropy, list spawn_key, pool_size, n_children_spawned):
    """Return a seed, whose keys are the arguments of SeedSequence."""
    return {
        "entropy": entropy,
        "spawn_key": spawn_key,
        "pool_size": pool_size,
        "n_children_spawned": n_children_spawned,
    }


cdef dict derived_seed(list position):
    """Return the seed of a generator that starts at a position without one."""
    return seed_of([DERIVED_SEED_TAG, *position], [], DEFAULT_POOL_SIZE, 0)


cdef dict copy_of_seed(dict seed):
    entropy, spawn_key = list(seed["entropy"]), list(seed["spawn_key"])
    return seed_of(entropy, spawn_key, seed["pool_size"], seed["n_children_spawned"])


cdef dict describe(seed_seq):
    """Return the seed of a SeedSequence. Other kinds of seed sequence cannot be described."""
    if not isinstance(seed_seq, seed_sequence_class):
        return None
    return seed_of(
        add_words([], seed_seq.entropy),
        add_words([], seed_seq.spawn_key),
        seed_seq.pool_size,
        seed_seq.n_children_spawned,
    )


cdef list add_words(list words, seed):
    """Flatten a seed into the words that SeedSequence hashes for it."""
    if is_plain_number(seed, 32):
        words.append(seed)
    elif type(seed) is tuple or not isinstance(seed, (int, str, np.integer)):
        for item in seed:
            add_words(words, item)
    elif isinstance(seed, str):
        add_words(words, int(seed, 16 if seed.startswith("0x") else 10))
    else:
        number = int(seed)
        words.append(number & 0xFFFFFFFF)
        while (number := number >> 32) > 0:
            words.append(number & 0xFFFFFFFF)
    return words


cpdef dict to_dict(list position, bint is_keyed, dict seed):
    """Return a state, which takes `seed` as its own."""
    cdef dict place = {"key": position[:2], "counter": position[2:6], "offset": position[6]}
    if is_keyed:
        place["keyed"] = 1
    return {"bit_generator": NAME, "state": place, "seed_seq": seed}


cpdef tuple from_dict(state, dict current=None):
    """Validate a state, and return a new position, whether it is keyed, and a new seed.

    The limits stretch to the `current` seed, so a generator accepts its own.
    """
    check_name(state, NAME)
    cdef Fields fields = Fields.__new__(Fields, state)
    place, seed = fields.get("state"), fields.get("seed_seq")
    fields = Fields.__new__(Fields, place, "state['state']")
    cdef list position = fields.words("key", 2, 2) + fields.words("counter", 4, 4)
    position.append(fields.number("offset", 2))
    is_keyed = "keyed" in place and fields.number("keyed", 1) == 1
    return position, is_keyed, None if seed is None else read_seed(seed, current)


cdef dict read_seed(seed, dict current):
    cdef Fields fields = Fields.__new__(Fields, seed, "state['seed_seq']")
    cdef Py_ssize_t largest_pool = MAX_POOL_SIZE, most = MAX_SEED_WORDS
    if current is not None:
        largest_pool = max(largest_pool, <Py_ssize_t>current["pool_size"])
        most = max(most, len(current["entropy"]), len(current["spawn_key"]))
    pool_size = fields.number("pool_size")
    if not MIN_POOL_SIZE <= <Py_ssize_t>pool_size <= largest_pool:
        raise ValueError(
            f"pool_size must be from {MIN_POOL_SIZE} to {largest_pool}, got {pool_size}"
        )
    entropy, spawn_key = fields.words("entropy", 0, most), fields.words("spawn_key", 0, most)
    return seed_of(entropy, spawn_key, pool_size, fields.number("n_children_spawned"))


cpdef check_name(state, str expected):
    """Refuse the state of another bit generator."""
    name = (<Fields>Fields.__new__(Fields, state)).get("bit_generator")
    if not isinstance(name, str):
        raise TypeError(f"bit_generator must be a string, not {type(name).__name__}")
    if name != expected:
        hint = ", which in NumPy is Philox4x64, a different stream" if name == "Philox" else ""
        raise ValueError(f"state must be for {expected}, but its bit_generator is {name!r}{hint}")


@cython.final
@cython.no_gc
@cython.freelist(2)
@cython.auto_pickle(False)
cdef class Fields:
    """One dict of a saved state, read with errors that name the field."""

    cdef object mapping
    cdef str path

    def __cinit__(self, mapping, str path="state"):
        if type(mapping) is not dict and not isinstance(mapping, Mapping):
            raise TypeError(f"{path} must be a dict, not {type(mapping).__name__}")
        self.mapping, self.path = mapping, path

    cpdef get(self, str name):
        """Return a field that must be there."""
        if name not in self.mapping:
            raise ValueError(f"{self.path} has no {name!r}")
        return self.mapping[name]

    cpdef number(self, str name, int bits=32):
        """Return a field that holds an unsigned integer."""
        value = self.get(name)
        return value if is_plain_number(value, bits) else as_saved_number(name, value, bits)

    cpdef list words(self, str name, Py_ssize_t fewest, Py_ssize_t most):
        """Return a copy of a field that holds 32-bit words."""
        value = self.get(name)
        if type(value) is list and fewest <= len(<list>value) <= most:
            if are_plain_words(words := list(value)):
                return words
        return as_words(name, value, fewest, most, as_saved_number)


def as_saved_number(name, value, bits):
    # Some JSON tools write every number as a double, which holds 32 bits exactly.
    is_whole_double = isinstance(value, float) and value.is_integer()
    return as_unsigned(name, int(value) if is_whole_double else value, bits)


cdef bint are_plain_words(list words) except -1:
    for word in words:
        if not is_plain_number(word, 32):
            return False
    return True


cdef inline bint is_plain_number(value, int bits) except -1:
    cdef int overflow
    # A number that overflows is read as -1.
    return type(value) is int and PyLong_AsLongLongAndOverflow(value, &overflow) >> bits == 0
