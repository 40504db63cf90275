"""Keras 3's seeded random initializers, as on the TensorFlow backend.

Call one with a shape, and optionally a dtype, to get a NumPy array. As in Keras, an integer
seed gives the same array on every call, and without one an initializer takes its seed from
Python's ``random`` module when it is made.
"""

import math
import random
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._arguments.scalars import Shape, ShapeLike
from ._tensorflow.arguments import FLOATS, as_dtype, as_integer_in, as_tensor_shape, own_dtype
from ._tensorflow.rounding import cast
from ._tensorflow.stateless import stateless_normal, stateless_truncated_normal, stateless_uniform

__all__ = [
    "GlorotNormal",
    "GlorotUniform",
    "HeNormal",
    "HeUniform",
    "LecunNormal",
    "LecunUniform",
    "RandomNormal",
    "RandomUniform",
    "TruncatedNormal",
    "VarianceScaling",
]

_SEED_MODULUS = 2**31 - 2
# The standard deviation of a standard normal that is cut off at two.
_TRUNCATED_STDDEV = 0.87962566103423978
_MODES = ("fan_in", "fan_out", "fan_avg")
_DISTRIBUTIONS = ("truncated_normal", "normal", "untruncated_normal", "uniform")


class _Initializer:
    def __init__(self, seed: int | None) -> None:
        if seed is None:
            seed = random.randint(1, 10**9)
        self.seed = as_integer_in("seed", seed, np.int64)

    def __call__(self, shape: ShapeLike, dtype: DTypeLike | None = None) -> NDArray[Any]:
        """Return the initial values for a shape, by default in float32."""
        float_type = as_dtype(np.float32 if dtype is None else dtype, FLOATS)
        return self._draw(as_tensor_shape(shape), [self.seed % _SEED_MODULUS, 0], float_type)

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        raise NotImplementedError


class RandomUniform(_Initializer):
    """Uniform values on [minval, maxval)."""

    def __init__(
        self, minval: float = -0.05, maxval: float = 0.05, seed: int | None = None
    ) -> None:
        super().__init__(seed)
        self.minval, self.maxval = minval, maxval

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        low, high = cast("minval", self.minval, dtype), cast("maxval", self.maxval, dtype)
        return stateless_uniform(shape, seed, low, high, dtype)


class RandomNormal(_Initializer):
    """Normal values."""

    def __init__(self, mean: float = 0.0, stddev: float = 0.05, seed: int | None = None) -> None:
        super().__init__(seed)
        self.mean, self.stddev = mean, stddev

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        return stateless_normal(shape, seed, self.mean, self.stddev, dtype)


class TruncatedNormal(RandomNormal):
    """Normal values within two standard deviations of the mean."""

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        return stateless_truncated_normal(shape, seed, self.mean, self.stddev, dtype)


class VarianceScaling(_Initializer):
    """Values with a variance of ``scale`` over the number of inputs, outputs or their mean.

    Parameters
    ----------
    scale : float
        Positive.
    mode : {"fan_in", "fan_out", "fan_avg"}
        Which number divides `scale`.
    distribution : {"truncated_normal", "untruncated_normal", "uniform"}
        As in Keras, ``"normal"`` means the truncated one.
    seed : int, optional
        By default, one from Python's ``random`` module.
    input_axes, output_axes : sequence of ints, optional
        If both are given, the axes that count as inputs and outputs. Otherwise those are the
        last two axes, each together with all earlier ones.
    """

    def __init__(
        self,
        scale: float = 1.0,
        mode: str = "fan_in",
        distribution: str = "truncated_normal",
        seed: int | None = None,
        input_axes: Sequence[int] | None = None,
        output_axes: Sequence[int] | None = None,
    ) -> None:
        super().__init__(seed)
        if isinstance(scale, np.ndarray):
            raise TypeError("scale must be a number: Keras divides an array in place at each call")
        if not scale > 0:
            raise ValueError(f"scale must be positive, got {scale}")
        if mode not in _MODES:
            raise ValueError(f"mode must be one of {_MODES}, got {mode!r}")
        if str(distribution).lower() not in _DISTRIBUTIONS:
            raise ValueError(f"distribution must be one of {_DISTRIBUTIONS}, got {distribution!r}")
        self.scale, self.mode, self.distribution = scale, mode, distribution.lower()
        self.input_axes, self.output_axes = input_axes, output_axes

    def __call__(self, shape: ShapeLike, dtype: DTypeLike | None = None) -> NDArray[Any]:
        """Return the initial values for a shape, by default in float32."""
        lengths = as_tensor_shape(shape)
        for own in map(
            own_dtype, shape if len(lengths) > 2 and isinstance(shape, Iterable) else ()
        ):
            if own is not None and math.prod(lengths) > np.iinfo(own).max:
                raise ValueError(f"Keras would overflow as it multiplies this shape in {own}")
        return super().__call__(lengths, dtype)

    def _fans(self, shape: Shape) -> list[int]:
        if self.input_axes is not None and self.output_axes is not None:
            sides = self.input_axes, self.output_axes
            if not all(-len(shape) <= axis < len(shape) for axes in sides for axis in axes):
                raise ValueError(f"input_axes and output_axes must be axes of shape {shape}")
            return [math.prod(shape[axis] for axis in axes) for axes in sides]
        if len(shape) < 2:
            return [math.prod(shape)] * 2
        return [length * math.prod(shape[:-2]) for length in shape[-2:]]

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        fans = self._fans(shape)
        variance = self.scale / max(1.0, [*fans, sum(fans) / 2][_MODES.index(self.mode)])
        if self.distribution == "uniform":
            limit = math.sqrt(3.0 * variance)
            return RandomUniform(-limit, limit, self.seed)(shape, dtype)
        if self.distribution == "untruncated_normal":
            return RandomNormal(0.0, math.sqrt(variance), self.seed)(shape, dtype)
        stddev = math.sqrt(variance) / _TRUNCATED_STDDEV
        return TruncatedNormal(0.0, stddev, self.seed)(shape, dtype)


class _Preset(VarianceScaling):
    _settings: ClassVar[tuple[float, str, str]]

    def __init__(
        self,
        seed: int | None = None,
        input_axes: Sequence[int] | None = None,
        output_axes: Sequence[int] | None = None,
    ) -> None:
        super().__init__(*self._settings, seed, input_axes, output_axes)


class GlorotNormal(_Preset):
    """Truncated normal values of variance 2 / (fan_in + fan_out)."""

    _settings = 1.0, "fan_avg", "truncated_normal"


class GlorotUniform(_Preset):
    """Uniform values of variance 2 / (fan_in + fan_out)."""

    _settings = 1.0, "fan_avg", "uniform"


class HeNormal(_Preset):
    """Truncated normal values of variance 2 / fan_in.

    Examples
    --------
    >>> HeNormal(seed=1)((3, 2)).shape
    (3, 2)
    """

    _settings = 2.0, "fan_in", "truncated_normal"


class HeUniform(_Preset):
    """Uniform values of variance 2 / fan_in."""

    _settings = 2.0, "fan_in", "uniform"


class LecunNormal(_Preset):
    """Truncated normal values of variance 1 / fan_in."""

    _settings = 1.0, "fan_in", "truncated_normal"


class LecunUniform(_Preset):
    """Uniform values of variance 1 / fan_in."""

    _settings = 1.0, "fan_in", "uniform"
