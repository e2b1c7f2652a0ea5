"""A training set as the learners read it: checked, weighted, scaled, and as verdicts on the pairs."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_matrix, as_ranks, as_sample_weight
from lsr.rankings import compare, pairs, row_blocks

MOST_REPEATS = 1e9  # larger weights are scaled down, to keep their sums within single precision
SAMPLED_ROWS = 200  # enough to see how many pairs a row orders
SPARSE = 0.1  # the largest share of the pairs, in a mean row, at which listing the comparisons pays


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


def comparisons(ranks: Array) -> tuple[Array, Array, Array]:
    """The row, the pair and the verdict ±1 of every comparison that was made, row by row."""
    rows, labels, beaten_from, beaten = _ranked(ranks)
    winners = np.repeat(np.arange(len(rows)), beaten)
    losers = np.arange(len(winners)) + np.repeat(beaten_from + beaten - np.cumsum(beaten), beaten)
    won, lost = labels[winners], labels[losers]
    first, second = np.minimum(won, lost), np.maximum(won, lost)
    pair = first * (2 * ranks.shape[1] - first - 3) // 2 + second - 1
    return rows[winners], pair, compare(won, lost)


def is_sparse(ranks: Array, d: int = 1) -> bool:
    """Whether rows order so few pairs that a copy of x for each comparison costs less than all the pairs."""
    some = ranks[:: 1 + len(ranks) // SAMPLED_ROWS]
    return bool(_ranked(some)[3].sum() < min(SPARSE, 1 / d) * len(some) * comb(ranks.shape[1], 2))


def _ranked(ranks: Array) -> tuple[Array, Array, Array, Array]:
    """The ranked entries by row, best first: row, label, the first entry that it beats, and how many."""
    rows, labels = np.divmod(np.flatnonzero(~np.isnan(ranks)), ranks.shape[1])
    keys = rows + 1j * ranks[rows, labels]  # complex numbers sort by one part and then by the other
    order = np.argsort(keys, kind="stable")
    beaten_from = np.searchsorted(keys[order], keys[order], side="right")
    return rows, labels[order], beaten_from, np.cumsum(np.bincount(rows))[rows] - beaten_from


def ordered_shares(ranks: Array, counts: Array | None = None) -> Array:
    """For each pair, the share of the rows that put one of its labels before the other."""
    total = np.zeros(comb(ranks.shape[1], 2))
    if is_sparse(ranks):
        made_in, pair, _ = comparisons(ranks)
        total += np.bincount(pair, None if counts is None else counts[made_in], len(total))
    else:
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
