"""pandas's columns as keys."""

import pandas as pd
import pytest
from helpers import assert_same_bits

import philox_bitgen as pb

IDS = [7, 0, 100, 3]


@pytest.mark.parametrize("dtype", ["int64", "uint8", "Int32", "UInt64", "category", object])
def test_a_column_of_any_integer_type(dtype):
    rng, column = pb.fast_rng(1), pd.Series(IDS, list("wxyz"), dtype)
    for keys in (column, pd.Index(column), column.array):
        assert_same_bits(rng.at("a", keys).random(), rng.at("a", IDS).random())


def test_a_missing_id():
    with pytest.raises(TypeError, match=r"keys\[0\].*(missing values|NAType)"):
        pb.fast_rng(1).at(pd.Series([1, None], dtype="Int64"))


def test_hashed_names():
    rng, hashes = pb.fast_rng(1), pd.util.hash_pandas_object(pd.Series(list("abcdef")), index=False)
    assert hashes.max() >= 2**63
    assert rng.at(hashes).random().tolist() == [rng.at(int(own)).random() for own in hashes]


@pytest.mark.parametrize(("items", "dtype"), [(["a"], "string"), ([True], "boolean"), ([1], float)])
def test_other_columns_are_refused(items, dtype):
    with pytest.raises(TypeError, match=r"keys\[0\] must be an integer"):
        pb.fast_rng(1).at(pd.Series(items, dtype=dtype))
