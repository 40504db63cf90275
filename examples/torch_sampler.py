"""Shuffle 10**9 indices over several ranks and loader workers, and resume in mid-epoch.

A checkpoint is two integers: the epoch, and how many items all ranks have used. No list of indices
is ever held, and the job may resume with another number of ranks.
"""

import itertools
from collections.abc import Iterator

import torch
from torch.utils.data import DataLoader, Dataset, Sampler

import philox_bitgen as pb

ITEMS, SEED, BATCH = 10**9, 7, 256


class ShuffledSampler(Sampler[int]):
    """One rank's share of an epoch, after the items that were used. Shares are equally long."""

    def __init__(self, length: int, epoch: int, used: int, rank: int, ranks: int) -> None:
        self.order = pb.fast_rng(SEED).at("epoch", epoch).lazy.permutation(length)
        self.places = range(used + rank, length - (length - used) % ranks, ranks)

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[int]:
        for start in range(0, len(self), 4096):
            places = self.places[start : start + 4096]
            yield from self.order[places.start : places.stop : places.step].tolist()


class Indices(Dataset[int]):
    """Stands in for real data: each item is its own index."""

    def __len__(self) -> int:
        return ITEMS

    def __getitem__(self, index: int) -> int:
        return index


def train(epoch: int, used: int, ranks: int, steps: int) -> torch.Tensor:
    """Return the items that the ranks load in that many steps, in the epoch's order."""
    shares = []
    for rank in range(ranks):  # In a real job, each is a process.
        sampler = ShuffledSampler(ITEMS, epoch, used, rank, ranks)
        loader = DataLoader(Indices(), BATCH, sampler=sampler, num_workers=2)
        shares.append(torch.cat(list(itertools.islice(loader, steps))))
    return torch.stack(shares, 1).flatten()


def main() -> None:
    """Stop a job of two ranks, resume it on four, and compare with a job that never stopped."""
    epoch, used = 3, 5_000_000
    before = train(epoch, used, ranks=2, steps=4)
    print(f"checkpoint: epoch {epoch}, {used + len(before):,} of {ITEMS:,} items used")
    resumed = torch.cat([before, train(epoch, used + len(before), ranks=4, steps=3)])
    print("first items:", resumed[:4].tolist())
    print(f"distinct items: {len(resumed.unique())} of {len(resumed)}")
    print("the same as without a stop:", torch.equal(resumed, train(epoch, used, 1, steps=20)))


if __name__ == "__main__":
    main()
