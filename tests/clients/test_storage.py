"""Lazy arrays on their way to a disk: xarray, zarr and memory maps."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
import xarray
import zarr

import philox_bitgen as pb
from tests.support.helpers import ExtraMemory, assert_same_bits

SHAPE = 120, 500


def noise(owner):
    return owner.gamma(np.linspace(0.5, 9, SHAPE[1]), size=SHAPE, dtype=np.float32)


def test_xarray():
    eager = noise(pb.fast_rng(1))
    array = xarray.DataArray(noise(pb.fast_rng(1).lazy).to_dask((50, 128)), dims=("day", "site"))
    assert array.chunksizes["day"] == (50, 50, 20)
    assert_same_bits(array.isel(site=[3, 499], day=slice(None, None, -7)), eager[::-7, [3, 499]])
    assert_same_bits(array.max("day").compute(), eager.max(0))


def test_zarr(tmp_path):
    noise(pb.fast_rng(1).lazy).to_dask((40, 100)).to_zarr(tmp_path / "noise")
    assert_same_bits(zarr.open_array(tmp_path / "noise")[...], noise(pb.fast_rng(1)))


def test_a_dataset_through_zarr(tmp_path):
    def dataset(owner, convert):
        arrays = {"noise": noise(owner), "cases": owner.poisson(4.0, SHAPE)}
        return xarray.Dataset({name: (("day", "site"), convert(a)) for name, a in arrays.items()})

    lazy = dataset(pb.fast_rng(1).lazy, lambda array: array.to_dask(50))
    lazy.to_zarr(tmp_path / "set", consolidated=False)
    stored = xarray.open_zarr(tmp_path / "set", consolidated=False)
    xarray.testing.assert_identical(stored.load(), dataset(pb.fast_rng(1), np.asarray))


def memory_without_files():
    status = Path("/proc/self/status").read_text()
    return 1024 * int(re.search(r"RssAnon:\s*(\d+)", status)[1])


@pytest.fixture
def large_file(tmp_path):
    yield tmp_path / "large.npy"
    (tmp_path / "large.npy").unlink(missing_ok=True)


def test_a_memory_map_of_8_gb(large_file):
    shape, threads = (2**15, 2**15), 2
    lazy = pb.fast_rng(1, threads=threads).lazy.normal(np.arange(shape[1]), size=shape)
    assert lazy.nbytes == 8 * math.prod(shape) > 8e9
    out = np.lib.format.open_memmap(large_file, "w+", lazy.dtype, lazy.shape)
    before = memory_without_files()
    with ExtraMemory() as memory:
        lazy.read(out=out)
    assert max(memory.peak, memory_without_files() - before) < threads * 4 * 2**20
    stored = np.load(large_file, mmap_mode="r")
    for row in [*range(0, shape[0], 997), shape[0] - 1]:
        eager = pb.FastGenerator(pb.PhiloxTF(1).advance(2 * row * shape[1]))
        assert_same_bits(stored[row], eager.normal(np.arange(shape[1])))


@pytest.mark.parametrize("shape", [(1000,), (30, 30)])
def test_a_shuffle_refuses_labelled_arrays(shape):
    rng, values = pb.fast_rng(1), np.arange(math.prod(shape)).reshape(shape)
    array = xarray.DataArray(values.copy())
    for x in (array, array.variable, array.to_dataset(name="a")):
        with pytest.raises(TypeError, match=r"use x\.isel"):
            rng.shuffle(x)
    assert np.array_equal(array, values)
    assert rng.random() == pb.fast_rng(1).random()
