"""Build the example extension against get_include(), and run it."""

import importlib

import numpy as np

import philox_bitgen as pb
from tests.oracles import reference
from tests.support.helpers import EXAMPLES, position, run_python


def test_the_example_extension(tmp_path, monkeypatch):
    install = ["-m", "pip", "install", "--no-build-isolation", "--no-deps", "--target", tmp_path]
    run_python(*install, EXAMPLES / "cython_extension")
    monkeypatch.syspath_prepend(tmp_path)
    darts = importlib.import_module("darts")

    generator, twin = pb.PhiloxTF(1), pb.default_rng(1)
    expected = np.sum(np.square(twin.random((10_000, 2))).sum(axis=1) < 1)
    assert darts.count_hits(generator, 10_000) == expected
    assert position(generator) == position(twin)

    key, counter = [1, 2**32 - 1], [3, 4, 5, 2**31]
    assert darts.block_at(key, counter) == reference.block(
        *map(reference.from_words, (key, counter))
    )
