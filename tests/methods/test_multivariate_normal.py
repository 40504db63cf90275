"""Normal vectors: their definition, their errors, and their independence of the BLAS."""

import json
import pickle
import platform

import mpmath as mp
import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import ExtraMemory, assert_same_bits, position, run_code

EQUICORRELATED = 0.7 + 0.3 * np.eye(5)
DEVIATIONS = np.array([1e-9, 1, 3e8, 2, 1e100])


def factor_of(cov, **options):
    """Recover the factor from as many draws as it has columns."""
    size = len(cov)
    values = pb.fast_rng(1).multivariate_normal(np.zeros(size), cov, size, **options)
    return np.linalg.solve(pb.fast_rng(1).standard_normal((size, size)), values).T


def test_the_factor_is_the_root_of_the_correlations_times_the_deviations():
    root = np.array(mp.sqrtm(mp.matrix(EQUICORRELATED.tolist())).tolist(), float)
    mean, cov = np.arange(5) * DEVIATIONS, EQUICORRELATED * np.outer(DEVIATIONS, DEVIATIONS)
    expected = np.arange(5) + pb.fast_rng(1).standard_normal((3, 9000, 5)) @ root
    for method in ("svd", "eigh", "cholesky"):
        values = pb.fast_rng(1).multivariate_normal(mean, cov, (3, 9000), method=method)
        np.testing.assert_allclose(values / DEVIATIONS, expected, rtol=0, atol=1e-13)


@pytest.mark.parametrize("rank", [0, 1, 3, 6])
def test_a_singular_covariance_stays_in_its_subspace(rank):
    basis = np.random.default_rng(rank).normal(size=(6, rank))
    basis[2] = 0
    factor = factor_of(basis @ basis.T, check_valid="raise")
    np.testing.assert_allclose(factor @ factor.T, basis @ basis.T, atol=1e-12)
    assert np.linalg.matrix_rank(factor, 1e-12) == min(rank, 5)


@pytest.mark.parametrize(
    "cov", [[[1, 2], [2, 1]], [[-1, 0], [0, 1]], [[0, 1], [1, 0]], [[1, 0.5], [0, 1]]], ids=str
)
def test_a_covariance_that_is_none(cov):
    rng = pb.fast_rng(1)
    with pytest.raises(ValueError, match="positive-semidefinite"):
        rng.multivariate_normal([0, 0], cov, check_valid="raise")
    assert position(rng) == position(pb.fast_rng(1))
    with pytest.warns(RuntimeWarning, match="positive-semidefinite") as caught:
        rng.multivariate_normal([0, 0], cov)
    assert caught[0].filename == __file__
    rng.multivariate_normal([0, 0], cov, check_valid="raise", tol=10)

    _, sizes, vectors = np.linalg.svd(np.add(cov, np.transpose(cov)) / 2)
    factor = factor_of(cov, check_valid="ignore")
    np.testing.assert_allclose(factor @ factor.T, vectors.T * sizes @ vectors, atol=1e-13)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("mean", {"mean": 0}),
        ("mean", {"mean": [1j, 0]}),
        ("cov", {"cov": np.eye(3)}),
        ("cov", {"cov": [1, 1]}),
        ("cov", {"cov": [[1, np.nan], [np.nan, 1]]}),
        ("cov", {"cov": np.ones((2, 2)), "method": "cholesky"}),
        ("method", {"method": "qr"}),
        ("check_valid", {"check_valid": "maybe"}),
        ("size", {"size": -1}),
        ("size", {"size": 1.5}),
    ],
    ids=str,
)
def test_errors_are_numpys_and_name_the_argument(name, arguments):
    rng, arguments = pb.fast_rng(1), {"mean": [0, 0], "cov": np.eye(2), **arguments}
    with pytest.raises((TypeError, ValueError)) as numpys:
        np.random.default_rng(1).multivariate_normal(**arguments)
    with pytest.raises(numpys.type, match=f"^{name} "):
        rng.multivariate_normal(**arguments)
    assert position(rng) == position(pb.fast_rng(1))


@pytest.mark.parametrize("size", [None, (), 0, 3, [2, 3], np.int8(2)], ids=repr)
def test_shapes_are_numpys(size):
    ours, numpys = (
        rng.multivariate_normal([np.nan, 1], [[2, 1], [1, 2]], size)
        for rng in (pb.fast_rng(1), np.random.default_rng(1))
    )
    assert (ours.shape, ours.dtype) == (numpys.shape, numpys.dtype)
    assert (np.isnan(ours) == np.isnan(numpys)).all()


def test_there_is_no_second_array():
    with ExtraMemory() as memory:
        values = pb.fast_rng(1, threads=1).multivariate_normal(np.zeros(5), EQUICORRELATED, 300_000)
    assert memory.peak < values.nbytes + 2**21


@pytest.mark.skipif("avx2" not in pb.available_backends(), reason=f"{platform.machine()}, no AVX2")
def test_each_blas_kernel_gives_the_same_values():
    code = """
        import numpy as np, philox_bitgen as pb
        covs = 0.7 + 0.3 * np.eye(5), np.ones((5, 5))
        print([pb.fast_rng(1).multivariate_normal(np.zeros(5), cov, 9).tolist() for cov in covs])
    """
    first, *others = (
        json.loads(run_code(code, OPENBLAS_CORETYPE=core).stdout)
        for core in ("Prescott", "Nehalem", "Sandybridge", "Haswell")
    )
    for other in others:
        np.testing.assert_allclose(other, first, rtol=0, atol=1e-13)


def gaussian_kernel(count):
    points = np.linspace(0, 1, count)
    return np.exp(-0.5 * ((points[:, None] - points) / 0.3) ** 2)


@pytest.mark.parametrize("kernel", [lambda n: np.ones((n, n)), gaussian_kernel], ids=["1", "rbf"])
@pytest.mark.parametrize(("count", "jitter"), [(1000, 1e-9), (300, 1e-11), (100, 1e-12)])
def test_the_jitter_of_a_gaussian_process_is_kept(kernel, count, jitter):
    cov = kernel(count) + jitter * np.eye(count)
    values = pb.fast_rng(1).multivariate_normal(np.zeros(count), cov, 50_000 // count)
    whitened = np.linalg.solve(np.linalg.cholesky(cov), values.T)
    assert abs(np.mean(whitened**2) - 1) < 4 * np.sqrt(2 / whitened.size)


def test_jitter_is_kept_beside_a_component_that_repeats_another():
    chosen = [*range(300), 7]
    cov = (1 + 1e-10 * np.eye(300))[np.ix_(chosen, chosen)]
    values = pb.fast_rng(1).multivariate_normal(np.zeros(301), cov, 100)
    assert abs(values.std(1).mean() / 1e-5 - 1) < 0.02
    assert np.abs(values[:, 7] - values[:, -1]).max() < 1e-8


@pytest.mark.parametrize("correlation", [1 + 1e-9, 1.5, 3])
@pytest.mark.parametrize("variance", [1e-16, 1e-200])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_tiny_variance_is_kept_beside_an_indefinite_part(place, variance, correlation):
    cov = np.insert(np.insert([[1.0, correlation], [correlation, 1]], place, 0, 0), place, 0, 1)
    cov[place, place] = variance
    factor = factor_of(cov, check_valid="ignore")
    assert np.linalg.norm(factor[place]) == pytest.approx(variance**0.5, rel=1e-9, abs=0)


def test_so_is_the_difference_of_two_tiny_components():
    cov = np.kron(np.diag([1, 1e-16]), np.ones((2, 2)))
    cov[[0, 1, 2, 3], [1, 0, 3, 2]] *= [1 + 1e-9, 1 + 1e-9, 0.9999, 0.9999]
    factor = factor_of(cov)
    assert np.linalg.norm(factor[2] - factor[3]) == pytest.approx(2e-20**0.5, rel=1e-6, abs=0)


@pytest.mark.parametrize("rank", [1, 150, 299])
def test_a_large_singular_covariance_stays_in_its_subspace(rank):
    basis = np.random.default_rng(rank).normal(size=(300, rank))
    values = pb.fast_rng(1).multivariate_normal(np.zeros(300), basis @ basis.T, 20)
    assert np.abs(values @ np.linalg.svd(basis)[0][:, rank:]).max() < 1e-10


@pytest.fixture
def decompositions(monkeypatch):
    calls = []
    for name in ("eigh", "cholesky"):
        real = getattr(np.linalg, name)
        monkeypatch.setattr(np.linalg, name, lambda x, real=real: (calls.append(real), real(x))[1])
    return calls


@pytest.mark.parametrize("method", ["svd", "cholesky"])
@pytest.mark.parametrize("make", [lambda: pb.fast_rng(1), lambda: pb.fast_rng(1).at([3, 4])])
def test_a_repeated_cov_is_factored_once(make, method, decompositions):
    rng, other = make(), make()
    forms = [
        EQUICORRELATED,
        EQUICORRELATED.tolist(),
        EQUICORRELATED.T,
        EQUICORRELATED.astype(">f8"),
    ]
    values = [rng.multivariate_normal([i] * 5, cov, method=method) for i, cov in enumerate(forms)]
    assert len(decompositions) == 1 + (method == "cholesky")
    for i, remembered in enumerate(values):
        other = pickle.loads(pickle.dumps(other))
        assert_same_bits(other.multivariate_normal([i] * 5, EQUICORRELATED), remembered)


@pytest.mark.parametrize("index", [(0, 0), (4, 4), (1, 3)])
def test_a_cov_that_was_changed_in_place_is_noticed(index):
    rng, cov = pb.fast_rng(1), EQUICORRELATED.copy()
    rng.multivariate_normal(np.zeros(5), cov)
    fresh = pickle.loads(pickle.dumps(rng))
    cov[index] += 1e-9
    assert_same_bits(*(each.multivariate_normal(np.zeros(5), cov, 3) for each in (rng, fresh)))
    cov[index] = np.nan
    for _ in range(2):
        with pytest.raises(np.linalg.LinAlgError, match="cov must be finite"):
            rng.multivariate_normal(np.zeros(5), cov)
    assert position(rng) == position(fresh)


def test_a_repeated_cov_is_checked_as_each_call_asks():
    rng, arguments = pb.fast_rng(1), ([0, 0], [[1, 1.001], [1.001, 1]])
    for _ in range(2):
        rng.multivariate_normal(*arguments, check_valid="ignore")
        rng.multivariate_normal(*arguments, check_valid="raise", tol=0.01)
        with pytest.warns(RuntimeWarning, match="cov"):
            rng.multivariate_normal(*arguments)
        before = position(rng)
        for options, error, word in [
            ({"check_valid": "raise"}, ValueError, "cov"),
            ({"check_valid": "no"}, ValueError, "check_valid"),
            ({"method": "cholesky"}, np.linalg.LinAlgError, "cov"),
            ({"tol": "small"}, TypeError, "tol"),
        ]:
            with pytest.raises(error, match=word):
                rng.multivariate_normal(*arguments, **options)
        assert position(rng) == before


@pytest.mark.parametrize(
    "make", [pb.fast_rng, pb.FastRandomState, lambda s: pb.fast_rng(s).at([3])]
)
def test_the_factor_goes_into_no_pickle(make):
    used, unused = make(1), make(1)
    used.multivariate_normal(np.zeros(5), EQUICORRELATED)
    unused.standard_normal(5)
    assert pickle.dumps(used) == pickle.dumps(unused)
