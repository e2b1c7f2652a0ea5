"""A data set seen in the plane of two of its features: the fit there, and who disagrees with it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from lsr.checks import Array, as_count, one_of
from lsr.comparisons import comparisons
from lsr.data.evaluation import make_ranker, splits
from lsr.data.reader import Dataset


@dataclass(frozen=True)
class PlaneFit:
    """At `points` (n, 2), in the features' own units, labels are ranked by `weights`·x + `offsets`."""

    points: Array
    weights: Array
    offsets: Array


@dataclass(frozen=True)
class Disagreement:
    """For each band of distance: its mean, the share of pairs against the fit with a 95% interval, and counts."""

    distance: Array
    share: Array
    low: Array
    high: Array
    pairs: Array
    rows: Array


def fit_plane(
    data: Dataset, features: Sequence[str], ranker: str = "joint", rows: Array | slice = slice(None)
) -> PlaneFit:
    """One matrix with an intercept, fitted on these two of `data.features` alone, and on these rows."""
    if len(features) != 2 or features[0] == features[1]:
        raise ValueError(f"a plane needs two different features, not {list(features)}")
    return _fit(data, features, ranker, rows)


def _fit(data: Dataset, features: Sequence[str], ranker: str, rows: Array | slice) -> PlaneFit:
    points = data.X[:, [data.features.index(one_of("feature", name, data.features)) for name in features]]
    fitted = make_ranker(one_of("ranker", ranker, ("proper", "joint", "bradley-terry")))
    fitted.fit(points[rows], data.ranks[rows], None if data.weights is None else data.weights[rows])
    return PlaneFit(points, fitted.coef_, fitted.intercept_)


def disagreement_by_distance(
    data: Dataset, features: Sequence[str], ranker: str = "joint", bands: int = 6, folds: int = 5
) -> Disagreement:
    """How often held-out rows order a pair against the fit, by their distance from that pair's boundary.

    The fit may have any number of features.
    Distance is the gap between the two labels' scores, as a multiple of the typical (root mean square) gap.
    Unlike a length in the plane, it needs no units, and two labels that score alike everywhere are never far
    from a tie. Bands hold about equally many pairs. A fitted boundary is not the true one, which itself
    raises the share near it.
    """
    found = []
    for train, test in splits(data.ranks, folds, data.weights):
        fit = _fit(data, features, ranker, train)
        row, winner, loser = comparisons(data.ranks[test])
        scores = fit.points[test] @ fit.weights.T + fit.offsets
        lead = scores[row, winner] - scores[row, loser]
        found.append((test[row], lead / (np.sqrt(np.mean(lead**2)) or 1)))
    rows, leads = map(np.concatenate, zip(*found, strict=True))
    edges = np.quantile(abs(leads), np.linspace(0, 1, as_count("bands", bands) + 1)[1:-1])
    band = np.searchsorted(edges, abs(leads))
    weights = np.ones(len(rows)) if data.weights is None else data.weights[rows]
    table = [
        (
            np.average(abs(leads[at]), weights=weights[at]),
            *clustered_share(leads[at] < 0, rows[at], weights[at]),
            at.sum(),
            len(np.unique(rows[at])),
        )
        for at in (band == each for each in np.unique(band))
    ]
    return Disagreement(*map(np.array, zip(*table, strict=True)))


def clustered_share(hits: Array, rows: Array, weights: Array) -> tuple[float, float, float]:
    """The share of hits with its 95% interval, where the trials of one row may depend on each other.

    It is Wilson's interval at the number of independent trials that would vary as much as the rows do.
    """
    share, weights = float(np.average(hits, weights=weights)), weights / weights.sum()
    _, row = np.unique(rows, return_inverse=True)
    if (count := row.max() + 1) < 2:
        return share, 0.0, 1.0
    variance = (np.bincount(row, weights * (hits - share)) ** 2).sum() * count / (count - 1)
    if hits.all() or not hits.any():  # nothing shows how alike a row's trials are, so they count as one
        trials = 1 / (np.bincount(row, weights) ** 2).sum()
    else:
        trials = 1 / max(variance / (share * (1 - share)), (weights**2).sum())
    pull = stdtrit(count - 1, 0.975) ** 2 / trials
    middle, half = share + pull / 2, np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return share, max(0.0, (middle - half) / (1 + pull)), min(1.0, (middle + half) / (1 + pull))
