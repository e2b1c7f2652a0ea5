"""What /halfspaces says, away from its defaults too."""

import re

import numpy as np
import pytest

import lsr
from lsr.learn.logistic import logistic_halfspaces
from lsr.plane import directions
from lsr.rankings import angles, pair_labels
from lsr.topics.links import request_for
from tests.topics.checks import check_code, check_figure, tiles


def test_noise_on_one_side_of_a_line_tilts_nothing_and_the_page_says_so():
    X = directions((np.arange(3600) + 0.5) * np.pi / 1800)
    y, flips = pair_labels(lsr.rank([[1, 0], [0, 0]], X))[:, 0], 0.4 * (X @ [1, 2] > 0)
    assert angles((y * (1 - 2 * flips)) @ X, np.array([1, 0])) < 1e-12
    for start in range(6):
        half = ("0" * start + "1" * 6).ljust(12, "0")
        assert lsr.figure("halfspaces", view="pulls", flips=half, eta=0.4).numbers["tilt"] == 0


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"seed": 76}, "tilts the average pull for D and F by about"),
        ({"noise": "reversal"}, "has gone"),
        ({"eta": 0}, "has gone"),
        ({"k": 2}, "has gone"),
    ],
)
def test_the_tilt_is_claimed_only_where_there_is_one(settings, says):
    assert says in lsr.figure("halfspaces", view="bias", **settings).caption


@pytest.mark.parametrize(
    ("share", "text", "inside"), [(0.499, "49.9%", True), (0.5, "50%", False), (0.49999, "49.999%", True)]
)
def test_a_decoy_share_is_not_rounded_across_one_half(share, text, inside):
    tile = tiles(lsr.figure("halfspaces", view="decoy", k=2, share=share))["share"]
    assert (tile.text, tile.note == "inside the model") == (text, inside)


@pytest.mark.parametrize(("flips", "eta"), [("corners", 0.2), ("100000000011", 0.4), ("all", 0.3)])
def test_logistic_regression_really_ends_along_the_drawn_sum_of_pulls(flips, eta):
    figure = lsr.figure("halfspaces", view="pulls", flips=flips, eta=eta)
    check_figure(figure)
    picture, rng = figure.drawing.picture, np.random.default_rng(0)
    X = rng.standard_normal((200_000, 2))
    turns = np.angle((X @ [1, 1j]) / (picture.truth @ [1, 1j])) / (2 * np.pi)
    noisy = np.array(list(picture.flips))[np.floor(12 * turns).astype(int)] == "1"
    wins = (X @ picture.truth > 0) ^ (noisy & (rng.random(len(X)) < eta))
    fitted = logistic_halfspaces(X, np.column_stack([2 - wins, 1 + wins]))[0]
    total = picture.pulls.sum(axis=0)
    assert np.degrees(angles(fitted, total)) < 1
    assert total == pytest.approx((2 * wins - 1) @ X / len(X), abs=0.007)
    assert figure.numbers["tilt"] == pytest.approx(np.degrees(angles(total, picture.truth)), abs=1e-6)


def test_flips_in_two_corners_tilt_by_the_closed_form():
    tilt = lsr.figure("halfspaces", view="pulls", eta=0.3).numbers["tilt"]
    assert tilt == pytest.approx(np.degrees(np.arctan(0.3 / 0.7)))
    with pytest.warns(UserWarning, match="each of 12 groups"):
        assert lsr.figure("/halfspaces?view=pulls&eta=0.3&flips=12").numbers["tilt"] == tilt


@pytest.mark.parametrize("learner", ["sigmoid", "band"])
@pytest.mark.parametrize("settings", [{"n": 300}, {"d": 5, "k": 2, "n": 3000}, {"eta": 0, "n": 10}])
def test_the_player_runs_from_the_sum_of_the_pulls_to_the_librarys_answer(learner, settings):
    figure = lsr.figure("halfspaces", view="strips", learner=learner, **settings)
    check_figure(figure)
    check_code(figure)
    steps = figure.drawing.picture.steps
    assert (steps[0].line, steps[-1].error) == (0, pytest.approx(figure.numbers["learner"]))
    for step in steps:
        line = figure.drawing.picture.code[step.line]
        assert ("next strip holds" in step.caption) == line.startswith("repeat")
        assert ("search" in step.caption) == ("search" in line)
        assert not re.search(r"0\.000\d*°| 1 customers", step.caption)


def test_a_very_narrow_strip_still_finds_a_line_that_is_far_outside_it():
    """Lecture 1 says so: what such a strip lacks is customers."""
    data, w = lsr.sample([[1, 0], [0, 0]], 100_000, eta=0.2, seed=0), directions(np.radians(80))
    y = pair_labels(data.ranks)[:, 0]
    for _ in range(300):
        inside = np.abs(data.X @ w) < 0.01
        w = w + 0.04 * (y[inside] / 2 - 0.3 * np.sign(data.X[inside] @ w)) @ data.X[inside] / inside.sum()
        w /= np.linalg.norm(w)
    assert np.degrees(angles(w, np.array([1, 0]))) < 1
    assert inside.mean() < 0.01


def test_the_cafe_opens_on_the_storys_pair_and_keeps_it():
    opening = request_for("/halfspaces")
    assert (opening.values.pair, opening.changed({"n": 400}).values.pair) == ("BC", "BC")
    assert request_for("/halfspaces?w=cafe&n=400").values.pair == "AB"
