"""The rankers, as scikit-learn estimators."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator

from lsr.checks import Array, as_matrix
from lsr.learn.cone_program import compress
from lsr.learn.cones import incidence
from lsr.learn.halfspaces import as_examples, learn_halfspaces
from lsr.learn.logistic import logistic_pairs
from lsr.rankings import kendall_tau, label_count, pair_labels, ranks_from_scores


class Ranker(BaseEstimator):
    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points, ranks = as_examples(X, y)
        self.n_features_in_ = points.shape[1]
        mean = points.mean(axis=0) * self.fit_intercept
        scale = points.std(axis=0) + 1e-12 if self.fit_intercept else np.ones(len(mean))
        Z = np.column_stack([(points - mean) / scale, np.full(len(points), float(self.fit_intercept))])
        rows = self._learn(Z, ranks)
        self._keep(rows[:, :-1] / scale, rows[:, -1] * self.fit_intercept - rows[:, :-1] @ (mean / scale))
        return self

    def _learn(self, Z: Array, ranks: Array) -> Array:
        raise NotImplementedError

    def _keep(self, slopes: Array, offsets: Array) -> None:
        self.coef_, self.intercept_ = slopes, offsets

    def predict(self, X: ArrayLike) -> Array:
        return ranks_from_scores(as_matrix("X", X, self.n_features_in_) @ self.coef_.T + self.intercept_)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        return kendall_tau(self.predict(X), y)


class ImproperRanker(Ranker):
    def _learn(self, Z: Array, ranks: Array) -> Array:
        return learn_halfspaces(Z, ranks)

    def _keep(self, slopes: Array, offsets: Array) -> None:
        self.normals_, self.offsets_ = slopes, offsets

    def _margins(self, X: ArrayLike) -> Array:
        return as_matrix("X", X, self.n_features_in_) @ self.normals_.T + self.offsets_

    def predict(self, X: ArrayLike) -> Array:
        from lsr.tournament import repair_ranks

        return repair_ranks(self._margins(X) >= 0)


class ProperRanker(Ranker):
    def _learn(self, Z: Array, ranks: Array) -> Array:
        result = compress(learn_halfspaces(Z, ranks))
        self.phi_, self.relaxed_ = result.phi, result.relaxed
        return result.weights


class JointRanker(ProperRanker):
    pass


class LogisticRanker(ImproperRanker):
    def _learn(self, Z: Array, ranks: Array) -> Array:
        return np.column_stack(logistic_pairs(Z[:, :-1], ranks, self.fit_intercept))

    def predict(self, X: ArrayLike) -> Array:
        return ranks_from_scores((expit(self._margins(X)) - 0.5) @ incidence(label_count(len(self.normals_))))


class ConstantRanker(Ranker):
    def _learn(self, Z: Array, ranks: Array) -> Array:
        rows = np.zeros((ranks.shape[1], Z.shape[1]))
        rows[:, -1] = pair_labels(ranks).mean(axis=0) @ incidence(ranks.shape[1])
        return rows
