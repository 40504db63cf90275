"""The charts of the manual's page on performance."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from . import loops, packages, small_peers
from .machine import describe_cpu
from .methods import OURS, Ratios
from .tables import figure

# A page of the manual is about this many inches wide, so the text keeps its size.
WIDTH = 8
OUR_COLOR, OUR_BARS = "#c2185b", "#f0a3bd"
# Each peer has a shape as well as a colour, for readers who cannot tell those apart.
MARKS = {
    "MKL": ("o", "#0072b2"),
    "randompack": ("s", "#e69f00"),
    "PyTorch": ("x", "#009e73"),
    "JAX": ("+", "#555555"),
    "Python": ("*", "#7b3294"),
    packages.SFC64: ("o", "#0072b2"),
    loops.LEGACY: ("o", "#0072b2"),
}
LEAST_SHOWN = 0.1


def mark_of(peer: str) -> dict[str, Any]:
    """Return the keywords that plot a peer."""
    return {"marker": MARKS[peer][0], "color": MARKS[peer][1], "markersize": 5, "label": peer}


def label_ratios(axis: Axis, steps: Sequence[int]) -> None:
    """Give a logarithmic axis plain numbers, at those multiples of each power of ten."""
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())
    axis.grid(alpha=0.3)


def finish(chart: Figure, panels: Sequence[Axes], title: str, benchmark: str) -> Figure:
    """Add the legend, and a title that says where the figures come from."""
    entries = {}
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    names = sorted(entries, key=lambda name: name != OURS)
    chart.legend(
        map(entries.get, names), names, loc="outside lower center", ncols=7, columnspacing=1.2
    )
    source = f"{describe_cpu()}, one thread\npython3 tools/run.py benchmark {benchmark}"
    chart.suptitle(f"{title}\n{source}", fontsize=10)
    return chart


def bars(rows: Mapping[str, Ratios], baseline: str, title: str, benchmark: str) -> Figure:
    """Draw a bar for each of our ratios, greatest first, and a mark for each peer's."""
    names = sorted(rows, key=lambda name: -rows[name][OURS])
    chart = Figure(figsize=(WIDTH, 1.7 + max(3.8, 0.18 * len(rows))), layout="constrained")
    axes = chart.subplots()
    labels = [name.replace("`", "") for name in names]
    axes.barh(labels, [rows[name][OURS] - 1 for name in names], left=1, color=OUR_BARS, label=OURS)
    for peer in MARKS:
        if shown := [(rows[n][peer], i) for i, n in enumerate(names) if peer in rows[n]]:
            axes.plot(*zip(*shown, strict=True), linestyle="none", **mark_of(peer))
    axes.axvline(1, color="black", linewidth=1, label=baseline)
    axes.set(xscale="log", ylim=(len(rows) - 0.4, -0.6), xlabel=f"Times as fast as {baseline}")
    least = min(min(ratios.values()) for ratios in rows.values())
    axes.set_xlim(left=max(LEAST_SHOWN, 0.8 * min(least, 1)))
    figures = axes.secondary_yaxis("right")
    figures.set_yticks(range(len(names)), [figure(rows[name][OURS]) for name in names])
    figures.spines["right"].set_visible(False)
    figures.tick_params(labelsize=9, length=0, labelcolor=OUR_COLOR)
    axes.tick_params(axis="y", labelsize=9)
    label_ratios(axes.xaxis, (1, 2, 5))
    return finish(chart, [axes], title, benchmark)


def lines(methods: Mapping[str, Sequence[Ratios]], title: str, benchmark: str) -> Figure:
    """Draw a panel for each method, with each library's ratio against the size of the call."""
    chart = Figure(figsize=(WIDTH, 6.4), layout="constrained")
    panels = chart.subplots(2, 3, sharex=True, sharey=True)
    sizes = [f"{size or 1:,}" for size in small_peers.SIZES]
    for axes, (method, by_size) in zip(panels.flat, methods.items(), strict=True):
        axes.axhline(1, color="black", linewidth=1, label="NumPy")
        for peer in MARKS:
            if ratios := [each[peer] for each in by_size if peer in each]:
                axes.plot(sizes[: len(ratios)], ratios, linewidth=1, **mark_of(peer))
        axes.plot(sizes, [each[OURS] for each in by_size], color=OUR_COLOR, lw=2.5, label=OURS)
        axes.set(title=method, yscale="log")
        axes.tick_params(axis="x", labelsize=9)
        label_ratios(axes.yaxis, (1, 3))
    panels[1, 1].set_xlabel("Values in a call")
    chart.supylabel("Times as fast as NumPy", fontsize=10)
    return finish(chart, list(panels.flat), title, benchmark)


def draw(results: Mapping[str, Any], folder: Path) -> None:
    """Write the four charts, from what each benchmark returned."""
    large = "Large calls: 2^20 float64 or int64 values"
    charts = {
        "large_calls": bars(results["methods"], "NumPy", large, "methods"),
        "small_calls": lines(results["small_peers"], "Small calls", "small_peers"),
        "packages": bars(results["packages"], "NumPy's default", "Whole jobs", "packages"),
        "loops": bars(results["loops"], "PCG64", "Compiled loops", "loops"),
    }
    for name, chart in charts.items():
        chart.savefig(folder / f"{name}.png", dpi=130)
