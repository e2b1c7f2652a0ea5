import numpy as np
import pytest
from scipy.stats import rankdata, zscore
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score

from lsr import ImproperRanker, random_weights, sample
from lsr.data import read_rankings
from lsr.data.assumptions import check_assumptions
from lsr.data.evaluation import cross_validate, scores
from lsr.data.examples import example_csv
from lsr.data.export import rankings_csv


def test_figures_match_scikit_learn_and_plain_counting():
    drawn = sample(random_weights(5, 3, seed=1), 60, eta=0.3, seed=1)
    X, ranks = drawn.X, drawn.ranks.astype(float)
    ranks[::3, 0], ranks[1::3, 1] = np.nan, ranks[1::3, 2]
    score = scores(list(cross_validate(X, ranks, ["improper"], folds=4)))["improper"]
    folds = KFold(4, shuffle=True, random_state=0)
    assert score.taus == pytest.approx(cross_val_score(ImproperRanker(), X, ranks, cv=folds))

    predicted = cross_val_predict(ImproperRanker(), X, ranks, cv=folds)
    pairs = list(zip(*np.triu_indices(5, 1), strict=True))
    agreements = [(ranks[:, i] - ranks[:, j]) * (predicted[:, i] - predicted[:, j]) for i, j in pairs]
    assert score.pair_errors == pytest.approx([(a < 0).sum() / (abs(a) > 0).sum() for a in agreements])

    cyclic = 0
    for train, test in folds.split(X):
        ranker = ImproperRanker().fit(X[train], ranks[train])
        for wins in X[test] @ ranker.normals_.T + ranker.offsets_ >= 0:
            beats = np.zeros((5, 5))
            for (i, j), won in zip(pairs, wins, strict=True):
                beats[(i, j) if won else (j, i)] = 1
            cyclic += np.trace(beats @ beats @ beats) > 0
    assert score.cyclic == cyclic > 0


def test_rows_that_order_nothing():
    X, ranks = np.arange(4.0)[:, None], np.array([[1, 2], [1, 1], [2, 1], [1, np.nan]])
    assert [fold.tau for fold in cross_validate(X, ranks, ["constant"])] == [-1, -1]
    with pytest.raises(ValueError, match="at least two rows"):
        next(cross_validate(X[:2], ranks[:2]))


def departures(X, ranks):
    data = read_rankings(rankings_csv(X, ranks, "ABC"))
    checks = check_assumptions(data, scores(list(cross_validate(data.X, data.ranks, folds=4))))
    assert len(checks) == 6
    return [check.assumption.split()[2] for check in checks if check.departs]


def test_the_papers_own_data_meets_its_assumptions_and_other_data_does_not():
    drawn = sample(random_weights(3, 2, seed=0), 400, eta=0.2, seed=0)
    assert departures(drawn.X, drawn.ranks) == []
    x, y = drawn.X.T
    assert departures(np.column_stack([x, x + y]), drawn.ranks) == ["uncorrelated"]
    assert "Gaussian" in departures(np.exp(drawn.X), drawn.ranks)
    chequered = np.where((x * y > 0)[:, None], [1, 2, 3], [2, 2, 3])
    assert departures(drawn.X, chequered)[:2] == ["complete,", "through"]
    assert "ranker" in departures(drawn.X, np.where((x * y > 0)[:, None], [1, 2, 3], [3, 2, 1]))


def test_the_examples_are_made_as_they_say():
    from sklearn.datasets import load_iris, load_wine

    iris, data = load_iris(), read_rankings(example_csv("iris"))
    assert (data.X.tolist(), data.features) == (iris.data.tolist(), iris.feature_names)
    assert (data.ranks.argmin(axis=1) == iris.target).mean() > 0.95
    wine, data = load_wine().data, read_rankings(example_csv("wine"))
    ranked = [0, 1, 4, 6, 9, 10]
    assert np.array_equal(data.X, np.delete(wine, ranked, axis=1))
    assert np.array_equal(data.ranks, rankdata(-zscore(wine[:, ranked]), axis=1))
