"""Choices for an array of streams, by weights that they share or that each has for itself."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arguments.arrays import as_reals, check_broadcasts_to, unbroadcast
from .._arguments.invalid import index_text
from .._arguments.scalars import Shape
from .._engine.native import SAMPLERS, Lockstep, in_default_mode
from .._methods.discrete import choose_indices
from .._methods.weighted import check_enough, race

# For each item of a population, in a sample without replacement.
_NS_PER_ITEM, _BYTES_PER_ITEM = 8, 24


def choose_by_weights(streams: Lockstep, length: int, size: Shape, p: Any) -> NDArray[np.int64]:
    """Return each stream's indices, with replacement."""
    weights = as_reals("p", p)
    if weights.ndim < 2:
        return np.asarray(choose_indices(streams, length, size, p))
    _check_weights(streams, length, p, weights.shape)
    weights = weights[..., *[None] * len(size), :]
    return np.asarray(streams.draw(SAMPLERS["categorical"], (weights, None), size, None, None))


@in_default_mode
def sample_by_weights(streams: Lockstep, length: int, size: Shape, p: Any) -> NDArray[np.int64]:
    """Return each stream's indices, without replacement."""
    weights, shape, wanted = as_reals("p", p), streams.offsets.shape, math.prod(size)
    _check_weights(streams, length, p, weights.shape)
    positive = np.count_nonzero(unbroadcast(weights, 1), -1)
    for index in np.argwhere(positive < wanted)[:1].tolist():
        row = f"row {index_text(index)} of p" if index else "p"
        check_enough(positive[*index], wanted, row)
    out = np.empty(shape + size, np.int64)
    rows = out.reshape(math.prod(shape), wanted)
    own_weights = np.broadcast_to(weights, (*shape, length))

    def draw_batch(batch: Lockstep, start: int, stop: int) -> None:
        speeds = own_weights[np.unravel_index(np.arange(start, stop), shape)]
        race(batch, np.ascontiguousarray(speeds, np.float64), rows[start:stop])

    streams.in_batches(2 * length, _NS_PER_ITEM * length, _BYTES_PER_ITEM * length, draw_batch)
    return out


def _check_weights(streams: Lockstep, length: int, p: Any, own_shape: Shape) -> None:
    shape = streams.offsets.shape
    check_broadcasts_to("p without its last axis", own_shape[:-1], "the streams", shape)
    # A choice for no stream at all makes the checks, and names a bad row as the caller has it.
    no_streams = Lockstep(0, np.empty((0, *shape), np.uint64), 0, streams.threads)
    choose_indices(no_streams, length, None, p, has_rows=True)
