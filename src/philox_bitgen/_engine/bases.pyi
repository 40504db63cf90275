from numpy.random import BitGenerator
from typing_extensions import disjoint_base

@disjoint_base
class Base(BitGenerator): ...

@disjoint_base
class WordStream(Base): ...
