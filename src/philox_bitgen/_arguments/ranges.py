"""A long range as a population, whose items are computed and not stored."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

# Up to here, an array of the items is made sooner than they are taken from a range.
_LONGEST_LISTED = 256


class RangeItems:
    """As much of a 1-D array of int64 as it takes to pick items from."""

    __slots__ = ("items", "shape")

    ndim, dtype = 1, np.dtype(np.int64)

    def __init__(self, items: range) -> None:
        self.items = items
        self.shape = ((items[-1] - items[0]) // items.step + 1,)  # len() overflows at 2**63.

    def __getitem__(self, key: tuple[Any, ...]) -> NDArray[np.int64]:
        """Return the items at the indices that start the key."""
        # The step, and a product, may be beyond int64. The sum then wraps back into it.
        values = np.array(key[0], np.uint64)
        values *= np.uint64(self.items.step % 2**64)
        values += np.uint64(self.items.start % 2**64)
        return values.view(np.int64)

    def copy(self) -> Self:
        """Return itself, since a range cannot change."""
        return self


def is_long_range(value: Any) -> bool:
    """Tell whether `RangeItems` should stand for it."""
    if type(value) is not range or not value[_LONGEST_LISTED:]:
        return False
    return all(-(2**63) <= end < 2**63 for end in (value[0], value[-1]))
