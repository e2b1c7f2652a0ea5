"""What /proper says, away from its defaults too."""

import re

import numpy as np
import pytest

import lsr
from lsr.topics.links import request_for
from tests.topics.checks import controls, tiles


def test_the_gain_is_our_objectives_and_both_matrices_keep_the_guarantee():
    numbers = lsr.figure("proper", view="routes", k=7, d=3, n=500).numbers
    assert numbers["best_ratio"] < 1 < numbers["first_ratio"]
    assert max(numbers["first"], numbers["best"]) < numbers["guarantee"]


def test_a_lucky_draw_stands_beside_the_usual_one():
    figure = lsr.figure("proper", seed=76)
    assert figure.numbers["proper"] / figure.numbers["halfspaces"] < 0.8 * figure.numbers["usual_ratio"]
    assert f"median is {figure.numbers['usual_ratio']:.2f} (middle 80%" in figure.caption


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"seed": 76}, "All the arrows coincide.*equal arrows"),
        ({"w": "collinear", "k": 9}, r"arrows within \{ABC\} coincide"),
        ({"n": 20_000}, "solver's tolerance"),
        ({"phi": 0.3}, "distinct arrows and fits.*Equal arrows would still count"),
    ],
)
def test_the_printed_programs_answer_is_explained(settings, says):
    figure = lsr.figure("proper", view="literal", **settings)
    assert re.search(says, figure.caption), figure.caption
    assert float(tiles(figure)["phi"].note[1:-1]) > 0


def test_any_phi_works_for_three_labels_in_the_plane_and_the_funnels_can_be_seen():
    figure = lsr.figure("proper", k=3)
    assert (tiles(figure)["smallest"].text, figure.drawing.picture.half_angle > 0.1) == ("any", True)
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
    assert not next(request_for("proper", {"k": 5, "phi": 0.95 * edge["phi"]}).drawings()).values["solved"]


@pytest.mark.parametrize("view", ["cones", "puzzle", "literal"])
def test_arrows_placed_by_hand_outlast_a_smaller_k(view):
    placed = request_for("proper", {"view": view, "k": 6, "phi": 0.05, "rows": "_".join(map(str, range(12)))})
    back = placed.changed({"k": 5}).changed({"k": 6})
    assert (back.values.rows, back.values.phi, back.notices) == (tuple(range(12)), 0.05, ())


@pytest.mark.parametrize("settings", [{"k": 2}, {"d": 5}, {"k": 6}])
def test_the_arrow_to_drag_starts_clear_of_the_others(settings):
    rows = next(request_for("proper", {"w": "cafe", **settings}).drawings()).picture.rows[:, :2]
    assert np.linalg.norm(rows[1:] - rows[0], axis=1).min() > 0.5 * np.linalg.norm(rows[1:], axis=1).max()
