"""Curved features: a linear ranker on them has curved boundaries. They are ours, not the paper's."""

import warnings
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from lsr.checks import Array, Seed, as_count, as_sample_weight, generator
from lsr.learn.features import standardised
from lsr.learn.ridge import left_out_predictions
from lsr.learn.training_set import as_examples
from lsr.rankings import pair_labels

WIDTHS = (np.inf, 4.0, 2.0, 1.4, 1.0, 0.7, 0.5, 0.35)
PENALTIES = np.logspace(-5, -1, 5)  # as shares of the features' total variance
ROWS_FOR_A_LANDMARK = 4
# The landmarks and the width are chosen from at most this many rows and pairs, which bounds their cost.
CHOOSING_ROWS, CHOOSING_PAIRS = 2_000, 100


def bumps(X: Array, landmarks: Array, sharpness: Array) -> Array:
    """exp(−Σⱼ sharpnessⱼ·|xⱼ − landmarkⱼ|), for each row and each landmark."""
    return np.asarray(np.exp(-cdist(X * sharpness, landmarks * sharpness, "cityblock")))


class CurvedFeatures(TransformerMixin, BaseEstimator):
    """Describe each point by how near it is to some landmarks: Nyström features of a Laplacian kernel.

    Parameters
    ----------
    width : float, optional
        A bump falls to 1/e where the features differ from its landmark's by this many standard deviations
        on average. Infinity leaves the features straight. If left out, it is the one of `WIDTHS` under
        which ridge regression best predicts the pairs of each training row from the other training rows.
    landmarks : int
        The most landmarks, and so features. There is at most one for every four rows.
    seed : int
        For the k-means that places the landmarks.

    Attributes
    ----------
    width_ : float
    landmarks_, sharpness_, mixing_ : ndarray
        At a finite width, the features are ``bumps(X, landmarks_, sharpness_) @ mixing_``.

    Examples
    --------
    No line separates the middle from both ends, but a curve does.

    >>> from sklearn.pipeline import make_pipeline
    >>> from lsr import ImproperRanker
    >>> X = np.linspace(-2, 2, 200)[:, None]
    >>> ranks = np.where(abs(X) < 1, [1, 2], [2, 1])
    >>> make_pipeline(CurvedFeatures(), ImproperRanker()).fit(X, ranks).predict([[-1.5], [0], [1.5]]).tolist()
    [[2, 1], [1, 2], [2, 1]]
    """

    def __init__(self, width: float | None = None, landmarks: int = 100, seed: Seed = 0) -> None:
        self.width, self.landmarks, self.seed = width, landmarks, seed

    def fit(self, X: ArrayLike, y: ArrayLike | None = None, sample_weight: ArrayLike | None = None) -> Self:
        """Place the landmarks and, from the ranks `y`, choose the width unless it was given.

        `sample_weight` counts in that choice. Rows of weight 0 take no part in anything.
        """
        if self.width is not None and not (isinstance(self.width, Real) and self.width > 0):
            raise ValueError(f"width must be a positive number or None, not {self.width!r}")
        points, rng = validate_data(self, X, dtype=float), generator(self.seed, "curved")
        weights = (
            np.ones(len(points)) if sample_weight is None else as_sample_weight(sample_weight, len(points))
        )
        ranks = None if y is None else as_examples(points, y)[1][weights > 0]
        points, weights = points[weights > 0], weights[weights > 0]
        rows = rng.permutation(len(points))[:CHOOSING_ROWS]
        Z, centre, factors = standardised(points, intercept=True)
        count = min(as_count("landmarks", self.landmarks), max(1, len(rows) // ROWS_FOR_A_LANDMARK))
        distinct = np.unique(Z[rows], axis=0)
        if len(distinct) > count:
            means = KMeans(count, n_init=1, max_iter=10, random_state=rng.integers(2**31))
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                distinct = means.fit(Z[rows]).cluster_centers_
        self.landmarks_ = centre + np.divide(
            distinct, factors, out=np.zeros_like(distinct), where=factors > 0
        )
        self._factors = factors / max(np.count_nonzero(factors), 1)
        if self.width:
            self._set_width(self.width)
        elif ranks is None:
            raise ValueError("choosing the width needs the ranks: pass them to fit, or give a width")
        else:
            verdicts = rng.permutation(pair_labels(ranks[rows]), axis=1)[:, :CHOOSING_PAIRS].astype(float)
            self._set_width(
                self._best_width(points[rows], Z[rows], verdicts, weights[rows] / weights[rows].mean())
            )
        return self

    def transform(self, X: ArrayLike) -> Array:
        """A feature for each landmark, or X itself if `width_` is infinite."""
        check_is_fitted(self)
        points = validate_data(self, X, dtype=float, reset=False)
        return np.asarray(points if self.width_ == np.inf else self._curved(points))

    def _curved(self, X: Array) -> Array:
        return np.asarray(bumps(X, self.landmarks_, self.sharpness_) @ self.mixing_)

    def _set_width(self, width: float) -> None:
        self.width_, self.sharpness_ = float(width), self._factors / width
        values, axes = np.linalg.eigh(bumps(self.landmarks_, self.landmarks_, self.sharpness_))
        self.mixing_ = (axes / np.sqrt(np.maximum(values, 1e-12))) @ axes.T

    def _best_width(self, X: Array, Z: Array, verdicts: Array, weights: Array) -> float:
        def error(width: float) -> float:
            self._set_width(width)
            features = Z if width == np.inf else self._curved(X)
            penalties = PENALTIES * len(X) * features.var(axis=0).sum()
            guesses = left_out_predictions(features, verdicts, penalties, weights)
            return min(float(np.sum(weights @ (each - verdicts) ** 2)) for each in guesses)

        return min(WIDTHS, key=error) if len(self.landmarks_) > 1 else np.inf
