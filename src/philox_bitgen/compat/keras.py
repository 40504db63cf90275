"""Keras 3's seeded random initializers, as on the TensorFlow backend.

Call one with a shape, and optionally a dtype, to get a NumPy array. As in Keras, an integer
seed gives the same array on every call, and without one an initializer takes its seed from
Python's ``random`` module when it is made.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._arguments.scalars import Shape, ShapeLike
from .._docstrings import complete
from .._engine.native import in_default_mode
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

_SHARED_DOCS = """
Parameters
----------
mean, stddev : float, default 0 and 0.05
    The mean and the standard deviation, before any truncation.
seed : int, optional
    By default it comes from Python's ``random`` module, as in Keras.
input_axes, output_axes : sequence of ints, optional
    If both are given, the axes that count as inputs and as outputs. Otherwise fan_in
    is ``shape[-2] * prod(shape[:-2])``, and fan_out is ``shape[-1] * prod(shape[:-2])``.

Notes
-----
Call the initializer with a shape, and optionally a dtype, to get a NumPy array.
"""


class _Initializer:
    def __init__(self, seed: int | None) -> None:
        if seed is None:
            seed = random.randint(1, 10**9)
        self.seed = as_integer_in("seed", seed, np.int64)

    def __call__(self, shape: ShapeLike, dtype: DTypeLike | None = None) -> NDArray[Any]:
        """Return the initial values of a layer's weights.

        Parameters
        ----------
        shape : sequence of ints
            The shape of the weights.
        dtype : dtype, default float32
            A NumPy float type, or ``ml_dtypes.bfloat16``.

        Returns
        -------
        ndarray
            The values of Keras's tensor. Every call with these arguments gives the same.

        Examples
        --------
        >>> from philox_bitgen.compat import keras
        >>> keras.RandomUniform(-1, 1, seed=1)([2], np.float64)
        array([-0.94418793,  0.60466179])
        """
        float_type = as_dtype(np.float32 if dtype is None else dtype, FLOATS)
        return self._draw(as_tensor_shape(shape), [self.seed % _SEED_MODULUS, 0], float_type)

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        raise NotImplementedError


@complete(_SHARED_DOCS)
class RandomUniform(_Initializer):
    """An initializer with uniform values from `minval` to `maxval`.

    Parameters
    ----------
    minval, maxval : float, default -0.05 and 0.05
        The lower and the upper bound. As in Keras, a value can round up to `maxval`.

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.RandomUniform(-1, 1, seed=1)([3])
    array([ 0.75697637, -0.0800395 ,  0.2005825 ], dtype=float32)
    """

    def __init__(
        self, minval: float = -0.05, maxval: float = 0.05, seed: int | None = None
    ) -> None:
        super().__init__(seed)
        self.minval, self.maxval = minval, maxval

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        low, high = cast("minval", self.minval, dtype), cast("maxval", self.maxval, dtype)
        return stateless_uniform(shape, seed, low, high, dtype)


@complete(_SHARED_DOCS)
class RandomNormal(_Initializer):
    """An initializer with normal values.

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.RandomNormal(stddev=1.0, seed=1)([3]).round(3)
    array([ 0.127, -0.493,  0.631], dtype=float32)
    """

    def __init__(self, mean: float = 0.0, stddev: float = 0.05, seed: int | None = None) -> None:
        super().__init__(seed)
        self.mean, self.stddev = mean, stddev

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        return stateless_normal(shape, seed, self.mean, self.stddev, dtype)


@complete(_SHARED_DOCS)
class TruncatedNormal(RandomNormal):
    """An initializer with normal values within two standard deviations of the mean.

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.TruncatedNormal(stddev=1.0, seed=1)([3]).round(3)
    array([ 0.127, -0.493,  0.631], dtype=float32)
    """

    def _draw(self, shape: Shape, seed: list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        return stateless_truncated_normal(shape, seed, self.mean, self.stddev, dtype)


@complete(_SHARED_DOCS)
class VarianceScaling(_Initializer):
    """An initializer whose variance shrinks with the number of a layer's connections.

    The variance is `scale` over the number of inputs (the fan-in), the number of
    outputs (the fan-out), or their mean.

    Parameters
    ----------
    scale : float, default 1
        It must be positive.
    mode : {"fan_in", "fan_out", "fan_avg"}
        Which number divides `scale`.
    distribution : {"truncated_normal", "untruncated_normal", "uniform"}
        As in Keras, ``"normal"`` means the truncated one.

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> print(keras.VarianceScaling(4.0, seed=1)((400, 1000)).std().round(2))
    0.1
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

    @complete(_Initializer.__call__.__doc__)
    def __call__(self, shape: ShapeLike, dtype: DTypeLike | None = None) -> NDArray[Any]:
        """Return the initial values of a layer's weights."""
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

    @in_default_mode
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


@complete(_SHARED_DOCS)
class GlorotNormal(_Preset):
    """An initializer with truncated normal values of variance 2 / (fan_in + fan_out).

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.GlorotNormal(seed=1)((1, 3)).round(3)
    array([[ 0.102, -0.396,  0.507]], dtype=float32)
    """

    _settings = 1.0, "fan_avg", "truncated_normal"


@complete(_SHARED_DOCS)
class GlorotUniform(_Preset):
    """An initializer with uniform values of variance 2 / (fan_in + fan_out).

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.GlorotUniform(seed=1)((1, 3)).round(3)
    array([[ 0.927, -0.098,  0.246]], dtype=float32)
    """

    _settings = 1.0, "fan_avg", "uniform"


@complete(_SHARED_DOCS)
class HeNormal(_Preset):
    """An initializer with truncated normal values of variance 2 / fan_in.

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.HeNormal(seed=1)((1, 3)).round(3)
    array([[ 0.204, -0.793,  1.015]], dtype=float32)
    """

    _settings = 2.0, "fan_in", "truncated_normal"


@complete(_SHARED_DOCS)
class HeUniform(_Preset):
    """An initializer with uniform values of variance 2 / fan_in.

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.HeUniform(seed=1)((1, 3)).round(3)
    array([[ 1.854, -0.196,  0.491]], dtype=float32)
    """

    _settings = 2.0, "fan_in", "uniform"


@complete(_SHARED_DOCS)
class LecunNormal(_Preset):
    """An initializer with truncated normal values of variance 1 / fan_in.

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.LecunNormal(seed=1)((1, 3)).round(3)
    array([[ 0.144, -0.56 ,  0.718]], dtype=float32)
    """

    _settings = 1.0, "fan_in", "truncated_normal"


@complete(_SHARED_DOCS)
class LecunUniform(_Preset):
    """An initializer with uniform values of variance 1 / fan_in.

    Examples
    --------
    >>> from philox_bitgen.compat import keras
    >>> keras.LecunUniform(seed=1)((1, 3)).round(3)
    array([[ 1.311, -0.139,  0.347]], dtype=float32)
    """

    _settings = 1.0, "fan_in", "uniform"
