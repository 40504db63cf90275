"""`Tabulated`. The builders of densities are imported when they are first used."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments.arrays import as_reals
from .._arguments.scalars import Shape
from .._docstrings import complete_methods
from .._engine.native import Laws, LawTable, as_laws, evaluate_laws, in_default_mode
from .._state.fields import checking_fields
from . import arrays, saved, tables
from .tables import Floats

_Function: TypeAlias = Callable[[Floats], ArrayLike]
_Values: TypeAlias = Any  # a float, or an array of them

MOST_POINTS = 10**6
LEAST_TOLERANCE, MOST_TOLERANCE = 1e-13, 1e-3

_SHARED_DOCS = """
Parameters
----------
low, high : float, default -inf and inf
    The range. The source is conditioned on it, however small its chance.
points : array_like of floats, optional
    Places of peaks, kinks, jumps, poles and the ends of gaps. The builder finds these by
    itself, but may miss a peak that is narrower than 1e-5 of a finite range; in an infinite
    range, one that is narrower than 1e-3 of its distance from 0, or beyond 1e12.
tolerance : float, default 1e-10
    The most by which a chance may be off, as a share of the nearer tail. It is from 1e-13
    to 1e-3. Raise it for a source that has too few digits.
x : float or array_like of floats
    The values. They broadcast with the law's shape.
q : float or array_like of floats
    The chances. They broadcast with the law's shape. One that is outside [0, 1] gives NaN,
    and one within `smallest_tail` of 0 or 1 gives the end of the support.
"""


@complete_methods(_SHARED_DOCS)
class Tabulated(Laws):
    """Any distribution of one variable, as a table of its quantiles.

    Such a table is called a *law*. Build one once, with a method whose name starts with
    ``from_``, and then pass it to `Generator.draw`. It never changes.

    A `Tabulated` may be an array of laws. It takes any NumPy index, and the result shares
    its table. A pickle holds the table and not the source, and draws the same values on
    every machine.

    Examples
    --------
    >>> law = pb.Tabulated.from_pdf(lambda x: 1 + np.tanh(x), -5, 5)
    >>> law
    Tabulated(shape=(), discrete=False)
    >>> pb.fast_rng(42).draw(law, 3).round(3)
    array([4.666, 4.534, 0.737])
    """

    __module__ = "philox_bitgen"
    __slots__ = ()

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        """Refuse: the constructors are the methods."""
        raise TypeError(
            "a Tabulated comes from its method from_scipy, from_pdf, from_logpdf, from_cdf, "
            "from_histogram, from_weights or stack"
        )

    @classmethod
    def from_scipy(
        cls,
        dist: Any,
        *,
        low: ArrayLike = -math.inf,
        high: ArrayLike = math.inf,
        points: ArrayLike = (),
        tolerance: float = 1e-10,
    ) -> Self:
        """Tabulate a distribution of ``scipy.stats``, continuous or discrete.

        Parameters
        ----------
        dist : distribution
            A frozen one such as ``stats.gamma(2.5)``, a new-style one such as
            ``stats.Normal()``, or one of your own subclass. Array parameters give the law
            their shape.
        low, high : float or array_like of floats, default -inf and inf
            The distribution is conditioned on this interval, however small its chance. Both
            bounds are included. Arrays broadcast with the parameters.

        Returns
        -------
        Tabulated
            The law. SciPy is not needed to draw from it, or to load its pickle.

        Raises
        ------
        ValueError
            If it cannot be tabulated to the tolerance. The message says why, and where.

        Examples
        --------
        >>> from scipy import stats
        >>> law = pb.Tabulated.from_scipy(stats.gamma(5), low=800)
        >>> round(law.ppf(0.5), 6)
        800.696624
        """
        from .scipy_laws.build import table_of_distribution

        def build() -> tuple[LawTable, Shape]:
            bounds = _read_bound("low", low), _read_bound("high", high)
            return table_of_distribution(dist, *bounds, *_read_options(points, tolerance))

        return cls._built(build)

    @classmethod
    def from_pdf(
        cls,
        pdf: _Function,
        low: float = -math.inf,
        high: float = math.inf,
        *,
        points: ArrayLike = (),
        tolerance: float = 1e-10,
    ) -> Self:
        """Tabulate a density, which need not integrate to 1.

        Parameters
        ----------
        pdf : callable
            It is called on 1-D float64 arrays, and returns the density at each item.

        Returns
        -------
        Tabulated
            A continuous law. Its `integral` is that of `pdf`.

        Raises
        ------
        ValueError
            If the density is negative, NaN, 0 everywhere, not integrable or too noisy. The
            message says which, and where.

        Examples
        --------
        >>> law = pb.Tabulated.from_pdf(lambda x: np.exp(-(x**4)))
        >>> round(law.integral, 6), round(law.isf(1e-30), 6)
        (1.812805, 2.828053)
        """
        return cls._built(_table_of_function, pdf, "pdf", low, high, points, tolerance)

    @classmethod
    def from_logpdf(
        cls,
        logpdf: _Function,
        low: float = -math.inf,
        high: float = math.inf,
        *,
        points: ArrayLike = (),
        tolerance: float = 1e-10,
    ) -> Self:
        """Tabulate a density from its logarithm, for one that would overflow or underflow.

        Parameters
        ----------
        logpdf : callable
            It is called on 1-D float64 arrays, and returns the logarithm of the density at
            each item, plus any constant. Where there is no mass it gives ``-inf``.

        Returns
        -------
        Tabulated
            A continuous law.

        Raises
        ------
        ValueError
            As for `from_pdf`.

        Examples
        --------
        The posterior of a chance, after 3,000 successes in 10,000 trials:

        >>> law = pb.Tabulated.from_logpdf(lambda p: 3000 * np.log(p) + 7000 * np.log1p(-p), 0, 1)
        >>> law.ppf([0.025, 0.975]).round(4)
        array([0.2911, 0.3091])
        """
        return cls._built(_table_of_function, logpdf, "logpdf", low, high, points, tolerance)

    @classmethod
    def from_cdf(cls, x: ArrayLike, cdf: ArrayLike) -> Self:
        """Join points of a distribution function by straight lines, as in a life table.

        Parameters
        ----------
        x : array_like of floats
            Values that do not fall along the last axis. A repeated one is an atom: it has
            all the mass between its two chances.
        cdf : array_like of floats
            The chance of being at most each `x`. It runs from 0 to 1. The leading axes of
            the two broadcast, and give a law for each row.

        Returns
        -------
        Tabulated
            Continuous laws.

        Examples
        --------
        >>> lifetimes = pb.Tabulated.from_cdf([0, 60, 100], [[0, 0.1, 1], [0, 0.2, 1]])
        >>> lifetimes.ppf(0.5).round(1)
        array([77.8, 75. ])
        """
        return cls._built(arrays.table_of_cdf, x, cdf)

    @classmethod
    def from_histogram(cls, counts: ArrayLike, edges: ArrayLike, *, density: bool = False) -> Self:
        """Spread each bin's mass evenly over the bin.

        Parameters
        ----------
        counts : array_like of floats
            The mass of each bin, along the last axis. It need not sum to 1.
        edges : array_like of floats
            The bins' edges, of which there is one more. The leading axes of the two
            broadcast, and give a law for each row.
        density : bool, default False
            Whether `counts` has the bins' heights, as from ``np.histogram(..., density=True)``.

        Returns
        -------
        Tabulated
            Continuous laws.

        Examples
        --------
        >>> law = pb.Tabulated.from_histogram(*np.histogram([0.5, 70.0], [0, 1, 1001]))
        >>> law.cdf([1, 501])
        array([0.5 , 0.75])
        """
        if not isinstance(density, bool | np.bool_):
            raise TypeError(f"density must be True or False, not {type(density).__name__}")
        return cls._built(arrays.table_of_histogram, counts, edges, density)

    @classmethod
    def from_weights(cls, weights: ArrayLike) -> Self:
        """Give each index a chance in proportion to its weight.

        The law draws the values of ``categorical(weights)``, but reads the weights only once.

        Parameters
        ----------
        weights : array_like of floats
            They are along the last axis, and not negative. Leading axes give a law for each
            row.

        Returns
        -------
        Tabulated
            Discrete laws.

        Examples
        --------
        >>> law = pb.Tabulated.from_weights([1, 0, 3])
        >>> pb.fast_rng(42).draw(law, 6)
        array([2, 2, 0, 0, 2, 0])
        """
        return cls._built(arrays.table_of_weights, weights)

    @classmethod
    def stack(cls, laws: Iterable[Tabulated]) -> Self:
        """Put several laws together along a new first axis.

        Parameters
        ----------
        laws : iterable of Tabulated
            They have one shape, and are all continuous or all discrete.

        Returns
        -------
        Tabulated
            Each item draws the same values as the law that it came from.

        Examples
        --------
        >>> flat = pb.Tabulated.from_cdf([0, 1], [0, 1])
        >>> both = pb.Tabulated.stack([flat, pb.Tabulated.from_pdf(lambda x: x, 0, 1)])
        >>> both[[0, 1, 1]].cdf(0.5).round(6)
        array([0.5 , 0.25, 0.25])
        """
        if not isinstance(laws, Iterable):
            raise TypeError(f"laws must be a list of Tabulated, not {type(laws).__name__}")
        items = [as_laws(law, f"laws[{i}]") for i, law in enumerate(laws)]
        return Laws.__new__(cls, *in_default_mode(tables.stacked)(items))

    @property
    def shape(self) -> Shape:
        """The shape of the array of laws, which is ``()`` for one."""
        return self._numbers.shape

    @property
    def discrete(self) -> bool:
        """Whether its values are integers."""
        return self._table.is_discrete

    @property
    def nbytes(self) -> int:
        """The bytes that it keeps in memory, with the table that it may share."""
        return self._table.nbytes + self._numbers.nbytes

    @property
    def integral(self) -> _Values:
        """The source's mass before it was normalised: a float, or an array of the law's shape."""
        return self._fact(tables.INTEGRAL)

    @property
    def smallest_tail(self) -> _Values:
        """The least chance that the table resolves: a float, or an array of the law's shape.

        It is 2**-128, unless the source is too noisy for that, or a discrete tail too long.
        """
        return self._fact(tables.TAIL)

    @property
    def numba(self) -> Self:
        """The law as an argument of a jitted function, for the ``draw`` of `Generator.numba`.

        It has at most one axis, which the function indexes by an integer.

        Examples
        --------
        >>> law = pb.Tabulated.from_weights([[1, 1], [0, 1]])
        >>> pb.fast_rng(42).numba.draw(law.numba[1])
        1
        """
        if len(self.shape) > 1:
            raise ValueError(
                f"numba takes laws with at most one axis, but their shape is {self.shape}; "
                "index them first, as in laws[np.ones(laws.shape, bool)] to flatten them"
            )
        return self

    @property
    def _numba_type_(self) -> Any:
        from .._numba import LAWS

        return LAWS.get((self._table.is_discrete, self._numbers.ndim))

    def cdf(self, x: ArrayLike) -> _Values:
        """Return the chance of a value that is at most x.

        Returns
        -------
        float or ndarray
            It is 0 if it would be below `smallest_tail`.

        Examples
        --------
        >>> pb.Tabulated.from_weights([1, 2, 1]).cdf([-1, 0, 1.5, 2])
        array([0.  , 0.25, 0.75, 1.  ])
        """
        return self._evaluate("cdf", "x", x)

    def sf(self, x: ArrayLike) -> _Values:
        """Return the chance of a value above x. Unlike ``1 - cdf(x)``, it keeps its digits.

        Returns
        -------
        float or ndarray
            It is 0 if it would be below `smallest_tail`.

        Examples
        --------
        >>> f"{pb.Tabulated.from_pdf(lambda x: np.exp(-x), low=0).sf(70):.6e}"
        '3.975450e-31'
        """
        return self._evaluate("sf", "x", x)

    def ppf(self, q: ArrayLike) -> _Values:
        """Return the least value whose `cdf` reaches q.

        Returns
        -------
        float or ndarray
            As in SciPy, these are floats for a discrete law too.

        Examples
        --------
        >>> pb.Tabulated.from_histogram([0, 1, 0, 1, 0], range(6)).ppf([0, 0.25, 0.75, 1])
        array([1. , 1.5, 3.5, 4. ])
        """
        return self._evaluate("ppf", "q", q)

    def isf(self, q: ArrayLike) -> _Values:
        """Return the least value whose `sf` is at most q.

        Returns
        -------
        float or ndarray
            As in SciPy, these are floats for a discrete law too.

        Examples
        --------
        >>> round(pb.Tabulated.from_pdf(lambda x: np.exp(-x), low=0).isf(1e-30), 6)
        69.077553
        """
        return self._evaluate("isf", "q", q)

    def __getitem__(self, index: Any) -> Self:
        try:
            numbers = self._numbers[index]
        except IndexError as error:
            advice = "to pick a law for each element, pass integers from 0, not names or bools"
            raise IndexError(f"{error}; {advice}") from None
        return Laws.__new__(type(self), self._table, numbers)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a single law has no length")
        return self.shape[0]

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Self]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return f"Tabulated(shape={self.shape}, discrete={self.discrete})"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._from_bytes, (saved.encode(self._table, self._numbers),)

    @classmethod
    @in_default_mode
    def _from_bytes(cls, data: bytes) -> Self:
        """Unpickle a law. Pickles hold this name."""
        with checking_fields("Tabulated"):
            return Laws.__new__(cls, *saved.decode(data))

    @classmethod
    @in_default_mode
    def _built(cls, build: Callable[..., tuple[LawTable, Shape]], *arguments: Any) -> Self:
        # A density is tried where it overflows, and the builders deal with that themselves.
        with np.errstate(all="ignore"):
            table, shape = build(*arguments)
        return Laws.__new__(cls, table, np.arange(len(table.facts)).reshape(shape))

    @in_default_mode
    def _evaluate(self, function: str, name: str, value: ArrayLike) -> _Values:
        values = evaluate_laws(self, function, name, value)
        return values if values.ndim else values.item()

    def _fact(self, column: int) -> _Values:
        values = self._table.facts[self._numbers.astype(np.intp), column]
        return values if self.shape else float(values)


def _table_of_function(
    function: _Function, name: str, low: float, high: float, points: ArrayLike, tolerance: float
) -> tuple[LawTable, Shape]:
    from .densities.build import table_of_density
    from .densities.source import Density

    density = Density(function, name, is_log=name == "logpdf")
    low, high = _read_number("low", low), _read_number("high", high)
    if not low < high:
        raise ValueError(f"low must be below high, got low={low!r}, high={high!r}")
    return table_of_density(density, low, high, *_read_options(points, tolerance)), ()


def _read_bound(name: str, value: Any) -> Floats:
    array = as_reals(name, value).astype(np.float64)
    if np.isnan(array).any():
        raise ValueError(f"{name} must not be NaN")
    return array


def _read_number(name: str, value: Any) -> float:
    array = _read_bound(name, value)
    if array.ndim > 0:
        raise TypeError(f"{name} must be one number, but its shape is {array.shape}")
    return float(array)


def _read_options(points: ArrayLike, tolerance: float) -> tuple[Floats, float]:
    given: NDArray[Any] = as_reals("points", points)
    if given.size > MOST_POINTS:
        raise ValueError(f"points must have at most 10**6 items, but it has {given.size}")
    tolerance = _read_number("tolerance", tolerance)
    if not LEAST_TOLERANCE <= tolerance <= MOST_TOLERANCE:
        raise ValueError(f"tolerance must be from 1e-13 to 1e-3, got {tolerance!r}")
    return _read_bound("points", given).reshape(-1), tolerance
