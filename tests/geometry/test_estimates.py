import tracemalloc

import numpy as np
import pytest
from scipy.stats import binomtest

from lsr import cone_disagreement, surface_area
from lsr.geometry import exact, families, surface
from lsr.geometry.disagreement import disagreement_stream, face_by_face
from lsr.geometry.estimate import shares
from lsr.geometry.top_r import top_r_masses, top_r_stream

HALFSPACE = 1 / np.sqrt(2 * np.pi)
CONE = families.random_cone(5, 3, seed=2)


def near(estimate, truth):
    """Within twice the 95% interval, which a sound estimate misses once in 10,000."""
    return abs(estimate.value - truth) <= estimate.high - estimate.low + 1e-12


def lifted(rows, d):
    """The same cone or ranker, turned at random in d dimensions."""
    return rows @ np.linalg.qr(np.random.default_rng(0).standard_normal((d, d)))[0][: rows.shape[1]]


def coverage(estimates, truth):
    return np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])


@pytest.mark.parametrize("hits", [0, 1, 7, 49, 50])
def test_counts_get_the_exact_binomial_interval(hits):
    (estimate,) = shares(hits, 50)
    assert (estimate.low, estimate.high) == pytest.approx(binomtest(hits, 50).proportion_ci())


@pytest.mark.parametrize(
    ("method", "theta"), [("sweep", 0.5), ("sweep", 0.01), ("sweep", 1e-6), ("count", 0.3)]
)
def test_disagreement_intervals_cover_95_percent(method, theta):
    turned = families.turned(CONE, theta, seed=0)
    estimates = [
        cone_disagreement(CONE, turned, seed, method=method, max_samples=1000) for seed in range(400)
    ]
    assert 0.925 <= coverage(estimates, exact.disagreement(CONE, turned)) <= 0.98


def test_coverage_survives_stopping_at_a_precision():
    cone = families.random_cone(8, 3, lean=1.3, seed=0)
    turned = families.turned(cone, 0.001, seed=0)
    estimates = [cone_disagreement(cone, turned, seed, precision=0.05) for seed in range(300)]
    assert all(estimate.within(0.05) and 1000 < estimate.samples < 20_000 for estimate in estimates)
    assert 0.92 <= coverage(estimates, exact.disagreement(cone, turned)) <= 0.98


@pytest.mark.parametrize(("method", "samples"), [("sweep", 1), ("sweep", 10), ("sweep", 100), ("count", 300)])
def test_intervals_from_few_samples_or_few_hits_are_not_too_narrow(method, samples):
    turned = families.turned(CONE, 0.01, seed=0, face=1)
    estimates = [disagreement_stream(CONE, turned, seed, method).advance(samples) for seed in range(200)]
    assert coverage(estimates, exact.disagreement(CONE, turned)) >= 0.94


def test_surface_intervals_cover_95_percent():
    estimates = [surface_area(np.eye(5), seed, max_samples=1000) for seed in range(400)]
    assert 0.925 <= coverage(estimates, 5 * 0.024933892525089544) <= 0.98


def test_top_r_intervals_cover_95_percent_at_a_small_angle():
    W = families.circle_weights(6, seed=0)
    V = families.turned_weights(W, 1e-4, seed=0)
    estimates = [top_r_stream(lifted(W, 4), lifted(V, 4), 2, seed=seed).advance(500) for seed in range(300)]
    assert 0.92 <= coverage(estimates, top_r_masses(W, V, [2]).ordered[0].value) <= 0.985


@pytest.mark.parametrize("method", ["sweep", "count"])
@pytest.mark.parametrize("theta", [0.05, 1.2, 2.5, np.pi])
@pytest.mark.parametrize("d", [3, 12])
def test_disagreement_is_unbiased_at_any_angle(d, theta, method):
    turned = families.turned(CONE, theta, seed=1)
    estimate = cone_disagreement(lifted(CONE, d), lifted(turned, d), 0, method=method, max_samples=50_000)
    assert near(estimate, exact.disagreement(CONE, turned))


def test_estimates_match_exact_values_on_awkward_cones():
    rng = np.random.default_rng(1)
    for seed in range(150):
        k, d = rng.integers(1, 5), rng.integers(1, 4)
        first = rng.choice([-1, 1, 1, 2], (k, d))
        second = first + 0.3 * rng.standard_normal((k, d)) * rng.integers(0, 2, (k, 1))
        assert near(
            cone_disagreement(first, second, seed, max_samples=2000), exact.disagreement(first, second)
        )
        assert near(surface_area(first, seed, max_samples=2000), exact.face_areas(first).sum())


@pytest.mark.parametrize("d", [1, 2, 3, 40])
def test_a_single_face_has_the_largest_area(d):
    estimate = surface_area(np.ones((1, d)), seed=0)
    assert estimate.low < estimate.value == estimate.high == pytest.approx(HALFSPACE)


def test_nothing_counted_still_has_an_upper_limit():
    empty, flat = [[1, 0], [-1, 1], [-1, -1]], [[1, 2, 3], [0, 0, 1], [0, 0, -3]]
    for estimate in (
        surface_area(empty, 0, max_samples=5000),
        surface_area(flat, 0, max_samples=5000),
        cone_disagreement(CONE, CONE, 0, max_samples=5000),
        cone_disagreement(CONE, families.turned(CONE, 1e-8, 0), 0, method="count", max_samples=5000),
    ):
        assert estimate.low == estimate.value == 0 < estimate.high < 1e-3


def test_a_stream_gives_the_same_estimate_however_it_is_stepped():
    turned = families.turned(CONE, 0.1, seed=0)
    stepped, whole = (disagreement_stream(CONE, turned, seed=3) for _ in range(2))
    stepped.advance(1)
    draws, running = stepped.one_by_one(100)
    assert [estimate.samples for estimate in running] == list(range(2, 102))
    assert vars(running[-1]) == pytest.approx(vars(whole.advance(101)))
    landed = draws.points[draws.counted]
    assert len(landed) > 50
    assert ((landed @ CONE.T >= 0).all(axis=1) != (landed @ turned.T >= 0).all(axis=1)).all()


def test_memory_does_not_grow_with_the_number_of_samples():
    peaks = []
    for samples in (40_000, 400_000):
        stream = surface.surface_stream(CONE, seed=0)
        tracemalloc.start()
        stream.advance(samples)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0]


def test_sampled_faces_and_prefixes_match_the_exact_ones():
    cone = np.vstack([CONE, 2 * CONE[1]])
    assert all(map(near, surface.areas_by_face(lifted(cone, 6), 0), exact.face_areas(cone)))
    assert near(surface.areas_by_face(np.ones((1, 5)), 0)[0], HALFSPACE)
    assert near(surface.area_of_face(lifted(cone, 6), 5, seed=0), exact.face_areas(cone)[1])
    added = surface.areas_as_faces_are_added(np.eye(5), [1, 2, 3, 5], seed=0)
    assert all(map(near, added, [k * HALFSPACE / 2 ** (k - 1) for k in (1, 2, 3, 5)]))


def test_the_shell_tends_to_the_surface_area():
    thick, thin = surface.shell_areas(np.eye(2), [1, 0.02], seed=0)
    assert near(thick, 1 / 4 - 0.15865525393145707**2)
    assert near(thin, HALFSPACE)


def test_face_by_face_steps_add_up_to_at_least_the_disagreement():
    turned = families.turned(CONE, 0.4, seed=0)
    steps, sampled = face_by_face(CONE, turned), face_by_face(lifted(CONE, 5), lifted(turned, 5), seed=0)
    assert steps.total.value > exact.disagreement(CONE, turned) > max(step.value for step in steps.each) / 2
    assert all(map(near, [*sampled.each, sampled.total], [step.value for step in [*steps.each, steps.total]]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: surface_area([[1, 0], [0, 0]]), "row 1 of V is zero"),
        (lambda: surface_area([1, 0]), "2-D"),
        (lambda: surface_area([[np.nan, 1]]), "NaN"),
        (lambda: surface_area(CONE, seed=-1), "seed"),
        (lambda: surface_area(CONE, precision=np.nan), "precision"),
        (lambda: surface_area(CONE, max_samples=0), "max_samples"),
        (lambda: cone_disagreement(CONE, CONE[:2]), "same shape"),
        (lambda: cone_disagreement([[1]], [[1, 0]]), "same shape"),
        (lambda: cone_disagreement(CONE, CONE, method="guess"), "unknown method"),
        (lambda: surface.shell_areas(CONE, [0]), "widths"),
        (lambda: families.turned(CONE, 4), "theta"),
        (lambda: families.turned(CONE, 1, face=5), "face"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
