"""The baseline: scikit-learn's logistic regression on each pair."""

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array
from lsr.learn.training_set import as_examples
from lsr.rankings import unit


def logistic_halfspaces(X: ArrayLike, ranks: ArrayLike) -> Array:
    """(pairs, d) unit normals through the origin."""
    normals = unit(logistic_pairs(*as_examples(X, ranks), fit_intercept=False)[0])
    normals[~normals.any(axis=1), 0] = 1
    return normals


def logistic_pairs(
    X: Array, ranks: Array, fit_intercept: bool, counts: Array | None = None
) -> tuple[Array, Array]:
    """Each pair's coefficients and intercept, for the log-odds that its first label wins."""
    from sklearn import config_context  # slow to import
    from sklearn.linear_model import LogisticRegression

    from lsr.learn.classifiers import linear_pairs

    # The input has been checked once, and checking it for each pair takes longer than a small fit.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return linear_pairs(LogisticRegression(), X, ranks, fit_intercept, counts)


def logistic_pulls(w: Array, X: Array, first_wins: Array) -> Array:
    """Each report less the model's chance of it. The likelihood's gradient in w is the sum of these times x."""
    return first_wins - (1 + np.tanh(X @ w / 2)) / 2
