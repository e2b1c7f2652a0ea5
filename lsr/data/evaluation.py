"""Cross-validate our rankers and the baselines on the same folds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from typing import Any, Self

import numpy as np

from lsr.checks import Array, as_count, one_of
from lsr.comparisons import comparisons, pair_index
from lsr.data.options import RANKERS
from lsr.rankings import ranks_from_scores, row_blocks
from lsr.tournament import is_cyclic

# The search for neighbours costs held-out rows times training rows, so only so many of those may vote.
NEIGHBOURS, VOTERS = 10, 5_000
# Past this many rows times pairs, ten folds would take minutes. Two, with part of each scored, take seconds.
LARGE, QUICK_FOLDS, QUICK_ROWS = 2_000_000, 2, 10_000
QUICK_LOGISTIC_LABELS = 20  # with more, a scikit-learn fit for each pair takes longer than all the rest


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
    return (
        NeighbourRanker()
        if name == "neighbours"
        else getattr(estimators, f"{name.title().replace('-', '')}Ranker")()
    )


@dataclass(frozen=True)
class Score:
    """One ranker on the held-out rows of some folds; scores add up.

    `ordered` and `wrong` count rows for each pair. `widths` has those chosen for curved features.
    `row_taus` has an array for each fold, with the tau and the weight of each row that orders a pair.
    """

    ranker: str
    taus: tuple[float, ...]
    widths: tuple[float, ...]
    rows: int
    ordered: Array
    wrong: Array
    cyclic: int
    relaxed: int
    row_taus: tuple[Array, ...] = ()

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


def _tally(predicted: Array, ranks: Array) -> tuple[Array, Array, Array]:
    """Each row's tau, or NaN; and for each pair, how many rows order it and how many of those were missed."""
    k = ranks.shape[1]
    taus, counts = np.empty(len(ranks)), np.zeros((2, comb(k, 2)), int)
    for block in row_blocks(len(ranks), k * k):
        row, winner, loser = comparisons(ranks[block])
        missed, n = predicted[block][row, winner] > predicted[block][row, loser], len(ranks[block])
        with np.errstate(invalid="ignore"):
            taus[block] = 1 - 2 * np.bincount(row, missed, n) / np.bincount(row, minlength=n)
        cell = pair_index(winner, loser, k)
        counts += [np.bincount(each, minlength=comb(k, 2)) for each in (cell, cell[missed])]
    return taus, counts[0], counts[1]


def cross_validate(
    X: Array,
    ranks: Array,
    rankers: Sequence[str] = tuple(RANKERS),
    folds: int = 10,
    weights: Array | None = None,
    curved: bool = False,
    most_scored: int | None = None,
) -> Iterator[Score]:
    """Every ranker on the first fold, then on the second, so that an unfinished comparison is still fair.

    With `most_scored`, only so many of a fold's held-out rows are predicted, drawn at random.
    """
    for train, test in splits(ranks, folds, weights):
        if most_scored and len(test) > most_scored:
            telling = test[(np.fmin.reduce(ranks, axis=1) < np.fmax.reduce(ranks, axis=1))[test]]
            test = np.random.default_rng(0).permutation(telling)[:most_scored]
        yield from score_fold(X, ranks, (train, test), rankers, weights, curved)


def score_fold(
    X: Array,
    ranks: Array,
    fold: tuple[Array, Array],
    rankers: Sequence[str],
    weights: Array | None,
    curved: bool,
) -> Iterator[Score]:
    """Each ranker, fitted to the fold's first rows and scored on its second."""
    from lsr.learn.curved import CurvedFeatures

    train, test = fold
    counts, known = None if weights is None else weights[train], ranks[train]
    curve = CurvedFeatures().fit(X[train], known, counts) if curved else None
    straight = X[train], X[test]
    bent = tuple(map(curve.transform, straight)) if curve else straight
    for name in rankers:
        seen, held = straight if name == "neighbours" else bent
        ranker = make_ranker(name).fit(seen, known, sample_weight=counts)
        taus, ordered, wrong = _tally(ranker.predict(held), ranks[test])
        rows = np.stack([taus, np.ones(len(test)) if weights is None else weights[test]])[:, ~np.isnan(taus)]
        rows[1] /= rows[1].sum()
        cycles = is_cyclic(held @ ranker.normals_.T + ranker.offsets_ >= 0) if name == "improper" else 0
        yield Score(
            ranker=name,
            taus=(float(np.average(rows[0], weights=rows[1])),),
            widths=(curve.width_,) if curve else (),
            rows=len(test),
            ordered=ordered,
            wrong=wrong,
            cyclic=int(np.sum(cycles)),
            relaxed=int(name == "proper" and ranker.relaxed_),
            row_taus=(rows,),
        )


def scores(folds: Iterable[Score]) -> dict[str, Score]:
    totals: dict[str, Score] = {}
    for fold in folds:
        totals[fold.ranker] = totals[fold.ranker] + fold if fold.ranker in totals else fold
    return totals


def shortfalls(results: dict[str, Score]) -> dict[str, tuple[float, float]]:
    """How far each other ranker's tau is behind the best one's, and the margin of that.

    Rankers are compared row by row. The best was picked after the fact, so the margins are widened until the
    95% holds for all pairs of rankers at once (Bonferroni). They treat the fitted rankers as given.
    """
    from scipy.special import stdtrit

    best = max(results.values(), key=lambda score: score.mean)
    (taus, weights), found = np.hstack(best.row_taus), {}
    weights, n, tests = weights / weights.sum(), len(taus), max(comb(len(results), 2), 1)
    for name in (name for name in results if name != best.ranker):
        gaps, gap = taus - np.hstack(results[name].row_taus)[0], best.mean - results[name].mean
        # One more row each way, so that a few rows that happen to agree do not look certain.
        variance = ((weights * (gaps - gap)) ** 2).sum() + 2 * (abs(gaps).max() / n) ** 2
        found[name] = gap, float(stdtrit(n - 1, 1 - 0.025 / tests) * np.sqrt(variance))
    return found


def outcome(results: dict[str, Score]) -> str:
    """Which ranker won, or which are level."""
    behind = shortfalls(results)
    level = [name for name in results if name not in behind or behind[name][0] <= behind[name][1]]
    *others, last = (RANKERS[name] for name in sorted(level, key=lambda name: -results[name].mean))
    if not others:
        return f"{last} won: it is ahead of every other ranker by more than the 95% interval."
    return f"No ranker won: {', '.join(others)} and {last} are level within their 95% intervals."


def method_notes(results: dict[str, Score], folds: int, titles: Mapping[str, str] = RANKERS) -> Iterator[str]:
    """Wherever the comparison did less than, or other than, its plain description."""
    first = next(iter(results.values()))
    done, straight = len(first.taus), first.widths.count(np.inf)
    if first.widths:
        yield f"The linear rankers had curved features in {done - straight} of {done} folds."
    if straight:
        yield "Where straight features suited the training rows better, they were kept."
    if "proper" in results and results["proper"].relaxed:
        yield f"{titles['proper']} relaxed its cone program in {results['proper'].relaxed} of {done} folds."
    if "neighbours" in results and first.rows / done * (folds - 1) > VOTERS:
        yield f"Nearest neighbours were sought among {VOTERS:,} of the training rows, drawn at random."
