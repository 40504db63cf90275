"""Keyed streams and orders, as keys.md and orders.md in docs/reference define them."""

import functools
import hashlib

import numpy as np

from tests.oracles.count_definitions import CountMethods
from tests.oracles.reference import MASK, Stream, block, from_words

LONGEST_SHUFFLED = 16384


def keyed_stream(seed_seq, *keys):
    """Return the key and the counter that the stream starts at."""
    w = seed_seq.generate_state(8, np.uint32)[4:]
    for x in keys:
        if isinstance(x, str):
            x = int.from_bytes(hashlib.blake2b(x.encode(), digest_size=8).digest(), "little")
        key, substream = from_words(w[:2]), (from_words(w[2:]) + x) % 2**64
        w = block(key, 2**64 * substream + 2**64 - 1)
    return key, 2**64 * substream


def own_stream(words):
    return Stream(from_words(words[:2]), 2**64 * from_words(words[2:]))


def swaps(words, n, methods=None):
    stream, methods = own_stream(words), methods or CountMethods()
    for i in range(n - 1):
        yield i, methods.integers(stream.words(2), i, n)


def shuffled(words, n):
    return list(_shuffled(tuple(words), n))


@functools.cache
def _shuffled(words, n):
    items = list(range(n))
    for i, j in swaps(words, n):
        items[i], items[j] = items[j], items[i]
    return items


def sides(n):
    bits = (n - 1).bit_length()
    columns = 2 ** (32 if bits == 63 else bits // 2)
    return -(-n // columns), columns


def enciphered(words, n, places, rounds=None):
    rows, columns = sides(n)
    rounds = (12 if rows <= 2**28 else 20) if rounds is None else rounds
    stream = own_stream(words)
    blocks = [stream.words(4) for _ in range(rounds)]

    def moved(own, other, side, k):
        y = (other * np.uint64(k[0] | 1) + np.uint64(k[1])) & MASK
        y = (y ^ y >> 16) * np.uint64(k[2] | 1) & MASK
        return (own + (y * np.uint64(side) >> 32)) % np.uint64(side)

    items = np.array(places, np.uint64)
    pending = np.arange(len(items))
    while len(pending):
        row, column = np.divmod(items[pending], np.uint64(columns))
        for number, k in enumerate(blocks):
            if number % 2 == 0:
                column = moved(column, row, columns, k)
            else:
                row = moved(row, column, rows, k)
        items[pending] = row * np.uint64(columns) + column
        pending = pending[items[pending] >= np.uint64(n)]
    return items.astype(np.int64)
