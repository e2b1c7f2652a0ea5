import numpy as np
import pytest

from lsr.topics.cafe.crowd import MOST_DOTS, CrowdAxis, axis_for, crowd

AXES = [CrowdAxis("x", -1, 3), CrowdAxis("y", 10, 15)]


@pytest.mark.parametrize("k", [2, 4, 12, 50])
def test_the_regions_tile_the_picture_and_each_is_where_its_label_scores_highest(k):
    rng = np.random.default_rng(k)
    weights = rng.normal(size=(k, 2))
    weights[1], offsets = weights[0], rng.normal(size=k) * (np.arange(k) > 1)
    offsets -= weights @ [1, 12]
    area = 0
    for region in crowd(np.empty((0, 2)), np.empty((0, k)), AXES, (weights, offsets)).regions:
        x, y = region.corners.T
        area += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
        inside = rng.dirichlet(np.ones(len(x)), 20) @ region.corners
        assert ((inside @ weights.T + offsets).argmax(axis=1) == region.label).all()
    assert area == pytest.approx(4 * 5)


def test_people_at_one_point_share_a_dot_and_a_tie_is_shared_out():
    points, ranks = (
        np.array([[0, 11], [0, 11], [2, 12], [1, 1]]),
        [[1, 1, 2], [np.nan, 2, 1], [1, 2, 3], [1, 2, 3]],
    )
    drawn = crowd(points, np.array(ranks), AXES, counts=np.array([1, 3, 1, 0]))
    assert [(dot.people, dot.firsts) for dot in drawn.dots] == [
        (4, [(0, 0.5), (1, 0.5), (2, 3)]),
        (1, [(0, 1)]),
    ]


def test_a_large_crowd_is_sampled_and_says_so():
    drawn = crowd(np.random.default_rng(0).normal(size=(2000, 2)), np.tile([1, 2], (2000, 1)), AXES)
    assert (len(drawn.dots), drawn.places) == (MOST_DOTS, 2000)


@pytest.mark.parametrize(
    "values", [[0, 4], [3, 3], [0.1, 0.13], [-1e-9, 4e-9], [1990, 2024], [-1e100, 1e100]]
)
def test_an_axis_holds_its_values_with_a_few_different_ticks(values):
    axis = axis_for("", np.array(values, float))
    assert axis.low < min(values) <= max(values) < axis.high
    assert 1 <= len({text for _, text in axis.ticks}) == len(axis.ticks) <= 11
