"""The rankers, as scikit-learn estimators: `fit(X, ranks)`, `predict(X)` and `score(X, ranks)`.

Ranks give each label's position, 1 = best. Equal numbers are ties and NaN is unranked; such pairs are
left out of fitting and of the score. `fit_intercept=False` is the paper's setting.
"""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.metadata_routing import UNUSED
from sklearn.utils.validation import check_is_fitted, validate_data

from lsr.checks import Array, Seed, as_matrix, one_of
from lsr.learn.cone_program import compress
from lsr.learn.cones import incidence
from lsr.learn.examples import as_examples, ordered_shares, verdicts, weighted_examples
from lsr.learn.features import standardised, whitened
from lsr.learn.halfspaces import METHODS, learn_halfspaces
from lsr.learn.joint import refine
from lsr.learn.least_squares import guess
from lsr.learn.logistic import logistic_pairs
from lsr.rankings import kendall_tau, label_count, ranks_from_scores
from lsr.tournament import REPAIR_METHODS, repair_ranks

USEFUL_ANGLE = np.pi / 3  # cones wide enough for a pair further out than this would say nothing of the rest
SIDE_ROWS = 2000
ONE_WAY_TRUST = 0.02
PREDICTED_ROWS = 4096  # at once, so that their margins stay in the processor's cache


class Ranker(BaseEstimator, ABC):
    # `ranks` is another name for y, so scikit-learn must not route it as metadata.
    __metadata_request__fit: ClassVar = {"ranks": UNUSED}
    __metadata_request__score: ClassVar = {"ranks": UNUSED}

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        *,
        ranks: ArrayLike | None = None,
    ) -> Self:
        points, places, counts = weighted_examples(X, _target(y, ranks), sample_weight)
        if not isinstance(getattr(self, "fit_intercept", True), bool | np.bool_):
            raise ValueError(f"fit_intercept must be True or False, not {self.fit_intercept!r}")
        shares = ordered_shares(places, counts)
        if not shares.any():
            raise ValueError("no row orders any pair of labels: all are tied or unranked")
        self._fit(points, places, shares, counts)
        validate_data(self, X if hasattr(X, "columns") else points, skip_check_array=True)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """(n, k) ranks, with no ties."""
        return self._predict(self._points(X))

    def score(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        *,
        ranks: ArrayLike | None = None,
    ) -> float:
        """Kendall's tau, averaged over the rows."""
        points, places = as_examples(self._points(X), _target(y, ranks))
        return kendall_tau(self._predict(points), places, sample_weight)

    @abstractmethod
    def _fit(self, X: Array, ranks: Array, shares: Array, counts: Array | None) -> None:
        """`shares` has, for each pair, the share of the rows that order it."""

    @abstractmethod
    def _predict(self, X: Array) -> Array: ...

    def _points(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        points = as_matrix("X", X, columns=self.n_features_in_)
        validate_data(self, X if hasattr(X, "columns") else points, skip_check_array=True, reset=False)
        return points

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.target_tags.multi_output = True
        tags.target_tags.single_output = False
        return tags


class ImproperRanker(Ranker):
    """Algorithm 1: a halfspace for each pair, and at each x the repair of their tournament.

    `learner` is "sigmoid" or "band"; only "band" uses `eta`, and estimates it if it is None. `repair` is
    "pivot", "kwiksort", "wins" or "exact". A pair's first label wins where `normals_`·x + `offsets_` ≥ 0.
    """

    def __init__(
        self,
        learner: str = "sigmoid",
        repair: str = "pivot",
        eta: float | None = None,
        fit_intercept: bool = True,
        seed: Seed = 0,
    ) -> None:
        self.learner, self.repair, self.eta = learner, repair, eta
        self.fit_intercept, self.seed = fit_intercept, seed

    def _fit(self, X: Array, ranks: Array, shares: Array, counts: Array | None) -> None:
        one_of("repair", self.repair, REPAIR_METHODS)
        Z, frame = whitened(X, self.fit_intercept, counts)
        v = learn_halfspaces(
            Z, ranks, one_of("learner", self.learner, METHODS), self.eta, self.seed, sample_weight=counts
        )
        if not shares.all():  # a pair that was never compared follows from those that were
            v[shares == 0] = incidence(ranks.shape[1])[shares == 0] @ guess(v, shares).weights
        self.normals_, self.offsets_ = _rescaled(*frame.restore(v), axis=1)

    def _predict(self, X: Array) -> Array:
        blocks = np.array_split(X, 1 + len(X) // PREDICTED_ROWS)
        wins = np.vstack([block @ self.normals_.T >= -self.offsets_ for block in blocks])
        return repair_ranks(wins, self.repair, self.seed)


class ProperRanker(Ranker):
    """Algorithm 2: the halfspaces, compressed by the cone program into scores `coef_`·x + `intercept_`.

    `phi` is chosen unless given, and applies to whitened features. If one pair is far from what the others
    imply, an automatic φ gives way to the relaxed program: then `relaxed_` is True. `status_` says what
    happened in words, and `phi_` is the φ that the matrix meets.
    """

    def __init__(
        self,
        phi: float | None = None,
        solver: str = "clarabel",
        learner: str = "sigmoid",
        eta: float | None = None,
        fit_intercept: bool = True,
        seed: Seed = 0,
    ) -> None:
        self.phi, self.solver, self.learner, self.eta = phi, solver, learner, eta
        self.fit_intercept, self.seed = fit_intercept, seed

    def _fit(self, X: Array, ranks: Array, shares: Array, counts: Array | None) -> None:
        Z, frame = whitened(X, self.fit_intercept, counts)
        self.coef_, self.intercept_ = _rescaled(
            *frame.restore(self._weights(Z, ranks, shares, counts)), axis=None
        )

    def _weights(self, Z: Array, ranks: Array, shares: Array, counts: Array | None) -> Array:
        v = learn_halfspaces(
            Z, ranks, one_of("learner", self.learner, METHODS), self.eta, self.seed, sample_weight=counts
        )
        # A boundary with nearly all the points on one side could tilt a long way unnoticed.
        rows = slice(None, None, 1 + len(Z) // SIDE_ROWS)
        ahead = np.average(Z[rows] @ v.T > 0, axis=0, weights=None if counts is None else counts[rows])
        trust = shares * (4 * ahead * (1 - ahead) + ONE_WAY_TRUST)
        result = compress(v, self.phi, self.solver, relax_beyond=USEFUL_ANGLE, trust=trust)
        self.phi_, self.relaxed_, self.status_ = result.phi, result.relaxed, result.status
        return result.weights

    def _predict(self, X: Array) -> Array:
        return ranks_from_scores(X @ self.coef_.T + self.intercept_)


class JointRanker(ProperRanker):
    """Ours, not the paper's: `ProperRanker`'s matrix, then refined on the data of all pairs at once.

    `phi_`, `relaxed_` and `status_` describe the matrix that it started from.
    """

    def _weights(self, Z: Array, ranks: Array, shares: Array, counts: Array | None) -> Array:
        return refine(Z, ranks, super()._weights(Z, ranks, shares, counts), self.seed, counts)


class LogisticRanker(Ranker):
    """A baseline: logistic regression on each pair, on standardised features, and a vote of probabilities.

    The log-odds that a pair's first label wins are `normals_`·x + `offsets_`.
    """

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def _fit(self, X: Array, ranks: Array, shares: Array, counts: Array | None) -> None:
        Z, centre, factors = standardised(X, self.fit_intercept, counts)
        slopes, offsets = logistic_pairs(Z, ranks, self.fit_intercept, counts)
        self.normals_ = slopes * factors
        self.offsets_ = offsets - self.normals_ @ centre

    def _predict(self, X: Array) -> Array:
        leads = np.tanh((X @ self.normals_.T + self.offsets_) / 2)  # Pr[wins] − Pr[loses]
        return ranks_from_scores(leads @ incidence(label_count(len(self.normals_))))


class ConstantRanker(Ranker):
    """A baseline: ignores the features, and ranks by Borda count. Its `coef_` is zero."""

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept  # unused, so that every ranker can be made in the same way

    def _fit(self, X: Array, ranks: Array, shares: Array, counts: Array | None) -> None:
        y = verdicts(ranks)
        leads, total = (y.sum(axis=1), len(X)) if counts is None else (y @ counts, counts.sum())
        self.coef_ = np.zeros((ranks.shape[1], X.shape[1]))
        self.intercept_ = leads @ incidence(ranks.shape[1]) / total

    def _predict(self, X: Array) -> Array:
        return np.tile(ranks_from_scores(self.intercept_), (len(X), 1))


def _target(y: ArrayLike | None, ranks: ArrayLike | None) -> ArrayLike:
    if y is not None and ranks is not None:
        raise ValueError("y and ranks are two names for the same argument: pass only one")
    if (target := ranks if y is None else y) is None:
        raise ValueError("a ranker requires y to be passed, but the target y is None: pass the ranks")
    return target


def _rescaled(slopes: Array, offsets: Array, axis: int | None) -> tuple[Array, Array]:
    """The same decisions with slopes of unit norm, in each row (axis 1) or as a whole (None)."""
    norms = np.hypot.reduce(slopes.ravel() if axis is None else slopes, axis=-1, initial=0)
    norms = np.where(norms > 0, np.clip(norms, 1e-100, 1e100), 1)  # further, and the smallest would underflow
    return slopes / norms[..., None], offsets / norms
