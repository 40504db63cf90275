"""Scalar arguments for each elementwise method, and what the vector kernels make of them."""

import math
import sys
from typing import NamedTuple

import numpy as np

from philox_bitgen._method_table import METHODS
from tests.support.helpers import position
from tests.support.sampler_cases import OTHER_PARAMETERS

NAMES = [name for name, method in METHODS.items() if method.is_elementwise]
REALS = [0.0, -0.0, 5e-324, 1e-300, 1e-9, 0.5, 1.0, 1 + 2**-52, 9.99, 10.0, 2.0**20, 1e17, 1e300]
REALS += [sys.float_info.max, math.inf, -math.inf, math.nan, -1.0, -1e300]
INTEGERS = [0, 1, -1, 7, 10**4, 2**32, 2**40 + 1, 2**63 - 1, -(2**63)]


class Scalars(NamedTuple):
    """A method, and a value for each parameter that it hands to its sampler."""

    name: str
    arguments: dict

    @property
    def packed(self):
        """Its number in NAMES and its arguments' bits, for `switch`."""
        numbers = [
            np.int64(x) if type(x) is int else np.float64(x) for x in self.arguments.values()
        ]
        bits = np.array([x.view(np.int64) for x in numbers] + [0], np.int64)
        return NAMES.index(self.name), bits

    def on(self, rng, **options):
        return getattr(rng, self.name)(**self.arguments, **options)

    def outcome(self, rng):
        """Draw an array of one. Return its bits or the start of its error, and the position."""
        try:
            return bits_of(self.on(rng, size=1)[0]), position(rng)
        except (OverflowError, ValueError) as error:
            return str(error).split(", got")[0], position(rng)


def bits_of(values):
    values = np.asarray(values)
    return (values.view(np.int64) if values.dtype == float else values.astype(np.int64)).tolist()


def parameters_of(name):
    method = METHODS[name]
    names = ("low", "high", None) if name == "integers" else method.arguments
    pairs = zip(names, method.sampler.parameters, strict=True)
    return {own: parameter for own, parameter in pairs if isinstance(own, str)}


def typical(name):
    if name == "integers":
        return Scalars(name, {"low": -5, "high": 3 * 2**61})
    return Scalars(name, {own: p.typical for own, p in parameters_of(name).items()})


def unusual(name):
    """Return the typical case, those that take other paths, and extreme and invalid ones."""
    parameters, usual = parameters_of(name), typical(name).arguments
    rows = [usual]
    for values in OTHER_PARAMETERS.get(METHODS[name].sampler.name, {}).values():
        rows.append(usual | {k: v for k, v in zip(usual, values, strict=False) if v is not None})
    for own, parameter in parameters.items():
        rows += [usual | {own: x} for x in (INTEGERS if parameter.is_integer else REALS)]
    if len(usual) > 1:
        rows += [usual | {k: x for k, p in parameters.items() if not p.is_integer} for x in REALS]
    return [Scalars(name, row) for row in rows]


def switch(line, real, integer):
    """Write a line for each method. `real` and `integer` read argument number {i} from its bits."""
    lines = []
    for number, name in enumerate(NAMES):
        arguments = [
            (integer if parameter.is_integer else real).format(i=i, name=own)
            for i, (own, parameter) in enumerate(parameters_of(name).items())
        ]
        kind = "real" if "float64" in METHODS[name].sampler.words else "integer"
        lines.append(line.format(number=number, name=name, kind=kind, arguments="".join(arguments)))
    return "\n".join(lines)
