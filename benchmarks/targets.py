"""The targets for large calls: how many times faster than a peer each must be."""

import contextlib
import statistics
from typing import Any, NamedTuple

import numpy as np

import philox_bitgen as pb
from philox_bitgen import compat

from . import methods
from .cases import NUMPYS_METHODS, VALUES, WEIGHTS, typical_case
from .tables import print_header, print_row, verdict
from .timing import median_ns, on_each

OTHER_METHODS_TARGET, MEAN_TARGET = 2, 5


class Target(NamedTuple):
    """Our statement, the least ratio on AVX-512, and the peer's statement."""

    ours: str
    ratio: float
    theirs: str | None = None
    halves_without_avx512: bool = True

    def beside(self) -> str:
        """Return the peer's statement, which by default is the same call of NumPy's."""
        return self.theirs or "numpy." + self.ours.partition(".")[2]


TARGETS = [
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
    Target("fast.at(3, ids).random()", 1, "numpy.random(n)"),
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
        "zero_to_1": inputs.random(VALUES),
        "m": inputs.standard_normal(VALUES),
        "ids": inputs.integers(2**63, size=VALUES),
        "weights": WEIGHTS,
        "x": 3 * inputs.standard_normal((16, VALUES // 16), np.float32),
    }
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


def summary(share: float) -> list[str]:
    """Return the least ratio among NumPy's methods, and the geometric mean."""
    ratios = {
        method: methods.measure(typical_case(method), {}).ratios[methods.OURS]
        for method in NUMPYS_METHODS
    }
    mean = statistics.geometric_mean(ratios.values())
    del ratios["multivariate_normal"], ratios["shuffle"]
    least = min(ratios, key=ratios.__getitem__)
    return [
        f"{verdict(ratios[least], OTHER_METHODS_TARGET * share)} (`{least}`)",
        verdict(mean, MEAN_TARGET * share),
    ]


def run() -> None:
    """Print each ratio on each vector backend."""
    backends = [name for name in pb.available_backends() if name != "portable"] or ["portable"]
    columns = []
    for backend in on_each(backends):
        names, share = namespace(), 1 if backend == "avx512" else 0.5
        columns.append([*(measure(target, names, share) for target in TARGETS), *summary(share)])
    rows = [(f"`{t.ours}`", f"`{t.theirs}`" if t.theirs else "") for t in TARGETS]
    rows += [
        ("the least of any but `shuffle` and `multivariate_normal`", ""),
        (f"the geometric mean of all {len(NUMPYS_METHODS)}", ""),
    ]
    print_header("Call", "Beside", *backends)
    for row, *cells in zip(rows, *columns, strict=True):
        print_row(*row, *cells)
