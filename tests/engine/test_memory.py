"""Long parameters are not copied, and a call that runs out of memory has not moved anything."""

import sys

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import ExtraMemory, assert_same_bits, run_code, skip_under_asan

COUNT = 5 * 10**6
DRAWS = {
    "integers": lambda rng, x, out: rng.integers(-3, x, out=out),
    "integers, both bounds": lambda rng, x, out: rng.integers(x, x, endpoint=True, out=out),
    "binomial": lambda rng, x, out: rng.binomial(x, 0.5, out=out),
    "hypergeometric": lambda rng, x, out: rng.hypergeometric(x, 9, x, out=out),
    "multinomial": lambda rng, x, out: rng.multinomial(x, [1.0])[:, 0],
}
CASES = [(name, dtype) for name in DRAWS for dtype in ("i1", "i4", ">i8", "?")]
CASES += [(name, dtype) for name in DRAWS for dtype in ("u8", "f4") if "integers" in name]


@pytest.mark.parametrize(("name", "dtype"), CASES)
def test_counts_of_any_type_are_read_in_pieces(name, dtype):
    x, out = np.resize(np.arange(0.5, 99), COUNT).astype(dtype), np.empty(COUNT, np.int64)
    with ExtraMemory() as memory:
        result = DRAWS[name](pb.fast_rng(1, threads=1), x, out)
    assert memory.peak < 4 * 2**20 + (result is not out) * result.nbytes
    plain = x[:20_000].astype(np.int64)
    assert_same_bits(result[:20_000], DRAWS[name](pb.fast_rng(1), plain, None))


@pytest.mark.parametrize("dtype", ["i1", "f4"])
def test_a_fault_far_into_a_long_array(dtype):
    x = np.full(COUNT, 5, dtype)
    x[-2] = -1
    with pytest.raises(ValueError, match=f"low=0, high=-1 at index {COUNT - 2}$"):
        pb.fast_rng(1).integers(x)
    with pytest.raises(ValueError, match=f"^lam must .* at index {COUNT - 2}$"):
        pb.fast_rng(1).poisson(x)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
@skip_under_asan("ASan keeps freed memory")
@pytest.mark.parametrize(
    "call",
    [
        "streams.choice(np.arange(5), n // 2)",
        "streams.choice(n, n // 4, False, p)",
        "rng.choice(n, n // 2, False, p)",
        "other.choice(p[::2], n)",
        "rng.permuted(p.reshape(2, -1), out=np.empty((n // 2, 2)).T)",
    ],
)
def test_running_out_of_memory_moves_nothing(call):
    result = run_code(f"""
        import itertools, pickle, resource
        import numpy as np, philox_bitgen as pb

        n = 5 * 10**6
        rng, other = pb.fast_rng(1, threads=1), pb.fast_rng(np.random.SFC64(1), threads=1)
        streams, p = rng.at([1, 2]), np.full(n, 1 / n)
        before = pickle.dumps((rng, other, streams))
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        most = resource.getrlimit(resource.RLIMIT_AS)[1]
        for failures in itertools.count():
            resource.setrlimit(resource.RLIMIT_AS, (used + (2 + 4 * failures) * n, most))
            try:
                {call}
                break
            except MemoryError:
                assert pickle.dumps((rng, other, streams)) == before
        print(failures)
    """)
    assert int(result.stdout) >= 3


@pytest.mark.parametrize(
    "call",
    [
        lambda rng: rng.permutation(10**5),
        lambda rng: rng.permutation(np.zeros(10**6)),
        lambda rng: rng.choice([1, 2], 10**6),
    ],
)
def test_a_bad_thread_limit_is_found_before_an_order_is_drawn(threads, call):
    rng = pb.fast_rng(1)
    threads(0)
    with pytest.raises(ValueError, match="PHILOX_NUM_THREADS"):
        call(rng)
    assert rng.random() == pb.fast_rng(1).random()
