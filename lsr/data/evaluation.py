"""Cross-validate our rankers and the baselines on the same folds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lsr.checks import Array, as_count, one_of
from lsr.data.options import RANKERS
from lsr.rankings import kendall_distance, pair_labels, ranks_from_scores
from lsr.tournament import is_cyclic

NEIGHBOURS = 10


class NeighbourRanker:
    """The vote of the nearest training rows. It is not linear, so it shows what being linear costs."""

    def fit(self, X: Array, ranks: Array) -> Self:
        from sklearn.neighbors import KNeighborsRegressor
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        net_wins = np.column_stack(
            [(own[:, None] < ranks).sum(axis=1) - (own[:, None] > ranks).sum(axis=1) for own in ranks.T]
        )
        vote = KNeighborsRegressor(min(NEIGHBOURS, len(X)), weights="distance")
        self._pipeline = make_pipeline(StandardScaler(), vote).fit(X, net_wins)
        return self

    def predict(self, X: Array) -> Array:
        return ranks_from_scores(self._pipeline.predict(X))


def make_ranker(name: str) -> Any:
    from lsr.learn import estimators

    return {
        "constant": estimators.ConstantRanker,
        "logistic": estimators.LogisticRanker,
        "improper": estimators.ImproperRanker,
        "proper": estimators.ProperRanker,
        "joint": estimators.JointRanker,
        "neighbours": NeighbourRanker,
    }[one_of("ranker", name, RANKERS)]()


@dataclass(frozen=True)
class Fold:
    """One ranker on one fold's held-out rows. `ordered` and `wrong` count rows for each pair."""

    ranker: str
    tau: float
    rows: int
    ordered: Array
    wrong: Array
    cyclic: int = 0
    relaxed: bool = False


@dataclass(frozen=True)
class Score:
    """One ranker over the folds done so far."""

    folds: list[Fold]

    @property
    def taus(self) -> Array:
        return np.array([fold.tau for fold in self.folds])

    @property
    def mean(self) -> float:
        return float(self.taus.mean())

    @property
    def spread(self) -> float:
        """The standard deviation between folds. They share training rows, so it is no standard error."""
        return float(self.taus.std(ddof=1)) if len(self.folds) > 1 else 0.0

    @property
    def rows(self) -> int:
        return sum(fold.rows for fold in self.folds)

    @property
    def cyclic(self) -> int:
        return sum(fold.cyclic for fold in self.folds)

    @property
    def relaxed(self) -> int:
        return sum(fold.relaxed for fold in self.folds)

    @property
    def ordered(self) -> Array:
        return np.asarray(np.sum([fold.ordered for fold in self.folds], axis=0))

    @property
    def wrong(self) -> Array:
        return np.asarray(np.sum([fold.wrong for fold in self.folds], axis=0))

    @property
    def pair_errors(self) -> Array:
        """For each pair, the share of held-out rows that it got wrong; NaN if no row orders it."""
        with np.errstate(invalid="ignore"):
            return np.asarray(self.wrong / self.ordered)


def splits(ranks: Array, folds: int = 10) -> list[tuple[Array, Array]]:
    """scikit-learn's shuffled folds with seed 0, but for those that have no ordered pair on one side."""
    from sklearn.model_selection import KFold

    count = min(as_count("folds", folds, least=2), len(ranks))
    informative = np.fmin.reduce(ranks, axis=1) < np.fmax.reduce(ranks, axis=1)
    every = KFold(count, shuffle=True, random_state=0).split(ranks) if count > 1 else []
    usable = [(train, test) for train, test in every if informative[train].any() and informative[test].any()]
    if not usable:
        raise ValueError("Cross-validation needs at least two rows that put one label before another.")
    return usable


def cross_validate(
    X: Array, ranks: Array, rankers: Sequence[str] = tuple(RANKERS), folds: int = 10
) -> Iterator[Fold]:
    """Every ranker on the first fold, then on the second, so that an unfinished comparison is still fair."""
    for train, test in splits(ranks, folds):
        points, truth = X[train], pair_labels(ranks[test])
        for name in rankers:
            ranker = make_ranker(name).fit(points, ranks[train])
            predicted = ranker.predict(X[test])
            cycles = (
                is_cyclic(X[test] @ ranker.normals_.T + ranker.offsets_ >= 0) if name == "improper" else 0
            )
            yield Fold(
                ranker=name,
                tau=float(1 - 2 * np.nanmean(kendall_distance(predicted, ranks[test]))),
                rows=len(test),
                ordered=(truth != 0).sum(axis=0),
                wrong=(truth * pair_labels(predicted) < 0).sum(axis=0),
                cyclic=int(np.sum(cycles)),
                relaxed=name == "proper" and bool(ranker.relaxed_),
            )


def scores(folds: Sequence[Fold]) -> dict[str, Score]:
    names = dict.fromkeys(fold.ranker for fold in folds)
    return {name: Score([fold for fold in folds if fold.ranker == name]) for name in names}
