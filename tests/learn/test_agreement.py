import tracemalloc

import numpy as np
import pytest

import lsr
from lsr import ImproperRanker, JointRanker, ProperRanker
from lsr.learn.agreement import looks_gaussian
from lsr.learn.estimators import LogisticRanker
from lsr.learn.features import whitened


def clustered(seed, n=2000, k=6, d=3):
    """Training points and ranks, then fresh points and their clean ranks."""
    centres = 2 * np.random.default_rng(seed).normal(size=(3, d))

    def marginal(n, d, rng):
        return centres[rng.integers(3, size=n)] + 0.3 * rng.normal(size=(n, d))

    data = lsr.sample(lsr.random_weights(k, d, seed), 2 * n, marginal=marginal, seed=seed)
    return data.X[:n], data.ranks[:n], data.X[n:], data.clean_ranks[n:]


def test_on_clusters_the_matrix_keeps_what_the_halfspaces_knew():
    rankers = LogisticRanker, ImproperRanker, ProperRanker, lambda **options: ProperRanker(0.999, **options)
    errors = []
    for seed in range(4):
        X, ranks, fresh, clean = clustered(seed)
        errors.append([1 - make(fit_intercept=False).fit(X, ranks).score(fresh, clean) for make in rankers])
    logistic, improper, proper, by_angles_alone = np.mean(errors, axis=0)
    assert proper < min(1.5 * improper, logistic, by_angles_alone / 2)


def test_an_adjusted_matrix_reports_a_phi_that_it_meets():
    X, ranks, fresh, clean = clustered(0)
    model = ProperRanker(fit_intercept=False).fit(X, ranks)
    Z, frame = whitened(X, False)
    gaps = lsr.rankings.pair_normals(model.coef_ @ np.linalg.inv(frame.matrix).T)
    assert model.adjusted_
    assert model.phi_ == pytest.approx(1 - np.vecdot(gaps, lsr.learn_halfspaces(Z, ranks)).min())
    assert JointRanker(fit_intercept=False).fit(X, ranks).score(fresh, clean) > 0.98


def test_the_papers_route_is_the_plain_feasibility_program():
    X, ranks, *_ = clustered(0, k=4)
    model = ProperRanker(learner="band", solver="ellipsoid", fit_intercept=False).fit(X, ranks)
    Z, frame = whitened(X, False)
    plain = lsr.compress(lsr.learn_halfspaces(Z, ranks, "band"), model.phi_, "ellipsoid").weights
    assert not model.adjusted_
    assert lsr.angle_distance(model.coef_, frame.restore(plain)[0]) < 1e-9


def test_gaussian_features_are_left_to_the_angles():
    for seed in range(10):
        data = lsr.sample(lsr.random_weights(5, 3, seed), 300, "wedge", 0.4, seed=seed)
        assert not ProperRanker().fit(data.X * [1, 50, 0.1] + 7, data.ranks).adjusted_


def test_the_test_for_gaussians_keeps_its_level_and_has_power():
    rng = np.random.default_rng(0)
    assert sum(not looks_gaussian(rng.normal(size=(200, 5)), None) for _ in range(500)) <= 3
    assert not looks_gaussian(rng.choice([-1, 1], (200, 1)) + 0.3 * rng.normal(size=(200, 1)), None)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_memory_does_not_grow_with_the_square_of_the_pairs_or_with_rows_times_pairs():
    W = lsr.random_weights(100, 3, seed=0)
    normals, ranks = lsr.rankings.pair_normals(W), lsr.rank(W, lsr.random_weights(4000, 3, seed=1))
    assert lsr.angle_distance(lsr.compress(normals).weights, W) < 1e-4
    assert peak_bytes(lambda: lsr.compress(normals)) < len(normals) ** 2
    assert peak_bytes(lambda: lsr.kendall_distance(ranks, ranks[::-1])) < 5 * ranks.nbytes


@pytest.mark.parametrize(("ranker", "k"), [(ProperRanker, 301), (JointRanker, 301), (ImproperRanker, 2001)])
def test_too_many_labels_are_refused_with_the_limit(ranker, k):
    with pytest.raises(ValueError, match=f"at most {k - 1:,} labels"):
        ranker().fit([[1.0]], [np.arange(1, k + 1)])
