"""The chart of all the distributions."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from .methods import OURS, Result
from .peers import PEERS

TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100]


def draw(results: Sequence[Result], machine: str, path: Path) -> None:
    """Draw a bar for each of our methods, and a mark for each peer's."""
    shown = [result for result in results if result.dtype == "float64" and not result.per_element]
    shown.sort(key=lambda result: -result.ratios[OURS])
    chart = Figure(figsize=(12, 5.2), layout="constrained")
    axes = chart.subplots()
    heights = [result.ratios[OURS] - 1 for result in shown]
    names = [result.method for result in shown]
    axes.bar(names, heights, bottom=1, color="#f0a3ad", label="fast_rng")
    for peer, marker in zip(PEERS, "osx+", strict=True):
        ratios = [result.ratios.get(peer, float("nan")) for result in shown]
        axes.plot(ratios, marker, markersize=5, label=peer)
    axes.axhline(1, color="black", linewidth=1, label="NumPy")
    axes.set_yscale("log")
    axes.set_yticks(TICKS, [f"{tick:g}" for tick in TICKS])
    axes.set(xmargin=0.01, ylim=(TICKS[0], None), ylabel="Times faster than NumPy")
    axes.set_title(f"2^20 float64 or int64 values on one thread: {machine}")
    axes.set_xticks(range(len(shown)), names, rotation=55, ha="right", rotation_mode="anchor")
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(ncols=6, frameon=False)
    chart.savefig(path, dpi=90)
