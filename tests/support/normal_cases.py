"""Seeded parameters and ranks that reach every regime of the truncated normal."""

import math

import numpy as np

from tests.oracles import reference

INF = math.inf


def log_uniform(rng, low, high):
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def nudged(rng, value):
    """Return a value on either side of a switch between regimes, or on it."""
    return value * (1 + rng.choice([-1e-3, -1e-15, 0, 1e-15, 1e-3]))


def wide(rng):
    return rng.choice([INF, log_uniform(rng, 0.25, 30)])


def narrow(rng, start):
    return start, log_uniform(rng, 1e-14, 0.25) / max(1, start)


def at_narrow_switch(rng, start):
    return start, nudged(rng, 0.25) / max(1, start)


# Each gives the lower bound and the width, in sigmas.
REGIMES = {
    "whole": lambda rng: (-INF, INF),
    "two sigma": lambda rng: (-2, 4),
    "central": lambda rng: (rng.uniform(-16, 3.5), wide(rng)),
    "near tail": lambda rng: (rng.uniform(3.5, 8), wide(rng) / 3.5),
    "far tail": lambda rng: (a := log_uniform(rng, 8, 1e12), wide(rng) / a),
    "farthest tail": lambda rng: (a := log_uniform(rng, 1e12, 1e70), wide(rng) / a),
    "narrow": lambda rng: narrow(rng, rng.uniform(-0.2, 6)),
    "narrow and far": lambda rng: narrow(rng, log_uniform(rng, 6, 1e12)),
    "tail switch": lambda rng: (nudged(rng, 3.5), wide(rng) / 3.5),
    "narrow switch": lambda rng: at_narrow_switch(rng, rng.uniform(-0.25, 6)),
    "both switches": lambda rng: at_narrow_switch(rng, nudged(rng, 3.5)),
    "float32 distance switch": lambda rng: (nudged(rng, 1), rng.choice([0.5, wide(rng)])),
    "float32 width switch": lambda rng: (rng.uniform(-0.5, 1), nudged(rng, 0.5)),
}


def rank(rng, bits):
    """Return an ordinary, tiny or extreme rank, or one where the body's formula ends."""
    ordinary = rng.getrandbits(bits)
    body_edge = int(nudged(rng, 0.00097751805) * 2**bits)
    chosen = rng.choice([ordinary, ordinary, ordinary >> rng.randrange(bits), body_edge, 0])
    return rng.choice([chosen, 2**bits - 1 - chosen])


def case(rng, regime, dtype):
    """Return a rank and (loc, scale, low, high), or None if `dtype` has no value between."""
    start, width = REGIMES[regime](rng)
    k = rank(rng, reference.rank_bits(dtype))
    size = float(reference.finfo(dtype).max) ** 0.8
    scale = rng.choice([1.0, log_uniform(rng, 0.01, 100), log_uniform(rng, 1 / size, size)])
    if start == -INF:
        loc, low, high = 0.0, -INF, INF
    elif abs(start) > 8:
        scale *= abs(start)
        loc, low, high = -start * scale, 0.0, width * scale
    else:
        loc, low, high = 0.0, start * scale, (start + width) * scale
    if not (low < high and math.isfinite(loc)):
        return None
    if rng.random() < 0.5:
        loc, low, high = -loc, -high, -low
    # The allowance is smallest for a result near zero, so often move it there.
    if rng.random() < 0.7:
        exact, _ = reference.exact_quantile(k, reference.rank_bits(dtype), loc, scale, low, high)
        loc, low, high = (value - float(exact) for value in (loc, low, high))
    return (k, (loc, scale, low, high)) if low < high and holds_value(low, high, dtype) else None


def holds_value(low, high, dtype):
    largest = float(reference.finfo(dtype).max)
    nearest = np.dtype(dtype).type(min(max(low, -largest), largest))
    if float(nearest) < low and nearest < largest:
        nearest = np.nextafter(nearest, reference.finfo(dtype).max)
    return low <= float(nearest) <= high
