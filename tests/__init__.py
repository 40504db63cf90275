"""Folders of tests mirror the package. `support` and `oracles` have what they share."""
