"""Tabulate the distributions of SciPy, which are known by their methods alone."""
