"""Keyed streams, and parts of lazy permutations."""

import timeit

import numpy as np

import philox_bitgen as pb

from .distributions import VALUES, bulk_target
from .timing import print_header, print_row, timers_median_ns, verdict

PART = "[500_000:501_024]"


def run() -> None:
    """Print each call's time beside that of another."""
    rng = pb.fast_rng(1, threads=1)
    names = {
        "rng": rng,
        "numpy": np.random.default_rng(1),
        "default_rng": np.random.default_rng,
        "ids": np.random.default_rng(0).integers(2**63, size=VALUES),
        "of_10_to_6": rng.lazy.permutation(10**6),
        "of_10_to_18": rng.lazy.permutation(10**18),
    }
    rows = [
        ("u = rng.at(3, ids).random()", "u = numpy.random(2**20)", VALUES, bulk_target(1)),
        ("rng.at(3, ids).random()", "numpy.random(2**20)", VALUES, bulk_target(1)),
        ("rng.at(ids, 3).random()", "numpy.random(2**20)", VALUES, None),
        ("rng.at(3, ids).gamma(2.5)", "numpy.gamma(2.5, size=2**20)", VALUES, None),
        ("rng.at(3, 5).random()", "default_rng([1, 3, 5]).random()", 1, 3),
        (f"of_10_to_18{PART}", f"of_10_to_6{PART}", 1024, 1 / 3),
    ]
    print_header("Call", "ns per value", "Beside", "Its ns", "Ratio", "Target")
    for ours, theirs, values, target in rows:
        own, other = timers_median_ns([timeit.Timer(s, globals=names) for s in (ours, theirs)])
        ratio = other / own
        wanted = verdict(ratio, round(target, 3)) if target else ""
        print_row(f"`{ours}`", own / values, f"`{theirs}`", other / values, ratio, wanted)
