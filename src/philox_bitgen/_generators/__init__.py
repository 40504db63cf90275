"""The generators, which put every method together."""
