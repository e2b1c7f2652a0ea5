"""The shattering behind the lower bound (Definition 3 and Theorem 9).

Labels 2m and 2m + 1 share point m of each block of two coordinates. Both lead the ranking there,
and one bit of the matrix decides which comes first, without moving anything else.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_count, one_of
from lsr.rankings import order_from_ranks

PLACEMENTS = ("staggered", "even")
MAX_CHECKED_POINTS = 16


def _at(bearings: Array) -> Array:
    return np.stack([np.cos(bearings), np.sin(bearings)], axis=-1)


def _staggered(b: int) -> tuple[Array, Array]:
    """Points on half a circle, so that none are opposite. Rows are offset, so that none mirror others."""
    gap = np.pi / b
    tilt = np.sin(gap / 2) / 2
    bearings = (np.arange(b) + 0.5) * gap
    points, centres = _at(bearings), _at(bearings + gap / 4)
    spreads = tilt * np.sin(gap / 4) * (_at(bearings + np.pi / 2) + tilt * np.array([points, -points]))
    return points, np.stack([centres + spreads, centres - spreads], axis=2)


def _even(b: int, k: int) -> tuple[Array, Array]:
    """The printed placement: points all round the circle, unit rows astride each, turned to swap them."""
    bearings, apart = 2 * np.pi * np.arange(b) / b, 2 * np.pi / (100 * k)
    # Unequal offsets, so that mirror-image rows come out in a definite order and never tie.
    axes = bearings + np.array([[1], [-2]]) * apart / 100
    return _at(bearings), _at(axes[:, :, None] + [-apart / 2, apart / 2])


@dataclass(frozen=True)
class Verdict:
    subsets: int
    failures: int
    first_failure: list[int] | None


class Shattering:
    """⌊k/2⌋·⌊d/2⌋ points, block by block, and for each subset of them a matrix.

    >>> Shattering(k=4, d=2).orders([False, True])[:, :2].tolist()
    [[0, 1], [3, 2]]
    """

    def __init__(self, k: int, d: int = 2, placement: str = "staggered") -> None:
        self.k, self.d = as_count("k", k, least=2), as_count("d", d, least=2)
        self.pairs, self.blocks = self.k // 2, self.d // 2
        even = one_of("placement", placement, PLACEMENTS) == "even"
        # rows[bit, m] holds the two rows of pair m, within one block.
        self.plane, self.rows = _even(self.pairs, self.k) if even else _staggered(self.pairs)
        self.points = np.pad(np.kron(np.eye(self.blocks), self.plane), ((0, 0), (0, self.d % 2)))

    def weights(self, swapped: ArrayLike) -> Array:
        """The (k, d) matrix for one flag a point, or a stack of them. An odd last row or column is 0."""
        bits = np.asarray(swapped)
        if bits.shape[-1:] != (len(self.points),) or not np.isin(bits, (0, 1)).all():
            raise ValueError(f"swapped must hold True or False for each of the {len(self.points)} points")
        stack = bits.shape[:-1]
        rows = self.rows[bits.astype(int).reshape(*stack, self.blocks, self.pairs), np.arange(self.pairs)]
        W = np.zeros((*stack, self.k, self.d))
        W[..., : 2 * self.pairs, : 2 * self.blocks] = np.moveaxis(rows, -4, -2).reshape(
            *stack, 2 * self.pairs, -1
        )
        return W

    def orders(self, swapped: ArrayLike) -> Array:
        """(points, k): the labels at each point, best first, as that matrix really sorts them."""
        return order_from_ranks(-self.points @ np.swapaxes(self.weights(swapped), -1, -2))

    def strays(self, swapped: ArrayLike) -> Array:
        """(points, k): the places that changed although Definition 3 says they must not."""
        base = self.orders(np.zeros(len(self.points), dtype=bool))
        exchanged = base[:, [1, 0, *range(2, self.k)]]
        return self.orders(swapped) != np.where(np.asarray(swapped, dtype=bool)[..., None], exchanged, base)

    def decimals_needed(self) -> int:
        """Rows and points rounded to this many decimals rank every point as they do unrounded."""
        scores = np.moveaxis(self.rows @ self.plane.T, 0, 2).reshape(-1, 2, self.pairs)  # label, bit, point
        scores = np.concatenate([scores, np.zeros((self.k % 2, 2, self.pairs))])
        first, second = np.triu_indices(self.k, 1)
        gaps = np.abs(scores[first, :, None] - scores[second, None])
        # The two rows of a pair always share their bit.
        gaps[(first // 2 == second // 2)[:, None, None] & ~np.eye(2, dtype=bool)] = np.inf
        # Rounding moves a score by less than two units of the last decimal.
        return max(2, int(np.ceil(np.log10(4 / gaps.min()))))

    def check_every_subset(self) -> Verdict:
        n = len(self.points)
        if n > MAX_CHECKED_POINTS:
            raise ValueError(f"every subset can be checked for up to {MAX_CHECKED_POINTS} points, not {n}")
        subsets = (np.arange(2**n)[:, None] >> np.arange(n)) & 1
        batches = np.array_split(subsets, max(1, 2**n // 512))
        failed = np.concatenate([self.strays(batch).any(axis=(1, 2)) for batch in batches])
        first = np.flatnonzero(subsets[failed.argmax()]).tolist() if failed.any() else None
        return Verdict(2**n, int(failed.sum()), first)
