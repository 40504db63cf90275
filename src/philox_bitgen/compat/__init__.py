"""Other frameworks' random tensors, bit for bit, without the frameworks.

These samplers call the system's libm, as the frameworks do, so equality holds where the libm
is the same.
"""

import sys as _sys

from . import keras, mindspore, tensorflow

__all__ = ["keras", "mindspore", "tensorflow"]

# Saved pickles know these modules by other names.
for _name in ("generator", "samplers", "seeded", "stateless"):
    _sys.modules[f"{__name__}._tf_{_name}"] = _sys.modules[f"{__name__}._tensorflow.{_name}"]
