"""Lazy arrays as Dask arrays, on threads and on a cluster; and Dask's own random module."""

import os
import pickle
import signal

import dask.array
import numpy as np
import pytest
import xarray
from distributed import Client, wait

import philox_bitgen as pb
from tests.support.helpers import EXAMPLES, assert_same_bits, run_code, run_python

SHAPE = 600, 500
OPTIONS = {"loc": np.linspace(-9, 3, SHAPE[1]), "low": 0.0, "dtype": np.float32}
CHUNKINGS = ["auto", 128, (7, -1), (-1, 33), ((1, 599), (250, 249, 1))]


def lazy():
    return pb.default_rng(1).lazy.truncated_normal(SHAPE, **OPTIONS)


def eager():
    return pb.default_rng(1).truncated_normal(SHAPE, **OPTIONS)


@pytest.fixture
def cluster():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options) as client:
        yield client


@pytest.mark.parametrize("chunks", CHUNKINGS, ids=str)
def test_any_chunking_on_threads(chunks):
    array = lazy().to_dask(chunks)
    assert_same_bits(array.compute(), eager())
    assert_same_bits(array[::-7, [3, 499, 3]].compute(), eager()[::-7, [3, 499, 3]])


@pytest.mark.parametrize("shape", [(), (0, 3), (1,), (4, 5, 6)])
def test_other_shapes(shape):
    array = pb.default_rng(1).lazy.random(shape).to_dask(2)
    assert_same_bits(array.compute(), pb.default_rng(1).random(shape))


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("poisson", {"lam": np.arange(30)}),
        ("multinomial", {"n": 9, "pvals": [0.2, 0.3, 0.5]}),
        ("choice", {"a": [["a", "b", "c"], ["d", "e", "f"]], "p": [0.2, 0.3, 0.5], "axis": 1}),
    ],
)
def test_counts_and_choices(method, arguments):
    array = getattr(pb.fast_rng(1).lazy, method)(**arguments, size=(20, 30)).to_dask(8)
    assert_same_bits(array.compute(), getattr(pb.fast_rng(1), method)(**arguments, size=(20, 30)))


def test_any_chunking_on_a_cluster(cluster):
    for chunks in CHUNKINGS:
        assert_same_bits(lazy().to_dask(chunks).compute(), eager())


@pytest.mark.parametrize(
    "draw",
    [
        lambda owner: owner.poisson(np.geomspace(0.1, 1e6, 500), SHAPE),
        lambda owner: owner.permutation(10**6),
    ],
    ids=["poisson", "permutation"],
)
def test_counts_and_orders_on_a_cluster(cluster, draw):
    array = draw(pb.fast_rng(1).lazy).to_dask("300 kB")
    assert array.npartitions > 4
    assert_same_bits(cluster.compute(array).result(), draw(pb.fast_rng(1)))


@pytest.mark.parametrize(
    "combine",
    [
        lambda x, lazy: x - lazy,
        lambda x, lazy: lazy * x,
        lambda x, lazy: lazy < x,
        lambda x, lazy: x[0] >= lazy,
        lambda x, lazy: x[:, :1] + lazy,
        lambda x, lazy: x.sum() + lazy,
        lambda x, lazy: np.maximum(lazy, x),
        lambda x, lazy: np.add(lazy, 1, where=x > 0, out=x.copy()),
        lambda x, lazy: np.where(x > 0, lazy, 0),
        lambda x, lazy: (xarray.DataArray(x) + lazy).data,
        lambda x, lazy: (lazy - xarray.DataArray(x)).data,
        lambda x, lazy: (lazy * xarray.Dataset({"x": xarray.DataArray(x)})).x.data,
    ],
)
def test_with_a_dask_array_nothing_is_drawn_before_compute(combine, monkeypatch):
    drawn, read = [], pb.RandomArray.read
    monkeypatch.setattr(
        pb.RandomArray, "read", lambda *given: drawn.append(np.size(part := read(*given))) or part
    )
    result = combine(dask.array.full(SHAPE, 0.5, chunks=128), lazy())
    assert sum(drawn) == 0
    assert_same_bits(result.compute(), combine(np.full(SHAPE, 0.5), eager()))


def test_an_operator_draws_in_the_other_arrays_chunks():
    huge = pb.fast_rng(1).lazy.random((10**6, 10**6))
    x = dask.array.ones(huge.shape, chunks=(10**4, 10**4 + 1))
    assert (x + huge).chunks == x.chunks
    small = dask.array.ones(SHAPE, chunks=(7, 11))
    assert (lazy() * small).chunks == small.chunks


def test_objects_and_ranges_get_chunks_by_default():
    for items in np.array(["a", None], object), range(9, 10**12, 7):
        chosen = pb.fast_rng(1).lazy.choice(items, 50)
        assert chosen.to_dask().compute().tolist() == chosen[...].tolist()


def test_a_worker_killed_midway(cluster):
    array = lazy().to_dask(64)
    first_half = array[:300].persist()
    wait(first_half)
    held = cluster.has_what()
    busiest = max(held, key=lambda worker: len(held[worker]))
    process = cluster.run(os.getpid, workers=[busiest])[busiest]
    whole = cluster.compute(dask.array.concatenate([first_half, array[300:]]))
    os.kill(process, signal.SIGKILL)
    assert_same_bits(whole.result(timeout=120), eager())
    assert_same_bits(first_half.compute(), eager()[:300])


def test_the_name_depends_only_on_the_values_and_the_chunks():
    def name(seed=1, threads=None, chunks=4, **options):
        rng = pb.default_rng(seed, threads=threads)
        return rng.lazy.normal(size=(8, 2), **{"loc": [1, 2]} | options).to_dask(chunks).name

    elsewhere = run_code("""
        import philox_bitgen as pb
        print(pb.default_rng(1).lazy.normal([1.0, 2.0], size=(8, 2)).to_dask(4).name)
    """)
    assert name() == name(threads=3) == elsewhere.stdout.strip()
    others = [name(seed=2), name(chunks=2), name(loc=[1, 3]), name(scale=2), name(dtype="f4")]
    assert len({name(), *others}) == 6


def test_the_graph_of_a_huge_array_is_small():
    huge = pb.default_rng(1).lazy.standard_normal((10**6, 10**6))
    array = huge.to_dask(4096)
    assert array.npartitions == 245**2
    assert len(pickle.dumps(array.dask)) < 20_000
    assert_same_bits(array[500_000, -10:].compute(), huge[500_000, -10:])


@pytest.mark.parametrize("make", [pb.PhiloxTF, pb.default_rng, pb.fast_rng])
def test_dasks_own_generator_keeps_only_the_bit_generator(make):
    def draws():
        rng = dask.array.random.default_rng(make(1))
        arrays = rng.normal(size=10, chunks=5), rng.permutation(10), rng.choice(9, 10, chunks=5)
        return np.concatenate(dask.compute(*arrays))

    children = pb.PhiloxTF(1).spawn(2)
    expected = np.concatenate([np.random.Generator(child).normal(size=5) for child in children])
    assert_same_bits(draws()[:10], expected)
    assert_same_bits(draws(), draws())


def test_the_example(cluster):
    for options in ([], ["--address", cluster.scheduler.address]):
        output = run_python(EXAMPLES / "dask_weights.py", "--side", 4096, *options).stdout
        assert "100% Completed" in output
        assert "standard deviation: 0.01759" in output
        assert "drawn here: True" in output


def objects(*items):
    return np.fromiter(items, object)


def test_unlike_items_have_unlike_names():
    populations = [objects("a-b", "c"), objects("a", "b-c"), objects(b"a-b", b"c")]
    populations += [objects(1, 2), objects(1.0, 2.0), objects("1", "2")]
    populations += [objects(items, None) for items in populations[:2]]
    populations += [objects({"k": items}, None) for items in populations[:2]]
    populations += [np.ma.array([1, 2], mask=mask) for mask in ([0, 1], [1, 0], [0, 0])]
    arrays = [pb.fast_rng(1).lazy.choice(items, 20).to_dask(7) for items in populations]
    assert len({array.name for array in arrays}) == len(populations)
    again = pb.fast_rng(1).lazy.choice(objects("-".join("ab"), "c"), 20).to_dask(7)
    assert again.name == arrays[0].name
    expected = [pb.fast_rng(1).choice(items, 20).tolist() for items in populations[:2]]
    assert dask.array.stack(arrays[:2]).compute().tolist() == expected
    assert arrays[-2].compute().tolist() == pb.fast_rng(1).choice(populations[-2], 20).tolist()
