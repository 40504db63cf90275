"""The calls that are timed, ours and the peers'.

Each function takes a number of values and returns a call that draws that many, into a
prepared array if the library allows it. It raises ImportError if its library is missing.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

import philox_bitgen as pb
from philox_bitgen.compat import tensorflow as compat

from .timing import Call

Maker: TypeAlias = Callable[[int], Call]


def probit_means(count: int) -> np.ndarray:
    """Return a mean for each value, as in a sweep of a probit model's Gibbs sampler."""
    return np.random.default_rng(0).standard_normal(count)


def means_with_outliers(count: int) -> np.ndarray:
    """Return `probit_means`, with one in a thousand 40 sigmas below zero."""
    means = probit_means(count)
    means[::1000] = -40
    return means


def ours(method: str, dtype: str, threads: int | None = 1, /, **options: Any) -> Maker:
    """Call a method of our Generator. An option that is a function is given the count."""

    def make(count: int) -> Call:
        draw = getattr(pb.default_rng(1, threads=threads), method)
        given = {
            name: value(count) if callable(value) else value for name, value in options.items()
        }
        if method == "integers":
            return functools.partial(draw, 0, 1000, count)
        return functools.partial(draw, dtype=dtype, out=np.empty(count, dtype), **given)

    return make


def numpy(bit_generator: str, method: str, dtype: str) -> Maker:
    """Call a method of NumPy's Generator on one of its, randomgen's or our bit generators."""

    def make(count: int) -> Call:
        if bit_generator == "randomgen":
            import randomgen

            source = randomgen.Philox(1, number=4, width=32)
        else:
            source = getattr(np.random, bit_generator, pb.PhiloxTF)(1)
        draw = getattr(np.random.Generator(source), method)
        if method == "integers":
            return functools.partial(draw, 0, 1000, count)
        return functools.partial(draw, dtype=dtype, out=np.empty(count, dtype))

    return make


def compat_tensorflow(method: str, dtype: str) -> Maker:
    """Call a method of our counterpart of tf.random.Generator."""
    draw = getattr(compat.Generator.from_seed(1), method)
    return lambda count: functools.partial(draw, [count], dtype=dtype)


def tensorflow(method: str, dtype: str) -> Maker:
    """Call a method of tf.random.Generator."""

    def make(count: int) -> Call:
        import tensorflow as tf

        return functools.partial(
            getattr(tf.random.Generator.from_seed(1), method), [count], dtype=dtype
        )

    return make


def scipy_truncnorm(
    low: float, high: float, loc: Callable[[int], np.ndarray] | None = None
) -> Maker:
    """Call truncnorm.rvs, with the bounds given in the data's units."""

    def make(count: int) -> Call:
        from scipy.stats import truncnorm

        mean, rng = loc(count) if loc else 0.0, np.random.default_rng(1)
        return lambda: truncnorm.rvs(low - mean, high - mean, mean, size=count, random_state=rng)

    return make


def ndtri_by_hand(count: int) -> Call:
    """Invert the distribution function above zero, as people do to avoid truncnorm."""
    from scipy.special import ndtr, ndtri

    mean, rng = probit_means(count), np.random.default_rng(1)
    return lambda: mean - ndtri(rng.random(count) * ndtr(mean))


def mkl(generator: str, method: str) -> Maker:
    """Call a float64 method of mkl_random."""

    def make(count: int) -> Call:
        import mkl_random

        return functools.partial(
            getattr(mkl_random.MKLRandomState(1, brng=generator), method), count
        )

    return make


def jax(method: str, dtype: str, *bounds: float) -> Maker:
    """Call a compiled function of jax.random, with its default generator."""

    def make(count: int) -> Call:
        import jax

        jax.config.update("jax_enable_x64", True)
        draw = jax.jit(lambda key: getattr(jax.random, method)(key, *bounds, (count,), dtype))
        key = jax.random.key(1)
        return lambda: draw(key).block_until_ready()

    return make


def torch(method: str, dtype: str) -> Maker:
    """Call a function of torch.nn.init."""

    def make(count: int) -> Call:
        import torch

        out = torch.empty(count, dtype=getattr(torch, dtype))
        return functools.partial(getattr(torch.nn.init, method), out)

    return make


def installed(makers: dict[str, Maker], count: int) -> dict[str, Call]:
    """Return the calls whose libraries are there."""
    calls = {}
    for name, make in makers.items():
        try:
            calls[name] = make(count)
        except ImportError:
            continue
    return calls
