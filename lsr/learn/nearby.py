"""The fast path for large samples: hand the sigmoid only the points that can matter.

A wide σ is settled by a few rows, and a narrow σ gives weight only to points near the boundary.
So the number of points in use stays about constant, and the whole sample is read about twice.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lsr.checks import Array
from lsr.learn.training_set import verdicts
from lsr.rankings import compare, pairs

FIRST_ROWS = 2000
PLENTY = 12  # evidence, per dimension, past which more rows would not help the next σ
BLOCK = 2**21  # pairs × rows worked on at once, which bounds the memory
CACHED = 2**17  # pairs × rows that fit in the processor's cache
FEW = 2**13  # pairs × rows for which picking costs more than it saves


@dataclass(frozen=True)
class PairPoints:
    """Points for some pairs: `X` is (m, d) if the pairs share them and (pairs, m, d) if not.

    `y` is (pairs, m): +1 where the pair's first label wins, −1 where it loses, 0 where there is no verdict.
    A weighted row has its verdicts multiplied by its weight.
    """

    X: Array
    y: Array

    def dot(self, w: Array) -> Array:
        """(pairs, m): each pair's w·x."""
        return w @ self.X.T if self.X.ndim == 2 else (self.X @ w[:, :, None])[:, :, 0]

    def total(self, weights: Array) -> Array:
        """(pairs, d): each pair's weighted sum of its points."""
        return weights @ self.X if self.X.ndim == 2 else (weights[:, None, :] @ self.X)[:, 0]


class Nearby:
    """A random prefix of the sample that grows on demand, and the part of it near each boundary."""

    def __init__(self, X: Array, ranks: Array, rng: np.random.Generator, counts: Array | None = None) -> None:
        n, d = X.shape
        self._plenty: float = PLENTY * (d + 4)
        self._size = min(n, max(FIRST_ROWS, 4 * PLENTY * (d + 4)))
        if counts is not None:  # heavy rows make a prefix noisier than its evidence suggests
            typical = float(counts @ counts / counts.sum())
            self._size = min(n, int(self._size * typical / counts.mean()) + 1)
            self._plenty *= typical
        self._order = rng.permutation(n) if self._size < n else np.arange(n)
        self._X, self._ranks = X.take(self._order, axis=0), np.ascontiguousarray(ranks)
        self._counts = None if counts is None else counts[self._order].astype(np.float32)
        self._picked: tuple[Array, PairPoints] | None = None

    @property
    def rows(self) -> Array | None:
        """The rows in the prefix, or None once it is the whole sample."""
        return self._order[: self._size] if self._size < len(self._X) else None

    def grow(self, evidence: Array) -> bool:
        """Lengthen the prefix if the weakest pair needs it. True if this σ should be done again."""
        shortfall = self._plenty / max(float(evidence.min()), 1.0)
        if self.rows is None or shortfall <= 1:
            return False
        self._size = int(self._size * np.clip(1.5 * shortfall, 2, 8))
        if 1.5 * self._size > len(self._X):
            self._size = len(self._X)
        self._picked = None
        return shortfall > 3

    def everything(self, chosen: Array) -> list[PairPoints]:
        """The whole prefix, for the chosen pairs in blocks."""
        ranks = np.asfortranarray(self._ranks.take(self._order[: self._size], axis=0))
        blocks = np.array_split(chosen, min(len(chosen), 1 + len(chosen) * self._size // BLOCK))
        prefix = slice(self._size)
        return [
            PairPoints(self._X[prefix], self._weighted(verdicts(ranks, block), prefix)) for block in blocks
        ]

    def within(self, width: Array, w: Array, chosen: Array) -> list[PairPoints]:
        """At least the points with |w·x| < width. Each call's pairs must be among the last call's."""
        width, w = width.astype(np.float32), w.astype(np.float32)
        if self._picked is not None:
            before, examples = self._picked
            if len(chosen) < len(before):
                kept = np.searchsorted(before, chosen)
                examples = PairPoints(examples.X[kept], examples.y[kept])
            examples = _narrowed(examples, width, w)
        else:
            # A pair's own copy of its points pays only when they are a small share of the prefix.
            share = min(0.3, 2 / w.shape[1])
            if len(chosen) * self._size < FEW or width.min() > 2 * share:
                return self.everything(chosen)
            columns, present = _true_columns(self._scan(width, w), most=share * self._size)
            if not present.size:
                return self.everything(chosen)
            examples = PairPoints(self._X.take(columns, axis=0), self._verdicts(columns, chosen) * present)
        self._picked = chosen, examples
        return [examples]

    def _scan(self, width: Array, w: Array) -> Array:
        inside = np.empty((len(w), self._size), dtype=bool)
        for start, stop in pairwise([*range(0, self._size, max(256, CACHED // len(w))), self._size]):
            margins = w @ self._X[start:stop].T
            np.less(np.abs(margins, out=margins), width, out=inside[:, start:stop])
        return inside

    def _verdicts(self, columns: Array, chosen: Array) -> Array:
        k = self._ranks.shape[1]
        starts = self._order.take(columns) * k
        first, second = (self._ranks.take(starts + label[chosen, None]) for label in pairs(k))
        return self._weighted(compare(first, second).astype(np.float32), columns)

    def _weighted(self, y: Array, rows: Array | slice) -> Array:
        return y if self._counts is None else y * self._counts[rows]


def _narrowed(examples: PairPoints, width: Array, w: Array) -> PairPoints:
    count, size, d = examples.X.shape
    if count * size < FEW:
        return examples
    columns, present = _true_columns((np.abs(examples.dot(w)) < width) & (examples.y != 0), most=size)
    flat = columns + size * np.arange(count)[:, None]
    return PairPoints(examples.X.reshape(-1, d).take(flat, axis=0), examples.y.take(flat) * present)


def _true_columns(mask: Array, most: float) -> tuple[Array, Array]:
    """Each row's true columns, padded to one length, and which are real. Empty if a row has over `most`."""
    count, size = mask.shape
    if np.count_nonzero(mask) > most * count:
        return np.empty(0), np.empty(0)
    flat = np.flatnonzero(mask)
    starts = size * np.arange(count + 1)
    lengths = np.diff(np.searchsorted(flat, starts))
    if lengths.max() > most:
        return np.empty(0), np.empty(0)
    present = np.arange(max(lengths.max(), 1)) < lengths[:, None]
    columns = np.zeros(present.shape, dtype=np.intp)
    columns[present] = flat - np.repeat(starts[:-1], lengths)
    return columns, present
