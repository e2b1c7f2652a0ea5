"""A sample's verdicts, arranged by pair, at a cost that follows the comparisons that were made."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from lsr.checks import Array
from lsr.comparisons import comparisons, density, pair_index
from lsr.learn.training_set import verdicts
from lsr.rankings import compare, row_blocks

BLOCK = 2**21  # pairs × rows worked on at once, which bounds the memory
PADDING = 1.25  # pairs share a block if their numbers of points are within about this factor


@dataclass(frozen=True)
class PairPoints:
    """Points for some pairs: `X` is (m, d) if the pairs share them and (pairs, m, d) if not.

    `y` is (pairs, m): +1 where the pair's first label wins, −1 where it loses, 0 where there is no verdict.
    A weighted row has its verdicts multiplied by its weight. `places` says where these pairs are among
    those that were asked for.
    """

    X: Array
    y: Array
    places: Array | slice

    def dot(self, w: Array) -> Array:
        """(pairs, m): each pair's w·x."""
        w = w.astype(self.X.dtype, copy=False)
        return w @ self.X.T if self.X.ndim == 2 else (self.X @ w[:, :, None])[:, :, 0]

    def total(self, weights: Array) -> Array:
        """(pairs, d): each pair's weighted sum of its points."""
        return weights @ self.X if self.X.ndim == 2 else (weights[:, None, :] @ self.X)[:, 0]


class Verdicts:
    """If each row orders few of the pairs, a pair gets its own copy of the rows that order it."""

    def __init__(self, X: Array, ranks: Array, counts: Array | None = None) -> None:
        self.X, self.ranks, self.counts = X, ranks, counts
        self.pair_count, self.density = comb(ranks.shape[1], 2), density(ranks, X.shape[1])
        self.sparse = self.density < 1

    def of_rows(self, rows: Array) -> "Verdicts":
        counts = None if self.counts is None else self.counts[rows]
        return Verdicts(self.X.take(rows, axis=0), self.ranks.take(rows, axis=0), counts)

    def blocks(self, chosen: Array | None = None, most: int = BLOCK) -> Iterator[PairPoints]:
        """The points of the chosen pairs, or of all. Each pair is in one block."""
        chosen = np.arange(self.pair_count) if chosen is None else chosen
        if self.sparse:
            place = np.full(self.pair_count, -1)
            place[chosen] = np.arange(len(chosen))
            for block in self._copies:
                if (kept := (places := place[block.places]) >= 0).any():
                    some = slice(None) if kept.all() else kept
                    yield PairPoints(block.X[some], block.y[some], places[some])
        else:
            for some in row_blocks(len(chosen), len(self.X), most):
                y = verdicts(self._by_label, chosen[some])
                yield PairPoints(self.X, self._weighted(y, slice(None)), some)

    def sums(self) -> Array:
        """(pairs, d): each pair's sum of y·x."""
        sums = np.empty((self.pair_count, self.X.shape[1]))
        for block in self.blocks():
            sums[block.places] = block.total(block.y)
        return sums

    def mistakes(self, normals: Array) -> float:
        """The weight of the verdicts that these normals get wrong."""
        sides = (block.y * np.sign(block.dot(normals[block.places])) for block in self.blocks())
        return -sum(float(np.minimum(side, 0).sum(dtype=float)) for side in sides)

    def vote(self, ours: Array, theirs: Array) -> float:
        """Among the verdicts on which two sets of normals differ, our lead in standard deviations."""
        lead = differing = 0.0
        for block in self.blocks():
            first, second = (block.dot(normals[block.places]) > 0 for normals in (ours, theirs))
            y = block.y[differ := first != second].astype(float)
            lead, differing = lead + y @ np.where(first[differ], 1, -1), differing + np.abs(y).sum()
        return float(lead / np.sqrt(differing or 1))

    def _weighted(self, y: Array, rows: Array | slice) -> Array:
        return y if self.counts is None else y * self.counts[rows].astype(self.X.dtype)

    @cached_property
    def _by_label(self) -> Array:
        return np.asfortranarray(self.ranks)

    @cached_property
    def _copies(self) -> list[PairPoints]:
        rows, won, lost = comparisons(self.ranks)
        # Short integers sort several times faster.
        pairs = pair_index(won, lost, self.ranks.shape[1]).astype(np.min_scalar_type(self.pair_count))
        order, sizes = np.argsort(pairs, kind="stable"), np.bincount(pairs, minlength=self.pair_count)
        rows, y = np.r_[rows[order], 0], np.r_[compare(won, lost)[order], np.int8(0)]  # 0 pads short pairs
        starts, kinds = np.cumsum(sizes) - sizes, np.log(sizes + 16) // np.log(PADDING)
        blocks = []
        for kind in np.unique(kinds):
            alike = np.flatnonzero(kinds == kind)
            columns = np.arange(max(sizes[alike].max(), 1))
            entries = np.where(columns < sizes[alike, None], starts[alike, None] + columns, -1)
            at = rows[entries]
            blocks.append(
                PairPoints(
                    self.X.take(at, axis=0), self._weighted(y[entries], at).astype(self.X.dtype), alike
                )
            )
        return blocks
