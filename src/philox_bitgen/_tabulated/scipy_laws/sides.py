"""The chances on one side of a discrete distribution's centre, and the mass beyond them."""

import math
from collections.abc import Callable

import numpy as np

from ..limits import remainder_after
from ..tables import LARGEST_SMALLEST_TAIL, Floats

# How far a side goes: in any case, if its tail matters, and if it must.
FEW_VALUES, MANY_VALUES, MOST_VALUES = 2**6, 2**20, 2**23
# Chances that are off by more than this are ragged or wrong, and not noisy.
MOST_NOISE = 1e-4
_BLOCK = 2**16
# Differences of this order leave nothing of a smooth sequence, and multiply noise by this much.
_ORDER, _GAIN, _WINDOW = 16, 16_500, 16


class Side:
    """They run outward from the value `first`, in shells that double. There is room for so many."""

    def __init__(
        self, weigh: Callable[[Floats], Floats], first: float, sign: int, room: float
    ) -> None:
        self._weigh, self.first, self.sign, self.room = weigh, first, sign, room
        self.chances = np.zeros(0)
        self.rest, self.error = math.inf, math.inf
        self.grow()

    def grow(self) -> None:
        """Add a shell, and estimate the mass beyond it."""
        done = len(self.chances)
        count = int(min(max(2 * done, FEW_VALUES), self.room))
        steps = np.arange(done, count, dtype=np.float64)
        blocks = (steps[start : start + _BLOCK] for start in range(0, len(steps), _BLOCK))
        parts = [self._weigh(self.first + self.sign * block) for block in blocks]
        self.chances = chances = np.concatenate([self.chances, *parts])
        if count == self.room:
            self.rest = self.error = 0.0
            return
        octaves = np.add.reduceat(chances, 2 ** np.arange(count.bit_length() - 1))
        self._ratios = octaves[-2:] / octaves[-3:-1]
        ratio = float(self._ratios[-1]) if octaves[-1] > 0 else 0.0
        self.rest = self.error = float(octaves[-1] * ratio / (1 - ratio)) if ratio < 1 else math.inf
        if count >= MANY_VALUES and ratio < 1:
            # The first suits a power of the distance, and the second an exponential tail.
            for shells in octaves, chances[count // 2 :].reshape(32, -1).sum(axis=1):
                rest, error = remainder_after(shells)
                error += rest * ratio ** math.log2(self.room / count)
                if rest > 0 and error < self.error:
                    self.rest, self.error = rest, error

    def unknown_tail(self, tolerance: float) -> float:
        """Return the mass down to which the table would be right, if the chances are."""
        return max(1.01 * self.rest, 2 * self.error / tolerance)

    def is_hopeless(self, total: float) -> bool:
        """Tell whether the tail would still matter after the most values."""
        if len(self.chances) >= MOST_VALUES:
            return True
        is_steady = abs(self._ratios[1] / self._ratios[0] - 1) < 0.01
        left = self.rest * self._ratios[1] ** math.log2(MOST_VALUES / len(self.chances))
        return bool(is_steady and self.room > MOST_VALUES and left > LARGEST_SMALLEST_TAIL * total)

    def noisy_tail(self, noise: Floats, tolerance: float) -> float:
        """Return the greatest mass from some value outward that the noise spoils."""
        inward = self.chances[::-1] / (unit := self.chances.max(initial=5e-324))
        tails = np.cumsum(inward) + self.rest / unit
        errors = np.sqrt(np.cumsum((noise[::-1] * inward) ** 2))
        return float(1.01 * unit * tails[2 * errors > tolerance * tails].max(initial=0))


def noise_of(chances: Floats) -> Floats:
    """Return how much each chance wobbles, as a share of itself. Too few of them show none."""
    is_sound = chances > 1e-290
    logs = np.log(chances[is_sound])
    windows = (len(logs) - _ORDER) // _WINDOW
    if windows < 1:
        return np.zeros(len(chances))
    wobbles = abs(np.diff(logs, _ORDER))[: windows * _WINDOW].reshape(windows, _WINDOW)
    levels = np.median(wobbles, axis=1) / _GAIN
    # Noise changes slowly, unlike the trace of a kink or of the first few values.
    ahead = np.append(levels, [levels[-1]] * 2)
    levels = np.minimum(levels, np.minimum(ahead[1:-1], ahead[2:]))
    levels[levels > MOST_NOISE] = 0
    return np.asarray(levels.take(np.cumsum(is_sound) // _WINDOW, mode="clip"))
