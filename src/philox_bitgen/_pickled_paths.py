"""The paths that pickles hold. They are part of the saved format, so they outlive the tree.

To move something that a pickle names, change only its entry here. New pickles go on naming the
same path, so a worker with an earlier release can read them too.
"""

import importlib
import sys
from functools import partial
from types import ModuleType
from typing import Any

from ._arguments import arrays
from ._engine import native
from ._generators import generator, seeding
from ._keyed import streams
from ._lazy import base, chunked, drawn, order, taken
from ._lazy import methods as lazy_methods
from ._orders import methods as order_methods

# A module's path in pickles, and what each name in it stands for.
MOVED: dict[str, dict[str, Any]] = {
    "_backend": {"available_backends": native.available_backends, "backend": native.backend},
    "_chunked_array": {"_rebuild": chunked.rebuild},
    "_engine.arrays": {"NotANumberError": arrays.NotANumberError},
    "_fast_generator": {"FastGenerator": generator.FastGenerator},
    "_generator": {
        "Generator": generator.Generator,
        "_rebuild": generator.rebuild,
        "default_rng": seeding.default_rng,
        "truncated_normal": generator.truncated_normal,
    },
    "_lazy": {"LazySamplers": lazy_methods.LazySamplers},
    "_methods.orders": {"Orders": order_methods.Orders},
    "_order_array": {"OrderArray": order.OrderArray, "_rebuild": order.rebuild},
    "_random_array": {"RandomArray": base.RandomArray, "_rebuild": drawn.rebuild},
    "_streams": {"Streams": streams.Streams, "new_streams": streams.rebuild},
    "_taken_array": {"TakenArray": taken.TakenArray},
}
# Whole modules, which are imported only if a pickle asks for them.
RENAMED = {
    f"compat._tf_{name}": f"compat._tensorflow.{name}"
    for name in ("generator", "samplers", "seeded", "stateless")
}


def keep_pickled_paths() -> None:
    """Make the old paths importable, and the ones that new pickles name."""
    for path, members in MOVED.items():
        module = _module_at(path)
        for name, member in members.items():
            setattr(module, name, member)
            _pickle_as(member, module.__name__, name)
    for path, new_path in RENAMED.items():
        vars(_module_at(path))["__getattr__"] = partial(_look_up, new_path)


def _module_at(path: str) -> ModuleType:
    name = f"{__package__}.{path}"
    return sys.modules.setdefault(name, ModuleType(name))


def _pickle_as(member: Any, module: str, name: str) -> None:
    # A public name is pickled under the package's, and a method under its own module's.
    if member.__module__ != __package__:
        member.__module__, member.__qualname__ = module, name
    for method in vars(member).values() if isinstance(member, type) else ():
        if callable(method) and getattr(method, "__qualname__", "").startswith(f"{name}."):
            method.__module__ = module


def _look_up(path: str, name: str) -> Any:
    if name.startswith("__"):  # Tools ask every module for such names.
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__package__}.{path}"), name)
