"""Find the elements that a key picks, by NumPy's rules, in an array that does not exist."""

import math
import operator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import Shape


class Sliced(NamedTuple):
    """The indices that a slice picks, and the axis of the result along which they run."""

    indices: range
    axis: int


# An index array has the result's number of axes, and broadcasts to its shape.
Coordinate: TypeAlias = int | Sliced | NDArray[np.integer[Any]]


class Selection(NamedTuple):
    """The result's shape, and for each axis of the source the index of each element."""

    shape: Shape
    coordinates: list[Coordinate]
    is_scalar: bool

    def indices(self, slices: tuple[slice, ...]) -> list[Any]:
        """Return, for each axis of the source, the indices behind a block of the result."""
        return [_block_indices(coordinate, slices) for coordinate in self.coordinates]

    def first_contiguous_axis(self, strides: list[int]) -> int:
        """Return the axis from which on the result is contiguous in the source."""
        steps = {
            coordinate.axis: coordinate.indices.step * stride
            for coordinate, stride in zip(self.coordinates, strides, strict=True)
            if isinstance(coordinate, Sliced)
        }
        axis, run = len(self.shape), 1
        while axis > 0 and (self.shape[axis - 1] == 1 or steps.get(axis - 1) == run):
            axis -= 1
            run *= self.shape[axis]
        return axis


def _block_indices(coordinate: Coordinate, slices: tuple[slice, ...]) -> Any:
    if isinstance(coordinate, Sliced):
        indices = coordinate.indices[slices[coordinate.axis]]
        if len(indices) == 1:
            return indices[0]
        line = np.arange(len(indices), dtype=np.int64) * indices.step + indices.start
        return line.reshape(-1, *[1] * (len(slices) - coordinate.axis - 1))
    if isinstance(coordinate, np.ndarray):
        pairs = zip(slices, coordinate.shape, strict=True)
        return coordinate[tuple(part if length > 1 else slice(1) for part, length in pairs)]
    return coordinate


def select(shape: Shape, key: Any) -> Selection:
    """Apply ``key`` to an array of ``shape``."""
    try:
        return _select(
            shape, [_as_item(item) for item in (key if isinstance(key, tuple) else [key])]
        )
    except (IndexError, TypeError, ValueError) as error:
        problem = error
    # Elements of no bytes allow any shape, so NumPy can raise the error in its own words.
    np.empty(shape, "V0")[key]
    raise problem


def _as_item(item: Any) -> Any:
    """Return None, Ellipsis, a slice, an int, or an array of integers or booleans."""
    if item is None or item is Ellipsis or isinstance(item, slice):
        return item
    if not isinstance(item, bool | np.bool_ | np.ndarray) and hasattr(item, "__index__"):
        return operator.index(item)
    array = np.asarray(item)
    if array.size == 0 and not isinstance(item, np.ndarray):
        return array.astype(np.intp)
    if array.dtype.kind not in "biu":
        raise IndexError("arrays used as indices must be of integer or boolean type")
    return int(array) if array.ndim == 0 and array.dtype != bool else array


def _axes_consumed(item: Any) -> int:
    if item is None or item is Ellipsis:
        return 0
    return item.ndim if isinstance(item, np.ndarray) and item.dtype == bool else 1


def _select(shape: Shape, items: list[Any]) -> Selection:
    spare = len(shape) - sum(map(_axes_consumed, items))
    ellipses = sum(item is Ellipsis for item in items)
    if spare < 0 or ellipses > 1:
        raise IndexError("too many indices or ellipses")

    # The lengths that slices and new axes give, and the shapes of the index arrays.
    lengths: list[int] = []
    array_shapes: list[Shape] = []
    coordinates: list[Coordinate] = []
    # For each integer or array: its place in the key, and the number of lengths before it.
    places: list[tuple[int, int]] = []
    for place, item in enumerate(items if ellipses else [*items, Ellipsis]):
        if item is None:
            lengths.append(1)
        elif item is Ellipsis or isinstance(item, slice):
            for part in [slice(None)] * spare if item is Ellipsis else [item]:
                indices = range(shape[len(coordinates)])[part]
                coordinates.append(Sliced(indices, len(lengths)))
                lengths.append(len(indices))
        else:
            places.append((place, len(lengths)))
            if isinstance(item, int):
                coordinates.append(range(shape[len(coordinates)])[item])
            elif item.dtype == bool:
                coordinates += _true_indices(item, shape[len(coordinates) :])
                array_shapes.append((int(np.count_nonzero(item)),))
            else:
                coordinates.append(item)
                array_shapes.append(item.shape)

    if not array_shapes:
        return Selection(tuple(lengths), coordinates, not lengths and not ellipses)
    adjacent = places[-1][0] - places[0][0] == len(places) - 1
    common = np.broadcast_shapes(*array_shapes)
    return _insert_array_axes(shape, lengths, coordinates, common, places[0][1] if adjacent else 0)


def _true_indices(mask: NDArray[np.bool_], shape: Shape) -> tuple[NDArray[np.intp], ...]:
    # NumPy lets an empty axis of a mask stand for any length.
    if any(own not in (0, length) for own, length in zip(mask.shape, shape, strict=False)):
        raise IndexError("boolean index did not match the indexed array")
    return mask.nonzero() if mask.ndim else ()


def _insert_array_axes(
    shape: Shape, lengths: list[int], coordinates: list[Coordinate], common: Shape, at: int
) -> Selection:
    """Put the index arrays' common shape into the result, before its axis ``at``."""
    placed: list[Coordinate] = []
    for coordinate, length in zip(coordinates, shape, strict=True):
        if isinstance(coordinate, Sliced) and coordinate.axis >= at:
            coordinate = Sliced(coordinate.indices, coordinate.axis + len(common))
        elif isinstance(coordinate, np.ndarray):
            if math.prod(common):
                coordinate = _within(coordinate, length)
            before = (1,) * (at + len(common) - coordinate.ndim)
            coordinate = coordinate.reshape(before + coordinate.shape + (1,) * (len(lengths) - at))
        placed.append(coordinate)
    return Selection((*lengths[:at], *common, *lengths[at:]), placed, False)


def _within(indices: NDArray[np.integer[Any]], length: int) -> NDArray[np.integer[Any]]:
    """Check indices against an axis, and count the negative ones from its end."""
    least, greatest = int(indices.min()), int(indices.max())
    if least < -length or greatest >= length:
        raise IndexError(f"an index is out of bounds for an axis with size {length}")
    return indices if least >= 0 else np.mod(indices, length, dtype=np.int64)
