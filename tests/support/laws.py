"""Laws with every kind of piece. Those of the frozen sample have the same bits on any machine."""

import functools
import pickle

import numpy as np

import philox_bitgen as pb
from tests.support.helpers import DATA

Tabulated = pb.Tabulated


def rough_density(x):
    """Return one with a heavy tail, a gap from 1 to 2, and a pole at 3."""
    return np.where((x > 1) & (x < 2), 0, abs(x - 3) ** -0.5 / (1 + x**2) ** 2)


def build():
    """Return three continuous laws and three discrete ones. All have mass from 0.5 to 3."""
    continuous = [
        Tabulated.from_pdf(rough_density, tolerance=1e-6),
        Tabulated.from_histogram([3, 0, 1e-20, 5, 1], [-1, 0.7, 1.1, 1.3, 2.1, 9]),
        Tabulated.from_cdf([0, 1, 1, 4, 4], [0, 0.25, 0.625, 0.875, 1]),
    ]
    weights = np.arange(60.0).reshape(3, 20) % 7 * 2.0 ** -(np.arange(20) ** 2 // 4)
    return Tabulated.stack(continuous), Tabulated.from_weights(weights)


@functools.cache
def frozen():
    """Return what `build` gave when the sample was saved."""
    return pickle.loads((DATA / "v1-tabulated/tabulated.pickle").read_bytes())


def samples():
    """Return the laws in each form that a pickle can hold."""
    continuous, discrete = laws = build()
    lazy = pb.fast_rng(1).lazy
    return {
        "tabulated": laws,
        "tabulated_items": (continuous[[[2, 1], [2, 2]]], discrete[1], discrete[:0]),
        "lazy_draws": (
            lazy.draw(continuous[1:], (10**9, 2), scale=[1, 2], low=0.5, dtype=np.float32),
            lazy.draw(discrete[2], 10**9, high=3),
        ),
        "draw_methods": tuple(
            functools.partial(owner.draw, discrete)
            for owner in (pb.default_rng(1), pb.fast_rng(1).at([1, 2, 3]), pb.quantiles(0.4))
        ),
    }


def use(law):
    """Return what a law gives, as plain values."""
    draws = pb.fast_rng(1).draw(law, (2, *law.shape))
    facts = law.discrete, law.integral, law.smallest_tail, law.isf(1e-30), law.cdf(0.6)
    return [np.asarray(each).tolist() for each in (draws, *facts)]
