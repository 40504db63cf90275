"""numba's types for a handle and a stream. Its cache files name these classes, so they stay."""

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


_EDITION = _edition()
HANDLE = HandleType(f"{PREFIX}handle_{_EDITION}")
STREAM = StreamType(f"{PREFIX}stream_{_EDITION}")


@register_model(HandleType)
@register_model(StreamType)
class _Model(models.StructModel):
    """`meminfo` keeps the memory alive, unless it is on the stack. `parent` came from Python."""

    def __init__(self, manager: Any, numba_type: SourceType) -> None:
        members = [
            ("meminfo", types.MemInfoPointer(types.voidptr)),
            ("address", types.voidptr),
            ("parent", types.pyobject),
        ]
        super().__init__(manager, numba_type, members)
