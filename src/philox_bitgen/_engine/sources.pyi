from typing_extensions import disjoint_base

@disjoint_base
class Source: ...

@disjoint_base
class Reserved(Source): ...

@disjoint_base
class InTurn(Source): ...
