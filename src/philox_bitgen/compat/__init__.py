"""Other frameworks' random tensors, without the frameworks.

The normals of `keras`, `mindspore` and `tensorflow` call the system's libm, as those frameworks do,
so they are equal where the libm is the same.
"""

from . import keras, mindspore, tensorflow, torch_cuda

__all__ = ["keras", "mindspore", "tensorflow", "torch_cuda"]
