from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, norm

from lsr import example_csv, read_rankings
from lsr.data import examples
from lsr.data.evaluation import cross_validate, outcome, scores
from lsr.data.export import rankings_csv
from lsr.data.two_features import clustered_share, disagreement_by_distance, fit_plane


@pytest.fixture(scope="module")
def tasters():
    return read_rankings(example_csv("tasters"))


def test_the_tasters_are_read_as_their_credit_says(tasters):
    raw = pd.read_csv(Path(examples.__file__).parent / "tasters/tasters.csv")
    assert (tasters.features, tasters.labels, tasters.warnings) == (
        ["roast liked", "expertise"],
        [*"ABCD"],
        (),
    )
    assert np.array_equal(
        tasters.ranks, raw.filter(like="rating").rank(axis=1, method="dense", ascending=False)
    )
    assert tasters.X[1:4].tolist() == [[1, 10], [1, 7], [2, 6]]


def test_two_features_predict_the_tasters_better_than_one_ranking_for_all(tasters):
    results = scores(cross_validate(tasters.X, tasters.ranks, ["constant", "proper", "joint"], folds=5))
    assert [results["constant"].mean, results["proper"].mean] == pytest.approx([0.12, 0.30], abs=0.015)
    assert "JointRanker" in outcome(results)
    assert "Constant" not in outcome(results)
    found = disagreement_by_distance(tasters, tasters.features)
    assert found.low[0] > 0.4 > 0.3 > found.high[-1]
    assert found.pairs.sum() == results["joint"].ordered.sum()


def noisy_line(n=3000):
    """The first label wins where (x1 − 50)/10 + Gaussian noise is positive."""
    rng = np.random.default_rng(0)
    X = rng.normal([50, 0, -3], [10, 1, 0.01], (n, 3))
    wins = (X[:, 0] - 50) / 10 + rng.normal(size=n) > 0
    return read_rankings(rankings_csv(X, np.where(wins[:, None], [1, 2], [2, 1]), "ab"))


def test_the_plane_is_in_the_features_own_units_and_disagreement_follows_the_noise():
    data = noisy_line()
    fit = fit_plane(data, ["x3", "x1"])
    assert np.array_equal(fit.points, data.X[:, [2, 0]])
    leads = (
        np.array([[-3, 47], [-3, 53]]) @ (fit.weights[0] - fit.weights[1]) + fit.offsets[0] - fit.offsets[1]
    )
    assert leads[0] < 0 < leads[1]
    found = disagreement_by_distance(data, ["x3", "x1"], folds=3)
    assert (abs(norm.cdf(-found.distance) - found.share) < found.high - found.low).all()
    rescaled = disagreement_by_distance(replace(data, X=data.X * [0.25, 1, 64]), ["x3", "x1"], folds=3)
    assert rescaled.distance == pytest.approx(found.distance, rel=0.02)
    for features, message in ((["x1", "x1"], "two different"), (["x1", "age"], "age")):
        with pytest.raises(ValueError, match=message):
            fit_plane(data, features)


def test_a_person_who_gives_one_answer_six_times_counts_once():
    hits = np.arange(400) < 100
    wilson = binomtest(100, 400).proportion_ci(method="wilson")
    for times in (1, 6):
        found = clustered_share(hits.repeat(times), np.arange(400).repeat(times), np.ones(400 * times))
        assert found == pytest.approx((0.25, *wilson), abs=5e-4)


def test_the_interval_covers_when_people_differ():
    rng, rows = np.random.default_rng(0), np.arange(100).repeat(6)
    draws = (rng.random(600) < rng.beta(0.3, 0.7, 100)[rows] for _ in range(400))
    intervals = np.array([clustered_share(hits, rows, np.ones(600))[1:] for hits in draws])
    assert 0.92 < np.mean((intervals[:, 0] < 0.3) & (intervals[:, 1] > 0.3)) < 0.985
