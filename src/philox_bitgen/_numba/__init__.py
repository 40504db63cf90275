"""Teach numba about `Generator.numba`. It is imported when numba first meets a handle.

The methods are written as LLVM IR, and not as overloads, for two reasons. An overload would inherit
its caller's ``fastmath``. And numba would count references around each call of one, with atomic
instructions that cost more than a draw.
"""

from . import boxing, escapes, hooks, methods  # noqa: F401 (they register themselves)
from .types import HANDLE, LAWS, STREAM

__all__ = ["HANDLE", "LAWS", "STREAM"]
