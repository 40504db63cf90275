"""A position in the stream, and the forms in which generators are saved."""
