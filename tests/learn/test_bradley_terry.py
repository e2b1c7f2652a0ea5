"""The Bradley-Terry ranker, its leaderboard, and how `JointRanker` tells its noise from bounded noise."""

import choix
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

import lsr
from benchmarks.preferences import design, mean_errors
from lsr import BradleyTerryRanker, JointRanker
from lsr.comparisons import comparisons
from lsr.gumbel import gumbel_noise, one_pair_a_row
from lsr.learn.leaderboard import leaderboard
from lsr.rankings import pair_labels, ranks_from_scores

NAN = np.nan
SCORES = np.linspace(-1, 1, 6)


def rankings_by(scores, n, rng):
    return ranks_from_scores(scores + rng.gumbel(size=(n, len(scores))))


def messy(k, n, kind):
    data, rng = lsr.sample(lsr.random_weights(k, 3, 0), n, gumbel_noise(), seed=0), np.random.default_rng(0)
    ranks = {
        "whole": data.ranks,
        "ties and gaps": np.where(rng.random((n, k)) < 0.3, NAN, data.ranks // 2),
        "one pair": one_pair_a_row(data.ranks, 0),
    }[kind]
    return data.X @ [[1, 0.9, 0], [0, 0.5, 0], [0, 0, 40]] + 3, ranks, rng.integers(4, size=n)


@pytest.mark.parametrize("kind", ["whole", "ties and gaps", "one pair"])
@pytest.mark.parametrize(("intercept", "n"), [(True, 600), (False, 600), (True, 8000)])
def test_it_is_logistic_regression_on_score_differences(kind, intercept, n):
    X, ranks, weights = messy(6, n, kind)
    model = BradleyTerryRanker(intercept).fit(X, ranks, weights)
    centred = X - np.average(X, axis=0, weights=weights) * intercept
    Z = centred / np.sqrt(np.average(centred**2, axis=0, weights=weights))
    Z = np.column_stack([Z, np.full(n, 1000**0.5)]) if intercept else Z  # a long column has a weak penalty
    matrix, wins, rows = design(Z, ranks)
    peer = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    theirs = Z @ peer.fit(matrix, wins, weights[rows]).coef_.reshape(6, -1).T
    np.testing.assert_allclose(X @ model.coef_.T + model.intercept_, theirs, atol=1e-4 if n < 1000 else 0.03)


@pytest.mark.parametrize("one_pair", [False, True])
def test_with_no_features_it_agrees_with_choix(one_pair):
    ranks = rankings_by(SCORES, 300, np.random.default_rng(0))
    ranks = one_pair_a_row(ranks, 0) if one_pair else ranks
    theirs = choix.ilsr_pairwise(6, list(zip(*comparisons(ranks)[1:], strict=True)))
    for X in (np.empty((300, 0)), pd.DataFrame(index=range(300))):
        model = BradleyTerryRanker().fit(X, ranks)
        np.testing.assert_allclose(model.intercept_, theirs, atol=1e-4)
        assert model.coef_.shape == (6, 0)
        assert (model.predict(X) == ranks_from_scores(theirs)).all()
        assert model.score(X, ranks) == lsr.rankings.kendall_tau(ranks_from_scores(theirs), ranks)
    np.testing.assert_allclose(leaderboard(ranks).scores, theirs, atol=1e-4)


def test_no_features_need_an_intercept_and_must_match_the_fit():
    with pytest.raises(ValueError, match="0 feature"):
        BradleyTerryRanker(fit_intercept=False).fit(np.empty((1, 0)), [[1, 2]])
    with pytest.raises(ValueError, match="has 0 features"):
        BradleyTerryRanker().fit([[1.0]], [[1, 2]]).predict(np.empty((1, 0)))


@pytest.mark.filterwarnings("error")
def test_separable_and_disconnected_data_give_finite_scores_in_the_right_order():
    data = lsr.sample(lsr.random_weights(4, 2, 0), 300, eta=0, seed=0)
    assert BradleyTerryRanker().fit(data.X, data.ranks).score(data.X, data.ranks) > 0.98
    ranks = [[1, 2, NAN, NAN, NAN]] * 5 + [[NAN, NAN, 1, 2, NAN]] * 3 + [[NAN, NAN, 2, 1, NAN]]
    a, b, c, d, unseen = BradleyTerryRanker().fit(np.empty((9, 0)), ranks).intercept_
    assert 5 < a - b < 30
    assert (c - d, unseen) == pytest.approx((np.log(3), 0), abs=1e-3)


@pytest.mark.parametrize(("kind", "n"), [("whole", 60), ("one pair", 200), ("two camps", 60)])
def test_intervals_cover_the_truth_95_times_in_100(kind, n):
    """In "two camps" a row is one order or its reverse, so its 15 comparisons are worth one."""
    rng, covered = np.random.default_rng(0), []
    camps = np.array([[1, 2, 3, 4, 5, 6]] * 7 + [[6, 5, 4, 3, 2, 1]] * 3)
    truth = choix.ilsr_pairwise(6, list(zip(*comparisons(camps)[1:], strict=True)))
    truth = truth if kind == "two camps" else SCORES
    for _ in range(150):
        ranks = rng.choice(camps, n) if kind == "two camps" else rankings_by(SCORES, n, rng)
        board = leaderboard(one_pair_a_row(ranks, rng) if kind == "one pair" else ranks)
        covered.append((board.low <= truth) & (truth <= board.high))
    assert 0.91 < np.mean(covered) < 0.985


def test_weights_count_as_repeats_in_a_leaderboard():
    ranks, counts = rankings_by(SCORES, 30, np.random.default_rng(0)), np.arange(30) % 4
    weighted, repeated = leaderboard(ranks, counts), leaderboard(ranks.repeat(counts, axis=0))
    for name, value in vars(weighted).items():
        np.testing.assert_allclose(value, getattr(repeated, name), atol=1e-5)


@pytest.mark.filterwarnings("error")
def test_a_score_that_the_data_cannot_bound_has_an_open_interval():
    even = [[1, 2, NAN, NAN, NAN], [2, 1, NAN, NAN, NAN]] * 50
    board = leaderboard(even + [[2, NAN, 1, NAN, NAN]] * 10 + [[1, NAN, NAN, 2, NAN]] * 10)
    assert board.linked.tolist() == [True, True, False, False, False]
    assert (board.high[2], board.low[3], board.low[4], board.high[4]) == (np.inf, -np.inf, -np.inf, np.inf)
    exact = logit(0.025 ** (1 / 10))  # the Clopper-Pearson bound for ten wins in ten
    assert (board.low[2] - board.low[0], board.high[0] - board.high[3]) == pytest.approx((exact, exact))
    unanimous = leaderboard([[1, 2, 3]] * 4)
    assert (np.diff(unanimous.scores) < 0).all()
    assert ((unanimous.low <= unanimous.scores) & (unanimous.scores <= unanimous.high)).all()


def test_gumbel_noise_flips_a_pair_with_the_sigmoid_of_its_gap_and_blends_by_rows():
    W, fixed = [[0.0], [0.3], [1.5]], lambda n, d, rng: np.ones((n, d))
    for share in (1, 0.5):
        data = lsr.sample(W, 20_000, gumbel_noise(share, "reversal"), 0.2, fixed, seed=0)
        chances = share * expit([-0.3, -1.5, -1.2]) + (1 - share) * 0.2
        flips = pair_labels(data.ranks) != pair_labels(data.clean_ranks)
        np.testing.assert_allclose(flips.mean(axis=0), chances, atol=0.01)
        np.testing.assert_allclose(data.flip_probabilities()[0], chances)
    assert np.array_equal(*(lsr.sample(W, 50, noise, seed=0).ranks for noise in (gumbel_noise(0), "mallows")))


@pytest.mark.parametrize("one_pair", [False, True])
@pytest.mark.parametrize(("noise", "found"), [("gumbel", "bradley-terry"), ("mallows", "bounded")])
def test_the_joint_ranker_finds_its_noise_and_keeps_up_with_the_better_fit(noise, found, one_pair):
    model = gumbel_noise() if noise == "gumbel" else noise
    errors, named = mean_errors(model, one_pair, 6000, range(3))
    assert named == [found] * 3
    assert errors["joint"] < (1.25 * errors["peer"] if noise == "gumbel" else 1.1 * errors["refined"])
    assert (errors["peer"] < errors["refined"]) == (noise == "gumbel")


def test_one_pair_of_labels_is_enough_to_tell_the_noises_apart():
    for noise, found in ((gumbel_noise(), "bradley-terry"), ("reversal", "bounded")):
        data = lsr.sample([[1, 1], [0, 0]], 3000, noise, 0.3, seed=0)
        assert JointRanker().fit(data.X, data.ranks).noise_ == found
