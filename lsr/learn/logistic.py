"""The baseline: scikit-learn's logistic regression on each pair."""

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array
from lsr.learn.examples import as_examples
from lsr.rankings import pair_labels, unit


def logistic_halfspaces(X: ArrayLike, ranks: ArrayLike) -> Array:
    """(pairs, d) unit normals through the origin."""
    normals = unit(logistic_pairs(*as_examples(X, ranks), fit_intercept=False)[0])
    normals[~normals.any(axis=1), 0] = 1
    return normals


def logistic_pairs(
    X: Array, ranks: Array, fit_intercept: bool, counts: Array | None = None
) -> tuple[Array, Array]:
    """Each pair's coefficients and intercept, for the log-odds that its first label wins."""
    from sklearn.linear_model import LogisticRegression

    labels = pair_labels(ranks).T
    slopes, offsets = np.zeros((len(labels), X.shape[1])), np.zeros(len(labels))
    for pair, signs in enumerate(labels):
        x, y = (X, signs) if signs.all() else (X[signs != 0], signs[signs != 0])
        weights = np.ones(len(y)) if counts is None else counts[signs != 0]
        if len(y) == 0:
            continue
        if (y == y[0]).all():
            if fit_intercept:
                offsets[pair] = y[0] * np.log(weights.sum() + 1)
                continue
            # scikit-learn wants two classes. Through the origin, (−x, −y) says the same as (x, y).
            x, y, weights = np.vstack([x, -x]), np.concatenate([y, -y]), np.tile(weights, 2)
        model = LogisticRegression(fit_intercept=fit_intercept).fit(x, y, None if counts is None else weights)
        slopes[pair], offsets[pair] = model.coef_[0], np.ravel(model.intercept_)[0]
    return slopes, offsets
