"""Each side against truth from elsewhere: a closed form, brute force or plain counting."""

from itertools import permutations

import numpy as np
import pytest

from lsr.geometry import exact
from lsr.geometry.faces import face_sums
from lsr.learn.cone_program import compress
from lsr.learn.halfspaces import learn_halfspaces
from lsr.noise import Mallows, btm_tables
from lsr.plane import directions, turn_within
from lsr.proofs import cones, halfspaces, lower_bounds, noise, program, search, slack, top_r
from lsr.proofs.repair import repaired
from lsr.rankings import (
    expected_kendall_distance,
    kendall_distance,
    pair_normals,
    pairs,
    rank,
    top_r_disagreement,
    unit,
)
from lsr.sampling import random_weights, sample
from lsr.tournament import repair_ranks


def gaussians(n, d):
    return np.random.default_rng(0).standard_normal((n, d))


def test_enumerated_flip_chances_match_the_samplers_tables():
    table = Mallows(4, 2, 0.3, None).flips_by_place()[pairs(4)]
    assert [noise.mallows_flip(4, 3 / 7, pair).left for pair in range(6)] == pytest.approx(table)
    strengths = np.array([0.9, 0.5, 0.4, 0.1])
    table = btm_tables(np.log(strengths))[1][pairs(4)]
    assert [noise.btm_flip(strengths, pair).left for pair in range(6)] == pytest.approx(table)


def test_sectors_give_the_kendall_distance_that_angles_do():
    W, V = random_weights(6, 2, 1), random_weights(6, 2, 2)
    assert halfspaces.kendall_error(W, V) == pytest.approx(expected_kendall_distance(W, V))
    assert halfspaces.kendall_error(W, 0 * W) == pytest.approx(0.5)


def test_no_line_fits_better_than_the_best_fitting_one():
    signed = gaussians(600, 2).reshape(20, 30, 2) + np.array([0.7, -0.2])
    fitted = (np.vecdot(signed, halfspaces.best_fitting_normals(signed)[:, None]) > 0).sum(axis=1)
    tried = (signed @ directions(np.linspace(0, 2 * np.pi, 20_000)).T > 0).sum(axis=1).max(axis=1)
    assert fitted.tolist() == tried.tolist()


@pytest.mark.parametrize("d", [2, 3, 40])
def test_the_strip_holds_what_counting_finds(d):
    counted = (np.abs(unit(gaussians(40_000, d))[:, 0]) <= 0.6 / d**0.5).mean()
    assert halfspaces.thin_strip(d, 0.6).left == pytest.approx(counted, abs=0.01)
    assert all(gamma / 4 <= halfspaces.thin_strip(d, gamma).left <= gamma for gamma in (0.01, 0.5, 1))


@pytest.mark.parametrize("marginal", halfspaces.BEARING_DENSITIES)
def test_a_wedge_holds_what_counting_finds(marginal):
    X = sample(np.eye(2), 60_000, marginal=marginal, seed=0).X
    counted = ((program.bearings(X) - 0.5) % np.pi < 0.6).mean()
    assert halfspaces.wedge_mass(marginal, 0.5, 0.6).left == pytest.approx(counted, abs=0.006)


def test_the_least_repair_is_that_of_brute_force():
    wrong = {1, 2, 6, 8}
    inversions = [
        {pair for pair, (i, j) in enumerate(zip(*pairs(5), strict=True)) if places[i] > places[j]}
        for places in permutations(range(5))
    ]
    assert len(repaired(5, wrong).fewest) == min(len(inverted ^ wrong) for inverted in inversions)


def test_every_matrix_in_the_ball_is_a_solution_and_the_room_is_the_most():
    truth = random_weights(3, 2, 4)
    ball = program.Ball(truth, turn_within(pair_normals(truth), np.eye(2), np.array([0.1, -0.2, 0.05])), 0.1)
    moves = unit(gaussians(3000, 6)).reshape(-1, 3, 2)

    def worst(radius):
        return max(program.least_phi(ball.centre + radius * move, ball.normals) for move in moves)

    assert ball.radius <= ball.room() + 1e-12
    assert worst(ball.room()) <= 1 - np.cos(ball.half_angle) < worst(1.2 * ball.room())


@pytest.mark.parametrize(("middle", "width"), [(0.3, 0.5), (1.5, 2.0), (4.0, 3.0)])
def test_a_faces_rate_is_the_slope_of_the_exact_sliver(middle, width):
    face = cones.Face(middle, width)
    assert face.area == pytest.approx(exact.face_areas(face.cone())[0])
    assert face.rate() == pytest.approx(face.finite_turn(1e-6).left / 1e-6, rel=1e-3)
    y = gaussians(200_000, 2)
    far = (np.abs(y[:, 0]) > 1) & (unit(y) @ directions(middle) > np.cos(width / 2))
    assert face.rate(1.0) == pytest.approx((np.abs(y[:, 0]) * far).mean() / np.sqrt(2 * np.pi), abs=0.002)


def test_a_wall_that_comes_back_is_counted_twice():
    sides = cones.passes(np.array([0.0, 0.4]), np.array([0.4, 0.0]))
    assert (sides.left, sides.right) == pytest.approx((0, 0.8 / (2 * np.pi)))


def test_ties_give_the_librarys_face_areas():
    W = random_weights(7, 2, 3)
    areas = [top_r.all_faces(W, r).left for r in range(1, 8)]
    assert areas == pytest.approx([area.value for area in face_sums(W)])


@pytest.mark.parametrize("n", [3, 7, 16])
def test_the_cells_are_as_many_as_the_count_says_and_success_is_what_counting_finds(n):
    X = unit(np.random.default_rng(n).standard_normal((n, 3)))
    signs, centres = lower_bounds.cells(X)
    assert len(signs) == lower_bounds.labellings(n, 3)
    assert (np.sign(centres @ X.T) == signs).all()
    truths = unit(gaussians(20_000, 3))
    answers = centres[(np.sign(truths @ X.T) @ signs.T).argmax(axis=1)]
    counted = (np.vecdot(answers, truths) > np.cos(0.06 * np.pi)).mean()
    assert lower_bounds.chance_of_success(X, 0.06).left == pytest.approx(counted, abs=0.012)


def test_the_samples_needed_grow_like_d_over_epsilon():
    scaled = [lower_bounds.samples_needed(d, eps) * eps / d for d in (5, 20, 50) for eps in (0.01, 0.002)]
    assert 0.05 < min(scaled) <= max(scaled) < 0.2


@pytest.mark.parametrize(("d", "k", "n"), [(2, 6, 40), (2, 2, 10), (5, 2, 10), (4, 5, 60), (3, 12, 300)])
def test_each_chain_starts_at_the_counted_error_and_only_rises(d, k, n):
    truth = random_weights(k, d, 5)
    data = sample(truth, n, seed=5)
    normals, X = learn_halfspaces(data.X, data.ranks), gaussians(3000, d)
    solved, r = compress(normals), min(k, 3)
    true, proper = rank(truth, X), rank(solved.weights, X)
    for chain, counted in [
        (slack.improper_chain(truth, normals), kendall_distance(repair_ranks(X @ normals.T > 0), true)),
        (slack.proper_chain(truth, normals, solved.weights, solved.phi), kendall_distance(proper, true)),
        (
            slack.top_r_chain(truth, normals, solved.weights, solved.phi, r),
            top_r_disagreement(proper, true, r),
        ),
    ]:
        first, margin = chain.links[0].estimate, 4 * counted.std() / len(X) ** 0.5
        assert first.low - margin <= counted.mean() <= first.high + margin
        assert min(chain.factors) >= 1 - 1e-9


def test_the_search_finds_a_known_maximum_and_never_goes_back():
    def ratio(values):
        return cones.concavity(cones.shares_between(np.array(values["shares"]))).ratio

    attempts = list(
        search.climb(ratio, {"shares": (0.8, 0.1, 0.0)}, {"shares": search.between(0, 1, 3)}, 300)
    )
    ratios = [attempt.ratio for attempt in attempts]
    assert ratios == sorted(ratios)
    assert 0.999 < ratios[-1] == ratio(attempts[-1].values) <= 1
