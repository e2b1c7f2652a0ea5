import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binom

import lsr
from lsr.learn.evaluate import ranking_error
from lsr.learn.sweep import (
    LADDER,
    LEARNERS,
    Run,
    Setting,
    curve,
    runs_csv,
    runs_needed,
    search,
    slope,
    sufficient_n,
    sweep,
    theorem_shape,
    trial,
)
from lsr.rankings import pair_normals, unit
from lsr.sampling import MARGINALS
from lsr.tournament import repair_ranks

BASE = Setting(d=3, k=4, eta=0.2)


@pytest.mark.parametrize("marginal", list(MARGINALS)[:4])
@pytest.mark.parametrize(("d", "blur"), [(2, 0.3), (5, 0.1), (3, 2.0)])
def test_the_error_agrees_with_counting_on_plain_points(marginal, d, blur):
    W = lsr.random_weights(4, d, seed=0)
    normals = unit(pair_normals(W) + blur * np.random.default_rng(0).normal(size=(6, d)))
    data = lsr.sample(W, 60_000, eta=0, marginal=marginal, seed=1)
    predicted = repair_ranks(data.X @ normals.T >= 0)
    for r, losses in (
        (None, lsr.kendall_distance(predicted, data.ranks)),
        (1, (predicted == 1).argmax(axis=1) != (data.ranks == 1).argmax(axis=1)),
    ):
        estimates = [ranking_error(W, normals, marginal, r, seed) for seed in range(8)]
        assert np.mean(estimates) == pytest.approx(losses.mean(), rel=0.05)


@pytest.mark.parametrize("size", [0, 1e-7, 0.3])
def test_a_matrix_gets_its_exact_error_however_small(size):
    W = lsr.random_weights(5, 4, seed=0)
    V = W + size * lsr.random_weights(5, 4, seed=1)
    assert ranking_error(W, pair_normals(V)) == pytest.approx(lsr.expected_kendall_distance(W, V), rel=1e-6)


def test_top_r_matches_the_exact_values_in_the_plane():
    U = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.2], [0.3, -1.0]])
    V = np.array([[1.0, 0.2], [-0.1, 1.0], [-1.0, 0.0], [0.4, -0.9]])
    measured = [ranking_error(U, pair_normals(V), r=r) for r in (1, 2, 3)]
    assert measured == pytest.approx([0.096337, 0.194304, 0.253518], rel=0.07)


def test_a_trial_measures_the_librarys_learners():
    W = lsr.random_weights(4, 3, seed=7)
    data = lsr.sample(W, 1000, eta=0.2, seed=7)
    proper = lsr.compress(lsr.learn_halfspaces(data.X, data.ranks)).weights
    errors = {run.learner: run.error for run in trial(BASE, 7) if run}
    assert set(errors) == set(LEARNERS)
    assert errors["proper"] == pytest.approx(lsr.expected_kendall_distance(W, proper))
    for learner in LEARNERS:
        assert [run.error for run in trial(BASE, 7, (learner,)) if run] == [errors[learner]]


def test_under_mallows_noise_only_logistic_regression_stalls():
    runs = list(sweep(BASE, "n", [1000, 16_000], range(4)))
    slopes = [slope(runs, learner, "n")[0] for learner in LEARNERS]
    assert slopes[0] > -0.3
    assert max(slopes[1:]) < -0.8


def made_up(error):
    def run(setting, seed, learners):
        yield None
        yield from (Run(setting, seed, learner, error(setting, seed)) for learner in learners)

    return run


def test_curves_and_slopes_of_known_laws():
    runs = list(sweep(BASE, "n", [10, 100, 1000], range(11), made_up(lambda s, seed: (1 + seed) / s.n)))
    line = curve(runs, "joint", "n")
    np.testing.assert_allclose(
        np.array([line.low, line.mean, line.high]) * line.x, [[2] * 3, [6] * 3, [10] * 3]
    )
    assert slope(runs, "joint", "n") == pytest.approx((-1, 0), abs=1e-9)
    assert slope(runs[:-6], "joint", "n")[0] == pytest.approx(-1)  # the unfinished seed is left out
    assert np.isnan(slope([], "joint", "n")).all()
    runs = list(sweep(BASE, "eta", [0, 0.2, 0.4], range(2), made_up(lambda s, _: (1 - 2 * s.eta) ** -3)))
    assert slope(runs, "proper", "eta")[0] == pytest.approx(3)


def test_the_slopes_interval_covers_the_truth():
    rng = np.random.default_rng(0)
    law = made_up(lambda setting, _: rng.gamma(6) / setting.n)
    fits = np.array(
        [slope(sweep(BASE, "n", [10, 100, 1000], range(5), law), "joint", "n") for _ in range(200)]
    )
    assert 0.9 < np.mean(np.abs(fits[:, 0] + 1) <= fits[:, 1]) < 0.99


@pytest.mark.parametrize("delta", [0.01, 0.1, 0.5])
def test_just_enough_runs_are_asked_for(delta):
    m = runs_needed(delta)
    assert binom.cdf(1, m, delta) <= 0.05 < binom.cdf(1, m - 1, delta)


def test_the_search_ends_at_the_first_size_that_lasts():
    law = made_up(lambda setting, seed: 1.0 if seed == 3 else 2.5 / setting.n)
    runs = list(search(BASE, "proper", 0.01, 0.1, run=law))
    assert sufficient_n(runs, 0.01, 0.1) == 300
    assert sufficient_n(runs[:-2], 0.01, 0.1) is None
    hopeless = [run for run in search(BASE, "proper", 0.01, 0.1, run=made_up(lambda *_: 0.5)) if run]
    assert sufficient_n(hopeless, 0.01, 0.1) is None
    assert len(hopeless) == 2 * len(LADDER)


def test_the_shapes_are_the_theorems():
    setting = Setting(d=3, k=5, eta=0.25)
    assert theorem_shape(setting, 0.1) == pytest.approx(3 * 64 * np.log(50))
    assert theorem_shape(replace(setting, r=2), 0.1) == pytest.approx(3 * 5 * 2 * 64 * np.log(10))


def test_the_csv_has_a_row_for_each_run():
    rows = list(csv.DictReader(io.StringIO(runs_csv([None, Run(replace(BASE, r=2), 5, "joint", 0.125)]))))
    assert [",".join(row.values()) for row in rows] == ["joint,1000,3,4,0.2,mallows,gaussian,5,top-2,0.125"]
