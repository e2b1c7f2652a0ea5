import numpy as np
import pytest

import lsr
from lsr.experiments import check_noise
from lsr.experiments.breaks import NearTies, Painted, Region
from lsr.experiments.log_concave import candidates, ratio, worst_case
from lsr.flips import flipped
from lsr.geometry.bounds import top_r_slope
from lsr.noise import NOISE_MODELS

W = lsr.random_weights(4, 2, seed=0)


@pytest.mark.parametrize("noise", NOISE_MODELS)
def test_every_built_in_noise_is_found_bounded_by_its_eta(noise):
    check = check_noise(noise, W, eta=0.3, points=40)
    assert check.bounded
    assert check.low < 0.3 < check.high


def test_picking_the_worst_of_many_does_not_inflate_the_rate():
    checks = [check_noise("mallows", W, 0.2, seed=seed, points=30, repeats=400) for seed in range(60)]
    assert np.mean([check.rate for check in checks]) == pytest.approx(0.2, abs=0.012)
    assert np.mean([check.low <= 0.2 <= check.high for check in checks]) >= 0.93


def test_flips_that_near_one_half_only_at_ties_are_found():
    check = check_noise(NearTies(0.001), W, points=40)
    assert not check.bounded
    assert check.low < 0.5 < check.high
    assert (W[check.pair[0]] - W[check.pair[1]]) @ check.x == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize(("rate", "verdict"), [(0.35, ": bounded"), (0.7, ": not bounded")])
def test_a_region_is_found_with_its_rate(rate, verdict):
    check = check_noise(Region(rate), W, eta=0.1, points=40)
    assert check.low < rate < check.high
    assert verdict in str(check)


def test_near_ties_follows_the_logistic_law():
    data = lsr.sample(
        [[1.0], [0.0]], 40_000, NearTies(0.5), marginal=lambda n, d, rng: np.ones((n, d)), seed=0
    )
    assert flipped(data).mean() == pytest.approx(1 / (1 + np.exp(2)), abs=0.005)


def test_painted_points_lie_evenly_around_their_dabs():
    X = lsr.sample(W, 4000, marginal=Painted((-2, 1, 2, 1)), seed=0).X
    assert np.abs(X).mean(axis=0) == pytest.approx([2, 1], abs=0.01)
    assert (X[:, 0] > 0).mean() == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("name", ["simplex", "spokes"])
def test_the_searchs_own_marginals_are_isotropic(name):
    X = candidates()[name](100_000, 3, np.random.default_rng(0))
    assert pytest.approx(np.eye(3), abs=0.04) == X.T @ X / len(X)
    assert X.mean(axis=0) == pytest.approx(0, abs=0.02)


def test_the_ratio_of_a_halfspace_matches_the_closed_forms():
    theta = 0.05
    first, turned = [[0, 1], [0, 0]], [[np.sin(theta), np.cos(theta)], [0, 0]]
    # In the square, two thin triangles of area 3·tan θ/2 each, out of 12.
    for marginal, mass in (("gaussian", theta / np.pi), ("uniform", np.tan(theta) / 4)):
        found = ratio(first, turned, 1, marginal, samples=400_000)
        assert found.low < mass / (2 * theta) < found.high


def test_the_search_finds_a_bad_case_only_where_there_is_one():
    gaussian, spokes = (worst_case(candidates()[name], 4, 3, steps=30) for name in ("gaussian", "spokes"))
    assert 1 / (2 * np.pi) < gaussian.ratio.high
    assert gaussian.ratio.low < top_r_slope(4, 1) / 4
    assert spokes.ratio.low > 3 * top_r_slope(4, 1) / 4


def test_the_search_finds_the_corner_of_a_square():
    found = worst_case("uniform", 2, 2, steps=20, samples=400_000).ratio
    assert found.value == pytest.approx(1 / 4, rel=0.07)  # a boundary along the diagonal sweeps θ/2
