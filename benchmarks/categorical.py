"""One class for each row of logits, as when a language model picks its next tokens."""

import functools

import numpy as np

import philox_bitgen as pb

from .calls import installed
from .timing import Call, median_ns, print_header, print_row

ROWS, CLASSES = 64, 50_000


@functools.cache
def logits(rows: int) -> np.ndarray:
    """Return float32 logits, spread about as a trained model's are."""
    return 3 * np.random.default_rng(0).standard_normal((rows, CLASSES), np.float32)


def ours(rows: int) -> Call:
    """Call `categorical`."""
    return functools.partial(pb.fast_rng(1, threads=1).categorical, logits=logits(rows))


def numpy(rows: int) -> Call:
    """Take the greatest of the logits plus Gumbel noise, as people do for want of a method."""
    rng, given = np.random.default_rng(1), logits(rows)
    return lambda: (given + rng.gumbel(size=given.shape)).argmax(-1)


def torch(rows: int) -> Call:
    """Call `multinomial` on the softmax."""
    import torch

    given = torch.from_numpy(logits(rows))
    return lambda: torch.multinomial(given.softmax(-1), 1)


def jax(rows: int) -> Call:
    """Call a compiled `categorical`."""
    import jax

    draw, key = jax.jit(jax.random.categorical), jax.random.key(1)
    given = jax.numpy.asarray(logits(rows))
    return lambda: draw(key, given).block_until_ready()


def run() -> None:
    """Print each library's time for a batch."""
    makers = {
        "`categorical(logits=x)`": ours,
        "`torch.multinomial(x.softmax(-1), 1)`": torch,
        "`jax.random.categorical(key, x)`": jax,
        "NumPy: `(x + gumbel).argmax(-1)`": numpy,
    }
    calls = installed(makers, ROWS)
    times = median_ns(list(calls.values()), seconds=5)
    print_header(f"{ROWS} rows of {CLASSES:,} logits", "ms", "Times ours")
    for name, ns in zip(calls, times, strict=True):
        print_row(name, ns / 1e6, ns / times[0])
