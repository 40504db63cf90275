"""Where Dask looks for the Generator that goes with a PhiloxTF."""

from ._generator import default_rng

__all__ = ["default_rng"]
