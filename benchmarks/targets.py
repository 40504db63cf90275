"""The speed targets: how many times faster than a peer each call must be."""

from typing import NamedTuple

import numpy as np

import philox_bitgen as pb

from . import calls
from .calls import Maker
from .timing import median_ns, print_header, print_row, verdict

VALUES = 2**20


class Target(NamedTuple):
    """A call and, by each peer's name, the peer's call and the ratio wanted on AVX-512."""

    name: str
    ours: Maker
    peers: dict[str, tuple[Maker, float]]
    values: int = VALUES
    bulk: bool = True


def bulk_targets() -> list[Target]:
    """Return the calls that run on vector kernels. Narrower vectors get half of each ratio."""
    rows = []
    for dtype, ratio in (("float32", 4), ("float64", 2.5)):
        peers = {"PCG64": (calls.numpy("PCG64", "random", dtype), ratio)}
        rows.append(Target(f"`random`, {dtype}", calls.ours("random", dtype), peers))
    peers = {"PCG64": (calls.numpy("PCG64", "integers", "int64"), 2.5)}
    rows.append(Target("`integers(0, 1000)`", calls.ours("integers", "int64"), peers))
    for dtype, ratio in (("float32", 8), ("float64", 4)):
        peers = {"PCG64": (calls.numpy("PCG64", "standard_normal", dtype), ratio)}
        ours = calls.ours("standard_normal", dtype, method="inv")
        rows.append(Target(f'`standard_normal(method="inv")`, {dtype}', ours, peers))
    for dtype, ratio in (("float32", 20), ("float64", 14)):
        peers = {"TensorFlow": (calls.tensorflow("truncated_normal", dtype), ratio)}
        if dtype == "float64":
            peers["SciPy"] = calls.scipy_truncnorm(-2, 2), 0
        ours = calls.ours("truncated_normal", dtype)
        rows.append(Target(f"`truncated_normal`, ±2 sigma, {dtype}", ours, peers))
    ours = calls.ours("truncated_normal", "float64", loc=calls.probit_means, low=0.0)
    peers = {
        "SciPy": (calls.scipy_truncnorm(0, np.inf, calls.probit_means), 35),
        "`ndtri` by hand": (calls.ndtri_by_hand, 4),
    }
    rows.append(Target("`truncated_normal(loc=array, low=0)`", ours, peers))
    outliers = calls.ours("truncated_normal", "float64", loc=calls.means_with_outliers, low=0.0)
    rows.append(Target("the same, 0.1% at 40 sigma", outliers, {"no outliers": (ours, 0)}))
    for name, low, high in (("tail", 9.0, np.inf), ("narrow", 0.7, 0.70001)):
        ours = calls.ours("truncated_normal", "float64", low=low, high=high)
        peers = {"SciPy": (calls.scipy_truncnorm(low, high), 5)}
        rows.append(Target(f"`truncated_normal`, {name}", ours, peers, bulk=False))
    for method, ratio in (("uniform", 8), ("normal", 1.4), ("truncated_normal", 2)):
        peers = {"TensorFlow": (calls.tensorflow(method, "float32"), ratio)}
        ours = calls.compat_tensorflow(method, "float32")
        rows.append(Target(f"`compat.tensorflow`, `{method}`, float32", ours, peers))
    return rows


def capsule_target() -> Target:
    """Return NumPy's own loop, which calls a bit generator for each value."""
    peers = {
        name: (calls.numpy(name, "random", "float64"), ratio)
        for name, ratio in (("Philox", 1.6), ("randomgen", 2.5), ("PCG64", 0.9))
    }
    ours = calls.numpy("PhiloxTF", "random", "float64")
    return Target("`np.random.Generator(PhiloxTF).random`", ours, peers, bulk=False)


def single_targets() -> list[Target]:
    """Return the calls that do one small thing."""
    rng, plain = pb.default_rng(1), np.random.Generator(np.random.Philox(1))
    rows = [
        (
            "`truncated_normal(loc=m, low=0.0)`",
            lambda: rng.truncated_normal(loc=0.3, low=0.0),
            "`normal(m)`",
            lambda: plain.normal(0.3),
            0.33,
        ),
        ("`random()`", rng.random, "Philox", plain.random, 0.7),
        ("`PhiloxTF(seed)`", lambda: pb.PhiloxTF(1), "Philox", lambda: np.random.Philox(1), 0.8),
        ("`jumped()`", rng.bit_generator.jumped, "Philox", plain.bit_generator.jumped, 2),
    ]
    return [
        Target(f"one {name}", lambda _, c=ours: c, {peer: (lambda _, c=theirs: c, ratio)}, 1, False)
        for name, ours, peer, theirs, ratio in rows
    ]


def run() -> None:
    """Print each ratio beside its target."""
    print_header("Call", "ns per value", "Peer", "Its ns", "Ratio", "Target")
    for name, ours, peers, values, bulk in [capsule_target(), *bulk_targets(), *single_targets()]:
        for peer, (theirs, ratio) in peers.items():
            # One peer at a time: given three bit generators in turn, a CPU may predict the call
            # in NumPy's loop more slowly than it does in any real program.
            pair = calls.installed({"ours": ours, peer: theirs}, values)
            own, *other = (ns / values for ns in median_ns(list(pair.values())))
            if not other:
                print_row(name, own, peer, "not installed", "", "")
                continue
            target = ratio / 2 if bulk and pb.backend() != "avx512" else ratio
            achieved = other[0] / own
            print_row(
                name, own, peer, other[0], achieved, verdict(achieved, target) if target else ""
            )
