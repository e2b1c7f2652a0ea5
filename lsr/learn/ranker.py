"""What every ranker shares: scikit-learn's conventions, and the checks of its input."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.metadata_routing import UNUSED
from sklearn.utils.validation import check_is_fitted, validate_data

from lsr.checks import Array, as_matrix, one_of
from lsr.learn.training_set import as_examples, check_ordered, weighted_examples
from lsr.names import aligned_ranks, column_names
from lsr.rankings import kendall_tau, row_blocks

MOST_LABELS = 2000
PREDICTED = 2**23  # rows × pairs ranked at once, which bounds the memory


class Ranker(BaseEstimator, ABC):
    """A scikit-learn estimator whose target is a ranking of k labels for each row."""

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
        """Learn from points and their rankings.

        Parameters
        ----------
        X : array-like of shape (n, d)
            The features.
        y, ranks : array-like of shape (n, k)
            Each label's position, 1 = best, under either name. Equal numbers are ties and NaN is
            unranked; such pairs are left out. A data frame's columns become `labels_`.
        sample_weight : array-like of shape (n,), optional
            How many rows each row counts as. Zero drops it. Weights that average less than 1 are scaled
            up to average 1.

        Returns
        -------
        self
        """
        target = _target(y, ranks)
        points, places, counts = weighted_examples(self._with_a_column(X), target, sample_weight)
        if not isinstance(getattr(self, "fit_intercept", True), bool | np.bool_):
            raise ValueError(f"fit_intercept must be True or False, not {self.fit_intercept!r}")
        self._check_label_count(k := places.shape[1])
        check_ordered(places)
        points = points[:, :0] if self._is_featureless(X) else points
        self._fit(points, places, counts)
        validate_data(self, X if hasattr(X, "columns") else points, skip_check_array=True)
        names = column_names(target)
        self.labels_ = np.arange(k) if names is None else np.fromiter(names, dtype=object)
        return self

    def predict(self, X: ArrayLike) -> Any:
        """Rank the labels at each point.

        Parameters
        ----------
        X : array-like of shape (n, d)
            The features.

        Returns
        -------
        ndarray of shape (n, k)
            The position of each of `labels_`, 1 = best, with no ties. After
            `set_output(transform="pandas")`, a data frame with those columns and the index of X.
        """
        ranks = self._ranks_at(self._points(X))
        if getattr(self, "_sklearn_output_config", {}).get("transform") != "pandas":
            return ranks
        import pandas as pd

        return pd.DataFrame(ranks, X.index if isinstance(X, pd.DataFrame) else None, self.labels_.tolist())

    def score(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        *,
        ranks: ArrayLike | None = None,
    ) -> float:
        """Kendall's tau between the predictions and these rankings, averaged over the rows.

        Parameters
        ----------
        X, y, ranks, sample_weight
            As for `fit`. A data frame of ranks is matched to `labels_` by name.

        Returns
        -------
        float
            From −1, every pair reversed, to 1, every pair right.
        """
        target = _target(y, ranks)
        points = self._points(X)
        places = as_examples(self._with_a_column(points), target)[1]
        places = aligned_ranks(places, column_names(target), self.labels_.tolist(), ("ranks", "the model"))
        return kendall_tau(self._ranks_at(points), places, sample_weight)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Choose what `predict` returns. Clones keep the choice.

        Parameters
        ----------
        transform : {"default", "pandas"}, optional
            An array, or a data frame with a column for each label. None changes nothing.

        Returns
        -------
        self
        """
        if transform is not None:
            # scikit-learn's clone copies the attribute of this name.
            self._sklearn_output_config = {"transform": one_of("output", transform, ("default", "pandas"))}
        return self

    @abstractmethod
    def _fit(self, X: Array, ranks: Array, counts: Array | None) -> None:
        """`counts` weighs the rows."""

    @abstractmethod
    def _predict(self, X: Array) -> Array: ...

    def _ranks_at(self, X: Array) -> Array:
        ranks = np.empty((len(X), k := len(self.labels_)), dtype=int)
        for rows in row_blocks(len(X), k * (k - 1) // 2, PREDICTED):
            ranks[rows] = self._predict(X[rows])
        return ranks

    def _check_label_count(self, k: int) -> None:
        if k > MOST_LABELS:
            raise ValueError(
                f"a ranker takes at most {MOST_LABELS:,} labels, not {k:,}: it compares each of their "
                f"{k * (k - 1) // 2:,} pairs in every row"
            )

    def _is_featureless(self, X: Any) -> bool:
        """Whether X has no columns and this ranker can do without."""
        return False

    def _with_a_column(self, X: Any) -> Any:
        """X, or a stand-in that passes the checks on features if the ranker needs none."""
        return np.zeros((len(X), 1)) if self._is_featureless(X) else X

    def _points(self, X: Any) -> Array:
        check_is_fitted(self)
        points = np.empty((len(X), 0)) if self._is_featureless(X) else as_matrix("X", X)
        if not hasattr(X, "columns") and points.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {points.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input: it was fitted on {self.n_features_in_} columns"
            )
        validate_data(self, X if hasattr(X, "columns") else points, skip_check_array=True, reset=False)
        return points

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.target_tags.multi_output = True
        tags.target_tags.single_output = False
        return tags


def _target(y: ArrayLike | None, ranks: ArrayLike | None) -> ArrayLike:
    if y is not None and ranks is not None:
        raise ValueError("y and ranks are two names for the same argument: pass only one")
    if (target := ranks if y is None else y) is None:
        raise ValueError("a ranker requires y to be passed, but the target y is None: pass the ranks")
    return target
