"""The two numbers of a GPU on which PyTorch's long random tensors depend.

docs/reference/torch_cuda.md gives the source of each card's.
"""

import re
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

from .._arguments.scalars import as_integer, is_sequence

Gpu: TypeAlias = tuple[int, int]
GpuLike: TypeAlias = str | Sequence[SupportsIndex]

# PyTorch starts threads in sets of this many, which CUDA calls thread blocks.
THREADS_IN_A_SET = 256

# Each card's number of multiprocessors, by the most threads on each.
# fmt: off
_MULTIPROCESSORS = {
    1024: {
        "T4": 40, "TITAN RTX": 72,
        "GTX 1650 desktop": 14, "GTX 1650 laptop": 16,
        "GTX 1660": 22, "GTX 1660 SUPER": 22, "GTX 1660 Ti": 24,
        "RTX 2060 6GB": 30, "RTX 2060 12GB": 34, "RTX 2060 SUPER": 34,
        "RTX 2070": 36, "RTX 2070 SUPER": 40,
        "RTX 2080": 46, "RTX 2080 SUPER": 48, "RTX 2080 Ti": 68,
    },
    1536: {
        "A10": 72, "A10G": 80, "A40": 84, "L4": 58, "L20": 92, "L40": 142, "L40S": 142,
        "RTX A4000": 48, "RTX A5000": 64, "RTX A6000": 84, "RTX 6000 Ada": 142, "RTX PRO 6000": 188,
        "RTX 3050 6GB": 18, "RTX 3050 8GB": 20, "RTX 3060": 28, "RTX 3060 Ti": 38,
        "RTX 3070": 46, "RTX 3070 Ti": 48,
        "RTX 3080 10GB": 68, "RTX 3080 12GB": 70, "RTX 3080 Ti": 80,
        "RTX 3090": 82, "RTX 3090 Ti": 84,
        "RTX 4060": 24, "RTX 4060 Ti": 34,
        "RTX 4070": 46, "RTX 4070 SUPER": 56, "RTX 4070 Ti": 60, "RTX 4070 Ti SUPER": 66,
        "RTX 4080": 76, "RTX 4080 SUPER": 80, "RTX 4090": 128, "RTX 4090 D": 114,
        "RTX 5060": 30, "RTX 5060 Ti": 36, "RTX 5070": 48, "RTX 5070 Ti": 70,
        "RTX 5080": 84, "RTX 5090": 170,
    },
    2048: {
        "P100": 56, "V100": 80, "A30": 56, "A100": 108,
        "H20": 78, "H100 PCIe": 114, "H100 SXM": 132, "H100 NVL": 132, "H200": 132, "GH200": 132,
        "B200": 148, "GB200": 152, "TITAN V": 80,
        "GTX 1060 3GB": 9, "GTX 1060 6GB": 10,
        "GTX 1070 desktop": 15, "GTX 1070 laptop": 16, "GTX 1070 Ti": 19,
        "GTX 1080": 20, "GTX 1080 Ti": 28,
    },
}
# fmt: on
CARDS = {
    name: (multiprocessors, threads)
    for threads, cards in _MULTIPROCESSORS.items()
    for name, multiprocessors in cards.items()
}
# Drivers add the socket and the memory. Only whole names count: one that merely starts alike, as
# that of a laptop's chip or of a slice of a card does, can have other numbers.
_SOCKET_AND_MEMORY = r"(pcie|sxm\d?)?(({})gb)?(pcie)?"
_OTHER_NAMES = {
    "P100": "p100" + _SOCKET_AND_MEMORY.format("12|16"),
    "V100": "v100" + _SOCKET_AND_MEMORY.format("16|32"),
    "A100": "a100" + _SOCKET_AND_MEMORY.format("40|80"),
    "H100 SXM": "h100(sxm5|80gbhbm3)",
    "H200": "h200(sxm|141gbhbm3e)",
    "GH200": "gh200(120|480)gb",
    "RTX 6000 Ada": "rtx6000adageneration",
    "RTX PRO 6000": "rtxpro6000blackwell((server|workstation)edition)?",
}
# What tells apart the cards that are sold under one name.
_VARIANT = r"(\d\d?gb|desktop|laptop|pcie|sxm|nvl)"
_HOW_TO_FIND = (
    "pass (multiprocessors, threads for each). On that card, they are the multi_processor_count "
    "and max_threads_per_multi_processor of torch.cuda.get_device_properties(0); "
    "NVIDIA's deviceQuery prints both too"
)


def read_gpu(gpu: Any) -> Gpu:
    """Accept a card's name, or its two numbers."""
    if isinstance(gpu, str):
        return CARDS[_card_named(gpu)]
    if not is_sequence(gpu) or len(gpu) != 2:
        raise TypeError(
            f"gpu must be a card's name, such as 'A100', not {gpu!r}; or {_HOW_TO_FIND}"
        )
    multiprocessors, threads = (as_integer("each number of gpu", number) for number in gpu)
    if multiprocessors < 1 or threads < THREADS_IN_A_SET:
        raise ValueError(
            f"gpu must have a multiprocessor, with at least {THREADS_IN_A_SET} threads, "
            f"not {(multiprocessors, threads)}: {_HOW_TO_FIND}"
        )
    return multiprocessors, threads


def _plain(name: str) -> str:
    """Drop case, spaces, punctuation, and the brands that drivers put first."""
    return re.sub(r"^(nvidia)?(geforce|tesla)?", "", re.sub(r"[\W_]", "", name.lower()))


_BY_PLAIN_NAME = {_plain(card): card for card in CARDS}


def _card_named(name: str) -> str:
    plain = _plain(name)
    if plain in _BY_PLAIN_NAME:
        return _BY_PLAIN_NAME[plain]
    for card, pattern in _OTHER_NAMES.items():
        if re.fullmatch(pattern, plain):
            return card
    variant = re.escape(plain) + _VARIANT
    if variants := [card for own, card in _BY_PLAIN_NAME.items() if re.fullmatch(variant, own)]:
        listed = " or ".join(map(repr, variants))
        raise ValueError(f"gpu {name!r} is ambiguous: name {listed}, or {_HOW_TO_FIND}")
    ending = f"{re.escape(plain)}{_VARIANT}?$"
    alike = [card for own, card in _BY_PLAIN_NAME.items() if plain and re.search(ending, own)]
    hint = f" Did you mean {' or '.join(map(repr, alike))}?" if alike else ""
    raise ValueError(f"gpu {name!r} is not in the table of cards, so {_HOW_TO_FIND}.{hint}")
