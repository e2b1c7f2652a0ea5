"""Use /tournament as a student would, and hold what it shows to the library."""

import numpy as np
import pytest

import lsr
from lsr.cycles import cyclic_mass
from lsr.figures.formats import percent
from lsr.figures.settings import parse_numbers
from lsr.plane import directions, turn_within
from lsr.rankings import halfspace_error
from lsr.topics.cafe.experiment import Experiment, learned_normals
from lsr.topics.cafe.letters import letter, pair_names
from lsr.tournament import tournament_of

DEFAULT = Experiment()


def test_dragging_x_and_flipping_an_arc(visit):
    visitor, normals = visit("tournament", seed=DEFAULT.seed), learned_normals(DEFAULT)

    def repaired(normals):
        x = directions(np.radians(float(visitor.settings["x"])))
        return lsr.feedback_arc_set(tournament_of(normals @ x > 0)), normals @ x > 0

    visitor.drag("x", (60, -90))
    ranking = visitor.figure.evaluate("node => node.board.words.ranking")
    assert ranking == ", ".join(map(letter, repaired(normals)[0].order))
    visitor.click("Next cycle")
    repair, outcomes = repaired(normals)
    assert visitor.numbers["reversed"] == len(repair.reversed_arcs) > 0

    # The arc AD runs straight down the middle of the tournament.
    x, y = visitor.centre(visitor.figure.locator("canvas").nth(1))
    visitor.page.mouse.click(x, y - 80)
    pair, turn = parse_numbers(visitor.settle().settings["turn"])
    turned = turn_within(normals, np.eye(2), np.radians(turn) * np.eye(len(normals))[int(pair)])
    assert np.flatnonzero(repaired(turned)[1] != outcomes).tolist() == [pair_names(6).index("AD")]
    assert visitor.numbers["halfspaces"] == pytest.approx(halfspace_error(DEFAULT.weights, turned))
    assert "turn" not in visitor.click("Reverse this pair's verdict").settings


@pytest.mark.long
def test_turning_a_halfspace_makes_a_cycle(visit):
    visitor = visit("tournament", n=20_000).at("turn")
    assert visitor.tiles["cyclic_mass"] == "0%"
    live = visitor.drag("boundary", (-60, -120), release=False).tiles["cyclic_mass"]
    assert "no cycle" not in visitor.figure.inner_text()
    visitor.page.mouse.up()
    turns = np.radians(parse_numbers(visitor.settle().settings["turn"])[1]) * np.eye(15)[0]
    exact = cyclic_mass(turn_within(learned_normals(Experiment(n=20_000)), np.eye(2), turns))
    assert live == visitor.tiles["cyclic_mass"] == percent(exact) != "0%"
