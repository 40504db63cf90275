"""`Tabulated`, and the builders of its tables."""
