"""Generators and lazy arrays in worker processes."""

import multiprocessing
import operator

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits


# NumPy's BLAS may have threads, and then Python warns of every fork.
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_draw_what_the_parent_would(method):
    children = pb.default_rng(1).spawn(2)
    draw = operator.methodcaller("truncated_normal", 5, low=1)
    lazy = pb.default_rng(1).lazy.random((4, 5))
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert_same_bits(pool.map(draw, children), [draw(child) for child in children])
        assert_same_bits(pool.map(lazy.__getitem__, range(4)), np.asarray(lazy))
