"""Slow, exact models that the package is compared with. They never import it."""
