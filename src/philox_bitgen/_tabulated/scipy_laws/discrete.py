"""A discrete distribution of SciPy's: its chances, from its centre out to where they vanish."""

import math

import numpy as np

from ..._engine.native import GREATEST_COUNT, LawTable
from ..densities.panels import outer_masses
from ..tables import LARGEST_SMALLEST_TAIL, SMALLEST_TAIL, Floats, chances_of, table_of_rows
from .members import Member, is_rounded
from .sides import FEW_VALUES, MANY_VALUES, MOST_NOISE, MOST_VALUES, Side, noise_of

# The logarithms of a chance that is about to underflow, and of one that has.
_FAINT, _GONE = -690.0, -746.0


class _Chances:
    """A distribution's chances, in a unit that keeps those around the centre in range."""

    def __init__(self, member: Member, centre: float) -> None:
        self._member, log = member, float(member("logpmf", centre))
        self.log_unit = log if -math.inf < log < -400 else 0.0
        self._has_faded = self._has_logarithms = False

    def __call__(self, values: Floats) -> Floats:
        chances = _checked(values, self._member("pmf", values))
        if self.log_unit:
            # SciPy's pmf is often more accurate than its logpmf, so that takes over late.
            logs = np.log(chances)
            if (is_faint := logs < _FAINT).any():
                logs[is_faint] = self._member("logpmf", values[is_faint])
                self._has_faded = True
                self._has_logarithms |= bool(((logs < _GONE) & (logs > -math.inf)).any())
            chances = _checked(values, np.exp(logs - self.log_unit))
        return chances

    @property
    def underflow(self) -> float:
        """What a tail may have lost, if logpmf is only the logarithm of pmf."""
        is_lost = self._has_faded and not self._has_logarithms
        return math.exp(min(_GONE + 10 - self.log_unit, 0)) if is_lost else 0.0


def table_of_discrete(member: Member, low: float, high: float, tolerance: float) -> LawTable:
    """Return the table of one law."""
    is_whole = low <= member.low and member.high <= high
    low, high = np.ceil(max(low, member.low)), np.floor(min(high, member.high))
    if (atoms := member.atoms()) is not None:
        values, masses = atoms
        _check_values(values)
        masses = np.where((values >= low) & (values <= high), masses, 0)
        if not masses.any():
            raise ValueError("dist has no mass from low to high")
        return _table(values, masses, float(masses.sum()), SMALLEST_TAIL, None)

    centre = _centre_of(member, low, high)
    weigh = _Chances(member, centre)
    sides = Side(weigh, centre - 1, -1, centre - low), Side(weigh, centre, 1, high - centre + 1)
    expected, size = (1.0, 0.0) if is_whole else member.mass_between(low - 1, high)
    # In a far tail, a distribution function may be 1 less a rounded number.
    slack = math.inf if weigh.log_unit else 1e-14 * bool(size > 0 and is_rounded(size))
    slack = math.inf if expected == 0 else slack
    total, smallest_tail = _grow(member, sides, expected - slack, tolerance)
    smallest_tail = max(smallest_tail, weigh.underflow / total / tolerance)
    if smallest_tail > LARGEST_SMALLEST_TAIL:
        raise ValueError(_underflow_at(centre))
    values = np.arange(centre - len(sides[0].chances), centre + len(sides[1].chances))
    masses = np.concatenate([sides[0].chances[::-1], sides[1].chances])
    masses[0] += sides[0].rest
    masses[-1] += sides[1].rest

    noises = [noise_of(side.chances) for side in sides]
    noisy_tail = max(map(Side.noisy_tail, sides, noises, [tolerance] * 2)) / total
    miss = max(abs(total - expected) - slack, 0) / total
    if miss > tolerance / 2 or noisy_tail > LARGEST_SMALLEST_TAIL:
        noise = max(miss, float(np.concatenate([noises[0][::-1], noises[1]]) @ masses) / total)
        mended = _by_own_functions(member, values, masses, (low, high), noise)
        # They may share the errors of the chances, and then they are as noisy.
        if mended is None or not 0 < noise_of(mended) @ mended <= tolerance / 4 * total:
            raise ValueError(
                f"the chances of dist from {values[0]:.0f} to {values[-1]:.0f} are off by "
                f"{noise:.0e} of their sum, which is too much for a tolerance of {tolerance:g}. If "
                "that is noise, raise tolerance; or use from_weights or the generator's own method"
            )
        masses, total, noisy_tail = mended, float(mended.sum()), 0.0
    integral = total * math.exp(weigh.log_unit)
    return _table(values, masses, integral, max(smallest_tail, noisy_tail), (low, high))


def _centre_of(member: Member, low: float, high: float) -> float:
    """Return the value from low to high that is nearest to the bulk of the mass."""
    middle = member.low
    # SciPy may search for a median by summing chances, and in a heavy tail that never ends.
    if math.isinf(middle) or not 0 < member("pmf", middle) >= member("pmf", middle + FEW_VALUES):
        middle = float(member("ppf", 0.5))
    centre = float(np.clip(middle, low, high))
    _check_values(np.array([middle % 1, centre]))
    if low > high:
        raise ValueError("dist has no mass from low to high")
    return centre


def _grow(
    member: Member, sides: tuple[Side, Side], expected: float, tolerance: float
) -> tuple[float, float]:
    """Grow the sides until they have all the mass. Return that, and the smallest tail."""
    noise = max(noise_of(side.chances).max(initial=0) for side in sides)
    while True:
        total = float(sum(side.chances.sum() for side in sides))
        if total == 0 and all(len(side.chances) >= min(side.room, 2**12) for side in sides):
            raise ValueError(_underflow_at(sides[1].first))
        lacking = 1 - (total + sides[0].rest + sides[1].rest) / max(expected, 5e-324)
        tails = [side.unknown_tail(tolerance) / (total or math.nan) for side in sides]
        growing = []
        for side, tail, name in zip(sides, tails, ("low", "high"), strict=True):
            count = len(side.chances)
            if count == side.room:
                continue
            if count < MANY_VALUES:
                is_done = tail <= SMALLEST_TAIL and lacking <= tolerance / 2 + 100 * noise
                is_done = is_done and (expected < 0 or not _has_more_beyond(member, side, total))
            elif tail > LARGEST_SMALLEST_TAIL and side.is_hopeless(total):
                raise ValueError(
                    f"dist has a tail that is too long: over {LARGEST_SMALLEST_TAIL:g} of its mass "
                    f"is more than 2**23 values from {side.first:.0f}. Give {name}, or use the "
                    "generator's own method, such as rng.zipf"
                )
            else:
                is_done = tail <= LARGEST_SMALLEST_TAIL
                is_done &= lacking <= MOST_NOISE or count >= MOST_VALUES
            growing += [] if is_done else [side]
        if not growing:
            return total + sides[0].rest + sides[1].rest, max(SMALLEST_TAIL, *tails)
        for side in growing:
            side.grow()


def _has_more_beyond(member: Member, side: Side, total: float) -> bool:
    """Tell whether the distribution's own function shows a peak too faint for the total to show."""
    beyond = side.first + side.sign * np.array([len(side.chances), side.room]) - (side.sign > 0)
    own = member("sf" if side.sign > 0 else "cdf", beyond[:1])[0]
    if math.isfinite(side.room) and not is_rounded(own):
        own -= member("sf" if side.sign > 0 else "cdf", beyond[1:])[0]
    return bool(own > 2 * side.rest + (1e-14 if is_rounded(own) else SMALLEST_TAIL * total))


def _by_own_functions(
    member: Member, values: Floats, masses: Floats, bounds: tuple[float, float], noise: float
) -> Floats | None:
    """Return differences of the distribution functions, if they agree with the noisy masses."""
    if noise > MOST_NOISE:
        return None
    before, after = outer_masses(masses)
    edges = np.concatenate([[bounds[0] - 1], values[:-1], [bounds[1]]])
    # A few come first, since SciPy sums the chances anew for each if it has no formula.
    for step in max(len(values) // 16, 1), 1:
        firsts = np.arange(0, len(values), step)
        at = edges[np.append(firsts, len(values))]
        below, above = member("cdf", at), member("sf", at)
        own = np.maximum(np.where(below[1:] < 0.5, np.diff(below), -np.diff(above)), 0)
        lasts = np.append(firsts[1:], len(values)) - 1
        sums = np.append(before[firsts], after[lasts])
        allowed = 30 * noise * np.maximum(sums, SMALLEST_TAIL * masses.sum())
        if not (abs(np.concatenate(outer_masses(own)) - sums) <= allowed).all():
            return None
    return own


def _underflow_at(centre: float) -> str:
    return (
        f"dist has no mass from low to high, or its chances underflow around {centre:.0f}; if "
        "so, pass multiples of them to from_weights"
    )


def _check_values(values: Floats) -> None:
    if not ((values % 1 == 0) & (abs(values) <= GREATEST_COUNT / 2)).all():
        raise ValueError(
            "dist must take whole numbers within 5e14 of 0; for other values, tabulate their "
            "chances with from_weights, and index the values by its draws"
        )


def _checked(values: Floats, masses: Floats) -> Floats:
    is_valid = (masses >= 0) & (masses < math.inf)
    if not is_valid.all():
        first = np.argmin(is_valid)
        raise ValueError(f"the chance of {values[first]:.0f} in dist is {float(masses[first])!r}")
    return masses


def _table(
    values: Floats,
    masses: Floats,
    integral: float,
    smallest_tail: float,
    support: tuple[float, float] | None,
) -> LawTable:
    """Put all the mass beyond the smallest tail on the table's first and last value."""
    before, after = outer_masses(masses)
    kept = np.flatnonzero(np.minimum(before, after) + masses >= smallest_tail * masses.sum())
    first, last = kept[0], kept[-1]
    positive = values[masses > 0]
    # Zeros at the ends of a range that was read whole are no mere underflow, if the rest is sound.
    is_read = (values[0], values[-1]) == support and masses[masses > 0].min() > 1e-280
    if support is None or is_read:
        support = positive[0], positive[-1]
    own = masses[first : last + 1].copy()
    own[0] += before[first]
    own[-1] += after[last]
    return table_of_rows(
        chances_of(own[None]),
        np.append(values[first], values[first : last + 1]) + 0.0,
        integral,
        is_discrete=True,
        smallest_tail=smallest_tail,
        support=support,
    )
