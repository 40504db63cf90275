"""Check the fields of a pickle as it is loaded."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def checking_fields(class_name: str) -> Iterator[None]:
    """Turn the complaints about arguments into one kind of error, about the saved object."""
    try:
        yield
    except (IndexError, OverflowError, TypeError, ValueError) as error:
        raise ValueError(f"this saved {class_name} has a wrong field: {error}") from None
