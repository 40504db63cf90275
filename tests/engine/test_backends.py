"""Every backend gives the same bits, and those bits are pinned."""

import json
import platform
import time
from pathlib import Path

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._engine import native
from tests.oracles import reference
from tests.support.digests import SAMPLERS, digest
from tests.support.helpers import DATA, assert_same_bits, position, run_code

DIGESTS = json.loads((DATA / "digests.json").read_text())
# Around each vector width, batch, buffer and tile.
LENGTHS = sorted({0, *(2**power + step for power in range(11) for step in (-1, 0, 1))})


@pytest.mark.parametrize("name", SAMPLERS)
def test_pinned_digests(backend, name):
    assert digest(name) == DIGESTS[name]


# test_registry.py has the samplers' own lengths. These read the stream in other ways.
@pytest.mark.parametrize(
    "name", ["random_raw", "capsule", "bytes", "lazy columns", "mixed float32"]
)
@pytest.mark.parametrize("backend", pb.available_backends()[:-1], indirect=True)
def test_lengths_and_offsets_against_the_portable_backend(backend, name):
    def draws(offset):
        rng = pb.default_rng(3)
        rng.bit_generator.random_raw(offset)
        return [(SAMPLERS[name](rng, length), position(rng)) for length in LENGTHS]

    for offset in (0, 1, 2, 3, 255):
        native.select_backend("portable")
        expected = draws(offset)
        native.select_backend(backend, "never")
        for (values, end), (portable, portable_end) in zip(draws(offset), expected, strict=True):
            assert_same_bits(values, portable)
            assert end == portable_end


@pytest.mark.skipif("avx2" not in pb.available_backends(), reason="only x86 has stand-ins")
def test_stand_ins_for_sparse_and_brief_work_give_the_same_stream(backend):
    brief = "avx2" if backend == "avx512" else backend
    assert native.select_backend(backend, "always") == (brief, "portable")
    rng, drawn = pb.default_rng(1), []
    plain = np.random.Generator(rng.bit_generator)
    for count in (1, 70, 3, 600, 128, 129, 5000):
        drawn += [plain.random(count), rng.random(count)]
        time.sleep(0.002)
    assert np.concatenate(drawn).tolist() == reference.Stream(*position(pb.PhiloxTF(1))).doubles(
        sum(map(len, drawn))
    )


def test_the_backends_are_those_of_this_cpu():
    expected = ["neon"] if platform.machine() in ("aarch64", "arm64") else []
    if platform.machine() == "x86_64" and platform.system() == "Linux":
        flags = set(Path("/proc/cpuinfo").read_text().split())
        expected += ["avx512"] * ({"avx512dq", "avx512bw", "avx512vl"} <= flags)
        expected += ["avx2"] * ({"avx2", "fma", "f16c"} <= flags)
    elif platform.machine() in ("x86_64", "AMD64"):
        pytest.skip("only Linux lists the CPU's features")
    assert pb.available_backends() == (*expected, "portable")


@pytest.mark.parametrize("name", ["", *pb.available_backends()])
def test_the_environment_forces_a_backend(name):
    result = run_code("import philox_bitgen as pb; print(pb.backend())", PHILOX_BACKEND=name)
    assert result.stdout.strip() == (name or pb.available_backends()[0])


@pytest.mark.parametrize("name", ["sse9", "avx2" if "neon" in pb.available_backends() else "neon"])
def test_an_unknown_or_unsupported_backend_lists_the_valid_ones(name):
    result = run_code("import philox_bitgen", check=False, PHILOX_BACKEND=name)
    assert f"ValueError: PHILOX_BACKEND={name!r}" in result.stderr
    assert ", ".join(pb.available_backends()) in result.stderr
