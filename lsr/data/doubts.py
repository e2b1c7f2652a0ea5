"""Ranks and orders look alike. The right reading is usually the one that the features predict."""

import numpy as np

from lsr.checks import Array
from lsr.data.cells import spread_rows
from lsr.rankings import kendall_distance, ranks_from_order, ranks_from_scores

_ROWS, _FOLDS = 3_000, 5


def other_reading(ranks: Array) -> Array | None:
    """The ranks that the same numbers give the other way, if they are complete and that differs."""
    if not (np.sort(ranks, axis=1) == np.arange(1, ranks.shape[1] + 1)).all():
        return None
    inverse = ranks_from_order(ranks.astype(int) - 1)
    return None if np.array_equal(inverse, ranks) else inverse


def better_the_other_way(X: Array, ranks: Array) -> tuple[float, float] | None:
    """The taus of this reading and the other, if the other's is higher by 0.02 and 3 standard errors."""
    rows = spread_rows(len(X), _ROWS)
    other = other_reading(ranks[rows])
    if other is None or len(rows) < 30:
        return None
    this, that = _held_out_taus(X[rows], ranks[rows]), _held_out_taus(X[rows], other)
    gain = that - this
    clear = gain.mean() > max(0.02, 3 * gain.std(ddof=1) / len(gain) ** 0.5)
    return (float(this.mean()), float(that.mean())) if clear else None


def _held_out_taus(X: Array, ranks: Array) -> Array:
    """Each row's tau under cross-validated ridge regression on the ranks, which takes milliseconds."""
    spread = X.std(axis=0)
    Z = (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1)
    fold = np.random.default_rng(0).permutation(len(Z)) % _FOLDS
    predicted = np.empty(ranks.shape)
    for held in range(_FOLDS):
        train, test = fold != held, fold == held
        centre, mean = Z[train].mean(axis=0), ranks[train].mean(axis=0)
        A = Z[train] - centre
        slopes = np.linalg.solve(A.T @ A + Z.shape[1] * np.eye(Z.shape[1]), A.T @ (ranks[train] - mean))
        predicted[test] = (Z[test] - centre) @ slopes + mean
    return 1 - 2 * kendall_distance(ranks_from_scores(-predicted), ranks)
