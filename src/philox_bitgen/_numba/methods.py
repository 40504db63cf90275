"""Give handles and streams their methods, for numba's type inference."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from numba.core import errors, types
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    signature,
)

from .._method_table import METHODS, Method
from .arguments import JITTED, argument_type, key_type, python_signature, result_type
from .keys import AT, LOCAL_AT
from .types import HANDLE, PREFIX, STREAM, SourceType


def _type_at(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    if keywords or not arguments:
        raise errors.TypingError("at takes at least one key, and no keyword")
    return signature(STREAM, *[key_type(*numbered) for numbered in enumerate(arguments)])


def _type_draw(method: Method, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    declared = python_signature(method)
    try:
        given = declared.bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise errors.TypingError(f"{method.name}: {error}") from None
    kinds = {
        name: argument_type(method, parameter, given[name]) if name in given else types.none
        for name, parameter in declared.parameters.items()
    }
    # numba puts the arguments in order by this, and cannot do so for keyword-only ones.
    ordinary = inspect.Parameter.POSITIONAL_OR_KEYWORD
    folding = inspect.Signature([inspect.Parameter(name, ordinary, default=None) for name in kinds])
    return signature(result_type(method, kinds), *kinds.values()).replace(pysig=folding)


def _template(name: str, type_call: Callable[..., Any]) -> type:
    class Template(AbstractTemplate):
        key = PREFIX + name
        prefer_literal = True

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return type_call(arguments, keywords).replace(recvr=self.this)

    return Template


_TEMPLATES = {name: _template(name, _type_at) for name in (AT, LOCAL_AT)} | {
    name: _template(name, functools.partial(_type_draw, method)) for name, method in JITTED.items()
}


def bound_method(source: SourceType, name: str) -> Any:
    """Return the type of ``source.name``."""
    return types.BoundFunction(_TEMPLATES[name], source)


@infer_getattr
class _Attributes(AttributeTemplate):
    key = SourceType

    def generic_resolve(self, source: SourceType, name: str) -> Any:
        if name == AT and source != HANDLE:
            raise errors.TypingError("a stream has no at; give all the keys to the handle's")
        if name in METHODS and name not in JITTED:
            raise errors.TypingError(
                f"{name} is not for jitted functions. They have the methods that draw one number, "
                "and categorical, permutation and shuffle"
            )
        return bound_method(source, name) if name in _TEMPLATES else None
