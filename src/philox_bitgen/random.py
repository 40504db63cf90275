"""Where Dask looks for the Generator that goes with a PhiloxTF."""

from ._generators.seeding import default_rng

__all__ = ["default_rng"]
