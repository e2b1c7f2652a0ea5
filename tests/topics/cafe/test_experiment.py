"""One experiment, whichever page shows it."""

import numpy as np
import pytest

import lsr
from lsr.rankings import halfspace_error
from lsr.topics.cafe.experiment import Experiment
from lsr.topics.links import request_for, resolve
from tests.topics.checks import controls


@pytest.mark.parametrize(
    ("settings", "learner", "solver"),
    [
        ({}, "sigmoid", "clarabel"),
        ({"route": "paper"}, "band", "ellipsoid"),
        ({"learner": "band"}, "band", "clarabel"),
    ],
)
def test_every_page_obeys_the_route_and_the_learner(settings, learner, solver):
    W = lsr.random_weights(4, 3, seed=8)
    data = lsr.sample(W, 300, seed=8)
    normals = lsr.learn_halfspaces(data.X, data.ranks, learner)
    error = lsr.expected_kendall_distance(W, lsr.compress(normals, solver=solver).weights)
    for name in ("overview", "halfspaces", "tournament", "proper"):
        figure = lsr.figure(name, d=3, k=4, n=300, seed=8, **settings)
        assert figure.numbers["halfspaces"] == pytest.approx(halfspace_error(W, normals))
        assert figure.numbers.get("proper", error) == pytest.approx(error)
        route = controls(figure)["route"]
        assert ("band" in dict(route["options"])[route["value"]]) == ("learner" in settings)


def test_choosing_a_route_undoes_a_choice_of_learner():
    assert resolve("halfspaces", {"learner": "sigmoid"}).changed({"route": "paper"}).values.learner == "band"


@pytest.mark.parametrize("link", ["/?route=paper", "/proper?view=ellipsoid", "/proper?view=routes"])
def test_the_papers_route_says_when_it_is_too_slow(link):
    request = request_for(link, {"k": 8, "d": 40})
    assert "too slow here: k·d = 320" in next(request.drawings()).caption


def test_rows_placed_in_a_slice_keep_their_other_entries():
    placed = Experiment.of(resolve("", {"d": "4", "k": "2", "w": "1_2_3_4"}).values).weights
    assert (
        placed.tolist() == np.column_stack([[[1, 2], [3, 4]], Experiment(d=4, k=2).weights[:, 2:]]).tolist()
    )
