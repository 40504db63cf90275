"""The targets for large calls: how many times faster than a peer each must be."""

import contextlib
from typing import Any, NamedTuple

import numpy as np

import philox_bitgen as pb
from philox_bitgen import compat

from .cases import VALUES, WEIGHTS
from .tables import print_header, print_row, verdict
from .timing import median_ns, on_each, share_of_target, vector_backends


class Target(NamedTuple):
    """Our statement, the least ratio on AVX-512, and the peer's statement."""

    ours: str
    ratio: float
    theirs: str | None = None
    halves_without_avx512: bool = True

    def beside(self) -> str:
        """Return the peer's statement, which by default is the same call of NumPy's."""
        return self.theirs or "numpy." + self.ours.partition(".")[2]


# The manual has these methods' figures from methods.py.
NUMPYS_CALLS = [
    Target("fast.random(n)", 3.3),
    Target("fast.random(n, np.float32)", 4),
    Target("fast.standard_normal(n)", 4.8),
    Target("fast.standard_normal(n, np.float32)", 9),
    Target("fast.exponential(2.0, n)", 3.3),
    Target("fast.lognormal(size=n)", 5),
    Target("fast.gumbel(size=n)", 7),
    Target("fast.gamma(2.5, size=n)", 4),
    Target("fast.gamma(0.5, size=n)", 4),
    Target("fast.gamma(half_to_10)", 3),
    Target("fast.beta(2.0, 3.0, n)", 3.5),
    Target("fast.standard_t(5.0, n)", 4),
    Target("fast.poisson(4.0, n)", 15),
    Target("fast.poisson(100.0, n)", 12),
    Target("fast.poisson(ten_to_100)", 8),
    Target("fast.poisson(zero_to_10)", 6),
    Target("fast.binomial(100, 0.3, n)", 20),
    Target("fast.binomial(100, zero_to_1)", 6),
    Target("fast.choice(1000, n, p=weights)", 12),
    Target("fast.integers(0, 1000, n)", 2),
    Target("fast.permutation(n)", 5),
    Target("fast.shuffle(ids)", 1.5),
    Target("fast.noncentral_chisquare(5, 3, n)", 7.9),
    Target("rng.random(out=doubles)", 2.5),
    Target("rng.random(dtype=np.float32, out=floats)", 4),
    Target("rng.integers(0, 1000, n)", 2.5),
    Target(
        'rng.standard_normal(out=doubles, method="inv")', 4, "numpy.standard_normal(out=doubles)"
    ),
    Target(
        'rng.standard_normal(None, np.float32, floats, method="inv")',
        8,
        "numpy.standard_normal(None, np.float32, floats)",
    ),
]
OTHER_CALLS = [
    Target("fast.at(3, ids).random()", 1, "numpy.random(n)"),
    Target("fast.permuted(ids.reshape(-1, 1024), axis=1)", 4.5),
    Target("rng.truncated_normal(loc=m, low=low, high=high)", 3.5, "numpy.normal(m)"),
    Target(
        "rng.truncated_normal(loc=m, low=low, high=high, dtype=np.float32)", 5.8, "numpy.normal(m)"
    ),
    Target("rng.truncated_normal(loc=m, low=-1, high=2)", 3.6, "numpy.normal(m)"),
    Target("rng.truncated_normal(low=five_to_8)", 1, "numpy.normal(m)"),
    Target("rng.truncated_normal(out=floats)", 20, "tf.truncated_normal([n])"),
    Target("rng.truncated_normal(out=doubles)", 14, 'tf.truncated_normal([n], dtype="float64")'),
    Target("rng.truncated_normal(loc=m, low=0, out=doubles)", 35, "truncnorm.rvs(-m, np.inf, m)"),
    Target(
        "rng.truncated_normal(loc=m, low=0, out=doubles)", 4, "m - ndtri(numpy.random(n) * ndtr(m))"
    ),
    Target("rng.truncated_normal(n, low=9)", 5, "truncnorm.rvs(9, np.inf, size=n)", False),
    Target(
        "rng.truncated_normal(n, low=0.7, high=0.70001)",
        5,
        "truncnorm.rvs(0.7, 0.70001, size=n)",
        False,
    ),
    Target("compat.uniform([n])", 8, "tf.uniform([n])"),
    Target("compat.normal([n])", 1.4, "tf.normal([n])"),
    Target("compat.truncated_normal([n])", 2, "tf.truncated_normal([n])"),
    Target("plain.random(out=doubles)", 0.9, None, False),
    Target("plain.random(out=doubles)", 1.6, "philox.random(out=doubles)", False),
    Target("plain.random(out=doubles)", 2.5, "randomgen.random(out=doubles)", False),
    Target("lazy[5001:6025, 70_003:71_027]", 0.67, "rng.random(n)", False),
    Target("fast.categorical(logits=x)", 1, "torch.multinomial(tensor.softmax(-1), 1)", False),
]


def namespace() -> dict[str, Any]:
    """Return what the statements name. A peer that is not installed is left out."""
    inputs = np.random.default_rng(0)
    names: dict[str, Any] = {
        "np": np,
        "n": VALUES,
        "fast": pb.fast_rng(1),
        "rng": pb.default_rng(1),
        "plain": np.random.Generator(pb.PhiloxTF(1)),
        "compat": compat.tensorflow.Generator.from_seed(1),
        "lazy": pb.default_rng(1).lazy.random((10**6, 10**6)),
        "numpy": np.random.default_rng(1),
        "philox": np.random.Generator(np.random.Philox(1)),
        "doubles": np.ones(VALUES),
        "floats": np.ones(VALUES, np.float32),
        "half_to_10": inputs.uniform(0.5, 10, VALUES),
        "ten_to_100": inputs.uniform(10, 100, VALUES),
        "zero_to_10": inputs.uniform(0, 10, VALUES),
        "five_to_8": inputs.uniform(5, 8, VALUES),
        "zero_to_1": inputs.random(VALUES),
        "m": inputs.standard_normal(VALUES),
        "ids": inputs.integers(2**63, size=VALUES),
        "weights": WEIGHTS,
        "x": 3 * inputs.standard_normal((16, VALUES // 16), np.float32),
    }
    # As in probit regression, each value has one finite bound, on either side.
    is_positive = inputs.normal(names["m"]) > 0
    names |= {"low": np.where(is_positive, 0, -np.inf), "high": np.where(is_positive, np.inf, 0)}
    with contextlib.suppress(ImportError):
        from scipy import special, stats

        stats.truncnorm.random_state = np.random.default_rng(1)
        names |= {"truncnorm": stats.truncnorm, "ndtr": special.ndtr, "ndtri": special.ndtri}
    with contextlib.suppress(ImportError):
        import tensorflow

        names["tf"] = tensorflow.random.Generator.from_seed(1)
    with contextlib.suppress(ImportError):
        import randomgen

        names["randomgen"] = np.random.Generator(randomgen.Philox(1, number=4, width=32))
    with contextlib.suppress(ImportError):
        import torch

        names |= {"torch": torch, "tensor": torch.from_numpy(names["x"])}
    return names


def measure(target: Target, names: dict[str, Any], share: float) -> str:
    """Return the ratio, marked if it is below that share of the target."""
    # One peer at a time: given three bit generators in turn, a CPU may predict the call in
    # NumPy's loop more slowly than it does in any real program.
    try:
        own, other = median_ns([target.ours, target.beside()], names, seconds=1.5)
    except NameError:
        return "not installed"
    return verdict(other / own, target.ratio * (share if target.halves_without_avx512 else 1))


def print_table(targets: list[Target]) -> None:
    """Print each ratio on each vector backend."""
    backends, columns = vector_backends(), []
    for backend in on_each(backends):
        names, share = namespace(), share_of_target(backend)
        columns.append([measure(target, names, share) for target in targets])
    print_header("Call", "Beside", *backends)
    for target, *cells in zip(targets, *columns, strict=True):
        print_row(f"`{target.ours}`", f"`{target.theirs}`" if target.theirs else "", *cells)


def run() -> None:
    """Print both tables."""
    print_table(NUMPYS_CALLS)
    print_table(OTHER_CALLS)
