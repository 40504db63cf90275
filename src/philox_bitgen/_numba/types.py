"""numba's types for a handle, a stream and laws. Its cache files name these classes."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from numba.core import types
from numba.extending import models, register_model

from .._engine.native import JITTED_LAYOUT
from .._method_table import METHODS
from .._version import __version__

PREFIX = "philox_bitgen_"


def _edition() -> str:
    """Name all that a compiled function takes in, since numba's cache looks only at type names."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    calls = [
        (m.name, m.sampler.name, m.arguments, m.function.__defaults__, m.function.__kwdefaults__)
        for m in METHODS.values()
        if m.sampler
    ]
    digest = hashlib.sha256(repr((sources, calls, JITTED_LAYOUT)).encode()).hexdigest()
    return f"{__version__}_{digest[:8]}"


def has_sources(kinds: Iterable[Any]) -> bool:
    """Tell whether any of these types is ours, or holds one, as a jitclass or a list may."""
    # Such a type has the names of its members' types in its own.
    return any(PREFIX in str(kind) for kind in kinds)


class SourceType(types.Type):
    """What can be drawn from."""


class HandleType(SourceType):
    """Its address is that of a philox_handle."""


class StreamType(SourceType):
    """Its address is that of a philox_owned_rng or, on the stack, of a philox_rng."""


class TabulatedType(types.Type):
    """A Tabulated. No rule for threads concerns it, so its name lacks the prefix."""

    def __init__(self, is_discrete: bool) -> None:
        self.is_discrete = is_discrete
        kind = "discrete" if is_discrete else "continuous"
        super().__init__(f"{type(self).__name__}_{kind}_{_EDITION}")


class LawType(TabulatedType):
    """It has no axis. Its address is that of a philox_law_record."""


class LawsType(TabulatedType):
    """It has one axis. Its address is that of a philox_law."""


_EDITION = _edition()
HANDLE = HandleType(f"{PREFIX}handle_{_EDITION}")
STREAM = StreamType(f"{PREFIX}stream_{_EDITION}")
# By whether they are discrete, and by their number of axes.
LAWS = {
    (is_discrete, axes): kind(is_discrete)
    for is_discrete in (False, True)
    for axes, kind in enumerate([LawType, LawsType])
}


@register_model(HandleType)
@register_model(StreamType)
@register_model(LawType)
@register_model(LawsType)
class _Model(models.StructModel):
    """`meminfo` keeps the memory alive, unless it is on the stack. `parent` came from Python."""

    def __init__(self, manager: Any, numba_type: types.Type) -> None:
        members = [
            ("meminfo", types.MemInfoPointer(types.voidptr)),
            ("address", types.voidptr),
            ("parent", types.pyobject),
        ]
        super().__init__(manager, numba_type, members)
