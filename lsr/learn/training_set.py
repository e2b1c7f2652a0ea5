"""A training set as the learners read it: checked, weighted, scaled, and as verdicts on the pairs."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_matrix, as_ranks, as_sample_weight
from lsr.comparisons import comparisons, density, pair_index
from lsr.rankings import compare, pairs, row_blocks

MOST_REPEATS = 1e9  # larger weights are scaled down, to keep their sums within single precision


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


def check_ordered(ranks: Array) -> None:
    blocks = (ranks[rows] for rows in row_blocks(*ranks.shape))
    if not any((np.fmin.reduce(each, axis=1) < np.fmax.reduce(each, axis=1)).any() for each in blocks):
        raise ValueError("no row orders any pair of labels: all are tied or unranked")


def ordered_shares(ranks: Array, counts: Array | None = None) -> Array:
    """For each pair, the share of the rows that put one of its labels before the other."""
    total = np.zeros(comb(ranks.shape[1], 2))
    if density(ranks) < 1:
        made_in, won, lost = comparisons(ranks)
        pair = pair_index(won, lost, ranks.shape[1])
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
