"""Draw docs/images/tabulated.png: the guide's density, and histograms of its draws."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import philox_bitgen as pb


def spectrum(energy: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return a resonance on a falling background."""
    return np.exp(-energy / 20) + 0.5 / (1 + ((energy - 60) / 1.5) ** 2)


def main() -> None:
    """Write the image."""
    law = pb.Tabulated.from_pdf(spectrum, 0, 100)
    figure = Figure(figsize=(10, 2.8), layout="constrained")
    for axes, low in zip(figure.subplots(1, 2), (0, 57), strict=True):
        values = pb.fast_rng(42).draw(law, 10**6, low=low)
        heights, edges = np.histogram(values, 100, (low, 100), density=True)
        energy = np.linspace(low, 100, 2000)
        axes.stairs(heights, edges, fill=True, color="#8d99ae")
        axes.plot(energy, spectrum(energy) / law.integral / law.sf(low), color="#d1495b")
        axes.set(title=f"low={low}" if low else "no bounds", xlim=(0, 100), yticks=[])
    figure.savefig(Path(__file__).parents[1] / "docs/images/tabulated.png", dpi=90)


if __name__ == "__main__":
    main()
