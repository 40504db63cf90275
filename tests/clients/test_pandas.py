"""pandas's `sample`, and its columns as keys."""

import numpy as np
import pandas as pd
import pytest

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits

IDS = [7, 0, 100, 3]
FRAME = pd.DataFrame({"weight": np.arange(20.0), "group": np.arange(20) % 2})


@pytest.mark.parametrize("weights", [None, "weight"])
@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize("make", [pb.fast_rng, pb.FastRandomState])
def test_sample_is_our_choice(make, replace, weights):
    rows = FRAME.sample(7, replace=replace, weights=weights, random_state=make(1))
    p = weights and FRAME.weight / FRAME.weight.sum()
    assert rows.index.tolist() == pb.fast_rng(1).choice(20, 7, replace, p).tolist()


def test_sample_of_a_whole_series_and_of_groups():
    order = FRAME.weight.sample(frac=1, random_state=pb.fast_rng(1))
    assert order.tolist() == pb.fast_rng(1).permutation(20).tolist()
    rows, rng = FRAME.groupby("group").sample(3, random_state=pb.fast_rng(1)), pb.fast_rng(1)
    assert rows.index.tolist() == [2 * i + g for g in (0, 1) for i in rng.choice(10, 3, False)]


@pytest.mark.parametrize("dtype", ["int64", "uint8", "Int32", "UInt64", "category", object])
def test_a_column_of_any_integer_type(dtype):
    rng, column = pb.fast_rng(1), pd.Series(IDS, list("wxyz"), dtype)
    for keys in (column, pd.Index(column), column.array):
        assert_same_bits(rng.at("a", keys).random(), rng.at("a", IDS).random())


def test_a_missing_id():
    with pytest.raises(TypeError, match=r"keys\[0\].*(missing values|NAType)"):
        pb.fast_rng(1).at(pd.Series([1, None], dtype="Int64"))


@pytest.mark.parametrize("dtype", [None, "string", "category", object])
def test_a_column_of_names(dtype):
    rng, names = pb.fast_rng(1), ["ab", "é", "ab"]
    column = pd.Series(names, dtype=dtype)
    for keys in (column, pd.Index(column), column.array):
        assert rng.at(keys).random().tolist() == [rng.at(name).random() for name in names]
    with pytest.raises(TypeError, match=r"keys\[0\].*index 1.*(missing values|NAType)"):
        rng.at(pd.Series(["a", None], dtype=dtype))


def test_hashed_names():
    rng, hashes = pb.fast_rng(1), pd.util.hash_pandas_object(pd.Series(list("abcdef")), index=False)
    assert hashes.max() >= 2**63
    assert rng.at(hashes).random().tolist() == [rng.at(int(own)).random() for own in hashes]


@pytest.mark.parametrize(("items", "dtype"), [([1j], object), ([True], "boolean"), ([1.5], float)])
def test_other_columns_are_refused(items, dtype):
    with pytest.raises(TypeError, match=r"keys\[0\] cannot be used: at index 0, it holds"):
        pb.fast_rng(1).at(pd.Series(items, dtype=dtype))


def test_a_column_as_a_size():
    assert_same_bits(pb.fast_rng(1).random(pd.Series([2, 3])), pb.fast_rng(1).random((2, 3)))


@pytest.mark.parametrize(
    "x",
    [
        pd.DataFrame(np.arange(16).reshape(4, 4)),
        FRAME,
        pd.Series(IDS, list("wxyz")),
        pd.Series(IDS, [0, 1, 2, 9]),
        pd.Series(IDS, [0, 1, 1, 2]),
    ],
)
def test_a_shuffle_refuses_what_is_indexed_by_labels(x):
    rng, before = pb.fast_rng(1), x.copy()
    with pytest.raises(TypeError, match=r"use x.iloc\[permutation"):
        rng.shuffle(x)
    assert x.equals(before)
    assert rng.random() == pb.fast_rng(1).random()


@pytest.mark.parametrize("dtype", ["int64", "Int32", "category", object])
def test_a_series_that_is_indexed_by_places_is_shuffled(dtype):
    for x in (pd.Series(range(50), dtype=dtype), pd.array(range(50), dtype)):
        with pytest.warns(UserWarning, match="not a Sequence"):
            pb.fast_rng(1).shuffle(x)
        assert list(x) == pb.fast_rng(1).permutation(50).tolist()
