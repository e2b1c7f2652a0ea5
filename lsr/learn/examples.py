"""What the learners read and what they yield."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_matrix, as_ranks, as_sample_weight
from lsr.rankings import compare, pairs, row_blocks, unit

MOST_REPEATS = 1e9  # larger weights are scaled down, to keep their sums within single precision


@dataclass(frozen=True)
class Step:
    """The (pairs, d) normals after one `action`: "start", "narrow", "update" or "average".

    The step could look at the sample's `rows` (None for all), and used those with |w·x| < `width`.
    """

    normals: Array
    width: float
    action: str
    rows: Array | None = None


@dataclass(frozen=True)
class Learner:
    """A way to learn every pair's halfspace. List it in `halfspaces.LEARNERS` to offer it everywhere.

    `steps(X, ranks, eta, rng, counts)` yields a `Step` at a time, and the last holds the answer. X has a
    root-mean-square entry of 1; `eta` and the rows' weights `counts` may be None. `whose` names the learner
    in a sentence, and `pseudocode` has a line for each action of a `Step` that it uses, in their order.
    """

    title: str
    whose: str
    pseudocode: tuple[str, ...]
    steps: Callable[[Array, Array, float | None, np.random.Generator, Array | None], Iterator[Step]]


@dataclass(frozen=True)
class Examples:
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


def as_examples(X: ArrayLike, ranks: ArrayLike) -> tuple[Array, Array]:
    points, places = as_matrix("X", X), as_ranks("ranks", ranks)
    if len(points) != len(places):
        raise ValueError(f"X has {len(points)} rows, but ranks has {len(places)}")
    return points, places


def weighted_examples(
    X: ArrayLike, ranks: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array | None]:
    """The rows of positive weight, and how many rows each counts as: None if each counts as one.

    The learners stop when their rows run out of evidence, so the scale of the weights matters. Weights
    that average less than 1 are shares and not counts, and are scaled up to average 1.
    """
    points, places = as_examples(X, ranks)
    if sample_weight is None:
        return points, places, None
    weights = as_sample_weight(sample_weight, len(points))
    if not (kept := weights > 0).all():
        points, places, weights = points[kept], places[kept], weights[kept]
    shares = weights / weights.max()
    counts = shares * np.clip(weights.max(), 1 / shares.mean(), MOST_REPEATS)
    return points, places, None if np.allclose(counts, 1, rtol=1e-12, atol=0) else counts


def verdicts(ranks: Array, chosen: Array | slice = slice(None)) -> Array:
    """`pair_labels` transposed, for the chosen pairs. Taking whole rows is several times quicker."""
    first, second = pairs(ranks.shape[1])
    by_label = np.ascontiguousarray(ranks.T)
    return compare(by_label[first[chosen]], by_label[second[chosen]])


def ordered_shares(ranks: Array, counts: Array | None = None) -> Array:
    """For each pair, the share of the rows that put one of its labels before the other."""
    total = np.zeros(len(pairs(ranks.shape[1])[0]))
    for rows in row_blocks(len(ranks), len(total)):
        ordered = np.abs(verdicts(ranks[rows]))
        total += ordered.sum(axis=1, dtype=np.int32) if counts is None else ordered @ counts[rows]
    return total / (len(ranks) if counts is None else counts.sum())


def unit_scale(X: Array, counts: Array | None = None) -> tuple[Array, float]:
    """X in single precision with a root-mean-square entry of 1, and what it was divided by."""
    largest = float(max(X.max(), -X.min())) or 1.0
    scaled = np.divide(X, largest, out=np.empty(X.shape, dtype=np.float32), casting="same_kind")
    weighted = scaled if counts is None else scaled * np.sqrt(counts / counts.mean())[:, None]
    spread = float(np.linalg.norm(weighted) / np.sqrt(X.size)) or 1.0
    scaled /= spread
    return scaled, largest * spread


def directions(vectors: Array) -> Array:
    """Unit rows. Where the data prefers no direction, the first axis is as good as any."""
    normals = unit(vectors.astype(float))
    normals[~normals.any(axis=1), 0] = 1
    return normals


def row_dots(a: Array, b: Array) -> Array:
    """The dot products of matching rows, as a column."""
    return np.vecdot(a, b)[:, None]


def turned(w: Array, shift: Array) -> Array:
    """w + shift, back on the unit sphere."""
    moved = w + shift
    return moved / np.sqrt(row_dots(moved, moved))
