"""Give handles and streams their methods: bind each call's arguments, and hand them on."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from numba import typeof
from numba.core import errors, types
from numba.extending import lower_builtin

from .._method_table import METHODS
from .arguments import key_type, unwrapped
from .draws import draw_for
from .internals import AbstractTemplate, AttributeTemplate, infer_getattr
from .keys import AT, LOCAL_AT
from .library import Emitter, Source, Value
from .orders import ORDERS
from .types import HANDLE, PREFIX, STREAM, SourceType

_JITTED = {name: draw for name, method in METHODS.items() if (draw := draw_for(method))} | ORDERS


def _parameters_of(name: str) -> list[inspect.Parameter]:
    return list(METHODS[name].signature.parameters.values())[1:]


def _type_at(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    if keywords or not arguments:
        raise errors.TypingError("at takes at least one key, and no keyword")
    return STREAM(*[key_type(*numbered) for numbered in enumerate(arguments)])


def _type_draw(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    declared = inspect.Signature(_parameters_of(name))
    try:
        bound = declared.bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise errors.TypingError(f"{name}: {error}") from None
    kinds = dict.fromkeys(declared.parameters, types.none)  # It stands for the default.
    for own, given in bound.items():
        if isinstance(given, types.Omitted):  # the default of the caller's own parameter
            given = types.maybe_literal(given.value) or typeof(given.value)
        if given != types.none or declared.parameters[own].default is not None:
            kinds[own] = _JITTED[name].argument_type(own, given)
    # numba puts the arguments in order by this, and cannot do so for keyword-only ones.
    ordinary = inspect.Parameter.POSITIONAL_OR_KEYWORD
    folding = inspect.Signature([inspect.Parameter(own, ordinary, default=None) for own in kinds])
    return _JITTED[name].result_type(kinds)(*kinds.values()).replace(pysig=folding)


def _lower(name: str, context: Any, builder: Any, signature: Any, values: Any) -> Value:
    emit, given = Emitter(context, builder), {}
    this, *arguments = zip(signature.args, values, strict=True)
    for parameter, argument in zip(_parameters_of(name), arguments, strict=True):
        if argument[0] == types.none and isinstance(parameter.default, float | int):
            kind = typeof(parameter.default)
            argument = kind, context.get_constant(kind, parameter.default)
        elif isinstance(argument[0], types.Optional) and parameter.default is not None:
            argument, is_present = unwrapped(emit, argument)
            emit.require(is_present, f"{parameter.name} must not be None")
        given[parameter.name] = argument
    source = Source(emit, *this)
    source.claim()
    return _JITTED[name].lower(source, given, signature.return_type)


def _template(name: str, type_call: Callable[..., Any]) -> type:
    class Template(AbstractTemplate):
        key = PREFIX + name
        prefer_literal = True

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return type_call(arguments, keywords).replace(recvr=self.this)

    return Template


_TEMPLATES = {name: _template(name, _type_at) for name in (AT, LOCAL_AT)} | {
    name: _template(name, functools.partial(_type_draw, name)) for name in _JITTED
}
for _name in _JITTED:
    lower_builtin(PREFIX + _name, SourceType, types.VarArg(types.Any))(
        functools.partial(_lower, _name)
    )


def bound_method(source: SourceType, name: str) -> Any:
    """Return the type of ``source.name``."""
    return types.BoundFunction(_TEMPLATES[name], source)


@infer_getattr
class _Attributes(AttributeTemplate):
    key = SourceType

    def generic_resolve(self, source: SourceType, name: str) -> Any:
        if name == AT and source != HANDLE:
            raise errors.TypingError("a stream has no at; give all the keys to the handle's")
        if name in METHODS and name not in _JITTED:
            raise errors.TypingError(
                f"{name} is not for jitted functions. They have the methods that draw one number, "
                "and draw, categorical, permutation and shuffle"
            )
        return bound_method(source, name) if name in _TEMPLATES else None
