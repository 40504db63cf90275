"""Laws from arrays. Every step rounds exactly, so their bits are the same on every machine."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments.arrays import as_reals
from .._arguments.invalid import index_text
from .._arguments.masks import has_mask
from .._arguments.scalars import Shape
from .._engine.native import LawTable
from .tables import Flags, Floats, chances_of, check_size, table_of_rows


def table_of_weights(weights: ArrayLike) -> tuple[LawTable, Shape]:
    """Return the table, and the shape of its laws."""
    masses = _read_rows("weights", weights, 1)
    integrals = _check_masses("weights", masses)
    rows = masses.reshape(-1, masses.shape[-1])
    values = np.arange(-1.0, rows.shape[1])
    return table_of_rows(chances_of(rows), values, integrals, is_discrete=True), masses.shape[:-1]


def table_of_histogram(
    counts: ArrayLike, edges: ArrayLike, density: bool
) -> tuple[LawTable, Shape]:
    """Return the table, and the shape of its laws."""
    heights, x = _read_rows("counts", counts, 1), _read_rows("edges", edges, 2)
    if x.shape[-1] != heights.shape[-1] + 1:
        raise ValueError(
            "edges must have one more item than counts along the last axis, but they have "
            f"{x.shape[-1]} and {heights.shape[-1]}"
        )
    widths = _steps_of("edges", x)
    shape = _shape_of_rows(counts=heights, edges=x)
    integrals = _check_masses("counts", heights)
    if density:
        heights = heights * widths
        integrals = _check_masses("counts times the bins' widths", heights)
    integrals = np.broadcast_to(integrals.reshape(heights.shape[:-1]), shape).reshape(-1)
    return table_of_rows(chances_of(_rows(heights, shape)), _rows(x, shape), integrals), shape


def table_of_cdf(x: ArrayLike, cdf: ArrayLike) -> tuple[LawTable, Shape]:
    """Return the table, and the shape of its laws."""
    cdf = _read_numbers("cdf", cdf)
    # As for the p of `choice`, a sum may be off by the root of its precision.
    slack = math.sqrt(np.finfo(cdf.dtype if cdf.dtype.kind == "f" else float).eps)
    values, below = _read_rows("x", x, 2), _read_rows("cdf", cdf, 2)
    if values.shape[-1] != below.shape[-1]:
        raise ValueError(
            "x and cdf must be equally long along the last axis, but they have "
            f"{values.shape[-1]} and {below.shape[-1]} items; for several laws, give each a row"
        )
    _steps_of("x", values)
    _steps_of("cdf", below, "for survivors, pass 1 - survivors / survivors[0]")
    shape = _shape_of_rows(x=values, cdf=below)
    advice = "add a first point with a cdf of 0, which may have the same x as the next"
    _require(below[..., :1] == 0, "cdf must start at 0", below, advice)
    advice = "divide it by its last item, or add a last point with a cdf of 1"
    _require(abs(below[..., -1] - 1) <= slack, "cdf must end at 1", below[..., -1], advice)
    below = _rows(below, shape)
    shares = abs(below / below[:, -1:])
    chances = np.where(shares < 0.5, shares, -(1 - shares))
    return table_of_rows(chances, _rows(values, shape), below[:, -1]), shape


def _read_numbers(name: str, value: Any) -> NDArray[Any]:
    if has_mask(value) and np.ma.is_masked(value):
        raise ValueError(f"{name} has masked items; fill them")
    return as_reals(name, value)


def _read_rows(name: str, value: Any, least: int) -> Floats:
    array = _read_numbers(name, value)
    if array.ndim == 0 or array.shape[-1] < least:
        raise ValueError(
            f"{name} needs a last axis of length {least} or more, but its shape is {array.shape}"
        )
    check_size(name, array.size)
    rows = array.astype(np.float64, copy=False)
    _require(np.isfinite(rows), f"{name} must be finite", rows)
    return rows


def _require(holds: Flags, requirement: str, values: Floats, advice: str = "") -> None:
    if not holds.all():
        index = np.unravel_index(np.argmin(holds), holds.shape)
        where = f" at index {index_text(index)}" if index else ""
        problem = f"{requirement}, got {float(values[index])!r}{where}"
        raise ValueError(f"{problem}; {advice}" if advice else problem)


def _check_masses(name: str, masses: Floats) -> Floats:
    """Return the rows' sums, along one axis."""
    _require((masses >= 0) & (masses < math.inf), f"{name} must be finite and not negative", masses)
    sums = np.asarray(masses.sum(axis=-1))
    _require(sums > 0, f"{name} must have a positive sum", sums)
    return sums.reshape(-1)


def _steps_of(name: str, rows: Floats, advice: str = "") -> Floats:
    steps = np.diff(rows, prepend=rows[..., :1])
    _require(steps >= 0, f"{name} must not fall from one item to the next", rows, advice)
    _require(steps < math.inf, f"{name} must rise by steps that a float64 can hold", rows)
    return steps[..., 1:]


def _shape_of_rows(**arrays: Floats) -> Shape:
    try:
        shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays.values()))
    except ValueError:
        listed = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
        raise ValueError(f"apart from their last axes, these do not broadcast: {listed}") from None
    length = max(array.shape[-1] for array in arrays.values())
    check_size(" and ".join(arrays), math.prod(shape) * length)
    return shape


def _rows(array: Floats, shape: Shape) -> Floats:
    return np.broadcast_to(array, (*shape, array.shape[-1])).reshape(-1, array.shape[-1])
