"""A place in the word stream."""

from typing import NamedTuple


class Position(NamedTuple):
    """The next word is word ``offset`` of the block at ``key`` and ``counter``."""

    key: int
    counter: int
    offset: int = 0

    def after(self, words: int) -> "Position":
        """Return the position that many words on, wrapping with the counter."""
        blocks, offset = divmod(self.offset + words, 4)
        return Position(self.key, (self.counter + blocks) % 2**128, offset)
