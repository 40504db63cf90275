"""Look for narrow peaks and gaps between the panels' nodes, on a fine grid."""

import math

import numpy as np

from ..tables import Floats
from .panels import Panels, horner, in_powers
from .source import Density

# Grids start at this odd share of a step, so that they meet no round number where a density jumps.
ODD_SHARE = 0.4142135623730951
FARTHEST = 2.0**40
NEAR_ZERO = 1e-30
_FINITE_STEPS = 2**17
_FINE_RATIO, _COARSE_RATIO = 1 + 2.0**-10, 1 + 2.0**-6
_BLOCK = 2**16


class Scan:
    """The density on a grid that has a point in any peak that the manual promises to find."""

    def __init__(self, density: Density, low: float, high: float, is_fine_near_zero: bool) -> None:
        if math.isfinite(low) and math.isfinite(high):
            shares = (np.arange(_FINITE_STEPS) + ODD_SHARE) / _FINITE_STEPS
            x = low * (1 - shares) + high * shares
        else:
            near = _geometric(
                1e-307, NEAR_ZERO, _FINE_RATIO if is_fine_near_zero else _COARSE_RATIO
            )
            sizes = np.concatenate([near, _geometric(NEAR_ZERO, FARTHEST, _FINE_RATIO)])
            x = np.concatenate([-sizes[::-1], sizes])
        self.x = x = x[(x > low) & (x < high)]
        blocks = [density(x[first : first + _BLOCK]) for first in range(0, len(x), _BLOCK)]
        self.logs = np.concatenate([[], *blocks])
        self.steps = abs(np.gradient(x)) if len(x) > 1 else np.zeros(len(x))

    def surprises(self, panels: Panels, log_allowed: Floats) -> Floats:
        """Return places at which panels that are not yet scanned miss more mass than allowed."""
        owners = np.minimum(np.searchsorted(panels.end, self.x), len(panels) - 1)
        points = np.flatnonzero(~panels.is_scanned[owners] & (self.x < panels.end[owners]))
        owners, logs = owners[points], self.logs[points]
        is_broken = ~(logs < math.inf)
        logs[is_broken] = -math.inf
        highest = np.maximum(logs, panels.log_peak[owners])
        log_steps = np.log(np.minimum(self.steps[points], panels.width[owners]))
        allowed = np.exp(log_allowed[owners] - log_steps - highest)
        matters = np.flatnonzero(allowed < 1)
        x, owners, highest = self.x[points[matters]], owners[matters], highest[matters]

        used, which = np.unique(owners, return_inverse=True)
        shares = (x - panels.start[owners]) / panels.width[owners]
        peaks = np.exp(panels.log_peak[owners] - highest)
        expected = horner(in_powers(panels.values[used]), which, shares) * peaks
        misses = abs(np.exp(logs[matters] - highest) - expected)
        noise = (100 * panels.roughness + 8 / panels.ulps)[owners] * peaks
        is_missed = misses > np.maximum(allowed[matters], noise)
        sizes = np.where(is_missed, np.log(misses) + highest, -math.inf)
        # Take the worst of each run of neighbours in one panel.
        is_apart = (np.diff(points[matters]) > 1) | (np.diff(owners) > 0)
        is_missed[1:] &= is_apart | (sizes[1:] >= sizes[:-1])
        is_missed[:-1] &= is_apart | (sizes[:-1] > sizes[1:])
        return np.asarray(x[is_missed])


def _geometric(first: float, end: float, ratio: float) -> Floats:
    step = math.log(ratio)
    return np.asarray(np.exp(np.arange(math.log(first) + ODD_SHARE * step, math.log(end), step)))
