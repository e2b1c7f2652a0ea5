"""The fast path for large samples: hand the sigmoid only the points that can matter.

A wide σ is settled by a few rows, and a narrow σ gives weight only to points near the boundary.
So the number of points in use stays about constant, and the whole sample is read about twice.
"""

from itertools import pairwise

import numpy as np

from lsr.checks import Array
from lsr.learn.pair_points import PairPoints, Verdicts
from lsr.rankings import compare, pairs

FIRST_ROWS = 2000
PLENTY = 12  # evidence, per dimension, past which more rows would not help the next σ
CACHED = 2**17  # pairs × rows that fit in the processor's cache
FEW = 2**13  # pairs × rows for which picking costs more than it saves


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
        self.whole = Verdicts(X, ranks, counts)
        if self.whole.sparse:  # each pair has only a few of the rows as it is
            self._size = n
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
        self.forget()
        return shortfall > 3

    def forget(self) -> None:
        """Pick afresh next time, as a boundary has left the points that were picked for it."""
        self._picked = None

    def prefix(self) -> Verdicts:
        return self.whole if self.rows is None else self.whole.of_rows(self.rows)

    def within(self, width: Array, w: Array, chosen: Array) -> list[PairPoints]:
        """At least the points with |w·x| < width. Each call's pairs must be among the last call's."""
        width, w = width.astype(np.float32), w.astype(np.float32)
        if self._picked is not None:
            before, examples = self._picked
            if len(chosen) < len(before):
                kept = np.searchsorted(before, chosen)
                examples = PairPoints(examples.X[kept], examples.y[kept], slice(None))
            examples = _narrowed(examples, width, w)
        else:
            # A pair's own copy of its points pays only when they are a small share of the prefix.
            share = min(0.3, 2 / w.shape[1])
            if self.whole.sparse or len(chosen) * self._size < FEW or width.min() > 2 * share:
                return list(self.prefix().blocks(chosen))
            columns, present = _true_columns(self._scan(width, w), most=share * self._size)
            if not present.size:
                return list(self.prefix().blocks(chosen))
            examples = PairPoints(
                self._X.take(columns, axis=0), self._verdicts(columns, chosen) * present, slice(None)
            )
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
        y = compare(first, second).astype(np.float32)
        return y if self._counts is None else y * self._counts[columns]


def _narrowed(examples: PairPoints, width: Array, w: Array) -> PairPoints:
    count, size, d = examples.X.shape
    if count * size < FEW:
        return examples
    columns, present = _true_columns((np.abs(examples.dot(w)) < width) & (examples.y != 0), most=size)
    flat = columns + size * np.arange(count)[:, None]
    return PairPoints(
        examples.X.reshape(-1, d).take(flat, axis=0), examples.y.take(flat) * present, slice(None)
    )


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
