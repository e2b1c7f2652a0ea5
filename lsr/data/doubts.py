"""Ranks and orders look alike. The right reading is usually the one that the features predict."""

import numpy as np

from lsr.checks import Array
from lsr.data.cells import spread_rows
from lsr.learn.features import standardised
from lsr.learn.ridge import left_out_predictions
from lsr.rankings import kendall_distance, ranks_from_order, ranks_from_scores

_ROWS = 3_000


def better_the_other_way(X: Array, ranks: Array) -> tuple[float, float] | None:
    """The taus of this reading and the other, if the other's is higher by 0.02 and 3 standard errors."""
    rows = spread_rows(len(X), _ROWS)
    X, ranks = X[rows], ranks[rows]
    if len(rows) < 30 or not (np.sort(ranks, axis=1) == np.arange(1, ranks.shape[1] + 1)).all():
        return None
    both = ranks, ranks_from_order(ranks.astype(int) - 1)
    (predicted,) = left_out_predictions(standardised(X, intercept=True)[0], np.hstack(both), [X.shape[1]])
    this, that = (
        1 - 2 * kendall_distance(ranks_from_scores(-guess), truth)
        for guess, truth in zip(np.hsplit(predicted, 2), both, strict=True)
    )
    gain = that - this
    clear = gain.mean() > max(0.02, 3 * gain.std(ddof=1) / len(gain) ** 0.5)
    return (float(this.mean()), float(that.mean())) if clear else None
