"""PyMC rebuilds a plain Generator, on the bit generator that it finds by name in numpy.random."""

from tests.support.helpers import run_python

# A worker that is spawned runs the imports of the script, and so finds the name too.
SCRIPT = """
import multiprocessing

import numpy as np
import pymc as pm

import philox_bitgen as pb


def sample(seed, cores):
    with pm.Model():
        pm.Normal("x", pm.Normal("mean"), observed=[1.0, 2.0, 3.0])
        trace = pm.sample(
            200, tune=100, chains=2, cores=cores, mp_ctx=multiprocessing.get_context("spawn"),
            random_seed=pb.fast_rng(seed), progressbar=False, compute_convergence_checks=False,
        )
    return trace.posterior["mean"].values


if __name__ == "__main__":
    first = sample(1, 1)
    assert abs(first.mean() - 1.5) < 0.2 and abs(first.std() - 0.5) < 0.15
    assert not np.array_equal(*first)
    assert np.array_equal(first, sample(1, 1))
    assert np.array_equal(first, sample(1, 2))
    assert not np.array_equal(first, sample(2, 1))
"""


def test_sampling_repeats_in_one_process_and_in_several(tmp_path):
    (script := tmp_path / "sample.py").write_text(SCRIPT)
    # Compiling so small a model would take far longer than sampling it.
    run_python(script, PYTENSOR_FLAGS=f"cxx=,base_compiledir={tmp_path}")
