"""`compat.torch_cuda`, beside PyTorch's own generator for the CPU."""

import importlib.util

import numpy as np

from philox_bitgen.compat import torch_cuda

from .tables import print_header, print_row, verdict
from .timing import median_ns

# Our call, PyTorch's, the number of values, and the least ratio.
CALLS = [
    ("randn(n)", "randn(n)", 2**20, 1.5),
    ("randn(n, np.float16)", "randn(n, dtype=torch.float16)", 2**20, 0),
    ("randn(n, np.float64)", "randn(n, dtype=torch.float64)", 2**20, 0),
    ("rand(n)", "rand(n)", 2**20, 0),
    ("randint(0, 1000, n)", "randint(0, 1000, [n])", 2**20, 0),
    ("randn(n)", "randn(n)", 2**14, 0),
    ("randn(n)", "randn(n)", 16, 0),
]


def run() -> None:
    """Print the gain over PyTorch, if it is installed."""
    print_header("Call", "`n`", "Our ns a value", "Times as fast")
    if not importlib.util.find_spec("torch"):
        print_row("PyTorch is not installed.", "", "", "")
        return
    import torch

    names = {"np": np, "torch": torch, "ours": torch_cuda.Generator(1, gpu="A100")}
    for ours, theirs, count, target in CALLS:
        own, other = median_ns([f"ours.{ours}", f"torch.{theirs}"], names | {"n": count})
        print_row(f"`{ours}`", f"{count:,}", own / count, verdict(other / own, target))
