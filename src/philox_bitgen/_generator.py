"""NumPy's Generator, with faster bulk methods and fixed-cost samplers of its own."""

import builtins
import math
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, overload

import numpy as np
from numpy.random import BitGenerator
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _fill, _normal, _numpy_overrides
from ._arguments import ShapeLike, check_is_array
from ._attributes import attributes_of, set_attributes
from ._bit_generator import PhiloxTF
from ._lazy import LazySamplers
from ._threads import as_thread_limit

_Method: TypeAlias = Literal["zig", "inv"]
_Real: TypeAlias = float | np.floating[Any] | np.integer[Any]
_Floats: TypeAlias = NDArray[np.floating[Any]]


class Generator(np.random.Generator):
    """NumPy's Generator, plus truncated normals, threads and lazy arrays.

    Every call that `numpy.random.Generator` accepts gives the same values and leaves the bit
    generator in the same place. `random`, `bytes` and `integers` are faster on a `PhiloxTF`.

    Parameters
    ----------
    bit_generator : BitGenerator
        Any kind. Threads and `lazy` need a `PhiloxTF`.
    threads : int, optional
        The most threads that one call may use; results never depend on it. By default
        ``PHILOX_NUM_THREADS``, else ``OMP_NUM_THREADS``, else the CPUs this process may use.
    """

    __module__ = "philox_bitgen"
    __slots__ = ("_threads",)

    def __init__(self, bit_generator: BitGenerator, *, threads: int | None = None) -> None:
        if not hasattr(bit_generator, "capsule"):
            raise TypeError(
                f"bit_generator must be a bit generator, not {type(bit_generator).__name__}; "
                "to start from a seed, use default_rng(seed)"
            )
        self._threads = as_thread_limit(threads)
        super().__init__(bit_generator)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.bit_generator, self._threads), self.__getstate__()

    # NumPy's versions of these two would take any dict for the bit generator's state.
    def __getstate__(self) -> Any:
        return attributes_of(self, "_threads")

    def __setstate__(self, state: Any) -> None:
        set_attributes(self, state)

    @property
    def threads(self) -> int | None:
        """The thread limit that was given, or None."""
        return self._threads

    @property
    def lazy(self) -> LazySamplers:
        """Samplers that return a `RandomArray` and draw nothing yet."""
        if not isinstance(self.bit_generator, PhiloxTF):
            raise TypeError(
                f"lazy needs a PhiloxTF, but bit_generator is a {type(self.bit_generator).__name__}"
            )
        return LazySamplers(self.bit_generator, self._threads)

    def spawn(self, n_children: int) -> list[Self]:  # type: ignore[override]
        """Return independent child generators, of this class and with this thread limit."""
        children = [type(self)(child) for child in self.bit_generator.spawn(n_children)]
        for child in children:
            child._threads = self._threads
        return children

    # These keep NumPy's signatures, so type checkers should go on reading its overloads.
    if not TYPE_CHECKING:

        def random(
            self,
            size: ShapeLike | None = None,
            dtype: DTypeLike = np.float64,
            out: NDArray[Any] | None = None,
        ) -> Any:
            """Return uniform values on [0, 1), exactly as `numpy.random.Generator.random` does."""
            bit_generator = self.bit_generator
            if out is not None:
                check_is_array(out)
            elif size is None:
                if dtype is np.float64:
                    return _fill.uniform_value(bit_generator)
                return super().random(None, dtype)
            if isinstance(bit_generator, PhiloxTF):
                result = _numpy_overrides.random(bit_generator, self._threads, size, dtype, out)
                if result is not None:
                    return result
            return super().random(size, dtype, out)

        def bytes(self, length: int) -> builtins.bytes:
            """Return random bytes, exactly as `numpy.random.Generator.bytes` does."""
            if isinstance(self.bit_generator, PhiloxTF):
                result = _numpy_overrides.random_bytes(self.bit_generator, self._threads, length)
                if result is not None:
                    return result
            return super().bytes(length)

        def integers(
            self,
            low: Any,
            high: Any = None,
            size: ShapeLike | None = None,
            dtype: DTypeLike = np.int64,
            endpoint: bool = False,
        ) -> Any:
            """Return random integers, exactly as `numpy.random.Generator.integers` does."""
            if size is not None and isinstance(self.bit_generator, PhiloxTF):
                result = _numpy_overrides.integers(
                    self.bit_generator, low, high, size, dtype, endpoint
                )
                if result is not None:
                    return result
            return super().integers(low, high, size, dtype, endpoint)

    @overload
    def truncated_normal(
        self,
        size: None = None,
        *,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        low: _Real | None = None,
        high: _Real | None = None,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def truncated_normal(
        self,
        size: ShapeLike | None = None,
        *,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> _Floats: ...
    def truncated_normal(
        self,
        size: ShapeLike | None = None,
        *,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> Any:
        """Draw from a normal distribution restricted to [low, high].

        Each value is the distribution's quantile at one uniform draw, so it is accurate in
        any tail and any interval, and the same on every CPU and thread count.

        Parameters
        ----------
        size : int or tuple of ints, optional
            The result's shape. By default that of `out`, else of the broadcast parameters.
        loc, scale : float or array_like, default 0 and 1
            Mean and standard deviation before truncation.
        low, high : float or array_like, optional
            Bounds in the data's units, not in sigmas. With neither, they are
            ``loc - 2 * scale`` and ``loc + 2 * scale``. With one, the other side is open.
        dtype : {float64, float32, float16}, optional
            By default that of `out`, else float64.
        out : ndarray, optional
            A writable float array of any layout and byte order. It may be a parameter too.

        Returns
        -------
        float or ndarray
            A float if there is no `size`, no `out` and no array parameter.

        Raises
        ------
        ValueError
            For NaN, an infinite `loc` or `scale`, a negative `scale`, or bounds that hold
            no finite value of `dtype`. The generator and `out` are then untouched.

        Examples
        --------
        >>> rng = default_rng(42)
        >>> weights = rng.truncated_normal((64, 32), scale=0.02, dtype=np.float32)
        >>> bool(np.abs(weights).max() <= 0.04)
        True
        >>> 0.0 < rng.truncated_normal(loc=-1e8, low=0.0) < 1e-6
        True
        """
        parameters = loc, scale, low, high
        return _normal.draw(self.bit_generator, self._threads, size, parameters, dtype, out)

    @overload  # type: ignore[override]
    def standard_normal(
        self,
        size: None = None,
        dtype: DTypeLike | None = None,
        out: None = None,
        *,
        method: _Method = "zig",
    ) -> float: ...
    @overload
    def standard_normal(
        self,
        size: ShapeLike | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        *,
        method: _Method = "zig",
    ) -> _Floats: ...
    def standard_normal(
        self,
        size: Any = None,
        dtype: Any = None,
        out: Any = None,
        *,
        method: _Method = "zig",
    ) -> Any:
        """Draw from the standard normal distribution.

        Parameters
        ----------
        size : int or tuple of ints, optional
            The result's shape.
        dtype : dtype, optional
            float64 or float32; with ``"inv"``, float16 too.
        out : ndarray, optional
            Where to put the result.
        method : {"zig", "inv"}
            ``"zig"`` is `numpy.random.Generator.standard_normal`. ``"inv"`` is
            `truncated_normal` with infinite bounds: faster in bulk, and with its rules
            for `dtype` and `out`.

        Returns
        -------
        float or ndarray
        """
        if method == "zig":
            if out is not None:
                check_is_array(out)
            return super().standard_normal(size, np.float64 if dtype is None else dtype, out)
        return self.normal(size=size, method=method, dtype=dtype, out=out)

    @overload  # type: ignore[override]
    def normal(
        self,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        size: None = None,
        *,
        method: _Method = "zig",
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: ShapeLike | None = None,
        *,
        method: _Method = "zig",
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> _Floats: ...
    def normal(
        self,
        loc: Any = 0.0,
        scale: Any = 1.0,
        size: Any = None,
        *,
        method: _Method = "zig",
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> Any:
        """Draw from a normal distribution.

        Parameters
        ----------
        loc, scale : float or array_like, default 0 and 1
            Mean and standard deviation.
        size : int or tuple of ints, optional
            The result's shape.
        method : {"zig", "inv"}
            ``"zig"`` is `numpy.random.Generator.normal`. ``"inv"`` is `truncated_normal`
            with infinite bounds.
        dtype, out : optional
            As for `truncated_normal`. They need ``method="inv"``.

        Returns
        -------
        float or ndarray
        """
        if method == "inv":
            parameters = loc, scale, -math.inf, math.inf
            return _normal.draw(self.bit_generator, self._threads, size, parameters, dtype, out)
        if method != "zig":
            raise ValueError(f"method must be 'zig' or 'inv', got {method!r}")
        if dtype is not None or out is not None:
            raise ValueError("dtype and out need method='inv'")
        return super().normal(loc, scale, size)


def _rebuild(cls: type[Generator], bit_generator: BitGenerator, threads: int | None) -> Generator:
    """Make a Generator without a subclass's __init__. Saved pickles name this function."""
    generator = cls.__new__(cls)
    Generator.__init__(generator, bit_generator, threads=threads)
    return generator


def default_rng(seed: Any = None, *, threads: int | None = None) -> Generator:
    """Return a `Generator` on a `PhiloxTF`.

    Parameters
    ----------
    seed : int, sequence of ints, SeedSequence, BitGenerator or Generator, optional
        A seed for a new `PhiloxTF`. A bit generator, or the one inside a Generator or
        RandomState, is used as it is and shared with its owner.
    threads : int, optional
        As for `Generator`.

    Returns
    -------
    Generator

    Examples
    --------
    >>> default_rng(42).random() == np.random.Generator(PhiloxTF(42)).random()
    True
    """
    if isinstance(seed, Generator) and threads is None:
        return seed
    if isinstance(seed, np.random.Generator):
        seed = seed.bit_generator
    elif isinstance(seed, np.random.RandomState):
        seed = seed._bit_generator
    return Generator(seed if hasattr(seed, "capsule") else PhiloxTF(seed), threads=threads)


@overload
def truncated_normal(
    rng: np.random.Generator,
    size: None = None,
    *,
    loc: _Real = 0.0,
    scale: _Real = 1.0,
    low: _Real | None = None,
    high: _Real | None = None,
    dtype: DTypeLike | None = None,
    out: None = None,
) -> float: ...
@overload
def truncated_normal(
    rng: np.random.Generator,
    size: ShapeLike | None = None,
    *,
    loc: ArrayLike = 0.0,
    scale: ArrayLike = 1.0,
    low: ArrayLike | None = None,
    high: ArrayLike | None = None,
    dtype: DTypeLike | None = None,
    out: NDArray[Any] | None = None,
) -> _Floats: ...
def truncated_normal(
    rng: np.random.Generator,
    size: ShapeLike | None = None,
    *,
    loc: ArrayLike = 0.0,
    scale: ArrayLike = 1.0,
    low: ArrayLike | None = None,
    high: ArrayLike | None = None,
    dtype: DTypeLike | None = None,
    out: NDArray[Any] | None = None,
) -> Any:
    """Do what `Generator.truncated_normal` does, with any NumPy Generator.

    Parameters
    ----------
    rng : numpy.random.Generator
        On any bit generator.
    size, loc, scale, low, high, dtype, out
        As for `Generator.truncated_normal`.

    Returns
    -------
    float or ndarray

    Examples
    --------
    >>> truncated_normal(np.random.default_rng(1), low=9.0) > 9.0
    True
    """
    if not isinstance(rng, np.random.Generator):
        raise TypeError(f"rng must be a numpy.random.Generator, not {type(rng).__name__}")
    threads = rng.threads if isinstance(rng, Generator) else None
    return _normal.draw(rng.bit_generator, threads, size, (loc, scale, low, high), dtype, out)
