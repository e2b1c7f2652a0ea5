"""What /lower-bound reads from its link, and the check that it keeps for all visitors."""

from functools import lru_cache

from lsr.geometry.shatter import Shattering, Verdict
from lsr.ui.experiment import CACHED


def parse_subset(text: str, n: int) -> list[int]:
    if len(text) != n or set(text) - {"0", "1"}:
        raise ValueError(f"it needs a 0 or a 1 for each of the {n} points")
    return [int(bit) for bit in text]


@lru_cache(maxsize=CACHED)
def check_every_subset(k: int, d: int, placement: str) -> Verdict:
    return Shattering(k, d, placement).check_every_subset()
