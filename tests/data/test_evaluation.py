import numpy as np
import pytest
from scipy.stats import rankdata, ttest_rel, zscore
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline

from lsr import ImproperRanker, random_weights, sample
from lsr.data import read_rankings
from lsr.data.evaluation import (
    VOTERS,
    NeighbourRanker,
    Score,
    cross_validate,
    method_notes,
    outcome,
    scores,
    shortfalls,
)
from lsr.data.examples import example_csv
from lsr.data.export import rankings_csv
from lsr.learn.curved import CurvedFeatures
from lsr.topics.data.assumptions import check_assumptions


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
    assert [fold.mean for fold in cross_validate(X, ranks, ["constant"])] == [-1, -1]
    with pytest.raises(ValueError, match="at least two rows"):
        next(cross_validate(X[:2], ranks[:2]))


def test_the_width_is_chosen_inside_each_training_fold():
    X = np.random.default_rng(0).normal(size=(150, 2))
    ranks = np.where(np.hypot(*X.T)[:, None] < 1.2, [1, 2], [2, 1])
    expected = cross_val_score(
        make_pipeline(CurvedFeatures(), ImproperRanker()), X, ranks, cv=KFold(3, shuffle=True, random_state=0)
    )
    assert scores(cross_validate(X, ranks, ["improper"], 3, curved=True))["improper"].taus == pytest.approx(
        expected
    )


def test_weights_count_in_fitting_and_in_tau():
    X, ranks = np.zeros((40, 1)), np.tile([[1, 2], [2, 1], [2, 1], [2, 1]], (10, 1))
    weights = np.tile([9.0, 1, 1, 0], 10)
    held = [test for _, test in KFold(2, shuffle=True, random_state=0).split(X)]
    expected = [np.average(3 - 2 * ranks[rows, 0], weights=weights[rows]) for rows in held]
    score = scores(cross_validate(X, ranks, ["constant"], 2, weights))["constant"]
    assert (score.taus, score.rows) == (pytest.approx(expected), 30)


def test_the_neighbours_are_bounded_and_say_so():
    X = np.random.default_rng(0).normal(size=(2 * VOTERS + 20, 1))
    ranks = np.where(X > 0, [1, 2], [2, 1])
    assert NeighbourRanker().fit(X, ranks)._pipeline[-1].n_samples_fit_ == VOTERS
    for n, said in ((len(X), 1), (2 * VOTERS, 0)):
        results = scores(cross_validate(X[:n], ranks[:n], ["neighbours"], 2))
        assert results["neighbours"].mean > 0.99
        assert len(list(method_notes(results, 2))) == said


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


def score_of(ranker, taus):
    rows = np.stack([taus, np.full(len(taus), 1 / len(taus))])
    return Score(ranker, (np.mean(taus),), (), len(taus), 0, 0, 0, 0, (rows,))


def test_rankers_are_compared_row_by_row():
    rng = np.random.default_rng(0)
    base = rng.uniform(-1, 1, 2000)
    joint, proper = base + 0.02 + rng.normal(0, 0.1, (2, 2000))
    results = {"constant": score_of("constant", base), "joint": score_of("joint", joint)}
    gap, margin = shortfalls(results)["constant"]
    assert (gap - margin, gap + margin) == pytest.approx(
        ttest_rel(joint, base).confidence_interval(), abs=1e-4
    )
    assert outcome(results).startswith("JointRanker won")
    said = outcome(results | {"proper": score_of("proper", proper)})
    assert [word in said for word in ("are level", "Joint", "Proper", "Constant")] == [
        True,
        True,
        True,
        False,
    ]
    assert "level" in outcome(
        {"joint": score_of("joint", [1] * 3), "constant": score_of("constant", [-1] * 3)}
    )
