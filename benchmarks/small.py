"""The targets for small calls, where the time goes into reading the arguments."""

import itertools
from typing import Any

import numpy as np

import philox_bitgen as pb

from .cases import NUMPYS_METHODS, Case, typical_case
from .tables import print_header, print_row, verdict
from .timing import median_ns, on_each, vector_backends

# Our statement, the peer's, and the least ratio.
CALLS = [
    ('rng.standard_normal(method="inv")', "numpy.standard_normal()", 0.9),
    ('rng.standard_normal(100, method="inv")', "numpy.standard_normal(100)", 0.9),
    ("rng.truncated_normal(loc=0.3, low=0.0)", "numpy.normal(loc=0.3)", 0.9),
    ("rng.truncated_normal(100)", "numpy.normal(size=100)", 0.9),
    ("rng.truncated_normal(loc=ten_means, low=0.0)", "numpy.normal(loc=ten_means)", 3),
    ("fast.choice(50, p=weights)", "numpy.choice(50, p=weights)", 5),
    ("lazy[5, :16]", "numpy.random(16)", 0.15),
    ("fast.at(3, 5).random()", "np.random.default_rng([1, 3, 5]).random()", 3),
    ("order_of_10_to_18[5000:6024]", "order_of_10_to_6[5000:6024]", 0.33),
    ("rng.random()", "philox.random()", 0.7),
    ("pb.PhiloxTF(1)", "np.random.Philox(1)", 0.8),
    ("rng.bit_generator.jumped()", "philox.bit_generator.jumped()", 2),
    ("bits.state", "pcg.state", 0.5),
    ("bits.state = saved", "pcg.state = pcg_saved", 0.4),
    (
        "bits.state = saved; bits.state = bits.jumped(5).state",
        "pcg.state = pcg_saved; pcg.state = pcg.jumped(5).state",
        1,
    ),
    *(
        (f"fast_state.{call}", f"state.{call}", 0.9)
        for call in ("rand()", "randn()", "randint(10)")
    ),
    *(
        (f"fast.{call}", f"numpy.{call}", 0.9)
        for call in ("choice(16000, 2, replace=False)", "multinomial(10, [0.2, 0.3, 0.5])")
    ),
]
VECTOR_LENGTHS = 3, 50, 1000
# For one normal vector: whether each call has another `cov`, the methods, and the target.
VECTORS = [(False, ["svd", "eigh", "cholesky"], 1.5), (True, ["svd"], 0.9), (True, ["cholesky"], 0)]
# Each is timed with every elementwise method of NumPy's.
SWEEPS = [("rng", None, 0.9), ("rng", 100, 0.9), ("fast", None, 0.9), ("fast", 100, 0.9)]
ARRAY_VALUES, ARRAY_TARGET = 10, 3


def namespace() -> dict[str, Any]:
    """Return what the statements name."""
    return {
        "np": np,
        "pb": pb,
        "rng": pb.default_rng(1),
        "fast": pb.fast_rng(1),
        "numpy": np.random.default_rng(1),
        "philox": np.random.Generator(np.random.Philox(1)),
        "fast_state": pb.FastRandomState(1),
        "state": np.random.RandomState(1),
        "bits": pb.PhiloxTF(1),
        "saved": pb.PhiloxTF(1).state,
        "pcg": np.random.PCG64(1),
        "pcg_saved": np.random.PCG64(1).state,
        "ten_means": np.linspace(-1, 1, 10),
        "weights": np.random.default_rng(0).dirichlet(np.ones(50)),
        "lazy": pb.default_rng(1).lazy.standard_normal((10**6, 10**6)),
        "order_of_10_to_6": pb.fast_rng(1).lazy.permutation(10**6),
        "order_of_10_to_18": pb.fast_rng(1).lazy.permutation(10**18),
    }


def ratio_of(ours: str, theirs: str, names: dict[str, Any]) -> float:
    """Return the peer's time over ours."""
    own, other = median_ns([ours, theirs], names, seconds=0.25)
    return other / own


def sweep(owner: str, cases: list[Case], target: float) -> str:
    """Return the least ratio among the cases, and how many miss."""
    names = namespace()
    ratios = {
        case.method: ratio_of(case.call(owner), case.call("numpy"), names | case.names())
        for case in cases
    }
    least = min(ratios, key=ratios.__getitem__)
    misses = sum(ratio < target for ratio in ratios.values())
    return f"{verdict(ratios[least], target, f'by {misses} of {len(ratios)}')} (`{least}`)"


def vector_ratios(is_new: bool, methods: list[str], target: float) -> str:
    """Return the least ratio among the methods, for each length of a normal vector."""
    cells = []
    for n in VECTOR_LENGTHS:
        roots = np.random.default_rng(0).standard_normal((1 + is_new, n, 2 * n))
        covs = [root @ root.T / n for root in roots]
        names = namespace() | {
            "mean": np.zeros(n),
            "ours": itertools.cycle(covs),
            "theirs": itertools.cycle(covs),
        }
        call = "{}.multivariate_normal(mean, next({}), method={!r})".format
        ratios = [
            ratio_of(call("fast", "ours", m), call("numpy", "theirs", m), names) for m in methods
        ]
        cells.append(verdict(min(ratios), target))
    return "; ".join(cells)


def run() -> None:
    """Print each ratio on each backend that has vectors. The targets are the same on all."""
    cases = [case for case in map(typical_case, NUMPYS_METHODS) if case.is_elementwise]
    sweeps = [
        (f"{size or 'one'} of any method", owner, [c._replace(size=size) for c in cases], target)
        for owner, size, target in SWEEPS
    ]
    arrays = [case.spread(ARRAY_VALUES) for case in cases if case.arguments]
    sweeps.append((f"{ARRAY_VALUES} with array parameters", "fast", arrays, ARRAY_TARGET))
    columns = []
    for _ in on_each(vector_backends()):
        names = namespace()
        columns.append(
            [sweep(*each[1:]) for each in sweeps]
            + [verdict(ratio_of(ours, theirs, names), target) for ours, theirs, target in CALLS]
            + [vector_ratios(*each) for each in VECTORS]
        )
    rows = [(f"`{owner}`: {name}", "NumPy's") for name, owner, *_ in sweeps]
    rows += [(f"`{ours}`", f"`{theirs}`") for ours, theirs, _ in CALLS]
    for is_new, methods, _ in VECTORS:
        call = f"`fast.multivariate_normal`, {'a new' if is_new else 'the last'} `cov`"
        lengths = "; ".join(map(str, VECTOR_LENGTHS))
        rows.append((f"{call}, {' or '.join(methods)}: n = {lengths}", "NumPy's"))
    print_header("Call", "Beside", *vector_backends())
    for row, *cells in zip(rows, *columns, strict=True):
        print_row(*row, *cells)
