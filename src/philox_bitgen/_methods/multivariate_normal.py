"""Give standard normal vectors a mean and a covariance.

A matrix's eigenvectors are not unique, and each BLAS picks its own. Its symmetric square root is.
"""

import warnings
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments.arrays import as_reals
from .._arguments.scalars import ShapeLike, as_shape
from .continuous import Continuous

_Floats = NDArray[np.float64]

# The product's temporary stays in the cache.
_PRODUCT_VALUES = 2**16
# For each row, as a share of the greatest eigenvalue: more than a decomposition can be off by.
_NOISE = 8 * np.finfo(np.float64).eps
# A small eigenvalue is real above these shares of the greatest variance, or of those it is made of.
_LEAST_REAL, _LEAST_OWN_SHARE = 2.0**-43, 2.0**-26


class MultivariateNormal:
    """A method for any class that draws its normals at once."""

    __slots__ = ()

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
        """Draw normal vectors with that mean and covariance, along a new last axis.

        It uses NumPy's linear algebra, so machines agree to rounding error, not bit for bit.
        A call with the same `cov` as the last one does not factor it again.

        Parameters
        ----------
        mean : array_like, shape (n,)
        cov : array_like, shape (n, n)
            Symmetric and positive semidefinite.
        size : int or tuple of ints, optional
            The shape without its last axis.
        check_valid : {"warn", "raise", "ignore"}
            What to do if `cov` is not, to within `tol`.
        tol : float, default 1e-8
            Absolute and relative.
        method : {"svd", "eigh", "cholesky"}
            It changes no value. As in NumPy, ``"cholesky"`` refuses a singular `cov`.
        """
        _check_choice("method", method, ("svd", "eigh", "cholesky"))
        centre = as_reals("mean", mean).astype(np.float64)
        matrix = as_reals("cov", cov).astype(np.float64, order="C", copy=False)
        if centre.ndim != 1:
            raise ValueError(f"mean must have one axis, but its shape is {centre.shape}")
        if matrix.shape != centre.shape * 2:
            raise ValueError(f"cov must have shape {centre.shape * 2}, not {matrix.shape}")
        correlator = self._drawer.last_correlator
        if correlator is None or correlator.cov_bytes != matrix.data:
            correlator = self._drawer.last_correlator = Correlator(matrix)
        correlator.check(check_valid, tol, method)
        shape = centre.shape if size is None else as_shape("size", size) + centre.shape
        return _transform(Continuous.standard_normal(self, shape), correlator.factor, centre)


class Correlator:
    """A copy of a finite covariance, and a factor F with ``F @ F.T == cov``.

    Loops often repeat a `cov`, so a drawer keeps its last one. Drawers go into no pickle.
    """

    def __init__(self, cov: _Floats) -> None:
        # Of the standard types, only this one compares itself with a buffer by memcmp.
        self.cov_bytes = bytearray(cov.data)
        self.cov = cov = np.frombuffer(self.cov_bytes).reshape(cov.shape)
        if np.count_nonzero(np.isfinite(cov)) < cov.size:
            index = tuple(np.argwhere(~np.isfinite(cov))[0].tolist())
            raise np.linalg.LinAlgError(f"cov must be finite, got {cov[index]} at index {index}")
        self.factor, used = _factor(cov)
        # The least `tol` at which the factor stands for `cov`.
        self.error = 0.0
        if self.cov_bytes != np.ascontiguousarray(used).data:
            self.error = float((np.abs(used - cov) / (1 + np.abs(cov))).max())
        self.is_known_definite = False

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
        if self.error != 0 and not self.error <= allowed:
            problem = "cov: the covariance is not symmetric positive-semidefinite."
            if check_valid == "raise":
                raise ValueError(problem)
            warnings.warn(problem, RuntimeWarning, stacklevel=3)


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


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {choices}, got {value!r}")


def _check_definite(cov: _Floats) -> None:
    try:
        np.linalg.cholesky(cov)
    except np.linalg.LinAlgError:
        raise np.linalg.LinAlgError("cov must be positive definite for 'cholesky'") from None


def _factor(cov: _Floats) -> tuple[_Floats, _Floats]:
    """Return a factor, and the covariance that it stands for."""
    symmetric = cov + (cov.T - cov) / 2
    # By way of the correlations, a small variance keeps its digits beside a large one.
    deviations = np.sqrt(np.abs(symmetric.diagonal()))
    divisors = np.where(deviations > 0, deviations, 1)
    with np.errstate(over="ignore"):
        correlations = symmetric / divisors / divisors[:, None]
    if np.abs(correlations).max(initial=0) < 2 and not symmetric[deviations == 0].any():
        root, is_semidefinite = _square_root(correlations)
        if is_semidefinite:
            return deviations[:, None] * root, symmetric
    # With the large variances first, LAPACK keeps the digits of the small ones.
    order = np.argsort(-deviations, kind="stable")
    root = np.empty_like(symmetric)
    root[np.ix_(order, order)], _ = _square_root(symmetric[np.ix_(order, order)])
    return root, root @ root


def _square_root(symmetric: _Floats) -> tuple[_Floats, bool]:
    """Return the root with each eigenvalue's sign dropped, as NumPy does, and whether none had one.

    An eigenvalue far below the greatest is lost in the error of the first decomposition. It may
    yet be real, as is the jitter of a Gaussian process, so a second one looks at those alone.
    """
    values, vectors = np.linalg.eigh(symmetric)
    if len(values) and values[0] > _NOISE * len(values) * values[-1]:
        return (vectors * np.sqrt(values)) @ vectors.T, True
    is_clear = np.abs(values) > _NOISE * len(values) * np.abs(values).max(initial=0)
    if not is_clear.all():
        values[~is_clear], vectors[:, ~is_clear] = _small_part(symmetric, vectors[:, ~is_clear])
    return (vectors * np.sqrt(np.abs(values))) @ vectors.T, bool((values[is_clear] > 0).all())


def _small_part(symmetric: _Floats, basis: _Floats) -> tuple[_Floats, _Floats]:
    """Return the eigenvalues and vectors within a subspace, with 0 for mere rounding error.

    The root of such an error would be far larger than one, and take draws out of their subspace.
    """
    values, turns = np.linalg.eigh(basis.T @ (symmetric @ basis))
    vectors, variances = basis @ turns, np.abs(symmetric.diagonal())
    # Errors have either sign, so the negative ones show how large they are in this matrix.
    is_real = values > max(_LEAST_REAL * variances.max(), -4 * values[0])
    # A component in tiny units has errors in proportion.
    is_real |= values > _LEAST_OWN_SHARE * (variances @ vectors**2)
    return values * is_real, vectors
