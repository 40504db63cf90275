"""Complete numpydoc docstrings from shared text, so that `size` and the like are described once."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar

_Documented = TypeVar("_Documented", bound=Callable[..., Any])

_HEADINGS = "Parameters", "Returns", "Raises", "See Also", "Notes", "Examples"
_HEADING = re.compile(rf"\n({'|'.join(_HEADINGS)})\n-+\n")
_MARGIN = re.compile(r"\n *(?=\S)")
_PARAMETER = re.compile(r"^((\S.*?) : .*(?:\n +.*)*)", re.MULTILINE)


def complete(*sources: str | None) -> Callable[[_Documented], _Documented]:
    """Give a function or class the sections, and the parameters, that its docstring lacks.

    Each comes from the first source that has it. Under ``python -OO``, a docstring is None.
    """
    parsed = [_parse(source) for source in reversed(sources)]
    shared = {name: text for parts in parsed for name, text in parts.items()}

    def decorate(documented: _Documented) -> _Documented:
        parts = shared | _parse(documented.__doc__)
        entries = map(parts.get, parameter_names(documented))
        parts["Parameters"] = "\n".join(dict.fromkeys(filter(None, entries)))
        sections = [f"{h}\n{'-' * len(h)}\n{parts[h]}" for h in _HEADINGS if parts.get(h)]
        documented.__doc__ = "\n\n".join([parts.get("", ""), *sections])
        return documented

    return decorate


def complete_methods(*sources: str | None) -> Callable[[_Documented], _Documented]:
    """Do what `complete` does to each public method that a class defines."""
    decorate_one = complete(*sources)

    def decorate(cls: _Documented) -> _Documented:
        for name, member in vars(cls).items():
            function = getattr(member, "__func__", member)
            if callable(function) and not name.startswith("_"):
                decorate_one(function)
                member.__doc__ = function.__doc__
        return cls

    return decorate


def parameter_names(function: Callable[..., Any]) -> list[str]:
    """Return those of `inspect.signature`, which would take a good part of the import's time."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
        return list(inspect.signature(function).parameters)
    return list(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])


def _parse(docstring: str | None) -> dict[str, str]:
    """Return each section by its heading, each parameter by its name, and the opening under ""."""
    text = docstring or ""
    if margin := _MARGIN.search(text):  # inspect.cleandoc would take several times as long.
        text = text.replace(margin[0], "\n")
    pieces = ["", *_HEADING.split("\n" + text)]
    parts = dict(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))
    for entry, names in _PARAMETER.findall(parts.pop("Parameters", "")):
        parts |= dict.fromkeys(names.lstrip("*").split(", "), entry)
    return {name: text for name, text in parts.items() if text}
