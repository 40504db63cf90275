from typing import Literal, NamedTuple, final

class Parameter(NamedTuple):
    name: str
    least: float
    greatest: float
    typical: float
    allows_nan: bool
    overflows: bool
    is_list: bool

@final
class Sampler:
    @property
    def name(self) -> str: ...
    @property
    def parameters(self) -> tuple[Parameter, ...]: ...
    @property
    def words(self) -> dict[str, int]: ...
    @property
    def spending(self) -> Literal["per value", "in groups", "as needed"]: ...
    @property
    def scalars_only(self) -> bool: ...
    @property
    def draws_rows(self) -> bool: ...

SAMPLERS: dict[str, Sampler]
