"""Every installed peer at sizes from 1 to 10**8, as tables and a chart."""

from pathlib import Path

import philox_bitgen as pb

from . import calls
from .calls import Maker
from .timing import figure, median_ns, print_header, print_row

SIZES = [10**power for power in (0, 2, 4, 6, 8)]
OURS = "philox_bitgen"
# SciPy needs minutes and more memory than many machines have beyond this.
SCIPY_LIMIT = 10**6


def uniform_or_normal(method: str, name: str, dtype: str) -> dict[str, Maker]:
    """Return each library's call for a method of NumPy's that the frameworks call ``name``."""
    options = {"method": "inv"} if name == "normal" else {}
    makers = {OURS: calls.ours(method, dtype, **options)}
    makers |= {f"NumPy {g}": calls.numpy(g, method, dtype) for g in ("PCG64", "SFC64", "Philox")}
    makers["randomgen"] = calls.numpy("randomgen", method, dtype)
    if dtype == "float64":
        mkl_method = "random_sample" if name == "uniform" else method
        makers["MKL SFMT"] = calls.mkl("SFMT19937", mkl_method)
        makers["MKL Philox"] = calls.mkl("PHILOX4X32X10", mkl_method)
    return makers | frameworks(name, f"{name}_", dtype)


def frameworks(name: str, torch_name: str, dtype: str, *bounds: float) -> dict[str, Maker]:
    """Return the calls of TensorFlow, JAX and PyTorch."""
    return {
        "TensorFlow": calls.tensorflow(name, dtype),
        "JAX": calls.jax(name, dtype, *bounds),
        "PyTorch": calls.torch(torch_name, dtype),
    }


def truncated(dtype: str) -> dict[str, Maker]:
    """Return each library's call for two sigmas on either side."""
    scipy = {"SciPy": calls.scipy_truncnorm(-2, 2)} if dtype == "float64" else {}
    others = frameworks("truncated_normal", "trunc_normal_", dtype, -2.0, 2.0)
    return {OURS: calls.ours("truncated_normal", dtype), **scipy, **others}


def measure(makers: dict[str, Maker]) -> dict[str, dict[int, float]]:
    """Return nanoseconds per value, by library and size."""
    results: dict[str, dict[int, float]] = {}
    for size in SIZES:
        able = {name: m for name, m in makers.items() if name != "SciPy" or size <= SCIPY_LIMIT}
        present = calls.installed(able, size)
        for name, ns in zip(present, median_ns(list(present.values())), strict=True):
            results.setdefault(name, {})[size] = ns / size
    return results


def run(chart: Path | None = None) -> None:
    """Print nanoseconds per value, with the fastest at each size in bold."""
    panels = {
        "Uniform, float64": uniform_or_normal("random", "uniform", "float64"),
        "Normal, float64": uniform_or_normal("standard_normal", "normal", "float64"),
        "Truncated normal, float64": truncated("float64"),
        "Uniform, float32": uniform_or_normal("random", "uniform", "float32"),
        "Normal, float32": uniform_or_normal("standard_normal", "normal", "float32"),
        "Truncated normal, float32": truncated("float32"),
    }
    results = {}
    for title, makers in panels.items():
        results[title] = rows = measure(makers)
        best = {size: min(row[size] for row in rows.values() if size in row) for size in SIZES}
        print_header(title, *(f"{size:,}" for size in SIZES))
        for name, row in rows.items():
            cells = {n: f"**{figure(ns)}**" if ns == best[n] else ns for n, ns in row.items()}
            print_row(name, *(cells.get(size, "") for size in SIZES))
        print()
    if chart:
        draw_chart(results, chart)


def draw_chart(results: dict[str, dict[str, dict[int, float]]], path: Path) -> None:
    """Draw values per second at a million values, one panel for each distribution."""
    from matplotlib.figure import Figure

    chart = Figure(figsize=(11, 5.5), layout="constrained")
    for axes, (title, rows) in zip(chart.subplots(2, 3).flat, results.items(), strict=True):
        rates = sorted((1e3 / row[10**6], name) for name, row in rows.items())
        colours = ["#d1495b" if name == OURS else "#8d99ae" for _, name in rates]
        bars = axes.barh([name for _, name in rates], [rate for rate, _ in rates], color=colours)
        axes.bar_label(bars, fmt="%.0f", padding=2)
        axes.set(title=title, xticks=[], xmargin=0.18)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    chart.suptitle(f"Millions of values a second: arrays of 1,000,000, one thread, {pb.backend()}")
    chart.savefig(path, dpi=90)
