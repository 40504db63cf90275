"""A call for each type of each sampler in the registry, so that no sampler can skip a test."""

import functools
import itertools
import math
from typing import NamedTuple

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._bit_generator import reserve
from philox_bitgen._engine.native import SAMPLERS, Eager, Sampler, fill_reserved
from philox_bitgen._lazy.methods import Deferred
from tests.support import laws
from tests.support.helpers import REAL_TYPES

CONTINUOUS, DISCRETE = laws.frozen()
TYPICAL_LAWS = {"draw": CONTINUOUS[0], "draw_discrete": DISCRETE[0]}
# Parameters that send a sampler down other paths than the typical ones of its descriptor.
OTHER_PARAMETERS = {
    "truncated_normal": {
        "two sigma": (1.0, 0.02, None, None),
        "whole": (0.0, 1.0, -math.inf, None),
        "tail": (0.0, 1.0, 5.0, 7.0),
        "narrow": (0.0, 1.0, 0.7, 0.8),
    },
    "truncated_gamma": {
        "pole": (0.12, 1.0, 1e-9, 2.0),
        "large": (21.0, 1.0, 20.0, math.inf),
        "tail": (5.0, 1.0, 800.0, 900.0),
    },
    "truncated_beta": {"plateau": (0.01, 0.002, 1e-30, 2.0)},
    "truncated_poisson": {"around uncut": (230.0, 1.0, 999.0), "tail": (1.0, 30.0, 99.0)},
    "truncated_binomial": {"huge": (2**62, 0.505, 1e9, 2.3e18)},
    "truncated_negative_binomial": {"wide": (0.1, 1e-6, 5.0, 1e9)},
    "draw": {
        "whole": (CONTINUOUS[0], -math.inf, math.inf, 0.3, 1.5),
        "straight": (pb.Tabulated.from_histogram([3, 0, 5], [0, 1, 2, 4]), 0.5, 6.0, 0.3, 1.5),
        "tail": (CONTINUOUS[0], 6e4, math.inf, 0.3, 1.5),
        "sliver": (CONTINUOUS[0], -1e-11, 2e-11, 0.3, 1.5),
    },
    "draw_discrete": {"whole": (DISCRETE[1], -math.inf, math.inf)},
    "normal": {"beyond float32": (1e-40, 1e-35)},
    "lognormal": {"out of range": (0.0, 500.0)},
    "pareto": {"out of range": (0.002,)},
    "weibull": {"out of range": (0.002,)},
    "triangular": {"overflowing width": (-1.5e308, 1.0, 1.5e308)},
    "gamma": {"around 1": (1.005, 1.0), "tiny": (0.002, 1e300)},
    "loggamma": {"around 1": (1.005,)},
    "beta": {"around 1": (1.005, 0.01)},
    "f": {"around 1": (2.01, 0.01), "huge": (1e100, 0.5)},
    "noncentral_chisquare": {"around 1": (1.005, 1.0)},
    "noncentral_f": {"around 1": (1.005, 2.01, 1.0)},
    "standard_t": {"out of range": (0.005,)},
    "wald": {"Levy's limit": (1e30, 1.0)},
    "vonmises": {"many turns": (1e17, 100.0)},
    "dirichlet": {"tiny": (0.01,)},
    "poisson": {"around 10": (10.05,), "huge": (1e18,)},
    "binomial": {"around 10": (101, 0.9), "huge": (2**62, 0.505)},
    "geometric": {"rare": (2**-30,)},
    "hypergeometric": {"narrow": (3, 500, 40), "wide": (10**8, 10**8, 10**6)},
    "zipf": {"huge": (1.05,)},
    "logseries": {"huge": (1 - 1e-15,)},
    "integers": {"bytes": (3, 120, 0), "rejections": (5, 3 * 2**61, 1)},
    "numpy_integers": {"rejections": (0, 3 * 2**30), "wide": (5, 3 * 2**62 + 3 * 2**30)},
    "tf_integers": {"whole range": (0, 0)},
}


class Case(NamedTuple):
    sampler: Sampler
    dtype: str
    parameters: tuple
    label: str

    @property
    def words(self):
        return self.sampler.words[self.dtype]

    def draw(self, bit_generator, size=None, out=None):
        """Draw on as many threads as PHILOX_NUM_THREADS allows."""
        if self.sampler.spending != "in groups":
            drawer = Eager(bit_generator, None)
            return drawer.draw(self.sampler, self.parameters, size, self.dtype, out)
        out = np.empty(size, self.dtype) if out is None else out
        fill_reserved(
            self.sampler, self.parameters, out, lambda n: reserve(bit_generator, n * self.words)
        )
        return out

    def lazy(self, bit_generator, size):
        drawer = Deferred(bit_generator, None)
        return drawer.draw(self.sampler, self.parameters, size, self.dtype, None)

    def replacing(self, index, value):
        parameters = list(self.parameters)
        parameters[index] = value
        return self._replace(parameters=tuple(parameters))

    def varied(self, *shapes):
        """Spread the parameters over these shapes in turn, each value a little different."""
        if self.sampler.scalars_only:
            return self
        parameters = [
            value if parameter.name == "slack" else spread(parameter, value, shape)
            for parameter, value, shape in zip(
                self.sampler.parameters, self.parameters, itertools.cycle(shapes)
            )
        ]
        return self._replace(parameters=tuple(parameters))

    def cut(self, length):
        """Keep the start of each parameter that varies along one axis."""
        pairs = zip(self.sampler.parameters, self.parameters, strict=True)
        kept = (value[:length] if np.ndim(value) > p.is_list else value for p, value in pairs)
        return self._replace(parameters=tuple(kept))

    @property
    def numbers(self):
        """The index and the description of each parameter that is no list or law."""
        pairs = enumerate(self.sampler.parameters)
        return [(index, p) for index, p in pairs if not (p.is_list or p.is_law)]

    @property
    def list_index(self):
        return next((i for i, p in enumerate(self.sampler.parameters) if p.is_list), None)

    def with_list(self, length):
        """Make the list that long, with items a little above its first."""
        first = np.ravel(self.parameters[self.list_index])[0]
        items = first * (1 + 9 * ripple((length,)))
        return self.replacing(self.list_index, items.astype(first.dtype))


def spread(parameter, value, shape):
    if parameter.is_law or not (parameter.is_list or value):
        return value
    shares = ripple(shape + np.shape(value))
    if isinstance(parameter.typical, int):
        return value - (value * shares).astype(np.int64)
    return value * (1 - shares)


@functools.cache
def ripple(shape):
    return pb.default_rng(7, threads=1).random(shape) / 64


def generator(offset=1):
    """Start inside a block, shortly before the counter carries."""
    return pb.PhiloxTF(key=5, counter=2**64 - 99).advance(offset)


def holds(dtype, integer):
    return dtype != "bool" and integer <= np.iinfo(dtype).max


def _cases():
    assert set(OTHER_PARAMETERS) <= set(SAMPLERS)
    for name, sampler in SAMPLERS.items():
        typical = tuple(TYPICAL_LAWS[name] if p.is_law else p.typical for p in sampler.parameters)
        for label, parameters in {"typical": typical, **OTHER_PARAMETERS.get(name, {})}.items():
            for dtype in sampler.words:
                case = Case(sampler, dtype, parameters, label)
                if name == "integers" and parameters[1] > 1 and not holds(dtype, parameters[1]):
                    continue
                if dtype != "bfloat16" or dtype in REAL_TYPES:
                    yield case if case.list_index is None else case.with_list(7)


def one_type_each(cases):
    """Keep one case of each sampler and label, with the types taking turns.

    That is enough for what the engine does the same way for every kernel.
    """
    groups = itertools.groupby(cases, lambda case: (case.sampler.name, case.label))
    groups = [list(group) for _, group in groups]
    return [group[turn % len(group)] for turn, group in enumerate(groups)]


CASES = [case for case in _cases() if not case.sampler.draws_rows]
ROW_CASES = [case for case in _cases() if case.sampler.draws_rows]


def each(cases):
    cases = list(cases)
    assert cases
    names = [f"{case.sampler.name} {case.dtype} {case.label}" for case in cases]
    return pytest.mark.parametrize("case", cases, ids=names)


def start_for(case, offset=1):
    """Groups are whole blocks, so their samplers start at one."""
    return generator(0 if case.sampler.spending == "in groups" else offset)
