"""Small calls, where the time goes into reading the arguments, beside the same calls of NumPy's."""

import timeit

import numpy as np

import philox_bitgen as pb

from .timing import print_header, print_row, timers_median_ns, verdict

# Our call, NumPy's if it is another, and the least ratio that the project accepts.
CALLS = [
    ("random()", None, 0.9),
    ("random(100)", None, 0.9),
    ("random(dtype=np.float32)", None, 0.9),
    ("bytes(1)", None, 0.9),
    ("bytes(100)", None, 0.9),
    ("integers(1000)", None, 0.9),
    ("integers(1000, size=100)", None, 0.9),
    ("integers(100, size=100, dtype=np.uint8)", None, 0.9),
    ("standard_normal()", None, 0.9),
    ("standard_normal(100)", None, 0.9),
    ("normal()", None, 0.9),
    ("normal(1.0, 2.0, 100)", None, 0.9),
    ('standard_normal(method="inv")', "standard_normal()", 0.9),
    ('standard_normal(100, method="inv")', "standard_normal(100)", 0.9),
    ('normal(1.0, 2.0, method="inv")', "normal(1.0, 2.0)", 0.9),
    ('normal(1.0, 2.0, 100, method="inv")', "normal(1.0, 2.0, 100)", 0.9),
    ("truncated_normal(loc=0.3, low=0.0)", "normal(loc=0.3)", 0.9),
    ("truncated_normal(100)", "normal(size=100)", 0.9),
    ("truncated_normal(loc=ten_means, low=0.0)", "normal(loc=ten_means)", 3),
]
# The same, on `fast_rng`.
FAST_CALLS = [
    ("choice(50, p=fifty_weights)", 5),
    ("gamma(ten_counts)", 3),
    ("poisson(ten_counts)", 3),
    ("binomial(ten_counts, 0.3)", 3),
    ("integers(ten_counts)", 3),
]
LAZY_TARGET = 0.15


def run() -> None:
    """Print each ratio beside its target, which is the same on every backend."""
    rng, shape = pb.default_rng(1), (10**6, 10**6)
    names = {
        "np": np,
        "ours": rng,
        "fast": pb.fast_rng(1),
        "numpy": np.random.default_rng(1),
        "ten_means": np.linspace(-1, 1, 10),
        "ten_counts": np.arange(5, 105, 10),
        "fifty_weights": np.random.default_rng(0).dirichlet(np.ones(50)),
        "lazy_uniforms": rng.lazy.random(shape),
        "lazy_normals": rng.lazy.standard_normal(shape),
    }
    rows = [(f"ours.{ours}", theirs or ours, target) for ours, theirs, target in CALLS]
    rows += [(f"fast.{call}", call, target) for call, target in FAST_CALLS]
    rows += [
        (f"lazy_{kind}[5, :16]", "random(16)", LAZY_TARGET) for kind in ("uniforms", "normals")
    ]
    print_header("Call", "ns", "NumPy's call", "Its ns", "Ratio", "Target")
    for ours, theirs, target in rows:
        # As statements: a function around each would add a tenth to both, and flatter the ratio.
        own, other = timers_median_ns(
            [timeit.Timer(statement, globals=names) for statement in (ours, f"numpy.{theirs}")]
        )
        call = ours.removeprefix("ours.")
        peer = "the same" if theirs == call.removeprefix("fast.") else f"`{theirs}`"
        print_row(f"`{call}`", own, peer, other, other / own, verdict(other / own, target))
