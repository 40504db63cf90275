"""Interleave related streams word by word, and run TestU01's SmallCrush on the result.

Needs a C compiler and Debian's libtestu01-0-dev, from non-free. CFLAGS can say where that is.
"""

import argparse
import contextlib
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

import philox_bitgen as pb

Family = Callable[[int], list[pb.PhiloxTF]]


def keyed(*keys: int) -> pb.PhiloxTF:
    """Return the stream of the keys."""
    return pb.fast_rng(1).at(*keys).bit_generator


def swapped_pairs(count: int) -> list[pb.PhiloxTF]:
    """Return the streams of the least pairs of keys, each beside that of its mirror image."""
    pairs = [(i, j) for i in range(count) for j in range(i)][: count // 2]
    return [keyed(*keys) for pair in pairs for keys in (pair, pair[::-1])]


UNKEYED: dict[str, Family] = {
    "`jumped(i)`": lambda count: [pb.PhiloxTF(1).jumped(i) for i in range(count)],
    "`spawn`": lambda count: pb.PhiloxTF(1).spawn(count),
    "seeds 0, 1, 2, ...": lambda count: [pb.PhiloxTF(seed) for seed in range(count)],
}
KEYED: dict[str, Family] = {
    "`at(0, id)`": lambda count: [keyed(0, i) for i in range(count)],
    "`at(day, 0)`": lambda count: [keyed(day, 0) for day in range(count)],
    "`at(i, j)` beside `at(j, i)`": swapped_pairs,
}
STREAM_COUNTS = (2, 16, 1024)
# TestU01 calls a p-value suspect beyond 0.001, and a clear failure beyond this.
FAILURE = 1e-10


def smallcrush(program: Path, streams: list[pb.PhiloxTF]) -> list[float]:
    """Return the battery's p-values."""
    with subprocess.Popen(
        [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as run:
        with contextlib.suppress(BrokenPipeError):
            while True:
                words = [stream.random_raw(2**21 // len(streams)) for stream in streams]
                run.stdin.write(np.array(words, np.uint32).tobytes("F"))
        lines = run.stdout.read().decode().splitlines()
    return [float(line.split()[1]) for line in lines if line.startswith("p-value ")]


def report(name: str, program: Path, streams: list[pb.PhiloxTF]) -> bool:
    """Print a row of the table, and return whether the streams pass."""
    p_values = smallcrush(program, streams)
    tails = [min(p, 1 - p) for p in p_values]
    suspect = sum(tail < 0.001 for tail in tails)
    cells = (
        name,
        len(streams),
        f"{suspect} of {len(tails)}",
        f"{min(p_values):.2g}",
        f"{max(p_values):.4f}",
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return min(tails) > FAILURE


def main() -> int:
    """Print a Markdown table. Fail if a family does, or if the overlapping control passes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keyed", action="store_true", help="test only the streams of `at`")
    families = KEYED if parser.parse_args().keyed else UNKEYED | KEYED
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "smallcrush"
        source, flags = Path(__file__).with_suffix(".c"), shlex.split(os.environ.get("CFLAGS", ""))
        subprocess.run(["cc", "-O2", *flags, source, "-o", program, "-ltestu01"], check=True)
        print("| Streams | Count | Suspect p-values | Least | Greatest |\n|---|---|---|---|---|")
        passes = [
            report(name, program, family(count))
            for name, family in families.items()
            for count in STREAM_COUNTS
        ]
        overlapping = [pb.PhiloxTF(1).jumped(i, stride=1) for i in range(2)]
        control_passes = report("control: `jumped(i, stride=1)`", program, overlapping)
    return 0 if all(passes) and not control_passes else 1


if __name__ == "__main__":
    sys.exit(main())
