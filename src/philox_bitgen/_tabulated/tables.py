"""Make tables of laws from knots, and from other tables. csrc/base/laws.h has their layout."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._engine.native import MOST_KNOTS, Laws, LawTable, cumulative_chances

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

SMALLEST_TAIL = 2.0**-128
# A source whose table would end sooner than this is refused.
LARGEST_SMALLEST_TAIL = 1e-12
BEND_TERMS = 4
# The columns of a table's facts.
TAIL, LOW, HIGH, INTEGRAL = range(4)


def check_size(name: str, knots: int) -> None:
    """Refuse a table that would be too large, before it takes any memory."""
    if knots > MOST_KNOTS:
        raise ValueError(f"{name} would make {knots} pieces, but a Tabulated can have 2**28")


def chances_of(masses: Floats) -> Floats:
    """Return the chances of the knots around each row of masses."""
    return np.concatenate([np.zeros((len(masses), 1)), cumulative_chances(masses)], axis=1)


def table_of_rows(
    chances: Floats,
    x: Floats,
    integrals: ArrayLike,
    *,
    is_discrete: bool = False,
    bends: Floats | None = None,
    smallest_tail: float = SMALLEST_TAIL,
    support: tuple[float, float] | None = None,
) -> LawTable:
    """Make a law of each row of knots, without those that change nothing.

    By default, a law's support ends at its first and last mass.
    """
    bits = chances.view(np.uint64)
    has_mass = bits[:, 1:] != bits[:, :-1]
    is_kept = np.zeros(chances.shape, bool)
    is_kept[:, 1:] = has_mass
    if is_discrete:
        is_kept[:, 0] = True
    else:
        is_kept[:, :-1] |= has_mass
    ends = np.cumsum(np.count_nonzero(is_kept, axis=1))
    starts = np.concatenate([[0], ends])
    knots = np.empty((starts[-1], 2))
    knots[:, 0], knots[:, 1] = chances[is_kept], np.broadcast_to(x, chances.shape)[is_kept]
    if is_discrete:
        knots[starts[:-1], 1] = knots[starts[:-1] + 1, 1]
    if bends is not None:
        bends = np.pad(bends * has_mass[..., None], ((0, 0), (0, 1), (0, 0)))[is_kept]
    facts = np.empty((len(chances), 4))
    facts[:, TAIL], facts[:, INTEGRAL] = smallest_tail, integrals
    facts[:, LOW], facts[:, HIGH] = support or (knots[starts[:-1], 1], knots[ends - 1, 1])
    return LawTable(knots, bends, starts, facts, is_discrete)


def selected(table: LawTable, numbers: Floats) -> tuple[LawTable, Indices]:
    """Return a table of only these laws, and their numbers in it."""
    is_used = np.zeros(len(table.facts), bool)
    is_used[numbers.astype(np.intp)] = True
    renumbered = np.asarray((np.cumsum(is_used) - 1)[numbers.astype(np.intp)])
    if is_used.all():
        return table, renumbered
    firsts, lengths = table.starts[:-1][is_used], np.diff(table.starts)[is_used]
    starts = np.concatenate([[0], np.cumsum(lengths)])
    rows = np.repeat(firsts - starts[:-1], lengths) + np.arange(starts[-1])
    bends = None if table.bends is None else table.bends[rows]
    parts = table.knots[rows], bends, starts, table.facts[is_used], table.is_discrete
    return LawTable(*parts), renumbered


def joined(tables: Sequence[LawTable]) -> LawTable:
    """Return one table with the laws of several, which are all continuous or all discrete."""
    if len(tables) == 1:
        return tables[0]
    check_size("the laws", sum(len(table.knots) for table in tables))
    bends = None
    if any(table.bends is not None for table in tables):
        straight = (np.broadcast_to(0.0, (len(table.knots), BEND_TERMS)) for table in tables)
        pairs = zip(tables, straight, strict=True)
        bends = np.concatenate([none if own.bends is None else own.bends for own, none in pairs])
    lengths = np.concatenate([[0], *(np.diff(table.starts) for table in tables)])
    return LawTable(
        np.concatenate([table.knots for table in tables]),
        bends,
        np.cumsum(lengths),
        np.concatenate([table.facts for table in tables]),
        tables[0].is_discrete,
    )


def stacked(items: Sequence[Laws]) -> tuple[LawTable, Floats]:
    """Return the table and the numbers of a stack. Items that share a table go on sharing it."""
    if not items:
        raise ValueError("laws must not be empty")
    first = items[0]
    groups: dict[LawTable, list[int]] = {}
    for i, item in enumerate(items):
        if item._table.is_discrete != first._table.is_discrete:
            raise ValueError(
                f"laws must be all continuous or all discrete, unlike laws[0] and [{i}]"
            )
        if item._numbers.shape != first._numbers.shape:
            raise ValueError(
                f"laws must have one shape, but laws[0] has {first._numbers.shape} and laws[{i}] "
                f"has {item._numbers.shape}"
            )
        groups.setdefault(item._table, []).append(i)
    numbers, parts, count = np.stack([item._numbers for item in items]), [], 0
    if len(groups) == 1:
        return first._table, numbers
    for table, places in groups.items():
        part, own = selected(table, numbers[places])
        numbers[places], count = own + count, count + len(part.facts)
        parts.append(part)
    return joined(parts), numbers
