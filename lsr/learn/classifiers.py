"""A halfspace for each pair from a scikit-learn linear classifier."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from lsr.checks import Array
from lsr.rankings import pairs

PROBES = 50  # rows at which a decision function is checked to be linear


def linear_pairs(
    classifier: Any, X: Array, ranks: Array, fit_intercept: bool, counts: Array | None = None
) -> tuple[Array, Array]:
    """Each pair's slopes and offset, from a clone of the classifier. Positive means its first label wins.

    A pair that no row orders gets zeros. The classifier's own `fit_intercept` is set to match.
    """
    classifier = clone(classifier)
    if counts is not None and not has_fit_parameter(classifier, "sample_weight"):
        raise ValueError(f"sample_weight was given, but {type(classifier).__name__}.fit does not take it")
    if can_be_told := "fit_intercept" in classifier.get_params():
        classifier.set_params(fit_intercept=fit_intercept)
    ranks = np.asfortranarray(ranks)  # each pair reads two whole columns
    first, second = pairs(ranks.shape[1])
    slopes, offsets = np.zeros((len(first), X.shape[1])), np.zeros(len(first))
    for pair, (i, j) in enumerate(zip(first, second, strict=True)):
        wins = ranks[:, i] < ranks[:, j]
        ordered = wins | (ranks[:, i] > ranks[:, j])
        if not ordered.any():
            continue
        rows = slice(None) if ordered.all() else ordered
        x, y = X[rows], np.where(wins[rows], 1, -1)
        weights = np.ones(len(y)) if counts is None else counts[rows]
        unanimous = (y == y[0]).all()  # scikit-learn refuses a single class
        if unanimous and fit_intercept:
            offsets[pair] = y[0] * np.log(weights.sum() + 1)
            continue
        if not fit_intercept and (unanimous or not can_be_told):
            # Through the origin, (−x, −y) says the same as (x, y), and with both the best offset is zero.
            x, y, weights = np.vstack([x, -x]), np.concatenate([y, -y]), np.tile(weights, 2)
        model = clone(classifier)
        model.fit(x, y, **({} if counts is None else {"sample_weight": weights}))
        slopes[pair], offset = _linear_function(model, x)
        offsets[pair] = offset if fit_intercept else 0
    return slopes, offsets


def _linear_function(model: Any, X: Array) -> tuple[Array, float]:
    """Pipelines and searches have no `coef_`, so theirs is read off the decision function."""
    d = X.shape[1]
    if hasattr(model, "decision_function"):
        probes = X[:: 1 + len(X) // PROBES]
        values = np.ravel(model.decision_function(np.vstack([np.zeros(d), np.eye(d), probes])))
        slopes, offset = values[1 : d + 1] - values[0], values[0]
        if np.allclose(probes @ slopes + offset, values[d + 1 :], atol=1e-4 * np.abs(values).max()):
            return slopes, float(offset)
    elif np.size(getattr(model, "coef_", ())) == d:
        return np.ravel(model.coef_), float(np.ravel(getattr(model, "intercept_", 0))[0])
    raise ValueError(
        f"learner must be a linear classifier, but {type(model).__name__} has neither a linear "
        "decision_function nor a coef_"
    )
