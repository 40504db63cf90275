"""Tabulate a density: cover it with polynomials, and then invert their integral."""
