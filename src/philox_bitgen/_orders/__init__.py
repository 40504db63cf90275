"""Choices and shuffles that are drawn at once."""
