"""Helpers and lists of cases. They use the package, and hold no test."""
