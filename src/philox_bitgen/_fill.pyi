from typing import Any

from numpy.random import BitGenerator
from numpy.typing import NDArray

from ._sampler import Parameter
from ._sources import Source

def words(source: Source | BitGenerator, out: NDArray[Any]) -> None: ...
def uniform(source: Source | BitGenerator, out: NDArray[Any]) -> None: ...
def integers(source: Source | BitGenerator, out: NDArray[Any], low: int, span: int) -> None: ...
def truncated_normal(
    source: Source | BitGenerator,
    out: NDArray[Any],
    loc: Parameter,
    scale: Parameter,
    low: Parameter,
    high: Parameter,
) -> None: ...
def uniform_value(bit_generator: BitGenerator) -> float: ...
def truncated_normal_value(
    bit_generator: BitGenerator, loc: object, scale: object, low: object, high: object
) -> float | None: ...
def regime(loc: Parameter, scale: Parameter, low: Parameter, high: Parameter) -> str: ...
def first_empty_interval(
    low: Parameter, high: Parameter, itemsize: int
) -> tuple[float, float] | None: ...
