"""A place in the word stream, and its spelling as 32-bit words."""

from typing import NamedTuple

from numpy.random import SeedSequence

from .._arguments.words import split_words

# "PhTF": sets sequences derived from a position apart from those of plain seeds.
_DERIVED_SEED_TAG = 0x50685446


class Position(NamedTuple):
    """The next word is word ``offset`` of the block at ``key`` and ``counter``."""

    key: int
    counter: int
    offset: int = 0

    def after(self, words: int) -> "Position":
        """Return the position that many words on, wrapping with the counter."""
        blocks, offset = divmod(self.offset + words, 4)
        return Position(self.key, (self.counter + blocks) % 2**128, offset)

    def words(self) -> list[int]:
        """Return the key's two words, the counter's four and the offset."""
        return [*split_words(self.key, 2), *split_words(self.counter, 4), self.offset]

    def derived_seed_sequence(self) -> SeedSequence:
        """Return the sequence of a generator that starts here without a seed."""
        return SeedSequence([_DERIVED_SEED_TAG, *self.words()])
