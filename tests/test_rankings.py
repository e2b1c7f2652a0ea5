import itertools

import numpy as np
import pytest
from scipy.stats import kendalltau

import lsr
from lsr.rankings import angles, kendall_tau, label_count, pair_labels

U = np.array([[1, 0], [0, 1], [-1, 0.2], [0.3, -1]])
V = np.array([[1, 0.2], [-0.1, 1], [-1, 0], [0.4, -0.9]])


def random_ranks(seed, n=40, k=6):
    return np.random.default_rng(seed).random((n, k)).argsort(axis=1) + 1


def test_ranks_are_positions_not_an_order():
    assert lsr.rank([[0.2], [0.1], [0.9]], [[1.0]]).tolist() == [[2, 3, 1]]


def test_a_positive_label_means_the_first_of_the_pair_won():
    assert pair_labels(np.array([[2, 3, 1], [1, 1, np.nan]])).tolist() == [[1, -1, -1], [0, 0, 0]]


def test_kendall_distance_agrees_with_scipy():
    a, b = random_ranks(0), random_ranks(1)
    expected = [(1 - kendalltau(left, right).statistic) / 2 for left, right in zip(a, b, strict=True)]
    assert lsr.kendall_distance(a, b) == pytest.approx(expected)


def test_tied_and_unranked_pairs_are_left_out():
    truth = [[1, 1, 2], [2, 1, np.nan], [1, 1, 1]]
    assert lsr.kendall_distance(truth, [[1, 3, 2]]) == pytest.approx([0.5, 1, np.nan], nan_ok=True)
    assert kendall_tau(truth, [[1, 3, 2]]) == pytest.approx(-0.5)


def test_top_r_compares_the_ordered_top_places():
    orders = list(itertools.permutations(range(4)))
    for first, second, r in itertools.product(orders[::5], orders, range(1, 5)):
        a, b = np.argsort([first]) + 1, np.argsort([second]) + 1
        assert lsr.top_r_disagreement(a, b, r).tolist() == [first[:r] != second[:r]]


@pytest.mark.parametrize("seed", range(5))
def test_relabelling_changes_no_distance(seed):
    a, b = random_ranks(seed), random_ranks(seed + 9)
    W, other = lsr.random_weights(6, 3, seed), lsr.random_weights(6, 3, seed + 9)
    new = np.random.default_rng(seed).permutation(6)
    assert lsr.kendall_distance(a[:, new], b[:, new]) == pytest.approx(lsr.kendall_distance(a, b))
    assert (lsr.top_r_disagreement(a[:, new], b[:, new], 1) == lsr.top_r_disagreement(a, b, 1)).all()
    for distance in (lsr.angle_distance, lsr.expected_kendall_distance):
        assert distance(W[new], other[new]) == pytest.approx(distance(W, other))


def test_matrix_distances_match_reference_values():
    assert lsr.expected_kendall_distance(U, V) == pytest.approx(0.048440105170702644, rel=1e-12)
    assert lsr.angle_distance(U, V) == pytest.approx(0.19933730498232405, rel=1e-12)


def test_expected_distance_is_the_mean_over_gaussian_points():
    W, other = lsr.random_weights(5, 4, 0), lsr.random_weights(5, 4, 1)
    X = np.random.default_rng(0).standard_normal((100_000, 4))
    measured = lsr.kendall_distance(lsr.rank(W, X), lsr.rank(other, X)).mean()
    assert lsr.expected_kendall_distance(W, other) == pytest.approx(measured, abs=0.004)


@pytest.mark.parametrize("scale", [1e-200, 3, 1e200])
def test_scale_and_a_common_shift_do_not_matter(scale):
    assert lsr.angle_distance(U, (U + 5) * scale) == pytest.approx(0, abs=1e-14)


def test_tiny_angles_keep_their_digits():
    assert angles(np.array([1, 0.0]), np.array([1, 1e-12])) == pytest.approx(1e-12)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lsr.rank([[1, 2], [0, 1], [1, 2]], [[0, 1]]), "rows 0 and 2 of W are equal"),
        (lambda: lsr.rank([[1, 2]], [[0, 1]]), "k ≥ 2"),
        (lambda: lsr.rank(U, [[0, np.nan]]), "NaN in row 0, column 1"),
        (lambda: lsr.rank(U, [[np.inf, 0]]), "infinite"),
        (lambda: lsr.rank(U, [[0, 1, 2]]), "2 columns"),
        (lambda: lsr.rank(U, [[0, 1], [2]]), "rectangular"),
        (lambda: lsr.rank(U, [["a", "b"]]), "real numbers"),
        (lambda: lsr.kendall_distance([[1, 2]], [[1, 2, 3]]), "same shape"),
        (lambda: lsr.top_r_disagreement([[1, 2]], [[1, 2]], 3), "r must be between 1 and 2"),
        (lambda: lsr.angle_distance(U, V[:3]), "same shape"),
        (lambda: label_count(4), "each pair"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
