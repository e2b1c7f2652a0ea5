import numpy as np
import pytest

import lsr
from benchmarks.convergence import NOISES, quadrant_angles, tenfold_ratios
from lsr.learn import nearby
from lsr.learn.halfspaces import LEARNERS, METHODS, halfspace_steps, learn_halfspaces
from lsr.learn.logistic import logistic_halfspaces
from lsr.learn.pair_points import PairPoints
from lsr.learn.search import best_turn
from lsr.learn.sigmoid import descent
from lsr.learn.training_set import ordered_shares, verdicts
from lsr.rankings import angles, halfspace_error, pair_labels, unit

both_methods = pytest.mark.parametrize("method", METHODS)


def problem(d=4, k=4, n=4000, noise="mallows", eta=0.2, seed=0):
    W = lsr.random_weights(k, d, seed)
    data = lsr.sample(W, n, noise, eta, seed=seed)
    return W, data.X, data.ranks


def mean_error(learn, seeds=4, **setting):
    problems = (problem(**setting, seed=seed) for seed in range(seeds))
    return np.mean([halfspace_error(W, learn(X, ranks)) for W, X, ranks in problems])


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("eta", [0.3, pytest.param(0.45, marks=pytest.mark.long)])
def test_ten_times_the_data_gives_at_most_a_fifth_of_the_error(noise, eta):
    assert tenfold_ratios(noise, eta, range(50, 56)).max() < 1 / 5


@pytest.mark.parametrize("d", [2, 10])
@pytest.mark.parametrize(
    ("eta", "n", "seeds", "floor"), [(0.45, 300_000, 1, 0.5), (0.48, 300_000, 1, 4), (0.48, 30_000, 5, 12)]
)
def test_noise_in_two_quadrants_that_touch_the_line_does_not_strand_a_learner(d, eta, n, seeds, floor):
    assert np.median([quadrant_angles(d, n, eta, 50 + seed) for seed in range(seeds)], axis=0).max() < floor


def test_in_the_plane_the_search_finds_the_fewest_mistakes():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((5000, 2))
    y = np.sign(X @ [1, 0.4]) * np.where(rng.random(5000) < 0.3, -1, 1)
    turns = np.linspace(-1, 1, 257)
    mistakes = (y * (X[:, 0] + turns[:, None] * X[:, 1]) < 0).sum(axis=1)
    block, (w, heading) = PairPoints(X, y[None], slice(None)), np.eye(2)[:, None]
    assert mistakes[turns == best_turn(block, w, heading).item()] == mistakes.min()
    assert best_turn(block, np.array([[1, 0.4]]), 0.3 * heading) == 0  # even noise, and already there


@both_methods
def test_the_wedge_tilts_logistic_regression_but_not_the_learner(method):
    setting = {"d": 2, "n": 20_000, "noise": "wedge", "eta": 0.4, "seeds": 2}
    ours = mean_error(lambda X, ranks: learn_halfspaces(X, ranks, method), **setting)
    assert ours < mean_error(logistic_halfspaces, **setting) / 20


@both_methods
def test_a_strong_decoy_leaves_no_learner_behind(method):
    setting = {"d": 5, "k": 3, "n": 100_000, "noise": "decoy", "eta": 0.45, "seeds": 2}
    assert mean_error(lambda X, ranks: learn_halfspaces(X, ranks, method), **setting) < 0.003


@pytest.mark.parametrize("eta", [0.2, 0.4])
def test_the_band_method_takes_an_eta_even_a_loose_one(eta):
    W, X, ranks = problem()
    given = learn_halfspaces(X, ranks, "band", eta)
    assert halfspace_error(W, given) < 0.01
    assert not np.array_equal(given, learn_halfspaces(X, ranks, "band"))


def test_the_step_descends_the_sum_of_sigmoids():
    _, X, ranks = problem(k=2, n=500)
    y, w, sigma = pair_labels(ranks)[:, 0], unit(np.array([[1.0, 2, -1, 0.5]])), 3.0

    def loss(normal):
        return (1 / (1 + np.exp(y * (X @ unit(normal)[0]) / sigma))).sum()

    downhill = np.array([loss(w - 1e-5 * axis) - loss(w + 1e-5 * axis) for axis in np.eye(4)])
    shift = descent([PairPoints(X, y[None], slice(None))], w, np.array([[sigma]]))[0]
    assert angles(shift[0], downhill) < 0.01
    assert loss(w + shift) < loss(w)


def test_the_fast_path_is_as_accurate_as_using_every_point(monkeypatch):
    fast = mean_error(learn_halfspaces, n=30_000, k=5, seeds=6)
    monkeypatch.setattr(nearby, "FIRST_ROWS", 10**9)
    monkeypatch.setattr(nearby, "FEW", 10**12)
    assert fast == pytest.approx(mean_error(learn_halfspaces, n=30_000, k=5, seeds=6), rel=0.1)


def test_the_points_picked_give_the_step_of_all_points(monkeypatch):
    monkeypatch.setattr(nearby, "FIRST_ROWS", 10**9)
    _, X, ranks = problem(n=30_000)
    ranks = np.where(np.random.default_rng(0).random(ranks.shape) < 0.2, np.nan, ranks)
    w, sample = learn_halfspaces(X, ranks), nearby.Nearby(X.astype("f4"), ranks, np.random.default_rng(0))
    for sigma, chosen in ((0.05, np.arange(6)), (0.02, np.array([0, 1, 2, 4, 5]))):
        sigmas = np.full((len(chosen), 1), sigma)
        picked, whole = sample.within(5 * sigmas, w[chosen], chosen), [*sample.whole.blocks(chosen, 50_000)]
        assert picked[0].y.shape[1] < len(X) / 5
        assert len(whole) > 1
        for ours, truth in zip(*(descent(each, w[chosen], sigmas) for each in (picked, whole)), strict=True):
            np.testing.assert_allclose(ours, truth, rtol=1e-3, atol=1e-6)


@both_methods
def test_sorted_rows_fit_as_well_as_shuffled_ones(method):
    def after_sorting(X, ranks):
        rows = np.argsort(X[:, 0])
        return learn_halfspaces(X[rows], ranks[rows], method)

    shuffled = mean_error(lambda X, ranks: learn_halfspaces(X, ranks, method), n=20_000)
    assert mean_error(after_sorting, n=20_000) < 1.3 * shuffled


@both_methods
@pytest.mark.parametrize("n", [10, 60, 50_000])
def test_steps_end_on_the_answer_and_only_narrow(method, n):
    _, X, ranks = problem(d=2, n=n)
    steps = list(halfspace_steps(X, ranks, method, seed=3))
    assert np.array_equal(steps[-1].normals, learn_halfspaces(X, ranks, method, seed=3))
    assert (steps[0].action, steps[0].width) == ("start", np.inf)
    assert angles(steps[0].normals, pair_labels(ranks).T @ X).max() < (1e-5 if n < 2000 else 0.2)
    assert {step.action for step in steps} <= set(LEARNERS[method].actions)
    assert (np.diff([step.width for step in steps[1:]]) <= 0).all()
    assert len(steps) <= 60


@both_methods
def test_units_and_unordered_rows_change_little(method):
    W, X, ranks = problem(k=2)
    junk = np.random.default_rng(1).normal(size=X.shape)
    unordered = np.tile([[1, 1], [np.nan, 1]], (len(X) // 2, 1))
    for scale in (1e-200, 1, 1e200):
        normals = learn_halfspaces(scale * np.vstack([junk, X]), np.vstack([unordered, ranks]), method)
        assert halfspace_error(W, normals) < 0.01
    small, large = (list(halfspace_steps(scale * X, ranks, method))[1].width for scale in (1, 8))
    assert large == pytest.approx(8 * small)


@pytest.mark.parametrize(
    "learn", [learn_halfspaces, lambda *data: learn_halfspaces(*data, "band"), logistic_halfspaces]
)
@pytest.mark.parametrize(
    ("X", "ranks"),
    [
        ([[0.0, 0.0]] * 3, [[1, 2, 3]] * 3),
        ([[1.0, 2.0], [-1.0, -2.0]], [[1, 2], [1, 2]]),
        ([[1.0, 2.0, 3.0]], [[1, 1, np.nan]]),
        ([[1.0], [2.0], [-3.0]], [[1, 2], [1, 2], [2, 1]]),
    ],
)
def test_hopeless_data_still_gives_unit_normals(learn, X, ranks):
    np.testing.assert_allclose(np.linalg.norm(learn(X, ranks), axis=1), 1)


def test_a_one_way_pair_points_at_its_data():
    X = np.abs(problem()[1][:50])
    for learn in (learn_halfspaces, logistic_halfspaces):
        assert (X @ learn(X, [[2, 1]] * 50).T < 0).all()


def test_verdicts_are_the_pair_labels():
    ranks = np.random.default_rng(0).choice([1, 2, 3, np.nan], (20_000, 4))
    assert np.array_equal(verdicts(ranks), pair_labels(ranks).T)
    np.testing.assert_allclose(ordered_shares(ranks), (pair_labels(ranks) != 0).mean(axis=0))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"method": "svm"}, "unknown method"),
        ({"eta": 0.5}, "eta"),
        ({"X": [[np.nan]]}, "NaN"),
        ({"ranks": [[1]]}, "k ≥ 2"),
        ({"ranks": [[1, 2], [2, 1]]}, "1 rows"),
    ],
)
def test_bad_input_is_refused_before_the_first_step(change, cause):
    with pytest.raises(ValueError, match=cause):
        halfspace_steps(**{"X": [[1.0]], "ranks": [[1, 2]], **change})
