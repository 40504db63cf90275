"""What a user's type checker infers. It cannot see into an editable install."""

from tests.support.helpers import run_python

PROGRAM = """
from typing import Any, assert_type

import numpy as np
from numpy.typing import NDArray

import philox_bitgen as pb

Floats = NDArray[np.floating[Any]]
rng = pb.default_rng(1)
assert_type(rng.truncated_normal(loc=0.5, low=0), float)
assert_type(rng.truncated_normal(3), Floats)
assert_type(rng.truncated_gamma(2, low=[1, 2]), Floats)
assert_type(rng.truncated_poisson(2.5, low=1), int)
assert_type(rng.truncated_normal(loc=np.zeros(3)), Floats)
assert_type(rng.truncated_normal(out=np.zeros(3)), Floats)
assert_type(pb.truncated_normal(np.random.default_rng(), high=1.0), float)
assert_type(pb.truncated_normal(rng, (2, 3), dtype=np.float32), Floats)
assert_type(rng.standard_normal(method="inv"), float)
assert_type(rng.standard_normal(3), Floats)
assert_type(rng.normal(1.0), float)
assert_type(rng.normal([1.0, 2.0], method="inv"), Floats)
assert_type(rng.random(), float)
assert_type(rng.random(3), NDArray[np.float64])
assert_type(rng.lazy.random(3), pb.RandomArray)
assert_type(rng.spawn(2), list[pb.Generator])
assert_type(pb.PhiloxTF(1).jumped().random_raw(), int)
assert_type(pb.PhiloxTF(1).random_raw(3), NDArray[np.uint64])
np.random.Generator(pb.PhiloxTF(key=[1, 2]))
fast = pb.fast_rng(1)
assert_type(fast.gamma(2.5), float)
assert_type(fast.gamma([2.5, 3], dtype=np.float32), Floats)
assert_type(fast.uniform(size=3), Floats)
assert_type(fast.dirichlet([1, 2]), Floats)
assert_type(fast.multivariate_normal([0], [[1]]), NDArray[np.float64])
assert_type(fast.poisson(2.5), int)
assert_type(fast.bernoulli(0.5), bool)
assert_type(fast.binomial(9, [0.1, 0.5], dtype=np.int32), NDArray[Any])
assert_type(fast.integers(9, size=3), NDArray[Any])
assert_type(fast.lazy.beta(2, 3), pb.RandomArray)
assert_type(fast.lazy.poisson(2.5, 3), pb.RandomArray)
assert_type(fast.lazy.choice(9, 3), pb.RandomArray)
assert_type(fast.spawn(2), list[pb.FastGenerator])
assert_type(fast.lazy.permutation(10**12), pb.RandomArray)
assert_type(rng.at("a", 3), pb.FastGenerator)
assert_type(rng.at("a", np.arange(3)).gamma(2.5), NDArray[Any])
assert_type(rng.at(["a", "b"]).permutation(5), NDArray[Any])
assert_type(pb.quantiles([0.5]).shape, tuple[int, ...])
pb.quantiles([0.5]).poisson(40).mean()
pb.quantiles([0.5]).wald(2, 3)  # type: ignore[attr-defined]
law = pb.Tabulated.from_pdf(lambda x: np.exp(-x), 0)
assert_type(pb.Tabulated.stack([law, law])[0].numba, pb.Tabulated)
assert_type(rng.lazy.draw(law, 3), pb.RandomArray)
rng.draw(law, 3, low=1).mean() + fast.draw(law) + pb.quantiles([0.5]).draw(law) + law.cdf(1)
rng.draw([1, 2])  # type: ignore[arg-type]
numpys: np.random.Generator = fast
rng.normal(method="box")  # type: ignore[call-overload]
"""


def test_a_scalar_call_is_a_float_and_a_sized_one_an_array(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run_python("-m", "mypy", "--strict", "-c", PROGRAM, check=False)
    assert result.returncode == 0, result.stdout
