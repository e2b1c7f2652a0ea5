import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lsr
from benchmarks import real_data
from lsr import ImproperRanker, JointRanker, ProperRanker
from lsr.learn.estimators import ConstantRanker, LogisticRanker
from lsr.learn.joint import refine
from lsr.learn.noiseless import fit_noiseless
from lsr.rankings import halfspace_error, kendall_tau, pair_labels, ranks_from_scores
from lsr.tournament import REPAIR_METHODS

OURS = [ImproperRanker, ProperRanker, JointRanker]
ours = pytest.mark.parametrize("ranker", OURS)
every = pytest.mark.parametrize("ranker", [*OURS, lsr.BradleyTerryRanker, LogisticRanker, ConstantRanker])
W = lsr.random_weights(4, 3, seed=1)
DATA = lsr.sample(W, 2000, seed=1)
X, RANKS, CLEAN = DATA.X, DATA.ranks, DATA.clean_ranks


@every
def test_scikit_learn_can_clone_pipe_search_and_pickle(ranker):
    least = -1 if ranker is ConstantRanker else 0.6
    pipeline = make_pipeline(StandardScaler(), clone(ranker(fit_intercept=False)))
    assert cross_val_score(pipeline, X[:300], RANKS[:300], cv=2, error_score="raise").min() > least
    search = GridSearchCV(ranker(), {"fit_intercept": [True, False]}, cv=2).fit(X[:300], RANKS[:300])
    predicted = pickle.loads(pickle.dumps(search.best_estimator_)).predict(X)
    assert (np.sort(predicted, axis=1) == [1, 2, 3, 4]).all()
    assert search.score(X, RANKS) == kendall_tau(predicted, RANKS)


@ours
def test_data_frames_are_matched_by_their_names(ranker):
    frame = pd.DataFrame(X, columns=list("abc"))
    model = ranker().fit(frame, pd.DataFrame(RANKS))
    assert model.score(frame, CLEAN) > 0.97
    with pytest.raises(ValueError, match="names"):
        model.predict(frame[["b", "a", "c"]])


def test_attributes_are_in_the_users_units():
    raw = X * [1000, 1, 0.01] + [5000, -3, 0]
    truth = ranks_from_scores(X @ W.T + [1, 0, -1, 0.5])
    improper = ImproperRanker().fit(raw, truth)
    assert (np.sign(raw @ improper.normals_.T + improper.offsets_) == pair_labels(truth)).mean() > 0.99
    for model in (ProperRanker().fit(raw, truth), JointRanker().fit(raw, truth)):
        assert np.array_equal(ranks_from_scores(raw @ model.coef_.T + model.intercept_), model.predict(raw))
        assert model.score(raw, truth) > 0.98
    assert not ProperRanker(fit_intercept=False).fit(raw, truth).intercept_.any()


def test_pairs_that_nearly_always_go_one_way_do_not_mislead_the_matrix():
    for seed in range(5):
        rng = np.random.default_rng(seed)
        truth = ranks_from_scores(X @ rng.normal(size=(3, 7)) + 6 * rng.normal(size=7))
        noisy = np.where(rng.random((len(X), 1)) < 0.1, 8 - truth, truth)
        assert ProperRanker().fit(X, noisy).score(X, truth) > 0.98


def test_the_joint_fit_holds_still_when_discrete_features_empty_its_bands():
    for seed in range(8, 14):
        rng = np.random.default_rng(seed)
        bits = (rng.normal(size=(4000, 6)) > 0).astype(float)
        truth = ranks_from_scores(bits @ rng.normal(size=(6, 5)))
        noisy = np.where(rng.random((len(bits), 1)) < 0.15, 6 - truth, truth)
        assert JointRanker().fit(bits, noisy).score(bits, truth) > 0.95


def test_each_stage_improves_on_the_one_before():
    truth = lsr.random_weights(8, 8, seed=2)
    data = lsr.sample(truth, 8000, seed=2)
    logistic, improper, proper, joint = (
        ranker(fit_intercept=False).fit(data.X, data.ranks) for ranker in (LogisticRanker, *OURS)
    )
    errors = [halfspace_error(truth, model.normals_) for model in (logistic, improper)]
    errors += [lsr.expected_kendall_distance(truth, model.coef_) for model in (proper, joint)]
    assert (np.divide(errors[1:], errors[:-1]) < 0.75).all()


def with_outlier(points):
    return np.vstack([[1e9, 0, 0], points[1:]])


@ours
@pytest.mark.parametrize(
    "disguise",
    [
        lambda X: X * [1e-200, 1, 1e200],
        lambda X: X + np.array([1e9, 0, 0]),
        lambda X: np.column_stack([X, X[:, 0], X[:, 1] - X[:, 2], np.full(len(X), 0.1), np.zeros(len(X))]),
        lambda X: X @ [[1, 1, 1], [0, 1e-3, 0], [0, 0, 1e-3]],
        with_outlier,
    ],
    ids=["scaled", "far off", "collinear and constant", "nearly collinear", "outlier"],
)
def test_awkward_features_cost_little(ranker, disguise):
    assert ranker().fit(disguise(X), RANKS).score(disguise(X), CLEAN) > 0.96


@ours
def test_ties_gaps_and_a_pair_never_compared(ranker):
    ranks = np.where(np.random.default_rng(0).random(RANKS.shape) < 0.2, np.nan, RANKS)
    ranks[::2, 0] = ranks[1::2, 1] = np.nan
    ranks[::7] = 1
    assert ranker().fit(X, ranks).score(X, CLEAN) > 0.94


@ours
@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize(("k", "d", "n"), [(2, 3, 200), (4, 1, 200), (2, 1, 30), (3, 20, 5), (4, 2, 1)])
def test_small_noiseless_samples_are_fitted(ranker, fit_intercept, k, d, n):
    data = lsr.sample(lsr.random_weights(k, d, seed=0), n, eta=0, seed=0)
    assert ranker(fit_intercept=fit_intercept).fit(data.X, data.ranks).score(data.X, data.ranks) > 0.85


@every
def test_a_label_that_always_wins_stays_first(ranker):
    ranks = np.column_stack([np.zeros(200), RANKS[:200]])
    assert (ranker().fit(X[:200], ranks).predict(X[:200])[:, 0] == 1).all()


@pytest.mark.parametrize("repair", REPAIR_METHODS)
@pytest.mark.parametrize("learner", ["sigmoid", "band"])
def test_predictions_follow_the_halfspaces_wherever_they_have_no_cycle(learner, repair):
    model = ImproperRanker(learner, repair).fit(X[:25], RANKS[:25])
    overruled = (pair_labels(model.predict(X)) != np.sign(X @ model.normals_.T + model.offsets_)).any(axis=1)
    beats = np.zeros((len(X), 4, 4), dtype=int)
    first, second = np.triu_indices(4, 1)
    beats[:, first, second] = X @ model.normals_.T + model.offsets_ > 0
    beats[:, second, first] = 1 - beats[:, first, second]
    assert overruled.any()
    assert np.array_equal(overruled, np.trace(beats @ beats @ beats, axis1=1, axis2=2) > 0)


def test_proper_says_when_one_bad_pair_made_it_relax():
    truth = lsr.random_weights(6, 4, seed=0)
    data = lsr.sample(truth, 4000, eta=0, seed=0)
    ranks = data.ranks.astype(float)
    # Labels 0 and 1 meet only in rows of their own, and there the verdicts are the wrong way round.
    ranks[0::3, 0] = ranks[1::3, 1] = ranks[2::3, 2:] = np.nan
    assert not ProperRanker().fit(data.X, ranks).relaxed_
    ranks[2::3] *= -1
    model = ProperRanker().fit(data.X, ranks)
    assert model.relaxed_
    assert "relaxed" in model.status_
    assert model.score(data.X, data.ranks) > 0.97
    with pytest.raises(lsr.Infeasible):
        ProperRanker(phi=0.01).fit(data.X, ranks)


def test_a_given_phi_and_solver_are_used():
    model = ProperRanker(phi=0.01, solver="ellipsoid").fit(X, RANKS)
    assert model.phi_ == 0.01
    assert 0.85 < model.score(X, CLEAN) < ProperRanker().fit(X, RANKS).score(X, CLEAN)


def test_the_constant_ranking_is_the_borda_order():
    model = ConstantRanker().fit([[0], [1], [2]], [[2, 3, 1], [2, 3, 1], [1, 3, 2]])
    assert model.predict([[9]]).tolist() == [[2, 3, 1]]


@every
def test_bad_data_names_its_cause(ranker):
    with pytest.raises(NotFittedError):
        ranker().predict(X)
    for points, ranks, cause in [
        (X[:, 0], RANKS, "2-D"),
        (X[:5], RANKS, "5 rows"),
        (X * [1, np.nan, 1], RANKS, "NaN"),
        (X + np.array([0, np.inf, 0]), RANKS, "infinite"),
        (X, RANKS[:, :1], "k ≥ 2"),
        (X, np.ones_like(RANKS), "tied"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ranker().fit(points, ranks)
    with pytest.raises(ValueError, match="3 columns"):
        ranker().fit(X[:50], RANKS[:50]).predict(X[:, :2])


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (ImproperRanker(repair="best"), "unknown repair"),
        (ImproperRanker(learner="logistic"), "unknown learner 'logistic'"),
        (ImproperRanker(eta=0.5), "eta"),
        (ProperRanker(phi=2), "phi"),
        (JointRanker(solver="scs"), "unknown solver"),
        (JointRanker(fit_intercept="no"), "fit_intercept"),
    ],
)
def test_bad_settings_name_their_cause(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(X[:50], RANKS[:50])


def test_refine_recovers_from_a_rough_start_and_checks_its_shape():
    rough = W + 0.3 * lsr.random_weights(4, 3, seed=9)
    assert (
        lsr.expected_kendall_distance(W, refine(X, RANKS, rough))
        < lsr.expected_kendall_distance(W, rough) / 10
    )
    with pytest.raises(ValueError, match="a row for each label"):
        refine(X, RANKS, W[:3])


def test_the_noiseless_program_reproduces_its_sample_or_refuses():
    V = fit_noiseless(X, CLEAN)
    assert np.array_equal(lsr.rank(V, X), CLEAN)
    assert lsr.expected_kendall_distance(W, V) < 0.003
    assert kendall_tau(lsr.rank(fit_noiseless(X, np.minimum(CLEAN, 2)), X), np.minimum(CLEAN, 2)) == 1
    with pytest.raises(lsr.Infeasible, match="noisy"):
        fit_noiseless(X, RANKS)


def test_the_pages_can_learn_without_scikit_learn():
    code = (
        "import sys, lsr, lsr.learn.joint, lsr.experiments.rankers;"
        "lsr.compress(lsr.learn_halfspaces([[1.0]], [[1, 2]])); sys.exit('sklearn' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(lsr.__file__).parents[1], check=True)


@pytest.mark.long
@pytest.mark.skipif(
    not real_data.FOLDER.exists(), reason="the KEBI sets are not in ../shared/data/benchmarks"
)
@pytest.mark.parametrize(
    ("ranker", "least"), [(ImproperRanker, 0.725), (ProperRanker, 0.707), (JointRanker, 0.709)]
)
def test_quality_on_the_nine_real_sets_does_not_fall(ranker, least):
    folds, taus = KFold(10, shuffle=True, random_state=0), []
    for name in real_data.SETS:
        data = lsr.read_rankings(
            real_data.FOLDER / f"{name}.csv", reading="order" if name == "cold" else "ranks"
        )
        taus.append(cross_val_score(ranker(), data.X, data.ranks, cv=folds).mean())
    assert np.mean(taus) > least
