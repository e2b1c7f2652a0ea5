import numpy as np
import pytest

import lsr
from lsr.cycles import (
    cyclic_mass,
    cyclic_triples,
    most_tangled_angle,
    repaired_error,
    slice_through_cycle,
    triple_masses,
)
from lsr.plane import directions, plane_through, sectors, turn_within
from lsr.rankings import angles, halfspace_error, pair_normals, unit
from lsr.tournament import is_cyclic, repair_ranks, tournament_of


def rough_halfspaces(k, d, seed, roughness=0.3):
    W = lsr.random_weights(k, d, seed)
    truth = pair_normals(W)
    return W, unit(truth + roughness * np.random.default_rng(seed).standard_normal(truth.shape))


def points(d, n=200_000):
    return np.random.default_rng(99).standard_normal((n, d))


def test_sectors_cover_the_circle_even_when_boundaries_coincide():
    arcs = sectors(np.array([[1, 0], [-2, 0], [1, 1.0]]))
    assert sorted(np.degrees(arcs.width)) == pytest.approx([45, 45, 135, 135])


def test_turning_within_a_plane():
    first, second = np.array([0, 3, 4.0]), np.array([1, 1, 0.0])
    axes = plane_through(first, second)
    assert axes @ first == pytest.approx([5, 0])
    assert (axes @ second) @ axes == pytest.approx(second)
    assert axes @ turn_within(first[None], axes, np.array([0.3]))[0] == pytest.approx(directions(0.3))


@pytest.mark.parametrize("seed", range(3))
def test_cyclic_mass_in_the_plane_matches_counting(seed):
    _, normals = rough_halfspaces(6, 2, seed)
    assert cyclic_mass(normals) == pytest.approx(is_cyclic(points(2) @ normals.T > 0).mean(), abs=0.005)
    assert is_cyclic((normals @ directions(most_tangled_angle(normals)) > 0)[None])[0]


@pytest.mark.parametrize("d", [2, 3, 8])
def test_a_triples_mass_matches_counting(d):
    normals = unit(np.random.default_rng(d).standard_normal((3, d)))
    counted = is_cyclic(points(d) @ normals.T > 0).mean()
    assert triple_masses(normals, np.array([[0, 1, 2]]))[0] == pytest.approx(counted, abs=0.005)


@pytest.mark.parametrize("d", [2, 5])
def test_a_matrix_has_no_cycle(d):
    assert len(cyclic_triples(pair_normals(lsr.random_weights(8, d, 0)))) == 0


@pytest.mark.parametrize(("d", "roughness"), [(3, 0.3), (3, 1e-4), (50, 1e-3)])
def test_the_constructed_point_is_on_a_cycle_however_thin(d, roughness):
    _, normals = rough_halfspaces(5, d, 0, roughness)
    for a, b, c in cyclic_triples(normals):
        axes = slice_through_cycle(normals, np.array([a, b, c]))
        beats = tournament_of(normals @ axes[0] > 0)
        assert beats[a, b] == beats[b, c] == beats[c, a]
        assert angles(*axes) == pytest.approx(np.pi / 2)


@pytest.mark.parametrize("d", [2, 4])
def test_error_after_repair_matches_counting_and_obeys_theorem_3(d):
    W, normals = rough_halfspaces(5, d, 1)
    X = points(d)
    counted = lsr.kendall_distance(repair_ranks(X @ normals.T > 0), lsr.rank(W, X)).mean()
    error = repaired_error(W, normals)
    assert error.low - 0.001 < counted < error.high + 0.001
    assert error.high - error.low < 0.03
    assert error.value <= 4 * halfspace_error(W, normals)
