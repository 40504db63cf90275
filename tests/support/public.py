"""Every public name, by the path under which the API reference lists it."""

import inspect

import philox_bitgen as pb
from philox_bitgen.compat import keras, mindspore, tensorflow, torch_cuda

MODULES = pb, tensorflow, keras, mindspore, torch_cuda
# Users meet these only as results, so their own names are private.
RESULT_CLASSES = map(type, [pb.quantiles(0), pb.fast_rng(1).lazy, pb.fast_rng(1).numba])

TOP_LEVEL = {f"{m.__name__}.{name}": getattr(m, name) for m in MODULES for name in m.__all__}
TOP_LEVEL |= {f"{cls.__module__}.{cls.__name__}": cls for cls in RESULT_CLASSES}


def own_members(cls):
    """Yield the members of a class that are not NumPy's, with `__call__` if it has one."""
    for name in dir(cls):
        owner = next(base for base in cls.__mro__ if name in vars(base))
        is_public = not name.startswith("_") or name == "__call__"
        if is_public and owner.__module__.startswith("philox_bitgen"):
            yield name, getattr(cls, name)


PUBLIC = TOP_LEVEL | {
    f"{path}.{name}": member
    for path, cls in TOP_LEVEL.items()
    if inspect.isclass(cls)
    for name, member in own_members(cls)
}
