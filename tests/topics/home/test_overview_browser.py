"""Use the overview as a student would, and hold what it shows to the library."""

import numpy as np
import pytest

import lsr
from lsr.figures.formats import percent
from lsr.figures.settings import parse_numbers
from lsr.topics.cafe.experiment import Experiment
from lsr.topics.contents import ENTRIES

DEFAULT = Experiment()


def proper_error(W, n=DEFAULT.n, eta=DEFAULT.eta, learner="sigmoid", solver="clarabel"):
    data = lsr.sample(W, n, eta=eta, seed=DEFAULT.seed)
    normals = lsr.learn_halfspaces(data.X, data.ranks, learner)
    return percent(lsr.expected_kendall_distance(W, lsr.compress(normals, solver=solver).weights))


def test_a_walk_along_the_papers_route_keeps_one_experiment(visit):
    visitor = visit(d=3).set("k", 4).set("route", "paper").set("n", 300)
    error = proper_error(lsr.random_weights(4, 3, DEFAULT.seed), 300, learner="band", solver="ellipsoid")
    assert visitor.tiles["proper"] == error
    chosen, halfspaces = visitor.settings, visitor.tiles["halfspaces"]
    for path in ("halfspaces", "tournament", "proper"):
        assert visitor.go(ENTRIES[path].title).settings.items() >= chosen.items()
        assert visitor.tiles["halfspaces"] == halfspaces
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


def test_the_sample_reads_back(visit, tmp_path):
    visitor = visit(d=2)
    page = visitor.page
    visitor.figure.locator(".figure-menu > summary").click()
    with page.expect_download() as download:
        visitor.figure.get_by_text("Download this sample").click()
    download.value.save_as(tmp_path / "sample.csv")
    assert (lsr.read_rankings(tmp_path / "sample.csv").ranks == DEFAULT.sample().ranks).all()
