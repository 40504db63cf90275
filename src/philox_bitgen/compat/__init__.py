"""Other frameworks' random tensors, bit for bit, without the frameworks.

These samplers call the system's libm, as the frameworks do, so equality holds where the libm
is the same.
"""

from . import keras, mindspore, tensorflow

__all__ = ["keras", "mindspore", "tensorflow"]
