"""Build the example extension against get_include(), and run it."""

import importlib

import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles import reference
from tests.support.helpers import EXAMPLES, position, run_python


@pytest.fixture(scope="module")
def darts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("darts")
    install = ["-m", "pip", "install", "--no-build-isolation", "--no-deps", "--target", folder]
    run_python(*install, EXAMPLES / "cython_extension")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module("darts")


def hits_among(points):
    return np.sum(np.square(points).sum(axis=-1) < 1, axis=-1)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_openmp_gives_the_array_calls_result(darts, threads):
    rng, spreads = pb.fast_rng(1), np.linspace(0.1, 3, 200)
    points = rng.at("round", 7, np.arange(200)).normal(0, spreads[:, None, None], (50, 2))
    assert darts.play_round(rng, 7, spreads, 50, threads).tolist() == hits_among(points).tolist()
    spreads[150] = -1
    with pytest.raises(ValueError, match="scale must not be negative"):
        darts.play_round(rng, 7, spreads, 50, threads)


def test_drawing_in_turn(darts):
    rng, twin = pb.default_rng(1), pb.fast_rng(1)
    assert darts.practise(rng, 0.8, 999) == hits_among(twin.normal(0, 0.8, (999, 2)))
    assert position(rng) == position(twin)


def test_the_capsule_and_the_block_function(darts):
    generator, twin = pb.PhiloxTF(1), pb.default_rng(1)
    expected = np.sum(np.square(twin.random((10_000, 2))).sum(axis=1) < 1)
    assert darts.count_hits(generator, 10_000) == expected
    assert position(generator) == position(twin)

    key, counter = [1, 2**32 - 1], [3, 4, 5, 2**31]
    assert darts.block_at(key, counter) == reference.block(
        *map(reference.from_words, (key, counter))
    )
