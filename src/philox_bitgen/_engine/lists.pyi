from typing import final

@final
class Lists:
    def tabulate(self, start: int, stop: int) -> None: ...
