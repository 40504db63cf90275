"""The random tensors that PyTorch draws on an NVIDIA GPU, as NumPy arrays on any CPU.

Uniform values and integers match bit for bit, and normal ones to the error of the GPU's fast sine.
"""

from __future__ import annotations

import math
import struct
import threading
from typing import Any, Self, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._arguments.scalars import ShapeLike, as_integer, as_shape, as_unsigned
from .._docstrings import complete_methods
from .._engine.native import SAMPLERS, Request, draw_on_grid, in_default_mode
from .._state.fields import checking_fields
from ._gpus import THREADS_IN_A_SET, Gpu, GpuLike, read_gpu

__all__ = ["Generator"]

_STATE = struct.Struct("<QQ")
_OLD_STATE_PREFIX = b"\xff" * 800
# From this many choices on, an integer takes two words.
_MANY_CHOICES = 2**28
_LARGEST_INDEX = 2**31 - 1

_SHARED_DOCS = """
Parameters
----------
shape : int or tuple of ints
    The shape of the result, which may take up to 2 GiB.
dtype : dtype, default float32
    float64, float32, float16 or ``ml_dtypes.bfloat16``.
"""


@complete_methods(_SHARED_DOCS)
class Generator:
    """What ``torch.Generator("cuda").manual_seed(seed)`` is on one model of GPU.

    Parameters
    ----------
    seed : int
        From -2**63 to 2**64 - 1. It counts modulo 2**64.
    gpu : str or (int, int)
        A card's name, such as ``"A100"`` or the result of
        ``torch.cuda.get_device_name()``. Or else its number of multiprocessors, and the
        most threads on each. Long tensors depend on these, since each thread has a
        stream of its own.

    Examples
    --------
    >>> from philox_bitgen.compat import torch_cuda
    >>> torch_cuda.Generator(0, gpu="A100").gpu
    (108, 2048)
    """

    def __init__(self, seed: SupportsIndex, *, gpu: GpuLike) -> None:
        self._gpu, self._lock = read_gpu(gpu), threading.Lock()
        self.manual_seed(seed)

    @property
    def gpu(self) -> Gpu:
        """The card's number of multiprocessors, and the most threads on each."""
        return self._gpu

    def rand(self, shape: ShapeLike, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """Return the values of ``torch.rand(shape)``, which are uniform on [0, 1).

        Returns
        -------
        ndarray
            The GPU's values, bit for bit.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> torch_cuda.Generator(0, gpu="A100").rand(3)
        array([0.39904648, 0.51667917, 0.02493039], dtype=float32)
        """
        return self.uniform(shape, 0.0, 1.0, dtype)

    def randn(self, shape: ShapeLike, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """Return the values of ``torch.randn(shape)``, which are standard normal.

        Returns
        -------
        ndarray
            The GPU's values, to within the error of its fast sine: in float32, a few times
            1e-7.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> torch_cuda.Generator(0, gpu="A100").randn(3).round(4)
        array([-0.9247, -0.4253, -2.6438], dtype=float32)
        """
        return self.normal(shape, 0.0, 1.0, dtype)

    def uniform(
        self,
        shape: ShapeLike,
        low: SupportsFloat,
        high: SupportsFloat,
        dtype: DTypeLike = np.float32,
    ) -> NDArray[Any]:
        """Return the values of ``torch.empty(shape).uniform_(low, high)``.

        Parameters
        ----------
        low, high : float
            The bounds, which cannot be arrays. As in PyTorch, a value can round to above
            `high`.

        Returns
        -------
        ndarray
            The GPU's values, bit for bit.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> torch_cuda.Generator(0, gpu="A100").uniform(3, -1, 1)
        array([-0.20190704,  0.03335834, -0.9501392 ], dtype=float32)
        """
        return self._draw("torch_uniform", (low, high), shape, dtype)

    def normal(
        self,
        shape: ShapeLike,
        mean: SupportsFloat,
        std: SupportsFloat,
        dtype: DTypeLike = np.float32,
    ) -> NDArray[Any]:
        """Return the values of ``torch.empty(shape).normal_(mean, std)``.

        Parameters
        ----------
        mean, std : float
            The mean and the standard deviation. They are finite, and cannot be arrays.

        Returns
        -------
        ndarray
            The GPU's values, to within the error of its fast sine: in float32, a few times
            1e-7 standard deviations.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> torch_cuda.Generator(0, gpu="A100").normal(3, 10, 2).round(3)
        array([8.151, 9.149, 4.712], dtype=float32)
        """
        return self._draw("torch_normal", (mean, std), shape, dtype)

    def randint(
        self, low: SupportsIndex, high: SupportsIndex, shape: ShapeLike, dtype: DTypeLike = np.int64
    ) -> NDArray[Any]:
        """Return the values of ``torch.randint(low, high, shape)``.

        Parameters
        ----------
        low, high : int
            The least integer that can be drawn, and one more than the greatest.
        dtype : dtype, default int64
            Any integer type, or bool.

        Returns
        -------
        ndarray
            The GPU's values, with their slight bias.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> torch_cuda.Generator(0, gpu="A100").randint(1, 7, 8).tolist()
        [2, 4, 2, 5, 6, 1, 6, 6]
        """
        own = _as_integer_type(dtype)
        least, choices = _read_bounds(low, high, own)
        sampler = "torch_integers" if choices < _MANY_CHOICES else "torch_wide_integers"
        drawn = np.uint8 if own.kind == "b" else own
        values = self._draw(sampler, (least % 2**64, choices), shape, drawn)
        return values.view(own) if own.kind == "b" else values

    def manual_seed(self, seed: SupportsIndex) -> Self:
        """Start again from a seed, with an offset of 0.

        Parameters
        ----------
        seed : int
            From -2**63 to 2**64 - 1. It counts modulo 2**64.

        Returns
        -------
        Generator
            This generator.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> torch_cuda.Generator(42, gpu="A100").manual_seed(0).rand(3)
        array([0.39904648, 0.51667917, 0.02493039], dtype=float32)
        """
        number = as_integer("seed", seed)
        if not -(2**63) <= number < 2**64:
            raise ValueError("seed must be from -2**63 to 2**64 - 1")
        with self._lock:
            self._seed, self._offset = number % 2**64, 0
        return self

    def initial_seed(self) -> int:
        """Return the seed.

        Returns
        -------
        int
            From 0 to 2**64 - 1.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> torch_cuda.Generator(42, gpu="A100").initial_seed()
        42
        """
        return self._seed

    def get_offset(self) -> int:
        """Return how far the generator has moved since it was seeded.

        Returns
        -------
        int
            How many words of 32 bits each of the GPU's threads has spent.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> generator = torch_cuda.Generator(0, gpu="A100")
        >>> noise = generator.randn(10**6)
        >>> generator.get_offset()
        8
        """
        return self._offset

    def set_offset(self, offset: SupportsIndex) -> Self:
        """Go to an offset, as after an operation of PyTorch's that has no method here.

        Parameters
        ----------
        offset : int
            What PyTorch's ``get_offset`` returns. It is a multiple of 4, and not negative.

        Returns
        -------
        Generator
            This generator.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> generator = torch_cuda.Generator(0, gpu="A100")
        >>> first, second = generator.rand(3), generator.rand(3)
        >>> np.array_equal(generator.set_offset(4).rand(3), second)
        True
        """
        number = _as_offset("offset", offset)
        with self._lock:
            self._offset = number
        return self

    def get_state(self) -> NDArray[np.uint8]:
        """Return the state, as ``torch.cuda.get_rng_state()`` does.

        Returns
        -------
        ndarray of uint8
            PyTorch's 16 bytes: the seed and then the offset, each little-endian.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> torch_cuda.Generator(42, gpu="A100").get_state().tolist()
        [42, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        """
        with self._lock:
            return np.frombuffer(_STATE.pack(self._seed, self._offset), np.uint8).copy()

    def set_state(self, new_state: ArrayLike | bytes) -> Self:
        """Go to a state that `get_state` or PyTorch saved.

        Parameters
        ----------
        new_state : array, tensor, list or bytes
            The 16 bytes. The 816 bytes of older releases of PyTorch are read too.

        Returns
        -------
        Generator
            This generator.

        Examples
        --------
        >>> from philox_bitgen.compat import torch_cuda
        >>> saved = torch_cuda.Generator(42, gpu="A100").get_state()
        >>> torch_cuda.Generator(0, gpu="A100").set_state(saved).initial_seed()
        42
        """
        seed, offset = _STATE.unpack(_as_state_bytes(new_state))
        offset = _as_offset("the offset in new_state", offset)
        with self._lock:
            self._seed, self._offset = seed, offset
        return self

    @in_default_mode
    def _draw(
        self, sampler: str, parameters: tuple[Any, Any], shape: ShapeLike, dtype: DTypeLike
    ) -> NDArray[Any]:
        lengths = as_shape("shape", shape)
        request = Request.for_later(SAMPLERS[sampler], parameters, lengths, dtype, False)
        count = math.prod(lengths)
        if (count - 1) * request.dtype.itemsize >= _LARGEST_INDEX:
            raise ValueError(
                f"shape {lengths} of {request.dtype} is beyond 32-bit indexing, at about 2 GiB. "
                "PyTorch draws such a tensor in parts, by a rule that is not reproduced here"
            )
        multiprocessors, threads_each = self._gpu
        resident = multiprocessors * (threads_each // THREADS_IN_A_SET)
        threads = THREADS_IN_A_SET * min(-(-count // THREADS_IN_A_SET), resident)
        return draw_on_grid(request, threads, self._reserve)

    def _reserve(self, blocks: int) -> tuple[int, int]:
        with self._lock:
            first, self._offset = self._offset // 4, (self._offset + 4 * blocks) % 2**64
            return self._seed, first

    def __repr__(self) -> str:
        return f"<torch_cuda.Generator: seed {self._seed}, offset {self._offset}, gpu {self._gpu}>"

    def __getstate__(self) -> tuple[Gpu, bytes]:
        return self._gpu, self.get_state().tobytes()

    def __setstate__(self, fields: tuple[Gpu, bytes]) -> None:
        with checking_fields("torch_cuda.Generator"):
            gpu, state = fields
            self._gpu, self._lock = read_gpu(gpu), threading.Lock()
            self.set_state(state)


def _as_offset(name: str, offset: Any) -> int:
    number = as_unsigned(name, offset, 64)
    if number % 4:
        raise ValueError(f"{name} must be a multiple of 4, got {number}")
    return number


def _as_state_bytes(state: Any) -> bytes:
    items = (
        np.frombuffer(state, np.uint8) if isinstance(state, bytes) else np.asarray(state, object)
    )
    if items.ndim != 1:
        raise TypeError(f"new_state must be bytes or one axis of them, not shape {items.shape}")
    data = bytes([as_unsigned("each item of new_state", item, 8) for item in items])
    if len(data) > _STATE.size:
        data = data.removeprefix(_OLD_STATE_PREFIX)
    if len(data) != _STATE.size:
        raise ValueError(
            "new_state must be a CUDA generator's: 16 bytes, which may follow 800 bytes of 255. "
            f"It has {len(items)}"
        )
    return data


def _as_integer_type(dtype: DTypeLike | None) -> np.dtype[Any]:
    try:
        own = np.dtype(np.int64 if dtype is None else dtype)
    except TypeError:
        raise TypeError(f"dtype must be a NumPy integer type or bool, got {dtype!r}") from None
    if own.kind not in "biu":
        raise TypeError(f"dtype must be an integer type or bool, got {own}; cast the integers")
    return own


def _read_bounds(low: Any, high: Any, dtype: np.dtype[Any]) -> tuple[int, int]:
    """Return the least value, and the number of choices."""
    low, high = as_integer("low", low), as_integer("high", high)
    least, greatest = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    # PyTorch takes `high` as an int64.
    highest = min(greatest + 1, 2**63 - 1)
    if low < least:
        raise ValueError(f"low must be at least {least} for {dtype.name}, got {low}")
    if high > highest:
        raise ValueError(f"high must be at most {highest} for {dtype.name}, got {high}")
    if low >= high:
        raise ValueError(f"low must be below high, got low={low}, high={high}")
    return low, high - low
