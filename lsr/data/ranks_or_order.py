"""Ranks and orders look alike. The right reading is usually the one that the features predict."""

import numpy as np

from lsr.checks import Array
from lsr.data.cells import spread_rows
from lsr.data.options import Remarks
from lsr.learn.features import standardised
from lsr.learn.ridge import left_out_predictions
from lsr.rankings import kendall_distance, ranks_from_order, ranks_from_scores

_ROWS = 3_000


def warn_if_other_reading_fits(X: Array, ranks: Array, reading: str, remarks: Remarks) -> None:
    """Warn if the other reading's tau is higher by 0.02 and by 3 standard errors."""
    rows = spread_rows(len(X), _ROWS)
    X, ranks = X[rows], ranks[rows]
    if len(rows) < 30 or not (np.sort(ranks, axis=1) == np.arange(1, ranks.shape[1] + 1)).all():
        return
    both = ranks, ranks_from_order(ranks.astype(int) - 1)
    (predicted,) = left_out_predictions(standardised(X, intercept=True)[0], np.hstack(both), [X.shape[1]])
    as_read, as_other = (
        1 - 2 * kendall_distance(ranks_from_scores(-guess), truth)
        for guess, truth in zip(np.hsplit(predicted, 2), both, strict=True)
    )
    gain = as_other - as_read
    if gain.mean() > max(0.02, 3 * gain.std(ddof=1) / len(gain) ** 0.5):
        other = "order" if reading == "ranks" else "ranks"
        remarks.warn(
            f'The numbers are predicted clearly better when read as "{other}": tau {as_other.mean():.3f} against '
            f"{as_read.mean():.3f} in a quick check. If the rows spelled out are wrong, set the reading option to that."
        )
