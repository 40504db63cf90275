"""Timings of philox_bitgen beside its peers: ``python -m benchmarks --help``."""
