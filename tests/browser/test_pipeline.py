"""Use the pipeline's pages as a student would, and hold what they show to the library."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import lsr
from lsr.cycles import cyclic_mass
from lsr.plane import directions, turn_within
from lsr.rankings import angles, halfspace_error, pair_normals
from lsr.tournament import tournament_of
from lsr.ui.experiment import Experiment, learned_normals
from lsr.ui.figure import letter, percent
from lsr.ui.settings import parse_numbers

DEFAULT = Experiment()
PROPER = "Error of one matrix (proper)"


def proper_error(W, n=DEFAULT.n, noise=DEFAULT.noise, eta=DEFAULT.eta):
    data = lsr.sample(W, n, noise, eta, seed=DEFAULT.seed)
    return percent(
        lsr.expected_kendall_distance(W, lsr.compress(lsr.learn_halfspaces(data.X, data.ranks)).weights)
    )


def caption(visitor):
    return visitor.page.locator(".caption").inner_text()


def test_a_newcomers_walk_keeps_one_experiment(visit):
    visitor = visit().set("d", 3).set("k", 5).set("eta", 0.3).set("noise", "wedge").set("n", 300)
    error = proper_error(lsr.random_weights(5, 3, DEFAULT.seed), 300, "wedge", 0.3)
    assert visitor.numbers("home")[PROPER] == error
    chosen = visitor.settings
    for title, kind in [
        ("Noise", "noise"),
        ("Halfspaces", "halfspace"),
        ("Tournament", "tournament"),
        ("Proper", "proper"),
    ]:
        visitor.page.get_by_role("link", name=title, exact=True).click()
        expect(visitor.figure(kind).locator("canvas").last).to_be_visible(timeout=30_000)
        assert visitor.settle().settings == chosen
    assert visitor.numbers("proper")["Error of the matrix"] == error
    visitor.page.go_back()
    assert int(visitor.settle().numbers("tournament")["Arcs reversed at x"]) >= 1
    visitor.page.get_by_role("link", name="Cones", exact=True).click()
    assert {"Disagreement, estimated", "Our bound"} <= visitor.numbers("cones").keys()
    assert float(visitor.set("view", "area").numbers("surface")["Surface area Γ, estimated"]) < 0.4


def test_dragging_a_row_learns_again_and_travels_in_the_link(visit):
    visitor = visit()
    start, before = visitor.centre(visitor.handle("row-0")), visitor.settings
    assert visitor.drag("row-0", (70, -20), release=False).settings == before
    visitor.page.mouse.up()
    W = np.reshape(parse_numbers(visitor.settle().settings["w"]), (DEFAULT.k, 2))
    assert W[0, 0] > DEFAULT.weights[0, 0] + 0.5
    assert W[1:] == pytest.approx(DEFAULT.weights[1:], abs=1e-3)
    assert visitor.centre(visitor.handle("row-0")) == pytest.approx((start[0] + 70, start[1] - 20), abs=1.5)
    assert (
        visitor.numbers("home")[PROPER]
        == proper_error(W)
        == visit(**visitor.settings).numbers("home")[PROPER]
    )
    assert "w" not in visitor.set("k", 4).settings


def test_keyboard_and_touch_move_a_row_too(visit):
    visitor = visit(options={"has_touch": True})
    visitor.handle("row-1").press("ArrowLeft")
    visitor.page.wait_for_url("**w=**")
    assert parse_numbers(visitor.settle().settings["w"])[2] < DEFAULT.weights[1, 0]
    x, y = visitor.centre(visitor.handle("row-0"))
    session = visitor.page.context.new_cdp_session(visitor.page)
    for kind, points in [("touchStart", [0]), ("touchMove", [20]), ("touchMove", [50]), ("touchEnd", [])]:
        session.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x, "y": y - up} for up in points]},
        )
    assert parse_numbers(visitor.settle().settings["w"])[1] > DEFAULT.weights[0, 1] + 0.5


def test_a_sample_tells_its_true_and_noisy_ranking(visit):
    visitor, data = visit(), DEFAULT.sample()
    visitor.figure("home").locator("canvas").first.press("ArrowRight")
    clean, noisy = ("".join(map(letter, ranks[0].argsort())) for ranks in (data.clean_ranks, data.ranks))
    expect(visitor.page.locator(".tooltip").first).to_have_text(f"True{clean}Noisy{noisy}")


def test_eta_moves_the_picture_before_its_slider_is_released(visit):
    visitor = visit()
    x, y = visitor.centre(visitor.control("eta").locator("input[type=range]"))
    points, history = visitor.data("home")["points"], visitor.page.evaluate("history.length")
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down()
    visitor.page.mouse.move(x + 60, y, steps=10)
    eta = float(visitor.control("eta").locator("input[type=number]").input_value())
    visitor.page.wait_for_url(f"**eta={eta}&**")
    assert eta > 0.3
    assert visitor.settle().numbers("home")[PROPER] == proper_error(DEFAULT.weights, eta=eta)
    assert (visitor.data("home")["points"], visitor.page.evaluate("history.length")) == (points, history)


def test_the_player_steps_through_the_real_learner(visit):
    visitor = visit("halfspaces").set("pair", "BD")
    data, truth = DEFAULT.sample(), pair_normals(DEFAULT.weights)[6]
    assert f"Error: {percent(angles(learned_normals(DEFAULT)[6], truth) / np.pi)}." in caption(visitor)
    visitor.page.get_by_label("Step shown").fill("0")
    mean = np.sign(data.ranks[:, 3] - data.ranks[:, 1]) @ data.X
    assert caption(visitor).endswith(f"Error: {percent(angles(mean, truth) / np.pi)}.")
    assert "band" in visitor.click("Step").page.locator("[aria-current=step]").inner_text()
    assert "mean" in caption(visitor.click("Back"))
    visitor.page.get_by_label("Speed").select_option("4")
    expect(visitor.click("Play").page.locator("output")).to_contain_text("9/")


def test_dragging_x_and_flipping_an_arc(visit):
    visitor, normals = visit("tournament"), learned_normals(DEFAULT)

    def repaired(normals):
        x = directions(np.radians(float(visitor.settings["x"])))
        return lsr.feedback_arc_set(tournament_of(normals @ x > 0)), normals @ x > 0

    visitor.drag("x", (60, -90))
    assert "".join(map(letter, repaired(normals)[0].order)) in caption(visitor)
    visitor.click("Next cycle")
    repair, outcomes = repaired(normals)
    assert int(visitor.numbers("tournament")["Arcs reversed at x"]) == len(repair.reversed_arcs) > 0

    # The arc AD runs straight down the middle of the tournament.
    x, y = visitor.centre(visitor.figure("tournament").locator("canvas").nth(1))
    visitor.page.mouse.click(x, y - 90)
    pair, turn = parse_numbers(visitor.settle().settings["turn"])
    turned = turn_within(normals, np.eye(2), np.radians(turn) * np.eye(len(normals))[int(pair)])
    assert np.flatnonzero(repaired(turned)[1] != outcomes).tolist() == [DEFAULT.pair_names.index("AD")]
    assert visitor.numbers("tournament")["Error of the halfspaces, ε′"] == percent(
        halfspace_error(DEFAULT.weights, turned)
    )
    assert "turn" not in visitor.click("Flip the arc AD").settings


def test_turning_a_halfspace_makes_a_cycle(visit):
    visitor = visit("tournament", n=20_000)
    mass = "Chance that x lands on a cycle"
    assert visitor.numbers("tournament")[mass] == "0%"
    live = visitor.drag("boundary", (-60, -120), release=False).numbers("tournament")[mass]
    visitor.page.mouse.up()
    turns = np.radians(parse_numbers(visitor.settle().settings["turn"])[1]) * np.eye(15)[0]
    exact = cyclic_mass(turn_within(learned_normals(Experiment(n=20_000)), np.eye(2), turns))
    assert live == visitor.numbers("tournament")[mass] == percent(exact) != "0%"


def test_phi_and_rows_placed_by_hand(visit):
    visitor = visit("proper").set("phi", 1e-6)
    assert visitor.numbers("proper")["Solver"] == "infeasible"
    assert visitor.click("Just feasible").numbers("proper")["Solver"] == "solved"
    expect(visitor.figure("proper").locator("canvas").nth(1)).to_have_accessible_name(
        re.compile("0 are broken and [1-9]")
    )
    rows = np.reshape(parse_numbers(visitor.drag("row-2", (30, 50)).settings["rows"]), (-1, 2))
    error = percent(lsr.expected_kendall_distance(DEFAULT.weights, rows))
    assert visitor.numbers("proper")["Error of your matrix"] == error
    broken = (
        angles(pair_normals(rows), learned_normals(DEFAULT)) > visitor.data("proper")["halfAngle"]
    ).sum()
    assert f"{broken} are broken" in visitor.figure("proper").locator("canvas").nth(1).get_attribute(
        "aria-label"
    )


def test_the_tour_hides_the_page_until_a_prediction_and_leads_on(visit):
    visitor = visit("noise", k=3)
    visitor.page.get_by_role("link", name="Guided tour").click()
    expect(visitor.page.locator(".st-key-page")).to_have_css("opacity", "0.35")
    visitor.settle().click("About one in five")
    expect(visitor.page.locator(".st-key-lesson")).to_contain_text("In fact: fewer than one in twenty")
    expect(visitor.page.locator(".st-key-page")).to_have_css("opacity", "1")
    visitor.page.get_by_role("link", name="Next stop").click()
    expect(visitor.page.locator(".st-key-lesson")).to_contain_text("Stop 2 of")


def test_a_figure_saves_as_an_image_and_the_sample_reads_back(visit, tmp_path):
    page = visit().page
    for label, name in [("Save image", "figure.png"), ("Download this sample", "sample.csv")]:
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        download.value.save_as(tmp_path / name)
    image = (tmp_path / "figure.png").read_bytes()
    assert (image[1:4], int.from_bytes(image[16:20]) > 3000, len(image) > 100_000) == (b"PNG", True, True)
    assert (lsr.read_rankings(tmp_path / "sample.csv").ranks == DEFAULT.sample().ranks).all()


def test_a_notice_shows_a_links_text_as_text(visit):
    text = "**a** <b>b</b> :red[c] $d$ www.e.org"
    alert = visit(noise=text).page.get_by_test_id("stAlert")
    assert text in alert.inner_text().replace("\u2060", "")
    assert alert.locator("a, b, strong, .katex").count() == 0


@pytest.mark.parametrize(("path", "kind"), [("", "home"), ("proper", "proper")])
def test_a_held_key_and_quick_clicks_lose_nothing_and_blank_nothing(visit, path, kind):
    visitor = visit(path)
    for each in ("controls", kind):
        visitor.figure(each).evaluate("node => (node.dataset.original = true)")
    visitor.control("k").locator("input[type=range]").focus()
    for _ in range(9):
        visitor.page.keyboard.press("ArrowRight")
        visitor.page.wait_for_timeout(50)
    visitor.page.get_by_role("button", name="Draw again").click(click_count=3, delay=30)
    visitor.page.wait_for_url(f"**k={DEFAULT.k + 9}&**seed={DEFAULT.seed + 3}**")
    assert len(visitor.settle().data(kind)["rows"]) == DEFAULT.k + 9
    assert visitor.page.locator("[data-original]").count() == 2


def test_a_row_dropped_on_another_stays_there(visit):
    visitor = visit(k=3, w="1_0_0_1_-1_-1")
    start, end = (visitor.centre(visitor.handle(name)) for name in ("row-0", "row-1"))
    W = np.reshape(parse_numbers(visitor.drag("row-0", np.subtract(end, start)).settings["w"]), (3, 2))
    assert W[:2] == pytest.approx(np.array([[0, 1], [0, 1]]), abs=0.02)


def test_a_reload_keeps_the_theme_chosen_on_another_page(visit):
    visitor = visit()
    visitor.page.get_by_test_id("stMainMenu").locator("button").click()
    visitor.page.get_by_role("menuitemradio", name="Dark").click()
    visitor.page.keyboard.press("Escape")
    visitor.page.get_by_role("link", name="Noise", exact=True).click()
    visitor.page.wait_for_url("**/noise?**")
    visitor.page.reload()
    expect(visitor.figure("noise")).to_have_css("color", "rgb(232, 236, 242)", timeout=20_000)
