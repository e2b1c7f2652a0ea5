import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline

from lsr import ImproperRanker
from lsr.learn.curved import CurvedFeatures
from lsr.learn.ridge import left_out_predictions

rng = np.random.default_rng(0)
X = rng.normal(size=(900, 2))
RING = np.where(np.hypot(*X.T)[:, None] < 1.2, [1, 2], [2, 1])


def test_left_out_predictions_are_those_of_refitting():
    targets = rng.normal(size=(12, 3))
    for weights in (None, rng.uniform(0.2, 5, 12)):
        expected = cross_val_predict(
            Ridge(0.7), X[:12], targets, cv=LeaveOneOut(), params={"sample_weight": weights}
        )
        assert next(left_out_predictions(X[:12], targets, [0.7], weights)) == pytest.approx(expected)


def test_dot_products_of_landmarks_are_the_kernel():
    curve = CurvedFeatures(width=0.5).fit(X * [1, 100])
    features, standard = curve.transform(curve.landmarks_), curve.landmarks_ / (X * [1, 100]).std(axis=0)
    assert features @ features.T == pytest.approx(laplacian_kernel(standard, gamma=1 / (2 * 0.5)))


def test_a_ring_is_learned_only_with_curved_features():
    curved = make_pipeline(CurvedFeatures(), ImproperRanker()).fit(X[:600], RING[:600])
    straight = ImproperRanker().fit(X[:600], RING[:600])
    assert straight.score(X[600:], RING[600:]) < 0.5 < 0.85 < curved.score(X[600:], RING[600:])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "points", [X[:1], X[:3], np.ones((40, 2)), np.eye(3)[np.arange(60) % 3], X[:40] * 1e90]
)
def test_few_flat_or_huge_points_give_finite_features(points):
    assert np.isfinite(CurvedFeatures().fit_transform(points, RING[: len(points)])).all()


def test_bad_requests():
    for curve, ranks, message in [
        (CurvedFeatures(), None, "needs the ranks"),
        (CurvedFeatures(), RING[:5], "900 rows, but ranks has 5"),
        (CurvedFeatures(width=0), RING, "positive"),
    ]:
        with pytest.raises(ValueError, match=message):
            curve.fit(X, ranks)
