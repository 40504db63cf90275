"""The pieces in which checks read an array hold its values, on every release of NumPy."""

import numpy as np
import pytest

from philox_bitgen._arguments.arrays import in_chunks


@pytest.mark.parametrize("dtype", ["i8", "f4", ">f8", "f8"])
@pytest.mark.parametrize("shape", [(), (1,), (3, 1)])
def test_an_array_with_no_axis_is_cast_like_any_other(shape, dtype):
    for number in range(3):
        arrays = [np.full(shape, number + 10, dtype), np.array(-number, dtype)]
        chunks = [[set(part) for part in both] for both in in_chunks(arrays, [np.float64] * 2)]
        assert chunks == [[{number + 10}, {-number}]]
