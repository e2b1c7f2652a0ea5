import numpy as np
import pytest

from lsr.geometry import exact, families
from lsr.geometry.cones import centre, oddities, slice_through

HALFSPACE = 1 / np.sqrt(2 * np.pi)
V = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [2, 2, -1]])
U = np.array([[1, 0.1, 0], [0, 1, 0.1], [0.1, 0, 1], [1, 1, -0.6]])


def test_reference_cones():
    assert exact.mass(V) == pytest.approx(0.11613976359938497)
    assert exact.disagreement(V, U) == pytest.approx(0.021496541709653316)
    faces = [0.0702968976126797, 0.0702968976126797, 0.09973557010035819, 0.040858225125001195]
    assert exact.face_areas(V) == pytest.approx(faces)


@pytest.mark.parametrize(("k", "d"), [(1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)])
def test_orthants(k, d):
    assert exact.mass(np.eye(d)[:k]) == pytest.approx(2.0**-k)
    assert exact.face_areas(np.eye(d)[:k]) == pytest.approx(np.full(k, HALFSPACE * 2.0 ** (1 - k)))


@pytest.mark.parametrize("theta", [0, 1e-9, 1e-4, 1, np.pi - 1e-6, np.pi])
@pytest.mark.parametrize("d", [2, 3])
def test_two_halfspaces_disagree_on_theta_over_pi(d, theta):
    normal = np.random.default_rng(d).standard_normal((1, d))
    turned = families.turned(normal, theta, seed=0)
    assert exact.disagreement(normal, turned) == pytest.approx(theta / np.pi, rel=1e-5, abs=1e-15)


def test_agrees_with_counting_on_awkward_cones():
    """Small whole numbers give repeated and opposite normals, lunes, flat cones and shared corners."""
    rng = np.random.default_rng(0)
    points = rng.standard_normal((40_000, 3))
    for _ in range(150):
        k, d = rng.integers(1, 6), rng.integers(1, 4)
        first, second = rng.integers(-1, 3, (2, k, d))
        if not (first.any(axis=1).all() and second.any(axis=1).all()):
            continue
        inside = [(cone @ points[:, :d].T >= 0).all(axis=0) for cone in (first, second)]
        assert exact.mass(first) == pytest.approx(inside[0].mean(), abs=0.01)
        assert exact.disagreement(first, second) == pytest.approx((inside[0] != inside[1]).mean(), abs=0.01)
        assert oddities(first).empty == (not inside[0].any()) == (exact.mass(first) == 0)


def test_many_faces_approach_a_circular_cone():
    cone = families.random_cone(256, 3, lean=0.6, seed=1)
    assert exact.mass(cone) == pytest.approx((1 - np.sin(0.6)) / 2, rel=1e-3)
    assert exact.face_areas(cone).sum() == pytest.approx(np.cos(0.6) * HALFSPACE, rel=1e-3)


def test_every_plane_cone_with_an_interior_has_the_area_of_a_halfspace():
    for k in (1, 2, 7, 256):
        assert exact.face_areas(families.random_cone(k, 2, seed=k)).sum() == pytest.approx(HALFSPACE)


def test_a_repeated_normal_counts_once_and_opposite_normals_leave_nothing():
    repeated, flat = np.vstack([V, 0.3 * V[3]]), np.vstack([V, -7 * V[0]])
    assert exact.face_areas(repeated) == pytest.approx([*exact.face_areas(V), 0])
    assert (oddities(repeated).repeated, oddities(repeated).empty) == ([(3, 4)], False)
    assert exact.mass(flat) == exact.face_areas(flat).sum() == 0
    assert (oddities(flat).opposite, oddities(flat).empty) == ([(0, 4)], True)


def test_a_slice_holds_the_centre_and_the_turn():
    first = families.random_cone(12, 9, seed=0)
    second = families.turned(first, 1e-3, seed=0)
    basis = slice_through(first, second, face=4)
    assert basis.T @ basis == pytest.approx(np.eye(3))
    assert np.linalg.norm([centre(first), first[4], second[4]] @ basis, axis=1) == pytest.approx(1)
    assert slice_through(*families.tight_cones(8, 0.0)).shape == (5, 3)


def test_more_than_three_dimensions_are_refused():
    with pytest.raises(ValueError, match="d ≤ 3"):
        exact.mass(np.eye(4))
