"""Give standard normal vectors a mean and a covariance."""

from __future__ import annotations

import warnings
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments.arrays import as_reals, broadcast_shape, check_broadcasts_to, unbroadcast
from .._arguments.invalid import index_text
from .._arguments.scalars import Shape, ShapeLike, as_shape
from .._engine.boxes import Box, for_each_box
from .._engine.native import Drawer, Lockstep, in_default_mode
from .continuous import Continuous
from .covariances import factor_each

_Floats = NDArray[np.float64]

# The product's temporary stays in the cache.
_PRODUCT_VALUES = 2**16
_ROWS_OF = "mean without its last axis", "cov without its last two axes"


class MultivariateNormal:
    """A method for any class that draws its normals at once."""

    __slots__ = ()

    @in_default_mode
    def multivariate_normal(
        self: Any,
        mean: ArrayLike,
        cov: ArrayLike,
        size: ShapeLike | None = None,
        check_valid: Literal["warn", "raise", "ignore"] = "warn",
        tol: float = 1e-8,
        *,
        method: Literal["svd", "eigh", "cholesky"] = "svd",
    ) -> NDArray[np.float64]:
        """Draw samples from the multivariate normal distribution.

        Parameters
        ----------
        mean : array_like of floats, shape (..., n)
            The mean vector. Any leading axes give each sample its own.
        cov : array_like of floats, shape (..., n, n)
            The covariance matrix, which is symmetric and positive semidefinite. Any leading
            axes give each sample its own.
        size : int or tuple of ints, optional
            The shape of the result without its last axis. Any leading axes of the
            parameters must broadcast to it, and are the default.
        check_valid : {"warn", "raise", "ignore"}
            What to do if `cov` is not symmetric and positive semidefinite.
        tol : float, default 1e-8
            The absolute and relative tolerance of that check.
        method : {"svd", "eigh", "cholesky"}
            It changes no value. As in NumPy, ``"cholesky"`` refuses a singular `cov`.

        Returns
        -------
        ndarray of float64
            The samples, with the components on the last axis. They go through NumPy's
            linear algebra, so machines agree to rounding error and not bit for bit.

        Notes
        -----
        The distribution is NumPy's, but the values for a given seed are not. NumPy takes
        only one `mean` and one `cov` in a call.

        A call with the same `cov` as the last does not factor it again. A new `cov` takes
        many times as long as with NumPy's ``method="cholesky"``. If yours changes at every
        step, use ``mean + np.linalg.cholesky(cov) @ rng.standard_normal(len(mean))``.

        Examples
        --------
        >>> rng = pb.fast_rng(42)
        >>> points = rng.multivariate_normal([0, 5], [[1, 0.8], [0.8, 2]], size=100_000)
        >>> np.cov(points.T).round(1)
        array([[1. , 0.8],
               [0.8, 2. ]])
        """
        _check_choice("method", method, ("svd", "eigh", "cholesky"))
        centre, matrix = as_reals("mean", mean), as_reals("cov", cov)
        if centre.ndim == 0:
            raise ValueError("mean must have an axis, but it is a number")
        if matrix.shape[-2:] != (vector := centre.shape[-1:]) * 2:
            raise ValueError(
                f"cov must have last axes {vector * 2}, but its shape is {matrix.shape}"
            )
        rows = () if size is None else as_shape("size", size)
        if centre.ndim > 1 or matrix.ndim > 2:
            rows = _settle_rows(self._drawer, centre, matrix, None if size is None else rows)
            matrix = unbroadcast(matrix, 2)
        matrix = matrix.astype(np.float64, order="C", copy=False)
        correlator = self._drawer.last_correlator
        if correlator is None or not correlator.is_for(matrix):
            correlator = self._drawer.last_correlator = Correlator(matrix)
        correlator.check(check_valid, tol, method)
        normals = Continuous.standard_normal(self, rows + vector)
        if centre.ndim == 1 and matrix.ndim == 2:
            return _transform(normals, correlator.factor, centre)
        return _transform_each(normals, correlator.factor, centre)


class Correlator:
    """A copy of one or more finite covariances, and for each a factor F with ``F @ F.T == cov``.

    Loops often repeat a `cov`, so a drawer keeps its last one. Drawers go into no pickle.
    """

    def __init__(self, cov: _Floats) -> None:
        # Of the standard types, only this one compares itself with a buffer by memcmp.
        self.cov_bytes = bytearray(cov.data)
        self.cov = cov = np.frombuffer(self.cov_bytes).reshape(cov.shape)
        if np.count_nonzero(np.isfinite(cov)) < cov.size:
            index = tuple(np.argwhere(~np.isfinite(cov))[0].tolist())
            raise np.linalg.LinAlgError(f"cov must be finite, got {cov[index]} at index {index}")
        self.factor, self.errors = factor_each(cov)
        self.is_exact, self.is_known_definite = not np.count_nonzero(self.errors), False

    def is_for(self, cov: _Floats) -> bool:
        """Tell whether a contiguous array is the same as the copy."""
        return self.cov.shape == cov.shape and self.cov_bytes == cov.data

    def check(self, check_valid: str, tol: float, method: str) -> None:
        """Warn or refuse as one call asks, whatever earlier ones did."""
        if method != "cholesky":
            _check_choice("check_valid", check_valid, ("warn", "raise", "ignore"))
        elif not self.is_known_definite:
            _check_definite(self.cov)
            self.is_known_definite = True
        if check_valid == "ignore":
            return
        allowed = tol if type(tol) is float else as_reals("tol", tol).min()
        if self.is_exact or (is_good := (self.errors <= allowed) | (self.errors == 0)).all():
            return
        where = _at(np.unravel_index(is_good.argmin(), is_good.shape))
        problem = f"cov: the covariance{where} is not symmetric positive-semidefinite."
        if check_valid == "raise":
            raise ValueError(problem)
        warnings.warn(problem, RuntimeWarning, stacklevel=3)


def _settle_rows(
    drawer: Drawer, mean: NDArray[Any], cov: NDArray[Any], size: Shape | None
) -> Shape:
    """Return the shape of the vectors that each of the drawer's streams is to draw."""
    streams = drawer.offsets.shape if isinstance(drawer, Lockstep) else ()
    shapes = mean.shape[:-1], cov.shape[:-2]
    if size is None and not streams:
        return broadcast_shape(_ROWS_OF, [np.broadcast_to(0, shape) for shape in shapes])
    for name, shape in zip(_ROWS_OF, shapes, strict=True):
        check_broadcasts_to(name, shape, "size", streams + (size or ()))
    return size or ()


def _transform(normals: NDArray[Any], factor: _Floats, mean: _Floats) -> _Floats:
    """Transform the last axis of a new array, in place."""
    if normals.ndim == 1:
        np.add(factor.dot(normals), mean, out=normals)
    elif normals.size:
        rows = normals.reshape(-1, len(mean))
        # Fewer rows at once would make the product wait for the factor's memory.
        step = max(_PRODUCT_VALUES // len(mean), 64)
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            np.add(some @ factor.T, mean, out=some)
    return normals


def _transform_each(normals: NDArray[Any], factors: _Floats, means: _Floats) -> _Floats:
    """Do as `_transform`, with factors and means that broadcast to the vectors."""
    if normals.size == 0:
        return normals
    # Vectors that share a factor make one product, along the longest axis that it does not vary on.
    vectors, means = normals[None], np.broadcast_to(means, (1, *normals.shape))
    factors = np.broadcast_to(factors, vectors.shape + vectors.shape[-1:])
    axis = np.argmax(np.where(factors.strides[:-2], 0, vectors.shape[:-1]))
    vectors, means = vectors.swapaxes(axis, -2), means.swapaxes(axis, -2)
    transposed = factors.swapaxes(axis, -3)[..., 0, :, :].swapaxes(-1, -2)

    def transform(box: Box) -> None:
        np.add(vectors[*box] @ transposed[*box[:-1]], means[*box], out=vectors[*box])

    for_each_box(vectors.shape[:-1], vectors.shape[-1] * vectors.itemsize, 1, transform)
    return normals


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {choices}, got {value!r}")


def _check_definite(cov: _Floats) -> None:
    if not _is_definite(cov):
        first = next(index for index in np.ndindex(cov.shape[:-2]) if not _is_definite(cov[index]))
        raise np.linalg.LinAlgError(f"cov{_at(first)} must be positive definite for 'cholesky'")


def _is_definite(cov: _Floats) -> bool:
    try:
        np.linalg.cholesky(cov)
    except np.linalg.LinAlgError:
        return False
    return True


def _at(index: tuple[Any, ...]) -> str:
    return f" at index {index_text(index)}" if index else ""
