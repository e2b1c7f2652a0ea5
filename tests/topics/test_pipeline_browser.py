"""Use the pipeline's pages as a student would, and hold what they show to the library."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lsr
from lsr.cycles import cyclic_mass
from lsr.figures.formats import percent
from lsr.figures.settings import parse_numbers
from lsr.plane import directions, turn_within
from lsr.rankings import angles, halfspace_error, pair_normals
from lsr.topics.cafe.experiment import Experiment, learned_normals
from lsr.topics.cafe.letters import letter, pair_names
from lsr.tournament import tournament_of

DEFAULT = Experiment()


def proper_error(W, n=DEFAULT.n, eta=DEFAULT.eta, learner="sigmoid", solver="clarabel"):
    data = lsr.sample(W, n, eta=eta, seed=DEFAULT.seed)
    normals = lsr.learn_halfspaces(data.X, data.ranks, learner)
    return percent(lsr.expected_kendall_distance(W, lsr.compress(normals, solver=solver).weights))


def caption(visitor):
    return visitor.page.locator(".caption").inner_text()


def test_a_walk_along_the_papers_route_keeps_one_experiment(visit):
    visitor = visit(d=3).set("k", 4).set("route", "paper").set("n", 300)
    error = proper_error(lsr.random_weights(4, 3, DEFAULT.seed), 300, learner="band", solver="ellipsoid")
    assert visitor.tiles["proper"] == error
    chosen, halfspaces = visitor.settings, visitor.tiles["halfspaces"]
    for title in ("Halfspaces", "Tournament", "Proper"):
        assert (visitor.go(title).settings, visitor.tiles["halfspaces"]) == (chosen, halfspaces)
    assert visitor.tiles["proper"] == error


def test_dragging_a_row_learns_again_and_travels_in_the_link(visit):
    visitor = visit(k=3, w="1_0_0_1_-1_-1")
    start, before = visitor.centre(visitor.handle("row-0")), visitor.settings
    assert visitor.drag("row-0", (70, -20), release=False).settings == before
    visitor.page.mouse.up()
    W = np.reshape(parse_numbers(visitor.settle().settings["w"]), (3, 2))
    assert (W[0, 0] > 1.5, W[1:].tolist()) == (True, [[0, 1], [-1, -1]])
    assert visitor.centre(visitor.handle("row-0")) == pytest.approx((start[0] + 70, start[1] - 20), abs=1.5)
    assert visitor.tiles["proper"] == proper_error(W)
    assert parse_numbers(visitor.set("k", 4).settings["w"])[:6] == W.ravel().tolist()

    start, end = (visitor.centre(visitor.handle(name)) for name in ("row-0", "row-1"))
    dropped = parse_numbers(visitor.drag("row-0", np.subtract(end, start)).settings["w"])
    assert dropped[:4] == pytest.approx([0, 1, 0, 1], abs=0.03)


@pytest.mark.long
def test_keyboard_and_touch_move_a_row_too_and_within_a_slice(visit):
    visitor = visit(options={"has_touch": True}, d=4, k=3, w="1_0_0_1_-1_-1")
    visitor.handle("row-1").press("ArrowLeft")
    visitor.page.wait_for_url("**w=1_0_-0.*")
    x, y = visitor.settle().centre(visitor.handle("row-0"))
    session = visitor.page.context.new_cdp_session(visitor.page)
    for kind, points in [("touchStart", [0]), ("touchMove", [20]), ("touchMove", [50]), ("touchEnd", [])]:
        session.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x, "y": y - up} for up in points]},
        )
    assert parse_numbers(visitor.settle().settings["w"])[1] > 0.5


def test_the_player_steps_through_the_real_learner_and_the_link_keeps_its_step(visit):
    visitor = visit("halfspaces", pair="BD")
    data, truth = DEFAULT.sample(), pair_normals(DEFAULT.weights)[6]
    last = f"Error: {percent(angles(learned_normals(DEFAULT)[6], truth) / np.pi)}."
    assert last in caption(visitor)
    visitor.page.get_by_label("Step shown").fill("0")
    mean = np.sign(data.ranks[:, 3] - data.ranks[:, 1]) @ data.X
    assert caption(visitor).endswith(f"Error: {percent(angles(mean, truth) / np.pi)}.")
    assert "band" in visitor.click("Step").page.locator("[aria-current=step]").inner_text()
    second = caption(visitor.wait_for(frame=2))
    visitor.page.reload()
    expect(visitor.page.locator(".caption")).to_have_text(second)
    visitor.page.get_by_label("Speed").select_option("4")
    assert last in caption(visitor.click("Play").wait_for(frame=None))


def test_dragging_x_and_flipping_an_arc(visit):
    visitor, normals = visit("tournament"), learned_normals(DEFAULT)

    def repaired(normals):
        x = directions(np.radians(float(visitor.settings["x"])))
        return lsr.feedback_arc_set(tournament_of(normals @ x > 0)), normals @ x > 0

    visitor.drag("x", (60, -90))
    assert "".join(map(letter, repaired(normals)[0].order)) in caption(visitor)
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
    assert "turn" not in visitor.click("Flip the arc AD").settings


@pytest.mark.long
def test_turning_a_halfspace_makes_a_cycle(visit):
    visitor = visit("tournament", n=20_000)
    assert visitor.tiles["cyclic_mass"] == "0%"
    live = visitor.drag("boundary", (-60, -120), release=False).tiles["cyclic_mass"]
    assert "no cycle" not in visitor.figure.inner_text()
    visitor.page.mouse.up()
    turns = np.radians(parse_numbers(visitor.settle().settings["turn"])[1]) * np.eye(15)[0]
    exact = cyclic_mass(turn_within(learned_normals(Experiment(n=20_000)), np.eye(2), turns))
    assert live == visitor.tiles["cyclic_mass"] == percent(exact) != "0%"


@pytest.mark.parametrize("d", [2, pytest.param(3, marks=pytest.mark.long)])
def test_rows_placed_by_hand_are_scored_alike_by_the_browser_and_python_and_never_overlap(visit, d):
    visitor = visit("proper", d=d, k=12, phi=0.3)
    centres = np.array([visitor.centre(visitor.handle(f"row-{label}")) for label in range(12)])
    assert (np.linalg.norm(centres[:, None] - centres, axis=2) + 99 * np.eye(12)).min() > 22
    before, live = visitor.numbers, visitor.drag("row-2", (30, 50), release=False).numbers
    visitor.page.mouse.up()
    after = visitor.settle().numbers
    assert (live["missed"], live["yours"]) == pytest.approx((after["missed"], after["yours"]), rel=1e-3)
    assert after["yours"] != before["yours"]


def test_the_sample_reads_back(visit, tmp_path):
    page = visit(d=2).page
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this sample").click()
    download.value.save_as(tmp_path / "sample.csv")
    assert (lsr.read_rankings(tmp_path / "sample.csv").ranks == DEFAULT.sample().ranks).all()
