"""Philox4x32-10, TensorFlow's random number generator, as a NumPy bit generator.

Start with `fast_rng`, which takes the place of ``np.random.default_rng``. For a distribution that
NumPy lacks, build a `Tabulated`. The examples in the docstrings assume ``import numpy as np`` and
``import philox_bitgen as pb``.
"""

from pathlib import Path as _Path

import numpy.random as _numpy_random

# Dask looks these two up in the package that a bit generator comes from.
from numpy import arange as arange

from . import random as random
from ._bit_generator import PhiloxTF
from ._engine.native import C_TABLE as _C_API  # noqa: F401 (compiled modules import it by this name)
from ._engine.native import available_backends, backend, hash_keys
from ._generators.generator import FastGenerator, Generator, truncated_normal
from ._generators.random_state import FastRandomState
from ._generators.seeding import default_rng, fast_rng
from ._keyed.streams import Streams
from ._lazy.base import RandomArray
from ._pickled_paths import keep_pickled_paths as _keep_pickled_paths
from ._quantiles import quantiles
from ._tabulated.law import Tabulated
from ._version import __version__ as __version__

__all__ = [
    "FastGenerator",
    "FastRandomState",
    "Generator",
    "PhiloxTF",
    "RandomArray",
    "Streams",
    "Tabulated",
    "available_backends",
    "backend",
    "default_rng",
    "fast_rng",
    "get_include",
    "hash_keys",
    "quantiles",
    "truncated_normal",
]

# Pickles and help() then name the package, whichever module defines them.
for _function in (
    available_backends,
    backend,
    default_rng,
    fast_rng,
    hash_keys,
    quantiles,
    truncated_normal,
):
    _function.__module__ = __name__
_keep_pickled_paths()
# PyMC and many loaders of checkpoints look a bit generator up there, by the name in its state.
_numpy_random.PhiloxTF = PhiloxTF  # type: ignore[attr-defined]


def get_include() -> str:
    """Return the folder to add to a compiler's include path for the package's C headers.

    Returns
    -------
    str
        The folder that holds ``philox_bitgen/samplers.h`` and
        ``philox_bitgen/philox.h``.

    Examples
    --------
    >>> from pathlib import Path
    >>> Path(pb.get_include(), "philox_bitgen", "samplers.h").is_file()
    True
    """
    return str(_Path(__file__).parent / "include")
