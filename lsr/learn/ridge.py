"""Ridge regression that predicts each row from all the others, for choices that must take milliseconds."""

from collections.abc import Iterable, Iterator

import numpy as np

from lsr.checks import Array


def left_out_predictions(
    X: Array, targets: Array, penalties: Iterable[float], weights: Array | None = None
) -> Iterator[Array]:
    """For each penalty, every row's targets as predicted by ridge regression on the other rows."""
    counts = np.ones(len(X)) if weights is None else weights
    centred, mean = X - counts @ X / counts.sum(), counts @ targets / counts.sum()
    variances, axes = np.linalg.eigh(centred.T * counts @ centred)
    turned = centred @ axes
    for penalty in penalties:
        shrunk = turned / (np.maximum(variances, 0) + penalty)
        leverage = counts * (np.vecdot(shrunk, turned) + 1 / counts.sum())
        residuals = targets - mean - shrunk @ (turned.T * counts @ (targets - mean))
        yield targets - residuals / np.maximum(1 - leverage[:, None], 1e-12)
