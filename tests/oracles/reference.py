"""Slow, plain models that share no code with the package."""

import math

import mpmath as mp
import numpy as np

try:
    from ml_dtypes import finfo  # The import also gives NumPy the name "bfloat16".
except ImportError:
    from numpy import finfo

MASK = 2**32 - 1
M0, M1, W0, W1 = 0xD2511F53, 0xCD9E8D57, 0x9E3779B9, 0xBB67AE85
PERIOD = 2**130


def to_words(value, count):
    return [value >> (32 * i) & MASK for i in range(count)]


def from_words(words):
    return sum(int(word) << (32 * i) for i, word in enumerate(words))


def round_keys(key):
    return [((key + i * W0) & MASK, ((key >> 32) + i * W1) & MASK) for i in range(10)]


def block(key, counter):
    c0, c1, c2, c3 = to_words(counter, 4)
    for k0, k1 in round_keys(key):
        p, q = M0 * c0, M1 * c2
        c0, c1, c2, c3 = (q >> 32) ^ c1 ^ k0, q & MASK, (p >> 32) ^ c3 ^ k1, p & MASK
    return [c0, c1, c2, c3]


def counter_for(key, words):
    """Run the rounds backwards: return the counter whose block is `words`."""
    c0, c1, c2, c3 = words
    for k0, k1 in reversed(round_keys(key)):
        a, b = c3 * pow(M0, -1, 2**32) & MASK, c1 * pow(M1, -1, 2**32) & MASK
        c0, c1, c2, c3 = a, c0 ^ k0 ^ (M1 * b >> 32), b, c2 ^ k1 ^ (M0 * a >> 32)
    return from_words([c0, c1, c2, c3])


class Stream:
    """A key and the number of the next word."""

    def __init__(self, key, counter=0, offset=0):
        self.key = key
        self.index = 4 * counter + offset

    @property
    def position(self):
        return self.key, *divmod(self.index, 4)

    def advance(self, words):
        self.index = (self.index + words) % PERIOD
        return self

    def words(self, count):
        first, offset = divmod(self.index, 4)
        counters = range(first, first + (offset + count + 3) // 4)
        words = [word for counter in counters for word in block(self.key, counter % 2**128)]
        self.advance(count)
        return words[offset : offset + count]

    def uint64s(self, count):
        words = self.words(2 * count)
        return [from_words(words[i : i + 2]) for i in range(0, 2 * count, 2)]

    def doubles(self, count):
        return [(value >> 11) / 2**53 for value in self.uint64s(count)]

    def floats(self, count):
        return [(word >> 8) / 2**24 for word in self.words(count)]


TOLERANCE = {"float64": 1e-13, "float32": 4e-6, "float16": 2e-3, "bfloat16": 1.6e-2}


def rank_bits(dtype):
    return 64 if np.dtype(dtype).itemsize == 8 else 32


def upper_mass(z):
    if abs(z) < 1e30:
        return mp.erfc(z / mp.sqrt(2)) / 2
    if z < 0 or z == mp.inf:
        return mp.mpf(z < 0)
    # mpmath's erfc gives up on huge arguments. The series' next term is below 1e-59.
    return mp.npdf(z) / z


def upper_quantile(mass):
    """Solve log Q(z) = log(mass) by Newton's method, which descends onto the root."""
    z = mp.sqrt(-2 * mp.log(mass))
    for _ in range(100):
        current = upper_mass(z)
        step = mp.log(current / mass) * current / mp.npdf(z)
        z += step
        if abs(step) < max(1, z) * mp.mpf(10) ** (10 - mp.mp.dps):
            return z
    raise ArithmeticError("no convergence")


def exact_quantile(rank, bits, loc, scale, low, high):
    """Return the truncated normal's value for a rank, and the spread that scales its error."""
    loc, scale, low, high = map(mp.mpf, (loc, scale, low, high))
    distance = max(1, (low - loc) / scale, (loc - high) / scale)
    spread = min(high - low, scale / distance)
    with mp.workdps(60 + int(mp.log10(distance * scale / spread))):
        a, b = (low - loc) / scale, (high - loc) / scale
        u = (mp.mpf(rank) + 0.5) / 2**bits
        above = u * upper_mass(b) + (1 - u) * upper_mass(a)
        below = u * upper_mass(-b) + (1 - u) * upper_mass(-a)
        z = upper_quantile(above) if above < below else -upper_quantile(below)
        return loc + scale * z, spread


def error_in_tolerances(value, rank, dtype, loc=0.0, scale=1.0, low=-math.inf, high=math.inf):
    """Return the error as a share of what the documented accuracy allows."""
    info = finfo(dtype)
    exact, spread = exact_quantile(rank, rank_bits(dtype), loc, scale, low, high)
    exact = min(max(exact, float(info.min)), float(info.max))
    allowed = TOLERANCE[info.dtype.name] * max(abs(exact), spread, float(info.smallest_normal))
    return float(abs(mp.mpf(float(value)) - exact) / allowed)
