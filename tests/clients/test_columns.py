"""Columns of pandas, polars and Arrow, where a conversion to an array would mislead."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet
import pytest

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits, position

RNG = pb.fast_rng(1)
TABLE = {"country": [49, 49, 33], "day": [7, 8, 7]}


def test_the_keys_of_groupby():
    frame = pd.DataFrame({"country": ["de", "de"], "day": [7, 8]})
    keys = [key for key, _ in frame.groupby(["country", "day"])]
    for key in *keys, next(frame.itertuples(index=False)):
        with pytest.raises(TypeError, match=r"write `\*key`, or pass a list"):
            RNG.at(key)
    assert [RNG.at(*key).random() for key in keys] == list(
        RNG.at(frame.country, frame.day).random()
    )


@pytest.mark.parametrize(
    "make",
    [
        pd.DataFrame,
        pl.DataFrame,
        pa.table,
        pa.record_batch,
        lambda table: pl.DataFrame(table).to_struct(),
        lambda table: pd.MultiIndex.from_frame(pd.DataFrame(table)),
        lambda table: list(zip(*table.values(), strict=True)),
        lambda table: pd.Series(zip(*table.values(), strict=True)),
    ],
)
def test_several_columns_are_not_one_key(make):
    with pytest.raises(TypeError, match=r"keys\[1\] .* pass each column as a key of its own"):
        RNG.at("noise", make(TABLE))


def test_a_column_that_read_csv_typed_in_pieces():
    text = "id,x\n" + "1,0\n" * 300_000 + "guest,0\n1,0\n"
    with pytest.warns(pd.errors.DtypeWarning):
        ids = pd.read_csv(io.StringIO(text)).id
    for column in ids, ids.astype("category"):
        with pytest.raises(TypeError, match="integers are mixed with strings"):
            RNG.at(column)
    values = RNG.at(pd.read_csv(io.StringIO(text), dtype=str).id.iloc[[0, -1]]).random()
    assert values.tolist() == [RNG.at("1").random()] * 2


def dictionary_column(values):
    """As Parquet gives one back."""
    pyarrow.parquet.write_table(pa.table({"x": values}), file := io.BytesIO())
    return pyarrow.parquet.read_table(file)["x"].dictionary_encode()


@pytest.mark.parametrize("values", [["ann", None, "bob"], [5, None, 7]])
def test_a_null_in_a_dictionary_column_is_no_key(values):
    for key in dictionary_column(values), [dictionary_column(values)]:
        with pytest.raises(TypeError, match=r"missing values|the float"):
            RNG.at(key)
    assert_same_bits(RNG.at(dictionary_column(values[::2])).random(), RNG.at(values[::2]).random())


def test_nor_does_it_take_another_rows_value_elsewhere():
    rng, numbers = pb.fast_rng(1), dictionary_column([1, None, 0])
    for refused in rng.poisson, pb.quantiles, rng.integers, lambda n: rng.binomial(n, 0.5):
        with pytest.raises(ValueError, match=r"nan|NaN|missing"):
            refused(numbers)
    with pytest.raises(IndexError):
        pb.fast_rng(1).lazy.random(9)[numbers]
    assert position(rng) == position(pb.fast_rng(1))
    assert np.isnan(rng.normal(numbers)).tolist() == [False, True, False]
    names = dictionary_column(["ann", None, "bob"])
    for items in names, pa.table({"name": names}):
        assert set(rng.permutation(items).flat) == {"ann", None, "bob"}
