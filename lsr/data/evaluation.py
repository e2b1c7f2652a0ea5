"""Cross-validate our rankers and the baselines on the same folds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lsr.checks import Array, as_count, one_of
from lsr.data.options import RANKERS
from lsr.rankings import kendall_tau, pair_labels, ranks_from_scores
from lsr.tournament import is_cyclic

# The search for neighbours costs held-out rows times training rows, so only so many of those may vote.
NEIGHBOURS, VOTERS = 10, 5_000


class NeighbourRanker:
    """The vote of the nearest training rows. It is not linear, so it shows what being linear costs."""

    def fit(self, X: Array, ranks: Array, sample_weight: Array | None = None) -> Self:
        from sklearn.neighbors import KNeighborsRegressor
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        weights = np.ones(len(X)) if sample_weight is None else sample_weight
        rows = np.sort(np.random.default_rng(0).permutation(np.flatnonzero(weights))[:VOTERS])
        net_wins = (
            np.nansum(np.sign(ranks[rows, None, :] - ranks[rows, :, None]), axis=2) * weights[rows, None]
        )
        search = "brute" if len(X) > VOTERS else "auto"  # a tree is slow beyond a few dimensions
        vote = KNeighborsRegressor(min(NEIGHBOURS, len(rows)), weights="distance", algorithm=search)
        self._pipeline = make_pipeline(StandardScaler(), vote).fit(X[rows], net_wins)
        return self

    def predict(self, X: Array) -> Array:
        return ranks_from_scores(self._pipeline.predict(X))


def make_ranker(name: str) -> Any:
    from lsr.learn import estimators

    one_of("ranker", name, RANKERS)
    return NeighbourRanker() if name == "neighbours" else getattr(estimators, f"{name.title()}Ranker")()


@dataclass(frozen=True)
class Score:
    """One ranker on the held-out rows of some folds; scores add up.

    `ordered` and `wrong` count rows for each pair. `widths` has those chosen for curved features.
    """

    ranker: str
    taus: tuple[float, ...]
    widths: tuple[float, ...]
    rows: int
    ordered: Array
    wrong: Array
    cyclic: int
    relaxed: int

    def __add__(self, other: "Score") -> "Score":
        return Score(self.ranker, *(mine + getattr(other, name) for name, mine in [*vars(self).items()][1:]))

    @property
    def mean(self) -> float:
        return float(np.mean(self.taus))

    @property
    def spread(self) -> float:
        """The standard deviation between folds. They share training rows, so it is no standard error."""
        return float(np.std(self.taus, ddof=1)) if len(self.taus) > 1 else 0.0

    @property
    def pair_errors(self) -> Array:
        """For each pair, the share of held-out rows that it got wrong; NaN if no row orders it."""
        return np.asarray(self.wrong / np.where(self.ordered, self.ordered, np.nan))


def splits(ranks: Array, folds: int = 10, weights: Array | None = None) -> list[tuple[Array, Array]]:
    """scikit-learn's shuffled folds with seed 0, but for those that have no ordered pair on one side."""
    from sklearn.model_selection import KFold

    count = min(as_count("folds", folds, least=2), len(ranks))
    counts = np.ones(len(ranks), bool) if weights is None else weights > 0
    orders = counts & (np.fmin.reduce(ranks, axis=1) < np.fmax.reduce(ranks, axis=1))
    every = KFold(count, shuffle=True, random_state=0).split(ranks) if count > 1 else []
    usable = [(a[counts[a]], b[counts[b]]) for a, b in every if orders[a].any() and orders[b].any()]
    if not usable:
        raise ValueError("Cross-validation needs at least two rows that put one label before another.")
    return usable


def cross_validate(
    X: Array,
    ranks: Array,
    rankers: Sequence[str] = tuple(RANKERS),
    folds: int = 10,
    weights: Array | None = None,
    curved: bool = False,
) -> Iterator[Score]:
    """Every ranker on the first fold, then on the second, so that an unfinished comparison is still fair."""
    from lsr.learn.curved import CurvedFeatures

    for train, test in splits(ranks, folds, weights):
        counts = (None, None) if weights is None else (weights[train], weights[test])
        curve = CurvedFeatures().fit(X[train], ranks[train], counts[0]) if curved else None
        straight, truth = (X[train], X[test]), pair_labels(ranks[test])
        bent = tuple(map(curve.transform, straight)) if curve else straight
        for name in rankers:
            seen, held = straight if name == "neighbours" else bent
            ranker = make_ranker(name).fit(seen, ranks[train], sample_weight=counts[0])
            predicted = ranker.predict(held)
            cycles = is_cyclic(held @ ranker.normals_.T + ranker.offsets_ >= 0) if name == "improper" else 0
            yield Score(
                ranker=name,
                taus=(kendall_tau(predicted, ranks[test], counts[1]),),
                widths=(curve.width_,) if curve else (),
                rows=len(test),
                ordered=(truth != 0).sum(axis=0),
                wrong=(truth * pair_labels(predicted) < 0).sum(axis=0),
                cyclic=int(np.sum(cycles)),
                relaxed=int(name == "proper" and ranker.relaxed_),
            )


def scores(folds: Iterable[Score]) -> dict[str, Score]:
    totals: dict[str, Score] = {}
    for fold in folds:
        totals[fold.ranker] = totals[fold.ranker] + fold if fold.ranker in totals else fold
    return totals


def method_notes(results: dict[str, Score], folds: int) -> Iterator[str]:
    """Wherever the comparison did less than, or other than, its plain description."""
    first = next(iter(results.values()))
    done, straight = len(first.taus), first.widths.count(np.inf)
    if first.widths:
        yield f"The linear rankers had curved features in {done - straight} of {done} folds."
    if straight:
        yield "Where straight features suited the training rows better, they were kept."
    if "proper" in results and results["proper"].relaxed:
        yield f"ProperRanker relaxed its cone program in {results['proper'].relaxed} of {done} folds."
    if "neighbours" in results and first.rows / done * (folds - 1) > VOTERS:
        yield f"Nearest neighbours were sought among {VOTERS:,} of the training rows, drawn at random."
