"""Dask arrays as the parameters of lazy arrays."""

import pickle

import dask
import dask.array as da
import numpy as np
import pytest
import xarray
from distributed import Client

import philox_bitgen as pb
from tests.oracles.distributions import ARGUMENTS, COUNTS, REALS, ROWS
from tests.support import laws
from tests.support.helpers import ExtraMemory, assert_same_bits, position

SHAPE = 12, 10
RATES = np.geomspace(0.1, 1e4, 120).reshape(SHAPE)
KEYS = [
    *(np.s_[...], np.s_[3], np.s_[3, 4], np.s_[::-3, None, 2:9:2], np.s_[:0], np.s_[-1, ::-1]),
    *(np.s_[[7, -1, 7]], np.s_[[[1], [9]], [0, -2]], np.s_[2, [3, 3]], RATES > 50, RATES < 0),
]


def never(*_, **__):
    raise AssertionError("something was computed")


def assert_as_if_computed(method, arguments, **options):
    """Compare with the eager call: whole, in parts, as a Dask array and through a pickle."""
    rng, twin = pb.fast_rng(1), pb.fast_rng(1)
    with dask.config.set(scheduler=never):
        lazy = getattr(rng.lazy, method)(**arguments, **options)
        arrays = lazy.to_dask(), lazy.to_dask(5), pickle.loads(pickle.dumps(lazy)).to_dask()
    expected = getattr(twin, method)(**dask.compute(arguments)[0], **options)
    assert (lazy.shape, lazy.dtype, position(rng)) == (
        expected.shape,
        expected.dtype,
        position(twin),
    )
    for found in lazy[...], *dask.compute(*arrays):
        assert_same_bits(found, expected)
    return lazy, expected


@pytest.mark.parametrize("method", [name for name in REALS | COUNTS if ARGUMENTS[name]])
def test_each_parameter_of_each_method(method):
    arguments = ARGUMENTS[method]
    for name, value in arguments.items():
        is_list = np.ndim(value) == 1
        array = np.broadcast_to(value, (SHAPE[0], 1, 3) if is_list else (SHAPE[0], 1))
        own = da.from_array(array, 2 if is_list else 7)
        assert_as_if_computed(method, arguments | {name: own}, size=SHAPE)


@pytest.mark.parametrize(
    ("method", "arguments", "options"),
    [
        ("poisson", {"lam": da.from_array(RATES, (5, 3))}, {"dtype": np.int32}),
        ("poisson", {"lam": xarray.DataArray(RATES).chunk(4)}, {}),
        ("poisson", {"lam": da.from_array(RATES).mean()}, {"size": SHAPE}),
        ("normal", {"loc": da.arange(10, chunks=3), "scale": RATES[:, :1]}, {"dtype": "f4"}),
        ("normal", {"loc": da.from_array(RATES, 5), "scale": da.from_array(RATES[0], 4)}, {}),
        ("binomial", {"n": [5.0] * 10, "p": da.from_array(1 / (1 + RATES), 4)}, {}),
        (
            "integers",
            {"low": da.from_array(RATES.astype(int), 4), "high": [2**64 - 1] * 10},
            {"dtype": "u8", "endpoint": np.True_},
        ),
        ("integers", {"low": da.from_array(RATES.astype(">i2") + 1, 4)}, {}),
        ("truncated_poisson", {"lam": 3, "low": da.from_array(RATES.astype(int), 4)}, {}),
        ("categorical", {"logits": da.from_array(np.sin(RATES[..., None] * [1, 2, 3]), 2)}, {}),
        ("choice", {"a": 10, "p": da.from_array(RATES[0] / RATES[0].sum(), 4)}, {"size": SHAPE}),
        ("choice", {"a": [*"ab"], "p": da.from_array([0.25, 0.75], 1)}, {"size": SHAPE}),
        ("draw", {"law": laws.frozen()[0][np.arange(10) % 2], "loc": da.from_array(RATES, 4)}, {}),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_any_index(method, arguments, options):
    lazy, expected = assert_as_if_computed(method, arguments, **options)
    for key in KEYS:
        assert_same_bits(lazy[key], expected[key])
        out = np.empty(np.shape(expected[key])[::-1], expected.dtype).T
        assert_same_bits(lazy.read(key, out=out), expected[key])


@pytest.mark.parametrize("shape", [(), (0, 3), (1,)])
def test_other_shapes(shape):
    assert_as_if_computed("gamma", {"shape": da.ones(shape)}, size=shape)


def test_an_index_computes_only_the_chunks_that_it_needs():
    seen = []

    def note(part, block_id=None):
        seen.append(block_id)
        return part

    lazy = pb.fast_rng(1).lazy.poisson(da.from_array(RATES, 4).map_blocks(note, meta=RATES[:0, :0]))
    for key, needed in (
        (np.s_[5, 2:6], [(1, 0), (1, 1)]),
        (np.s_[[0, 11], [0, 9]], [(0, 0), (2, 2)]),
    ):
        seen.clear()
        lazy[key]
        assert sorted(seen) == needed


def test_chunks_and_names():
    def normal(loc, seed=1):
        return pb.fast_rng(seed).lazy.normal(loc, da.ones((12, 1), chunks=4), (3, *SHAPE)).to_dask()

    loc = da.from_array(RATES, (6, 7))
    assert normal(loc).chunks == ((3,), (4, 2, 2, 4), (7, 3))
    assert normal(loc).name == normal(loc).name
    assert len({normal(loc).name, normal(loc + 1).name, normal(loc, 2).name}) == 3


def test_other_parameters_are_copied():
    scale = np.ones(10)
    lazy = pb.fast_rng(1).lazy.normal(da.zeros(10), scale)
    scale[:] = -1
    assert_same_bits(lazy[...], pb.fast_rng(1).normal(size=10))


def test_a_bad_value_is_an_error_when_its_chunk_is_computed():
    lazy = pb.fast_rng(1).lazy.poisson(da.from_array(np.array([1, 2, 3, -4.0]), 2))
    assert_same_bits(lazy.to_dask()[:2].compute(), pb.fast_rng(1).poisson([1, 2]))
    for compute in lazy.to_dask().compute, lambda: lazy[2:]:
        with pytest.raises(
            ValueError, match=r"lam must .* -4.0 at index 1, within the part \[2:4\]"
        ):
            compute()


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda lazy, x: lazy.normal(x, -1), ValueError, "scale must not be negative"),
        (lambda lazy, x: lazy.normal(x, [1, 2]), ValueError, r"has shape \(2,\), which does not"),
        (lambda lazy, x: lazy.normal(x, size=4), ValueError, r"loc has shape \(3,\).* size"),
        (lambda lazy, x: lazy.normal(x[x > 0]), ValueError, "loc has chunks of unknown size"),
        (lambda lazy, x: lazy.normal(x, dtype=int), TypeError, "dtype must be"),
        (lambda lazy, x: lazy.normal(x, out=np.empty(3)), TypeError, "out must be None"),
        (lambda lazy, x: lazy.normal(x.astype(complex)), TypeError, "loc must be a real"),
        (lambda lazy, x: lazy.binomial(x, 0.5), TypeError, "n must be an int64"),
        (lambda lazy, x: lazy.choice(4, p=x), ValueError, "p must have shape"),
        (lambda lazy, x: lazy.categorical(x.sum()), ValueError, "p must"),
    ],
)
def test_what_needs_no_computing_is_refused_at_once(call, kind, message):
    rng = pb.fast_rng(1)
    with dask.config.set(scheduler=never), pytest.raises(kind, match=message):
        call(rng.lazy, da.ones(3))
    assert position(rng) == position(pb.fast_rng(1))


@pytest.mark.parametrize("method", ROWS)
def test_a_vector_distribution_refuses_them(method):
    for name, value in ARGUMENTS[method].items():
        with pytest.raises(TypeError, match=f"{name} cannot be a Dask array"):
            getattr(pb.fast_rng(1).lazy, method)(**ARGUMENTS[method] | {name: da.asarray(value)})


def test_on_a_cluster_neither_the_client_nor_the_graph_grows():
    def rates(length, chunks):
        return 1 + da.arange(length, chunks=length // chunks, dtype=float) % 97

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options) as client:
        expected = pb.fast_rng(1).poisson(1 + np.arange(6000) % 97)
        for own, chunks in (1, "auto"), (7, "auto"), (7, 999), (30, -1):
            lazy = pickle.loads(pickle.dumps(pb.fast_rng(1).lazy.poisson(rates(6000, own))))
            assert_same_bits(client.compute(lazy.to_dask(chunks)).result(), expected)
        assert_same_bits(lazy[4000:4100], expected[4000:4100])
        peaks, graphs = [], []
        for length in 2**15, 2**25:
            with ExtraMemory() as memory:
                total = pb.fast_rng(1).lazy.poisson(rates(length, 8)).to_dask().sum()
                assert total.compute() / length == pytest.approx(49, rel=0.01)
            peaks.append(memory.peak)
            graphs.append(len(pickle.dumps(total.dask)))
    assert peaks[1] < peaks[0] + 2**22  # A chunk of the rates has 2**25 bytes.
    assert graphs[1] < graphs[0] + 500
