"""Lazy arrays, whose values are drawn only when they are indexed."""
