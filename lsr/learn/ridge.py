"""Ridge regression that predicts each row from all the others, for choices that must take milliseconds."""

from collections.abc import Iterable, Iterator

import numpy as np

from lsr.checks import Array


def left_out_predictions(X: Array, targets: Array, penalties: Iterable[float]) -> Iterator[Array]:
    """For each penalty, every row's targets as predicted by ridge regression on the other rows."""
    centred, mean = X - X.mean(axis=0), targets.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    turned = centred @ axes
    for penalty in penalties:
        shrunk = turned / (np.maximum(variances, 0) + penalty)
        leverage = np.vecdot(shrunk, turned)[:, None] + 1 / len(X)
        residuals = targets - mean - shrunk @ (turned.T @ (targets - mean))
        yield targets - residuals / (1 - leverage)
