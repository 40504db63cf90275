"""Columns of pandas, polars and Arrow, where a conversion to an array would mislead."""

import datetime
import decimal
import io
import uuid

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
        lambda table: pa.table(table).to_struct_array(),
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


def through_parquet(column, **options):
    """Return the column as each library reads it from a file."""
    pyarrow.parquet.write_table(pa.table({"x": column}), file := io.BytesIO(), 2, **options)
    readers = [
        pyarrow.parquet.read_table,
        pl.read_parquet,
        pd.read_parquet,
        lambda source: pd.read_parquet(source, dtype_backend="pyarrow"),
        lambda source: pd.read_parquet(source, dtype_backend="numpy_nullable"),
    ]
    return [read(io.BytesIO(file.getvalue()))["x"] for read in readers]


def assert_one_stream_each(columns, keys):
    """Each column, each of its items and its last rows must give the streams of the plain keys."""
    expected = [RNG.at("noise", key).random() for key in keys]
    for column in columns:
        assert RNG.at("noise", column).random().tolist() == expected, column
        assert RNG.at("noise", column[1:]).random().tolist() == expected[1:], column
        assert RNG.at("noise", pb.hash_keys(column)).random().tolist() == expected, column
        assert [RNG.at("noise", item).random() for item in column] == expected, column
        assert RNG.at("noise", column[:0]).shape == (0,)


NAMES = ["ann", "", "é🎲", "a\0", "x" * 300, "ann"]
SECONDS = [0, 86400 * 20_000, -86400, 86400 * 20_000]


@pytest.mark.parametrize("kind", ["string", "large_string", "string_view", "binary", "dictionary"])
def test_strings(kind):
    column = pa.array(NAMES)
    column = column.dictionary_encode() if kind == "dictionary" else column.cast(kind)
    assert_one_stream_each([column, *through_parquet(column)], NAMES)


def test_categoricals():
    names, unused = NAMES * 3, pd.Categorical(["a", "b", "a"], ["b", 1.5, "a"])
    columns = [
        pd.Series(names, dtype="category"),
        pd.Categorical(names),
        pd.CategoricalIndex(names),
    ]
    columns += [pl.Series(names, dtype=kind) for kind in (pl.Categorical, pl.Enum(NAMES[:-1]))]
    columns.append(
        pa.chunked_array([pa.array(n).dictionary_encode() for n in (names[:9], names[9:])])
    )
    assert_one_stream_each(columns, names)
    assert_one_stream_each([unused], ["a", "b", "a"])
    days = pd.Series(pd.to_datetime(SECONDS, unit="s", utc=True), dtype="category")
    assert_one_stream_each([days], [10**9 * each for each in SECONDS])


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
@pytest.mark.parametrize("unit", ["s", "ms", "us", "ns"])
def test_times_in_any_unit_and_zone(unit, zone):
    column = pa.array(SECONDS, pa.timestamp("s", zone)).cast(pa.timestamp(unit, zone))
    columns = [column, pd.DatetimeIndex(column.to_pandas()), *through_parquet(column)]
    columns += through_parquet(column, coerce_timestamps="ms")
    spans = pa.array(SECONDS, pa.duration("s")).cast(pa.duration(unit))
    assert_one_stream_each([*columns, *through_parquet(spans)], [10**9 * s for s in SECONDS])


def test_dates_and_nanoseconds():
    days = pa.array(SECONDS, pa.timestamp("s")).cast(pa.date32())
    columns = [days.cast(pa.date64()), *through_parquet(days)]
    text = pl.DataFrame({"x": days}).write_csv()
    columns.append(pd.read_csv(io.StringIO(text), parse_dates=["x"]).x)
    columns.append(pl.read_csv(io.StringIO(text), try_parse_dates=True)["x"])
    assert_one_stream_each(columns, [10**9 * each for each in SECONDS])
    fine = [1, 10**18 + 1]
    columns = [pd.to_datetime(fine, utc=True), pd.to_timedelta(fine)]
    assert_one_stream_each([*columns, columns[0].astype(object)], fine)


def test_uuids():
    ids = [uuid.UUID(int=5), uuid.UUID(int=2**127)]
    arrows, polars, *others = through_parquet(pa.array([each.bytes for each in ids], pa.uuid()))
    text = pd.DataFrame({"x": ids}).to_csv()
    # polars drops the type, and pandas may. The manual says how to get it back.
    columns = [[uuid.UUID(bytes=each) for each in polars], arrows, pd.Series(ids), pl.Series(ids)]
    columns.append(pd.read_csv(io.StringIO(text)).x)
    assert_one_stream_each(columns, list(map(str, ids)))
    assert_same_bits(pb.hash_keys(others[1]), pb.hash_keys(ids))


def test_integers_that_a_missing_value_made_floats():
    text = "id,x\n7,0\n,0\n9007199254740993,0\n"
    ids = pd.read_csv(io.StringIO(text)).id
    with pytest.raises(TypeError, match="at index 1, it has missing values; drop"):
        RNG.at(ids)
    with pytest.raises(TypeError, match=r'at index 1, .*lost digits.*dtype="Int64"'):
        RNG.at(ids.dropna())
    assert_one_stream_each([ids[:1], pl.Series([7.0], dtype=pl.Float32)], [7])
    again = pd.read_csv(io.StringIO(text), dtype="Int64").id.dropna()
    columns = [again, *through_parquet(pa.array(again)), pl.Series(list(again), dtype=pl.Int128)]
    assert_one_stream_each(columns, [7, 2**53 + 1])


@pytest.mark.parametrize("first", ["ann", b"ann", 2**60, 0.0, datetime.date(2020, 1, 1)], ids=str)
def test_a_missing_key_is_named(first):
    column = pa.array([first, None, first])
    for own in column, *through_parquet(column), column.to_pandas().astype("category"):
        with pytest.raises(TypeError, match=r"keys\[0\] .*at index 1, it has missing values"):
            RNG.at(own)
    for missing in pd.NA, pd.NaT, column[1]:
        with pytest.raises(TypeError, match="missing values"):
            RNG.at(missing)


def test_periods_and_decimals_are_refused_with_advice_that_works():
    months = pd.period_range("2020-01", periods=2, freq="M")
    for key in months, months[0], *through_parquet(pa.array(months))[:3]:
        with pytest.raises(TypeError, match=r"Period; .*to_timestamp\(\)"):
            RNG.at(key)
    assert_one_stream_each([months.to_timestamp()], [datetime.date(2020, m, 1) for m in (1, 2)])
    for column in through_parquet(pa.array([decimal.Decimal("7.50")])):
        with pytest.raises(TypeError, match="at index 0, it holds a Decimal"):
            RNG.at(column)


def test_the_intervals_of_cut_are_refused_with_advice_that_works():
    bands = pd.cut(pd.Series([5, 30]), [0, 18, 65])
    with pytest.raises(TypeError, match="at index 0, it holds an Interval, as from cut; pass its"):
        RNG.at(bands)
    assert_one_stream_each([bands.astype(str)], ["(0, 18]", "(18, 65]"])


def dictionary_column(values):
    """As Parquet gives one back."""
    pyarrow.parquet.write_table(pa.table({"x": values}), file := io.BytesIO())
    return pyarrow.parquet.read_table(file)["x"].dictionary_encode()


@pytest.mark.parametrize("values", [["ann", None, "bob"], [5, None, 7]])
def test_a_null_in_a_dictionary_column_is_no_key(values):
    for key in dictionary_column(values), [dictionary_column(values)]:
        with pytest.raises(TypeError, match=r"at index (1|\(0, 1\)), it has missing values"):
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
