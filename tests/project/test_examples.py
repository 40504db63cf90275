"""The examples that need no other library."""

import re

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import EXAMPLES, run_python


def test_the_main_job():
    lines = run_python(EXAMPLES / "main_job.py").stdout.splitlines()
    printed = {name: value.strip() for name, value in (line.split(":") for line in lines)}
    assert printed["backend"] == pb.backend()
    assert printed["uniform"] == str(pb.default_rng(42).random(3))
    for name in ("NumPy", "fast_rng"):
        mean = float(re.search(r"\d+", printed[name])[0])
        assert mean == pytest.approx(2.0 * 1.5 * 0.8 * np.exp(7 + 0.5**2 / 2), rel=0.01)
    beyond = np.array(printed["beyond 2.5"].strip("[]").split(), float)
    assert len(set(beyond)) == 3
    assert np.all((beyond > 2.5) & (beyond < 2.7))
    assert printed["after resuming"] == printed["next values"]


@pytest.mark.slow
def test_the_probit_sampler_recovers_its_coefficients():
    output = run_python(EXAMPLES / "probit_gibbs.py").stdout
    truth, estimate, _ = np.array(re.findall(r"-?\d\.\d{3}", output), float).reshape(3, 3).T
    np.testing.assert_allclose(estimate, truth, rtol=0.03)


@pytest.mark.slow
def test_shared_random_numbers_cut_the_epidemics_noise():
    output = run_python(EXAMPLES / "epidemic.py").stdout
    separate, shared = np.array(re.findall(r"(\S+) \+- (\S+)", output), float)
    assert shared[1] < separate[1] / 2
    assert shared[0] > 4 * shared[1]
    assert abs(shared[0] - separate[0]) < 4 * separate[1]
