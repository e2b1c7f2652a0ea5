"""What /tournament says, away from its defaults too."""

import re

import numpy as np
import pytest

import lsr
from lsr.cycles import cyclic_mass, smallest_gap
from lsr.plane import directions, turn_within
from lsr.rankings import pair_normals
from lsr.topics.links import request_for
from tests.topics.checks import check_figure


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
                *steps, _ = figure.drawing.picture.steps
                (tangled,) = [set(group) for group in steps[1].groups if len(group) > 1]
                named = re.findall(r"\b[A-D]\b", figure.drawing.words["among"])
                assert len(named) == 3
                assert {ord(letter) - ord("A") for letter in named} <= tangled
                assert figure.numbers["cyclic_mass"] > 0


@pytest.mark.parametrize("route", ["tuned", "paper"])
def test_the_tournament_opens_on_a_cycle_or_offers_one(route):
    smooth = lsr.figure("tournament", k=2, route=route)
    tangle = lsr.figure(smooth.request.changed(smooth.drawing.buttons[-1].sets).link)
    assert (smooth.numbers["cyclic_mass"], tangle.numbers["reversed"] > 0) == (0, True)
    assert all(lsr.figure("tournament", d=d).numbers["reversed"] for d in (2, 3, 20))


@pytest.mark.parametrize("view", ["repair", "methods", "cost"])
@pytest.mark.parametrize("settings", [{"k": 2}, {"k": 12}, {"d": 5, "k": 4}, {"eta": 0}])
def test_each_view_is_sound(view, settings):
    request = request_for("tournament", {"view": view, **settings})
    check_figure(lsr.Figure(request, next(request.drawings())))


def test_a_turn_lasts_while_both_its_drinks_do():
    turned = request_for("/tournament?k=6&turn=5_30")  # B and C
    assert turned.changed({"k": 4}).changed({"k": 6}).values.turn == ((5, 30),)
