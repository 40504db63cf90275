from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray
from typing_extensions import Buffer, disjoint_base

from ._arguments import ShapeLike
from ._engine.bases import WordStream
from ._state.position import Position

_Integers: TypeAlias = SupportsIndex | Sequence[SupportsIndex] | NDArray[np.integer[Any]]

@disjoint_base
class PhiloxTF(WordStream):
    def __init__(
        self,
        seed: _Integers | ISeedSequence | None = None,
        counter: _Integers | None = None,
        key: _Integers | None = None,
    ) -> None: ...
    @property
    def key(self) -> int: ...
    @property
    def counter(self) -> int: ...
    @property
    def offset(self) -> int: ...
    @property
    def state(self) -> dict[str, Any]: ...
    @state.setter
    def state(self, value: Mapping[str, Any]) -> None: ...
    def advance(self, delta: SupportsIndex) -> Self: ...
    def jumped(
        self,
        step: SupportsIndex = 1,
        *,
        stride: SupportsIndex = ...,
        jumps: SupportsIndex | None = None,
    ) -> Self: ...
    def spawn(self, n_children: SupportsIndex) -> list[Self]: ...
    @overload  # type: ignore[override]
    def random_raw(self, size: None = None, output: Literal[True] = True) -> int: ...
    @overload
    def random_raw(self, size: ShapeLike, output: Literal[True] = True) -> NDArray[np.uint64]: ...
    @overload
    def random_raw(self, size: ShapeLike | None, output: Literal[False]) -> None: ...
    @overload
    def random_raw(self, size: None = None, *, output: Literal[False]) -> None: ...
    def to_bytes(self, byteorder: Literal["little", "big", "native"] = "little") -> bytes: ...
    @classmethod
    def from_bytes(cls, data: Buffer) -> Self: ...

def reserve(generator: PhiloxTF, words: int) -> Position: ...
