"""Lemma 10's linear program: a matrix that reproduces every ranking of a sample without noise."""

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array
from lsr.learn.cones import Infeasible, incidence, normalised
from lsr.learn.training_set import as_examples, verdicts
from lsr.rankings import unit

NOT_LINEAR = "no matrix reproduces all of these rankings: they are noisy, or not linear"


def fit_noiseless(X: ArrayLike, ranks: ArrayLike) -> Array:
    """A centred (k, d) matrix of unit Frobenius norm that gets every ordered pair right, or `Infeasible`.

    The printed y·(W_i − W_j)·x ≥ 0 is solved by W = 0, so this asks for a margin of 1 on points of length 1.
    Few of the constraints bind, so each round adds only the most violated ones.
    """
    points, places = as_examples(X, ranks)
    points, D = unit(points), incidence(places.shape[1])
    y = verdicts(places) * points.any(axis=1)  # at x = 0 every matrix ties
    if not y.any():
        raise ValueError("no row orders any pair of labels: all are tied, unranked or at the origin")
    W = np.zeros((D.shape[1], points.shape[1]))
    constraints, each = np.empty((0, W.size)), min(len(points), 2 * W.size // len(D) + 1)
    while True:
        shortfall = (1 - y * (D @ W @ points.T)) * np.abs(y)
        if shortfall.max() < 0.5:  # doubling W would then give the full margin
            return normalised(W)
        worst = np.argpartition(-shortfall, each - 1, axis=1)[:, :each]
        pair, column = np.nonzero(np.take_along_axis(shortfall, worst, axis=1) >= 0.5)
        row = worst[pair, column]
        added = (y[pair, row, None] * D[pair])[:, :, None] * points[row, None, :]
        constraints = np.vstack([constraints, added.reshape(len(row), -1)])
        W = _least_matrix(constraints).reshape(W.shape)


def _least_matrix(constraints: Array) -> Array:
    """The w of least Σ|w| with constraints·w ≥ 1, as the difference of two non-negative vectors."""
    from scipy.optimize import linprog  # slow to import

    count, size = constraints.shape
    result = linprog(np.ones(2 * size), np.hstack([-constraints, constraints]), -np.ones(count))
    if not result.success or (constraints @ (w := result.x[:size] - result.x[size:])).min() < 0.75:
        raise Infeasible(NOT_LINEAR)
    return w
