"""What the pages on learning say, away from their defaults."""

import re

import numpy as np
import pytest

import lsr
from lsr.cycles import cyclic_mass, smallest_gap
from lsr.plane import directions, turn_within
from lsr.rankings import angles, halfspace_error, pair_labels, pair_normals
from lsr.topics.cafe.experiment import Experiment
from lsr.topics.links import request_for, resolve
from tests.ui.driver import Shown


def tiles(figure):
    return {number.name: number for number in figure.drawing.numbers}


def controls(figure):
    return {item["name"]: item for item in figure.envelope(live=True)["controls"]}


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


def test_the_gain_is_our_objectives_and_both_matrices_keep_the_guarantee():
    numbers = lsr.figure("proper", view="routes", k=7, d=3, n=500).numbers
    assert numbers["best_ratio"] < 1 < numbers["first_ratio"]
    assert max(numbers["first"], numbers["best"]) < numbers["guarantee"]


def test_a_lucky_draw_stands_beside_the_usual_one():
    figure = lsr.figure("proper")
    assert figure.numbers["proper"] / figure.numbers["halfspaces"] < 0.8 * figure.numbers["usual_ratio"]
    assert f"median is {figure.numbers['usual_ratio']:.2f} (middle 80%" in figure.caption


def test_noise_on_one_side_of_a_line_tilts_nothing_and_the_page_says_so():
    X = directions((np.arange(3600) + 0.5) * np.pi / 1800)
    y, flips = pair_labels(lsr.rank([[1, 0], [0, 0]], X))[:, 0], 0.4 * (X @ [1, 2] > 0)
    assert angles((y * (1 - 2 * flips)) @ X, np.array([1, 0])) < 1e-12
    assert "averaged over x and −x" in Shown("halfspaces", view="bias", k=2).text


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({}, "tilts the mean for DF by about"),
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


def test_one_point_in_use_is_not_called_points():
    captions = [
        step["caption"] for step in lsr.figure("halfspaces", n=300, learner="band").drawing.data["steps"]
    ]
    assert any("Points in use: " in caption for caption in captions)
    assert not any(" 1 of the 300 points" in caption for caption in captions)


def test_errors_under_half_the_gap_make_no_cycle_but_errors_under_the_gap_can():
    triangle = pair_normals(directions(2 * np.pi * np.arange(3) / 3))
    assert smallest_gap(triangle) == pytest.approx(np.pi / 3)
    signs = [np.array([a, b, c]) for a in (-1, 1) for b in (-1, 1) for c in (-1, 1)]
    worst = max(cyclic_mass(turn_within(triangle, np.eye(2), np.radians(35) * sign)) for sign in signs)
    assert worst == pytest.approx(20 / 360)
    rng = np.random.default_rng(0)
    for k in range(3, 9):
        truth = pair_normals(lsr.random_weights(k, 2, k))
        turns = 0.499 * smallest_gap(truth) * rng.choice([-1, 1], len(truth))
        assert cyclic_mass(turn_within(truth, np.eye(2), turns)) == 0
    assert "under half the gap" in lsr.figure("tournament", n=20_000, w="cafe").caption


@pytest.mark.parametrize("d", [3, 5])
def test_a_cycle_in_more_dimensions_has_its_tile_and_is_never_denied(d):
    for pair in range(6):
        for turn in (-100, 20, 170):
            figure = lsr.figure("tournament", d=d, k=4, n=2000, turn=(pair, turn))
            assert "anywhere" not in figure.caption
            if figure.numbers["reversed"]:
                *steps, _ = figure.drawing.data["steps"]
                (tangled,) = [set(group) for group in steps[1]["groups"] if len(group) > 1]
                named = tiles(figure)["cyclic_mass"].label.split()[2]
                assert {ord(letter) - ord("A") for letter in named} <= tangled
                assert figure.numbers["cyclic_mass"] > 0


@pytest.mark.parametrize("route", ["tuned", "paper"])
def test_the_tournament_opens_on_a_cycle_or_offers_one(route):
    smooth = lsr.figure("tournament", k=2, route=route)
    tangle = lsr.figure(smooth.request.changed(smooth.drawing.buttons[-1].sets).link)
    assert (smooth.numbers["cyclic_mass"], tangle.numbers["reversed"] > 0) == (0, True)
    assert all(lsr.figure("tournament", d=d).numbers["reversed"] for d in (2, 3, 20))


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({}, "All the rows coincide.*equal rows"),
        ({"w": "collinear", "k": 9}, r"rows within \{ABC\} coincide"),
        ({"n": 20_000}, "solver's tolerance"),
        ({"phi": 0.3}, "distinct rows and fits.*equal rows would still count"),
    ],
)
def test_the_printed_programs_answer_is_explained(settings, says):
    figure = lsr.figure("proper", view="literal", **settings)
    assert re.search(says, figure.caption), figure.caption
    assert float(tiles(figure)["phi"].note[1:-1]) > 0


def test_any_phi_works_for_three_labels_in_the_plane_and_the_funnels_can_be_seen():
    figure = lsr.figure("proper", k=3)
    assert (tiles(figure)["smallest"].text, figure.drawing.data["halfAngle"] > 0.1) == ("any", True)
    assert lsr.figure("proper", k=3, phi=1e-8).numbers["solved"]


@pytest.mark.parametrize("settings", [{}, {"k": 12, "n": 10, "eta": 0.49}, {"phi": 0.999}, {"phi": 0.12345}])
def test_the_box_and_the_tile_show_the_same_phi(settings):
    request = request_for("proper", settings)
    figure = lsr.Figure(request, next(request.drawings()))
    box = controls(figure)["phi"]
    assert float(tiles(figure)["phi"].text) == box["value"] <= box["stops"][-1]


@pytest.mark.parametrize("settings", [{}, {"k": 2}, {"k": 12}, {"d": 5}, {"route": "paper"}, {"n": 10}])
def test_proper_opens_unsatisfied_and_the_solver_can_finish_it(settings):
    def first(**more):
        return next(request_for("proper", settings | more).drawings()).values

    assert first()["missed"] > 0 == first(rows="solved")["missed"]


def test_the_smallest_phi_is_on_the_edge_of_feasible():
    edge = lsr.figure("proper", k=5, phi="smallest").numbers
    assert edge["solved"]
    assert not lsr.figure("proper", k=5, phi=0.95 * edge["phi"]).numbers["solved"]


def test_rows_placed_in_a_slice_keep_their_other_entries():
    placed = Experiment.of(resolve("", {"d": "4", "k": "2", "w": "1_2_3_4"}).values).weights
    assert (
        placed.tolist() == np.column_stack([[[1, 2], [3, 4]], Experiment(d=4, k=2).weights[:, 2:]]).tolist()
    )
