"""`torch_cuda` against cuRAND's own headers, which the `cuda` extra installs, built for the CPU."""

import ctypes
from importlib.metadata import files
from pathlib import Path

import numpy as np
import pytest

from philox_bitgen.compat.torch_cuda import Generator
from tests.support import cuda_cases
from tests.support.cuda_cases import CALLS, KINDS, assert_matches, each, lengths_around_boundaries
from tests.support.toolchains import run

HEADERS = {
    "nvidia-curand": "curand_kernel.h",
    "nvidia-cuda-runtime": "cuda_runtime.h",
    "nvidia-cuda-crt": "crt/host_defines.h",
    "nvidia-cuda-cccl": "nv/target",
    "torch": "ATen/OpMathType.h",
}
# On the CPU, cuRAND calls the C library's sine. In float64 it rounds the angle first, unlike a GPU.
SLACK = {"float32": 2.0**-20, "float64": 2.0**-47}


def include_folder(package, header):
    found = next(file for file in files(package) if str(file).endswith(f"include/{header}"))
    return str(found.locate()).removesuffix(header)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    built = tmp_path_factory.mktemp("curand") / "grid_on_host.so"
    folders = [f"-isystem{include_folder(*item)}" for item in HEADERS.items()]
    flags = ["-std=c++20", "-O2", "-march=native", "-ffp-contract=fast", "-shared", "-fPIC"]
    flags += ["-Wall", "-Werror"]
    run("g++", *flags, *folders, Path(__file__).with_name("grid_on_host.cpp"), "-o", built)
    return ctypes.CDLL(str(built))


class Pair:
    """Our generator and cuRAND's, side by side."""

    def __init__(self, library, seed, gpu, offset=0):
        self.library, self.ours = library, Generator(seed, gpu=gpu).set_offset(offset)
        self.theirs = (ctypes.c_uint64 * 4)(seed, offset, *self.ours.gpu)

    def expected(self, call, count):
        method, first, second, dtype = call
        kind, out = (
            ctypes.c_int64 if method == "randint" else ctypes.c_double,
            np.empty(count, dtype),
        )
        arguments = self.theirs, out.ctypes, ctypes.c_uint64(count), kind(first), kind(second)
        getattr(self.library, f"{method}_{dtype}")(*arguments)
        return out

    def compare(self, call, count):
        actual = cuda_cases.draw(self.ours, call, count)
        assert_matches(actual, self.expected(call, count), call, SLACK)
        assert self.ours.get_offset() == self.theirs[1]


@each(CALLS)
def test_every_type_and_range(library, backend, call):
    Pair(library, 0x0123456789ABCDEF, (7, 1536)).compare(call, 100_003)


@each(KINDS)
@pytest.mark.parametrize("gpu", [(1, 256), (3, 1100)], ids=str)
def test_calls_in_a_row_around_each_boundary(library, backend, gpu, call):
    pair = Pair(library, 5, gpu)
    for count in lengths_around_boundaries(gpu):
        pair.compare(call, count)


@each(KINDS)
def test_a_real_card_on_several_threads(library, threads, call):
    threads(3)
    pair, stripe = Pair(library, 2**64 - 1, "T4"), 40 * 1024
    for count in (stripe - 1, stripe + 1, 2 * stripe + 1, 4 * stripe, 9 * stripe + 77):
        pair.compare(call, count)


@pytest.mark.parametrize("offset", [0, 4 * 2**32 - 8, 2**64 - 8])
def test_unlike_calls_in_a_row(library, offset):
    pair, rng = Pair(library, 42, (2, 1024), offset), np.random.default_rng(1)
    for index in rng.permutation(len(CALLS)):
        pair.compare(CALLS[index], int(rng.integers(20_000)))


def test_float32_normals_are_nearer_than_a_gpus_sine(library):
    """Compare each pair's error with its radius. A GPU's sine is off by up to 2**-21 of that."""
    call, count = ("normal", 0, 1, "float32"), 2**23
    pair = Pair(library, 3, (1, 256))
    actual = cuda_cases.draw(pair.ours, call, count).reshape(-1, 2, 256)
    expected = pair.expected(call, count).reshape(-1, 2, 256).astype(float)
    assert np.all(np.abs(actual - expected) <= 2**-21 * np.hypot(*expected.swapaxes(0, 1))[:, None])
