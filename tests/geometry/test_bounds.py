"""Reference values, and a search for any instance above an explicit bound."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import quad
from scipy.stats import norm

from lsr import angle_distance, cone_disagreement, surface_area
from lsr.geometry import bounds, exact, families
from lsr.geometry.faces import face_sums, label_faces
from lsr.geometry.top_r import top_r_masses
from lsr.rankings import angles, unit

search = settings(max_examples=80, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 10**6)
thetas = st.sampled_from([1e-5, 1e-3, 0.03, 0.3, 1.0, 3.0])
leans = st.sampled_from([0.0, 1e-3, 0.1, 0.8, 1.5])
ROUNDING = 1 + 1e-7


def test_reference_values():
    cones = {1: 0.3183098861837907, 2: 0.507098042258997, 16: 0.8985021601716496, 1024: 1.4204872411266771}
    assert {k: bounds.cone_slope(k) for k in cones} == pytest.approx(cones)
    top = {(2, 2): 0.3183098861837907, (5, 2): 3.0255402936673303, (10, 1): 4.0259443435594084}
    assert {kr: bounds.top_r_slope(*kr) for kr in top} == pytest.approx(top)
    tight = {2: 0.3183098861837907, 4: 0.4501581580785531, 256: 1.1280323582538325, 1024: 1.2959203284981302}
    assert {k: families.tight_slope(k) for k in tight} == pytest.approx(tight)
    assert [bounds.dimension_slope(d) for d in (2, 3, 4)] == pytest.approx([1 / np.pi, 1 / 2, 2 / np.pi])


def test_the_bounds_are_in_order():
    for k in [*range(1, 40), 64, 255, 256, 1024]:
        assert families.tight_slope(k) <= bounds.cone_slope(k) * ROUNDING <= bounds.simple_cone_slope(k)
    for k in range(2, 60):
        for r in range(1, k + 1):
            assert bounds.circle_slope(k, r) <= bounds.top_r_slope(k, r) * ROUNDING
            assert bounds.top_r_slope(k, r) <= bounds.union_slope(k) * ROUNDING
            assert bounds.face_sum(k, r) < bounds.paper_face_sum(k, r)


@search
@given(st.integers(1, 24), st.integers(2, 3), leans, thetas, seeds)
def test_no_low_dimensional_cone_passes_a_bound(k, d, lean, theta, seed):
    V = families.random_cone(k, d, lean, seed)
    U = families.turned(V, theta, seed)
    assert exact.mass(V) > 0
    assert angles(V, U) == pytest.approx(theta)
    assert exact.disagreement(V, U) / theta <= min(bounds.cone_slope(k), bounds.dimension_slope(d)) * ROUNDING
    assert exact.face_areas(U).sum() <= bounds.HALFSPACE_AREA * ROUNDING


@search
@given(st.integers(1, 40), st.integers(4, 25), leans, st.sampled_from([0.03, 0.2, 1.0]), seeds)
def test_no_high_dimensional_cone_passes_a_bound(k, d, lean, theta, seed):
    V = families.random_cone(k, d, lean, seed)
    # Counting, because the sweep rests on the same argument as the bounds.
    counted = cone_disagreement(V, families.turned(V, theta, seed), seed, method="count", max_samples=5000)
    slope = min(bounds.cone_slope(k), bounds.dimension_slope(d))
    assert counted.value - (counted.high - counted.low) <= slope * theta
    # Each face on its own hyperplane, because `surface_area` cannot exceed the bound by construction.
    V, X = families.turned(V, 0.1, seed), np.random.default_rng(seed).standard_normal((500, d))
    on_face = [(np.delete(V, i, 0) @ (X - np.outer(X @ v, v)).T >= 0).all(0) for i, v in enumerate(V)]
    filled = np.sum(on_face, axis=0)
    assert filled.mean() <= 1 + 4 * filled.std() / np.sqrt(len(X))


def test_circles_and_hyperplane_counts_agree_in_high_dimensions():
    V, X = families.random_cone(12, 8, seed=0), np.random.default_rng(0).standard_normal((40_000, 8))
    filled = sum(
        (np.delete(V, i, 0) @ (X - np.outer(X @ v, v)).T >= 0).all(0).mean() for i, v in enumerate(V)
    )
    assert surface_area(V, seed=0).value == pytest.approx(filled * bounds.HALFSPACE_AREA, rel=0.03)


@search
@given(st.integers(1, 12), st.integers(2, 3), st.sampled_from([0.3, 0.8, 1.4]), seeds)
def test_no_single_face_passes_claim_3_as_theta_vanishes(k, d, lean, seed):
    V = families.random_cone(k, d, lean, seed)
    slope = exact.disagreement(V, families.turned(V, 1e-8, seed, face=0)) / 1e-8
    assert slope <= bounds.one_face_slope(exact.face_areas(V)[0]) + 1e-5


def test_claim_3_fails_at_a_finite_angle_for_a_redundant_face():
    V, U = np.array([[1, 1], [1, 0], [0, 1]]), np.array([[1, -0.5], [1, 0], [0, 1]])
    assert bounds.one_face_slope(exact.face_areas(V)[0]) == 0 < exact.disagreement(V, U)


@search
@given(st.integers(2, 30), st.integers(2, 5), thetas, st.booleans(), seeds)
def test_no_matrices_pass_the_top_r_bounds(k, d, theta, on_sphere, seed):
    rng = np.random.default_rng(seed)
    W = rng.standard_normal((k, d))
    W = unit(W) if on_sphere else W
    V = families.turned_weights(W, theta, seed) + rng.choice([0, theta / 100]) * rng.standard_normal((k, d))
    masses, sums = top_r_masses(W, V, seed=seed, samples=1000), face_sums(W, seed=seed, samples=1000)
    for r, ordered, as_set, area in zip(range(1, k + 1), *masses, sums, strict=True):
        assert as_set.value <= ordered.value * ROUNDING
        assert 2 * ordered.low - ordered.value <= bounds.top_r_slope(k, r) * angle_distance(W, V) * ROUNDING
        assert 2 * area.low - area.value <= bounds.face_sum(k, r) * ROUNDING


@search
@given(st.integers(2, 8), st.integers(2, 5), seeds)
def test_no_face_passes_lemma_18(k, d, seed):
    rng = np.random.default_rng(seed)
    faces = label_faces(rng.standard_normal((k, d)), rng.integers(k), rng.integers(1, k + 1), seed, 1000)
    for area, chance in zip(faces.areas, faces.chances, strict=True):
        assert (
            2 * area.low - area.value <= bounds.FACE_PER_CHANCE * (2 * chance.high - chance.value) * ROUNDING
        )


@search
@given(st.lists(st.floats(1e-9, 1), min_size=1, max_size=30), st.floats(0.01, 1))
def test_no_numbers_pass_the_entropy_step(weights, total):
    a = total * np.array(weights) / sum(weights)
    assert (a * np.sqrt(np.log1p(1 / a))).sum() <= bounds.entropy_sum(len(a)) * ROUNDING


@pytest.mark.parametrize("xi", [0, 0.5, 3])
def test_claim_4_is_an_equality_on_a_whole_hyperplane(xi):
    assert bounds.tail_area(xi) == pytest.approx(2 * norm.pdf(0) * quad(lambda g: g * norm.pdf(g), xi, 12)[0])


@pytest.mark.parametrize("theta", [1e-4, 0.4, 1.5])
@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_the_tight_formula_matches_the_sphere(k, theta):
    assert theta * families.tight_slope(k, theta) == pytest.approx(
        exact.disagreement(*families.tight_cones(k, theta))
    )


def test_only_a_growing_dimension_lets_the_slope_grow():
    tight = cone_disagreement(*families.tight_cones(64, 1e-3), seed=0, precision=0.02)
    assert tight.value / 1e-3 == pytest.approx(0.9363491278539217, rel=0.04)
    assert 0.49 < exact.disagreement(*families.tight_cones(64, 1e-3, d=3, seed=0)) / 1e-3 <= 0.5


def test_a_larger_random_cone_only_adds_faces():
    for d in (2, 5):
        assert families.random_cone(9, d, seed=1)[:4] == pytest.approx(families.random_cone(4, d, seed=1))


def test_a_turn_can_be_continued_or_cut_short():
    V = families.random_cone(5, 4, seed=0)
    U = families.turned(V, 0.2, seed=0, face=3)
    assert families.turned_to(V, U, 2.0) == pytest.approx(families.turned(V, 2.0, seed=0, face=3))
    assert families.turned_to(V, V, 1.0) == pytest.approx(V)
