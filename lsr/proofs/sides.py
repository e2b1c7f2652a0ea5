"""The two sides of an inequality."""

from dataclasses import dataclass
from itertools import pairwise
from math import inf

# Sides that are equal in theory are computed by different routes, and differ in their last digits.
DECIMALS = 10


@dataclass(frozen=True)
class Sides:
    """A claim that left ≤ right, with the values that the proof passes on the way."""

    left: float
    right: float
    between: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        for side in ("left", "right"):
            object.__setattr__(self, side, round(float(getattr(self, side)), DECIMALS))

    @property
    def holds(self) -> bool:
        chain = pairwise([self.left, *self.between, self.right])
        return all(lower <= upper + 2 * 10.0**-DECIMALS for lower, upper in chain)

    @property
    def ratio(self) -> float:
        """Left over right. 0 ≤ 0 says nothing about how tight a bound is, so it counts as 0."""
        if self.right > 0:
            return self.left / self.right
        return 0.0 if self.holds else inf
