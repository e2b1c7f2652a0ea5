"""What users of pandas and scikit-learn expect."""

import pickle
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import lsr
from lsr import BradleyTerryRanker, ImproperRanker, JointRanker, ProperRanker
from lsr.learn.cone_program import smallest_phi, solve_as_printed
from lsr.rankings import ranks_from_scores

ours = pytest.mark.parametrize("ranker", [ImproperRanker, ProperRanker, JointRanker])
W = lsr.random_weights(4, 3, seed=1)
DATA = lsr.sample(W, 500, eta=0.1, seed=1)
X, RANKS, CLEAN = DATA.X, DATA.ranks, DATA.clean_ranks
NAMES = ["tea", "coffee", "juice", "water"]
FRAME = pd.DataFrame(RANKS, columns=NAMES)


@ours
def test_ranks_are_matched_by_name(ranker):
    model = ranker().fit(X, FRAME)
    assert model.labels_.tolist() == NAMES
    assert model.score(X, FRAME[[*NAMES[1:], NAMES[0]]]) == model.score(X, RANKS) > 0.7
    with pytest.raises(ValueError, match=r"only in ranks: 'milk'.*only in the model: 'tea'"):
        model.score(X, FRAME.rename(columns={"tea": "milk"}))
    assert model.fit(X, RANKS).labels_.tolist() == [0, 1, 2, 3]
    assert model.score(X, FRAME) > 0.7


def test_every_measure_matches_by_name():
    for row in (pd.Series([2, 3, 1, 4], NAMES), pd.Series([2, 3, 1, 4])):
        assert lsr.kendall_distance(row, row[::-1]) == lsr.top_r_disagreement(row, row[::-1], 2) == 0
    assert lsr.kendall_distance(FRAME, FRAME.iloc[0].sort_values())[0] == 0
    weights, points = pd.DataFrame(W, NAMES, list("abc")), pd.DataFrame(X, columns=list("abc"))
    assert lsr.angle_distance(weights, weights.iloc[[1, 2, 3, 0], [1, 2, 0]]) == 0
    assert np.array_equal(lsr.rank(weights, points[list("cab")]), CLEAN)
    with pytest.raises(ValueError, match="'a' repeats"):
        lsr.kendall_distance(pd.Series([1, 2, 3], list("aab")), pd.Series([1, 2, 3], list("aba")))


def test_predictions_can_come_back_labelled():
    points = pd.DataFrame(X, index=np.arange(500) + 7, columns=list("abc"))
    model = clone(ProperRanker().set_output(transform="pandas")).fit(points, FRAME)
    predicted = model.predict(points)
    assert list(predicted.columns) == NAMES
    assert predicted.index.equals(points.index)
    plain = model.set_output(transform="default").predict(points)
    assert isinstance(plain, np.ndarray)
    assert np.array_equal(plain, predicted)


GAPS = np.random.default_rng(0).random(RANKS.shape) < 0.2


@pytest.mark.parametrize(
    ("ranks", "code"),
    [
        (np.where(GAPS, 0, RANKS), 0),
        (np.where(RANKS > 2, 0, RANKS), 0),
        (np.where(GAPS, -1, RANKS), -1),
        (np.where(GAPS, -1, RANKS - 1), -1),
        (np.where(GAPS, -99.0, RANKS), -99),
    ],
)
def test_a_code_for_unranked_is_named_once_at_the_callers_line(ranks, code):
    for call in (lambda: JointRanker().fit(X, ranks), lambda: lsr.kendall_distance(ranks, CLEAN)):
        with pytest.warns(UserWarning, match=f"use {code} for an unranked.*NaN") as caught:
            call()
        assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "ranks", [RANKS - 1, np.minimum(RANKS - 1, 2), np.where(GAPS, np.nan, RANKS - 1), -(X @ W.T), RANKS - 5]
)
def test_ranks_from_zero_and_scores_pass_in_silence(ranks):
    assert ProperRanker().fit(X, ranks).score(X, CLEAN) > 0.9


@pytest.mark.parametrize("seed", [None, np.random.default_rng(0), 3])
def test_a_fitted_model_always_predicts_the_same(seed):
    data = lsr.sample(lsr.random_weights(8, 3, seed=0), 15, seed=0)
    model = ImproperRanker(repair="kwiksort", seed=seed).fit(data.X, data.ranks)
    first = model.predict(X)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(X[::-1])[::-1], first)
    assert np.array_equal(model.predict(X[100:150]), first[100:150])


def test_exact_repair_warns_in_fit_of_too_many_labels():
    data = lsr.sample(lsr.random_weights(17, 2, seed=0), 30, seed=0)
    with pytest.warns(UserWarning, match="at most 16 labels"):
        ImproperRanker(repair="exact").fit(data.X, data.ranks)


def test_solving_never_touches_the_warnings_filters(monkeypatch):
    normals = lsr.learn_halfspaces(X[:30], RANKS[:30])
    least = smallest_phi(normals)  # imports the solver
    changes = []
    monkeypatch.setattr(warnings, "filterwarnings", lambda *args, **kwargs: changes.append(args))
    with warnings.catch_warnings(record=True) as caught:
        lsr.compress(normals, 1.01 * least)
        solve_as_printed(normals, least / 4)
    assert not changes
    assert not caught


@ours
@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize(
    "learner",
    [LinearSVC(), LinearDiscriminantAnalysis(), make_pipeline(StandardScaler(), LogisticRegression())],
)
def test_any_linear_classifier_can_be_the_learner(ranker, learner, fit_intercept):
    points = X * [100, 1, 0.01] + fit_intercept * 50
    truth = ranks_from_scores(X @ W.T + fit_intercept * np.array([1, 0, -1, 0]))
    model = ranker(learner=learner, fit_intercept=fit_intercept).fit(points, truth)
    assert model.score(points, truth) > 0.92
    assert not hasattr(learner, "n_features_in_")


def test_a_classifier_is_seeded_searched_and_spared_awkward_pairs():
    ranks = np.column_stack([np.full(500, 0.5), np.where(GAPS, np.nan, CLEAN)])  # label 0 always wins
    first, second = (ImproperRanker(SGDClassifier()).fit(X, ranks) for _ in range(2))
    assert np.array_equal(first.normals_, second.normals_)
    assert (first.predict(X)[:, 0] == 1).all()
    search = GridSearchCV(ImproperRanker(LinearSVC()), {"learner__C": [1e-5, 10]}, cv=2).fit(X, CLEAN)
    assert search.best_params_ == {"learner__C": 10}


@pytest.mark.parametrize(
    ("learner", "weights", "cause"),
    [
        (SVC(), None, "linear"),
        (DecisionTreeClassifier(), None, "linear"),
        (LinearSVC, None, r"LinearSVC\(\)"),
        (LinearDiscriminantAnalysis(), np.arange(500), "does not take it"),
    ],
)
def test_an_unfit_learner_is_refused(learner, weights, cause):
    with pytest.raises(ValueError, match=cause):
        ImproperRanker(learner).fit(X, RANKS, weights)


class OneColumn:
    """scikit-learn's checks pass one number for each row. This makes it a ranking of three labels."""

    def fit(self, X, y, sample_weight=None):
        return super().fit(X, self.ranking(y), sample_weight)

    def score(self, X, y, sample_weight=None):
        return super().score(X, self.ranking(y), sample_weight)

    @staticmethod
    def ranking(y):
        if y is None:
            return None
        column = np.asarray(y).real.astype(float).reshape(-1, 1)
        return np.hstack([column + 0.1, np.full_like(column, 0.5), np.full_like(column, 1.5)])


class Improper(OneColumn, ImproperRanker): ...


class Proper(OneColumn, ProperRanker): ...


class Joint(OneColumn, JointRanker): ...


class BradleyTerry(OneColumn, BradleyTerryRanker):
    def _is_featureless(self, X):
        return False  # one check wants data with no features refused


@pytest.mark.parametrize("ranker", [Improper, Proper, Joint, BradleyTerry])
def test_scikit_learns_estimator_checks(ranker):
    results = check_estimator(ranker(), on_fail=None, on_skip=None)
    assert {each["check_name"]: each["exception"] for each in results if each["status"] == "failed"} == {}
    assert sum(each["status"] == "passed" for each in results) >= 40


def test_the_checks_that_fail_as_they_stand_all_pass_a_target_that_is_no_ranking():
    results = check_estimator(ProperRanker(), on_fail=None, on_skip=None)
    for error in (each["exception"] for each in results if each["status"] == "failed"):
        assert re.search("ranks (needs a column|must be a non-empty 2-D)", f"{error} {error.__context__}")
