import numpy as np
import pytest

from lsr import angle_distance, expected_kendall_distance, random_weights, rank, top_r_disagreement
from lsr.geometry import bounds, exact, families
from lsr.geometry.faces import face_rays, face_sums, label_faces, region_disagreement
from lsr.geometry.top_r import RankArcs, kendall_stream, margins, top_r_masses, top_r_stream

U = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.2], [0.3, -1.0]])
V = np.array([[1.0, 0.2], [-0.1, 1.0], [-1.0, 0.0], [0.4, -0.9]])
FRAME = np.linalg.qr(np.random.default_rng(0).standard_normal((5, 5)))[0][:2]


def values(estimates):
    return [estimate.value for estimate in estimates]


def near(estimate, truth):
    return abs(estimate.value - truth) <= estimate.high - estimate.low + 1e-12


def test_reference_matrices():
    ordered, as_set = top_r_masses(U, V)
    assert values(ordered) == pytest.approx([0.09633702800788, 0.19430360301634, *[0.25351831673389] * 2])
    assert values(as_set) == pytest.approx([0.09633702800788, 0.09796657500846, 0.09633702800788, 0])
    assert near(kendall_stream(U, V, seed=0).advance(20_000), 0.048440105170702644)


def test_arcs_are_where_the_rankings_differ():
    """Whole-number rows put ties at bearing 0, and several at once."""
    rng = np.random.default_rng(0)
    bearings = rng.uniform(0, 2 * np.pi, 500)
    X = np.column_stack([np.cos(bearings), np.sin(bearings)])
    grid = np.argwhere(np.ones((4, 4)))
    for k in [2, 3, 5, 9] * 5:
        first, second = (grid[rng.choice(16, k, replace=False)] for _ in range(2))
        a, b, found = rank(first, X), rank(second, X), RankArcs(first, second)
        for r in range(1, k + 1):
            truths = {True: top_r_disagreement(a, b, r), False: ((a <= r) != (b <= r)).any(axis=1)}
            for ordered, truth in truths.items():
                assert (np.searchsorted(found.arcs(r, ordered).ravel(), bearings) % 2 == truth).all()


def test_a_line_and_equal_matrices():
    assert values(top_r_masses([[1], [2], [3]], [[2], [1], [3]]).ordered) == pytest.approx([0.5, 1, 1])
    assert values(top_r_masses(U, U).ordered) == [0] * 4
    same = top_r_masses(U @ FRAME, U @ FRAME, [2], seed=0).ordered[0]
    assert same.value == 0 < same.high


@pytest.mark.parametrize("theta", [1e-6, 0.02, 0.1, 1.0])
def test_estimates_match_the_plane(theta):
    first = random_weights(9, 2, seed=0)
    second = first + theta * random_weights(9, 2, seed=1)
    truth, estimated = top_r_masses(first, second), top_r_masses(first @ FRAME, second @ FRAME, seed=0)
    assert all(map(near, estimated.ordered + estimated.as_set, values(truth.ordered + truth.as_set)))
    assert near(top_r_stream(first, second, 3, seed=0).advance(10_000), truth.ordered[2].value)


def test_top_one_is_half_the_sum_over_its_cones():
    first = random_weights(7, 3, seed=0)
    second = families.turned_weights(first, 0.02, seed=0)
    cones = [[families.top_one_cone(W, label) for W in (first, second)] for label in range(7)]
    truth = sum(exact.disagreement(*pair) for pair in cones) / 2
    assert near(top_r_masses(first, second, [1], seed=0).ordered[0], truth)


def test_rows_on_a_circle_reach_kr_at_large_k():
    W, rs = families.circle_weights(256, seed=0), [1, 2, 16, 255, 256]
    slopes = np.array(values(top_r_masses(W, families.turned_weights(W, 1e-8, seed=0), rs).ordered)) / 1e-8
    assert slopes == pytest.approx([bounds.circle_slope(256, r) for r in rs], rel=1e-3)
    assert slopes[1] < bounds.top_r_slope(256, 2) < bounds.union_slope(256) / 20


@pytest.mark.parametrize("d", [2, 6])
def test_a_turned_copy_is_at_that_angle_and_lemma_2_is_an_equality(d):
    first = random_weights(6, d, seed=0)
    second = families.turned_weights(first, 0.2, seed=0)
    assert angle_distance(first, second) == pytest.approx(0.2)
    assert near(kendall_stream(first, second, seed=0).advance(5000), expected_kendall_distance(first, second))


def test_top_one_faces_are_the_faces_of_the_top_one_cones():
    W = random_weights(6, 3, seed=1)
    areas = [exact.face_areas(families.top_one_cone(W, label)) for label in range(6)]
    assert near(face_sums(W, [1], seed=0)[0], np.sum(areas))
    assert all(map(near, label_faces(W, 2, 1, seed=0).areas, areas[2]))


def test_the_regions_of_lemma_16_add_up_to_twice_the_top_one_disagreement():
    regions = [region_disagreement(U, V, label, 1).value for label in range(4)]
    assert sum(regions) == pytest.approx(2 * 0.09633702800788)
    assert near(region_disagreement(U @ FRAME, V @ FRAME, 2, 1, seed=0), regions[2])


@pytest.mark.parametrize("r", [1, 2, 4])
def test_a_margin_is_negative_exactly_where_the_top_r_differ(r):
    X = np.random.default_rng(0).standard_normal((500, 2))
    by_u, by_v = margins(U, V, X, r).T
    assert (by_u > 0).all()
    assert ((by_v < 0) == top_r_disagreement(rank(U, X), rank(V, X), r)).all()


def test_sampled_faces_match_the_plane():
    W = families.circle_weights(7, seed=0)
    sums = values(face_sums(W))
    assert sums == pytest.approx([7 * min(r, 6) * bounds.HALFSPACE_AREA for r in range(1, 8)])
    assert all(map(near, face_sums(W @ FRAME, seed=0), sums))
    assert all(map(near, label_faces(W @ FRAME, 3, 2, seed=0).areas, values(label_faces(W, 3, 2, 0).areas)))
    assert sum(values(label_faces(W, 3, 7, seed=0).chances)) == 6
    rays = face_rays(W, 3)
    assert ((W[rays.rivals] - W[3]) * rays.directions).sum(axis=1) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: top_r_masses(U, V, [5]), "r must be between 1 and 4"),
        (lambda: top_r_masses(U, V[:3]), "same shape"),
        (lambda: top_r_stream(U, np.ones((4, 2)), 1), "equal"),
        (lambda: RankArcs(U @ FRAME, V @ FRAME), "d ≤ 2"),
        (lambda: face_sums([[5, 1], [1, 1], [0, 0], [2, 2]]), "rows 1, 2 and 3 of W are on one line"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
