from collections.abc import Callable, MutableSequence
from typing import Any, Final, Literal, NamedTuple, NoReturn, ParamSpec, Self, TypeVar, final

import numpy as np
from numpy.random import BitGenerator
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from .._arguments.scalars import Shape
from .._state.position import Position

_P = ParamSpec("_P")
_R = TypeVar("_R")

def probe_float_mode(by_arithmetic: bool) -> bool: ...
def in_default_mode(function: Callable[_P, _R]) -> Callable[_P, _R]: ...
def backend() -> str: ...
def available_backends() -> tuple[str, ...]: ...
def select_backend(
    name: str, stand_ins: Literal["never", "where they pay", "always"] = "where they pay"
) -> tuple[str, str]: ...
def apply_function(name: str, values: NDArray[np.float64]) -> None: ...

class Parameter(NamedTuple):
    name: str
    least: float
    greatest: float
    typical: float
    allows_nan: bool
    overflows: bool
    is_list: bool
    is_law: bool
    is_integer: bool
    is_passed_as_integer: bool
    is_exact: bool

@final
class Sampler:
    name: Final[str]
    parameters: Final[tuple[Parameter, ...]]
    words: Final[dict[str, int]]
    spending: Final[Literal["per value", "in groups", "as needed"]]
    inlining: Final[Literal["unit", "scaled"] | None]
    quantile: Final[Sampler | None]
    has_bounds: Final[bool]
    scalars_only: Final[bool]
    draws_rows: Final[bool]

SAMPLERS: dict[str, Sampler]

def check_wrapped(parameters: tuple[Any, ...], dtype_name: str) -> None: ...

MOST_KNOTS: int
GREATEST_COUNT: float

@final
class LawTable:
    def __new__(
        cls,
        knots: ArrayLike,
        bends: ArrayLike | None,
        starts: ArrayLike,
        facts: ArrayLike,
        is_discrete: bool,
    ) -> Self: ...
    knots: Final[NDArray[np.float64]]
    bends: Final[NDArray[np.float64] | None]
    starts: Final[NDArray[np.int64]]
    facts: Final[NDArray[np.float64]]
    is_discrete: Final[bool]
    nbytes: Final[int]

@disjoint_base
class Laws:
    def __new__(cls, table: LawTable, numbers: ArrayLike) -> Self: ...
    _table: Final[LawTable]
    _numbers: Final[NDArray[np.float64]]
    _address: Final[int]

def as_laws(value: Any, name: str = "law") -> Laws: ...
def evaluate_laws(laws: Laws, function: str, name: str, value: Any) -> NDArray[np.float64]: ...
def cumulative_chances(masses: ArrayLike) -> NDArray[np.float64]: ...

@final
class Request:
    @staticmethod
    def for_later(
        sampler: Sampler,
        parameters: tuple[Any, ...],
        size: Any,
        dtype: Any,
        copy: bool,
        threads: int | None = None,
    ) -> Request: ...
    sampler: Final[Sampler]
    dtype: Final[np.dtype[Any]]
    shape: Final[Shape]
    parameters: Final[tuple[Any, ...]]
    words_per_element: Final[int]
    def cost(self, out: NDArray[Any] | None = ...) -> float: ...

@disjoint_base
class GuardedBitGenerator(BitGenerator): ...

@disjoint_base
class WordStream(GuardedBitGenerator): ...

@disjoint_base
class Drawer:
    threads: int | None
    last_correlator: Any
    def draw(
        self, sampler: Sampler, parameters: tuple[Any, ...], size: Any, dtype: Any, out: Any
    ) -> Any: ...

@final
class Eager(Drawer):
    def __new__(cls, bit_generator: BitGenerator | SmallStream, threads: int | None) -> Self: ...
    bit_generator: Final[BitGenerator]

def fill_reserved(
    sampler: Sampler,
    parameters: tuple[Any, ...],
    out: NDArray[Any],
    reserve: Callable[[int], Position],
    finish: Callable[[int, int], None] | None = None,
) -> None: ...
def draw_on_grid(
    request: Request, gpu_threads: int, reserve: Callable[[int], tuple[int, int]]
) -> NDArray[Any]: ...

@final
class Inverse(Drawer):
    def __new__(cls, u: ArrayLike, threads: int | None) -> Self: ...
    u: Final[NDArray[Any]]

def are_uniforms(values: list[NDArray[Any]], threads: int | None = 1) -> bool: ...
def are_exact(values: list[NDArray[Any]]) -> bool: ...

@final
class Lockstep(Drawer):
    def __new__(
        cls,
        keys: ArrayLike,
        offsets: ArrayLike,
        position: int,
        threads: int | None,
        base: int | None = None,
    ) -> Self: ...
    keys: Final[NDArray[np.uint64]]
    offsets: Final[NDArray[np.uint32 | np.uint64]]
    base: Final[int | None]
    position: Final[int]
    def substreams(self) -> NDArray[np.uint64]: ...
    def in_batches(
        self,
        words: int,
        ns_each: float,
        bytes_each: int,
        work: Callable[[Lockstep, int, int], None],
    ) -> None: ...

@final
class Order:
    def __init__(self, length: int, key: int, substream: int) -> None: ...
    @staticmethod
    def drawn(drawer: Eager, length: int) -> Order: ...
    length: Final[int]
    key: Final[int]
    substream: Final[int]
    @staticmethod
    def draw_first(drawer: Eager, length: int, out: NDArray[np.int64]) -> None: ...
    def items_at(self, places: NDArray[np.int64]) -> NDArray[np.int64]: ...

def shuffle_sequence(
    drawer: Eager,
    sequence: MutableSequence[Any],
    length: int,
    lasting_item: Callable[[Any, int], Any] | None,
) -> None: ...
def find_streams(
    root: tuple[int, int], keys: tuple[Any, ...], threads: int | None
) -> tuple[Any, Any, int | None]: ...
def shuffle_together(drawer: Eager, arrays: list[NDArray[Any]], axis: int) -> None: ...
def shuffle_each(drawer: Eager, arrays: list[NDArray[Any]], axis: int) -> None: ...
def draw_first_of_orders(streams: Lockstep, length: int, out: NDArray[np.int64]) -> None: ...
def rank_fastest(speeds: NDArray[np.float64], items: NDArray[np.int64], wanted: int) -> None: ...

MOST_AXES: int

@final
class Selection:
    has_tables: Final[bool]
    def key_of(self, box: list[slice]) -> list[Any]: ...
    def store(self, items: NDArray[Any], target: NDArray[Any]) -> None: ...
    def box_bytes(self, out: NDArray[Any]) -> int: ...
    def coordinates(self, box: list[slice]) -> list[Any]: ...
    shape: Final[Shape]
    is_scalar: Final[bool]

def select(shape: Shape, key: Any, out: NDArray[Any] | None = None) -> Selection: ...
def fill_part(
    whole: Request,
    start: Position,
    selection: Selection,
    out: NDArray[Any],
    threads: int | None,
    has_own_arrays: bool = False,
) -> None: ...

@final
class SmallStream:
    def __new__(cls, address: int = 0, keeper: object = None) -> Self: ...
    address: Final[int]
    @property
    def lock(self) -> Self: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *_: object) -> None: ...

C_TABLE: object
JITTED_FUNCTIONS: dict[str, int]
JITTED_LAYOUT: dict[str, int]

def raise_refusal() -> NoReturn: ...
def handle_address(bit_generator: WordStream) -> int: ...
def call_address(sampler: Sampler) -> int: ...
def small_stream_at(bit_generator: WordStream, keys: tuple[Any, ...]) -> SmallStream: ...

MIXED: Final[str]

def number_of(key: int | str | bytes) -> int: ...
def hash_keys(column: Any) -> Any: ...
