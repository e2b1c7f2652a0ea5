from types import SimpleNamespace

import numpy as np
import pytest

import lsr
from lsr.experiments.errors import errors
from lsr.experiments.rankers import LinesAndRepair
from lsr.marginals import MARGINALS
from lsr.rankings import pair_normals, ranks_from_scores, unit
from lsr.sampling import Truth

GAUSSIAN = MARGINALS["gaussian"]


def halfspaces(normals):
    fitted = LinesAndRepair("sigmoid")
    fitted.normals_ = normals
    return fitted


def matrix(V, intercept=0.0):
    return SimpleNamespace(
        coef_=V, intercept_=intercept, predict=lambda X: ranks_from_scores(X @ V.T + intercept)
    )


def measured(fitted, W, marginal=GAUSSIAN, seed=0):
    fresh = marginal(20_000, W.shape[1], np.random.default_rng(seed))
    return errors(fitted, Truth(W), marginal, fresh, seed)


def counted(fitted, W, marginal):
    X = marginal(200_000, W.shape[1], np.random.default_rng(99))
    clean, predicted = lsr.rank(W, X), fitted.predict(X)
    first = (clean == 1) != (predicted == 1)
    return [
        each.mean()
        for each in (lsr.kendall_distance(clean, predicted), first.any(1), (clean != predicted).any(1))
    ]


@pytest.mark.parametrize("marginal", [name for name in MARGINALS if name != "clustered"])
@pytest.mark.parametrize(
    ("d", "blur", "offset"), [(2, 0.3, None), (5, 0.1, None), (3, 2.0, None), (3, 0.1, 0.3)]
)
def test_the_errors_agree_with_counting_on_plain_points(marginal, d, blur, offset):
    W, rng = lsr.random_weights(4, d, seed=0), np.random.default_rng(0)
    if offset is None:
        fitted = halfspaces(unit(pair_normals(W) + blur * rng.normal(size=(6, d))))
    else:
        fitted = matrix(W + blur * rng.normal(size=W.shape), offset * rng.normal(size=4))
    found = [measured(fitted, W, MARGINALS[marginal], seed) for seed in range(6)]
    means = np.mean([(each.kendall, each.top[0], each.top[-1]) for each in found], axis=0)
    assert means == pytest.approx(counted(fitted, W, MARGINALS[marginal]), rel=0.06, abs=0.001)


@pytest.mark.parametrize("size", [0, 1e-7, 0.3])
@pytest.mark.parametrize(("d", "label"), [(2, "exact"), (4, "exact kendall")])
def test_a_matrix_gets_its_exact_error_however_small(size, d, label):
    W = lsr.random_weights(5, d, seed=0)
    V = W + size * lsr.random_weights(5, d, seed=1)
    found = measured(matrix(V), W)
    assert found.kendall == pytest.approx(lsr.expected_kendall_distance(W, V), rel=1e-6)
    assert found.measured == label


def test_an_intercept_alone_costs_the_mass_of_a_slab():
    W = np.array([[1.0, 0, 0], [0, 0, 0]])
    found = measured(matrix(W, np.array([1.0, 0])), W)
    assert (found.kendall, found.measured) == (pytest.approx(0.3413447), "exact kendall")  # Φ(1) − ½


def test_top_r_is_exact_in_the_plane():
    U = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.2], [0.3, -1.0]])
    V = np.array([[1.0, 0.2], [-0.1, 1.0], [-1.0, 0.0], [0.4, -0.9]])
    assert measured(matrix(V), U).top == pytest.approx([0.096337, 0.194304, 0.253518, 0.253518], abs=1e-6)


def test_a_ranker_is_judged_by_its_predictions_whatever_its_coef_says():
    W = lsr.random_weights(4, 2, seed=0)
    found = measured(SimpleNamespace(coef_=W, predict=lambda X: 5 - lsr.rank(W, X)), W)
    assert (found.kendall, found.measured) == (pytest.approx(1), "sampled")


def test_tying_every_label_is_no_better_than_guessing():
    found = measured(
        SimpleNamespace(predict=lambda X: np.ones((len(X), 4))), lsr.random_weights(4, 2, seed=0)
    )
    assert found.kendall == pytest.approx(0.5, abs=0.02)
