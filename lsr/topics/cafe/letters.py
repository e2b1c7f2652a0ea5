"""Labels, pairs and rankings as letters."""

import numpy as np

from lsr.checks import Array
from lsr.rankings import order_from_ranks, pairs


def letter(label: int) -> str:
    return chr(ord("A") + label)


def pair_names(k: int) -> list[str]:
    return [letter(i) + letter(j) for i, j in zip(*pairs(k), strict=True)]


def spelled(ranks: Array) -> list[str]:
    """Each ranking as its letters, best first: "CAB". That is far shorter to send than numbers."""
    letters = (order_from_ranks(ranks) + ord("A")).astype(np.uint8, order="C")
    return letters.view(f"S{ranks.shape[1]}").ravel().astype(str).tolist()
