"""Draw docs/images/truncated_normal.png: samples beside the exact density in each regime."""

from pathlib import Path

import mpmath as mp
import numpy as np
from matplotlib.figure import Figure

import philox_bitgen as pb

# A title, loc, low and high, and the range to show.
PANELS = [
    ("loc=0, low=-2, high=2", 0.0, -2.0, 2.0, (-2.0, 2.0)),
    ("loc=-1e8, low=0", -1e8, 0.0, np.inf, (0.0, 6e-8)),
    ("loc=-40, low=0, high=0.005", -40.0, 0.0, 0.005, (0.0, 0.005)),
]


def exact_density(x: float, loc: float, low: float, high: float) -> float:
    """Return the density for a scale of 1."""
    with mp.workdps(60):
        centre = mp.mpf(loc)
        return float(mp.npdf(x - centre) / (mp.ncdf(centre - low) - mp.ncdf(centre - high)))


def main() -> None:
    """Write the image."""
    figure = Figure(figsize=(10, 2.8), layout="constrained")
    for axes, (title, loc, low, high, shown) in zip(figure.subplots(1, 3), PANELS, strict=True):
        values = pb.default_rng(1).truncated_normal(10**6, loc=loc, low=low, high=high)
        counts, edges = np.histogram(values, 50, shown)
        axes.stairs(counts / np.diff(edges) / values.size, edges, fill=True, color="#8d99ae")
        axes.plot(edges, [exact_density(x, loc, low, high) for x in edges], color="#d1495b")
        axes.set(title=title, yticks=[])
    figure.savefig(Path(__file__).parents[1] / "docs/images/truncated_normal.png", dpi=90)


if __name__ == "__main__":
    main()
