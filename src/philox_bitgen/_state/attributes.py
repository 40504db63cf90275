"""Carry what a subclass adds to an object through pickles and copies."""

from typing import Any

import numpy as np

# NumPy 1 pickles a Generator without calling its bit generator's __setstate__.
_SETSTATE_IS_CALLED = np.lib.NumpyVersion(np.__version__) >= "2.0.0"


def attributes_of(owner: object, *omitted: str) -> dict[str, Any]:
    """Return the values in an object's __dict__ and __slots__, by name."""
    state: Any = object.__getstate__(owner)
    parts = state if isinstance(state, tuple) else [state]
    return {name: part[name] for part in parts for name in part or () if name not in omitted}


def set_attributes(owner: object, attributes: dict[str, Any] | None) -> None:
    """Undo ``attributes_of``."""
    for name, value in (attributes or {}).items():
        object.__setattr__(owner, name, value)


def reduce_bit_generator(
    generator: object, rebuild: Any, seed_seq: object, state: dict[str, Any]
) -> tuple[Any, ...]:
    """Return a ``__reduce__`` value with exactly one argument and a state, as NumPy 1 needs."""
    attributes = attributes_of(generator)
    if attributes and _SETSTATE_IS_CALLED:
        # Only in the state can an attribute refer back to the generator.
        state, attributes = state | {"attributes": attributes}, {}
    return rebuild, ((type(generator), seed_seq, attributes),), state
