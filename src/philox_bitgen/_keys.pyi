from typing import Any

def find_streams(
    root: tuple[int, int], keys: tuple[Any, ...], threads: int | None
) -> tuple[Any, Any]: ...
