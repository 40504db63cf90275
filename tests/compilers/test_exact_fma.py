"""Windows' software fma against glibc's, which rounds correctly."""

import ctypes

import numpy as np
import pytest

from tests.support.toolchains import CORE, FIXTURES, run

COUNT = 10**6


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("fused") / "fused.so"
    options = ["-O2", "-ffp-contract=off", "-shared", "-fPIC", f"-I{CORE}", f"-I{CORE}/../include"]
    run("gcc", *options, FIXTURES / "fused.c", CORE / "simd/exact_fma.c", "-lm", "-o", path)
    return ctypes.CDLL(path)


def triples(dtype):
    rng, limits = np.random.default_rng(1), np.finfo(dtype)

    def sparse(least, most):
        """Few set bits make ties and near ties."""
        digits = 1 + (2.0 ** -rng.integers(1, limits.nmant + 1, (3, COUNT))).sum(0)
        return np.ldexp(digits * rng.choice([-1, 1], COUNT), rng.integers(least, most, COUNT))

    yield rng.integers(256, size=(3, COUNT * limits.bits // 8), dtype="u1").view(dtype)
    edges = [
        0,
        limits.smallest_subnormal,
        limits.tiny,
        1,
        1 + limits.eps,
        limits.max,
        np.inf,
        np.nan,
    ]
    yield np.reshape(np.meshgrid(*[[*edges, *np.negative(edges)]] * 3), (3, -1))
    for centre in (0, limits.minexp // 2 - 5, limits.maxexp // 2 - 1):
        for a, b in (
            np.ldexp(rng.normal(size=(2, COUNT)), centre).astype(dtype),
            (sparse(centre - 9, centre + 2).astype(dtype) for _ in "ab"),
        ):
            yield a, b, -a * b
            yield a, b, -a * b * (1 + limits.eps * rng.integers(-4, 5, COUNT))
            yield a, b, sparse(2 * centre - 3 * limits.nmant, 2 * centre + 2 * limits.nmant)


@pytest.mark.parametrize(("name", "dtype"), [("fma", np.float64), ("fmaf", np.float32)])
def test_every_kind_of_sum(library, name, dtype):
    differences = getattr(library, f"{name}_differences")
    differences.argtypes = [np.ctypeslib.ndpointer(dtype, flags="C")] * 3 + [ctypes.c_size_t]
    with np.errstate(all="ignore"):
        for triple in triples(dtype):
            a, b, c = (np.ascontiguousarray(values, dtype) for values in triple)
            assert differences(a, b, c, len(a)) == 0
