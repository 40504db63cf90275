"""The two versions of each whole job in the benchmark must do the same job."""

import pytest

from benchmarks import jobs

# The insurance versions share their uniforms. The others get five standard errors of a difference.
TOLERANCES = {jobs.Insurance: 1e-8, jobs.Delays: 3e-3, jobs.Lifetimes: 5e-3, jobs.Resonance: 1e-2}


@pytest.mark.parametrize("make", jobs.JOBS)
def test_both_versions_give_one_answer(make):
    job = make()
    assert job.with_us() == pytest.approx(job.with_scipy(), rel=TOLERANCES[make])
