"""The page on regions, used as a student would."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lsr
from lsr.figures.formats import decimals, percent
from lsr.geometry import exact, families
from tests.topics.cones.checks import script_functions, zooms_to_the_error

_WRITTEN = """(node, options) => {
    const [context, written] = [document.createElement("canvas").getContext("2d"), []];
    context.fillText = (text) => written.push(text);
    node.board.panels[0].paintOn(context, options);
    return written.join();
}"""


def test_the_first_figure_answers_in_its_sentence_and_follows_a_dragged_drink(visit):
    visitor = visit("cones", cones="cafe", theta=1, precision=10)
    before = visitor.numbers["disagreement"]
    assert before == pytest.approx(
        lsr.figure("cones?cones=cafe&theta=1&precision=10").numbers["disagreement"]
    )
    assert "drag a drink" in visitor.figure.evaluate(_WRITTEN, {})
    assert "drag" not in visitor.figure.evaluate(_WRITTEN, {"saving": True})

    during = visitor.drag("row-2", (25, -25), release=False).numbers["disagreement"]
    assert during > before + 0.01
    expect(visitor.page.get_by_text("of customers enter or leave")).to_contain_text(percent(during))
    visitor.page.mouse.up()
    assert visitor.settle().numbers["disagreement"] == pytest.approx(during, abs=0.005)
    assert zooms_to_the_error(visitor)


@pytest.mark.long
def test_an_estimate_ends_on_the_librarys_number_and_a_link_keeps_its_step(visit):
    figure, visitor = (
        lsr.figure("cones?view=area&cones=hand"),
        visit("cones", view="area", cones="hand").at("area"),
    )
    assert visitor.numbers == pytest.approx(figure.numbers)
    samples, value, *_ = figure.drawing.picture.stream.history[59]
    visitor.mount.get_by_label("Step shown").fill("59")
    visitor.wait_for(frame=60)
    for shown in (visitor, visit("cones", **visitor.settings | {"bounds": 1}).at("area")):
        assert (shown.numbers["samples"], shown.tiles["estimate"]) == (samples, decimals(value))


def test_a_saved_estimate_replays_from_its_first_sample(open_file, tmp_path):
    figure = lsr.figure("cones?view=area&cones=hand")
    figure.save(tmp_path / "figure.html")
    visitor = open_file(tmp_path / "figure.html")
    assert visitor.page.locator("[data-handle]").count() == 0
    assert "drag to turn it" in visitor.figure.evaluate(_WRITTEN, {})
    assert "drag" not in visitor.figure.evaluate(_WRITTEN, {"saving": True})
    scrubber = visitor.page.get_by_label("Step shown")
    for samples in (1, 2):
        scrubber.fill(str(samples - 1))
        expect(visitor.figure.locator(".caption")).to_contain_text(f"{samples} random circle")
        assert visitor.numbers["samples"] == samples
    scrubber.fill(str(len(figure.drawing.picture.stream.history) - 3))
    visitor.click("Play")
    expect(visitor.figure.locator(".caption")).to_contain_text("within ±2%")
    assert visitor.numbers == pytest.approx(figure.numbers)
    assert visitor.tiles["estimate"] == decimals(figure.numbers["estimate"])


@pytest.mark.long
def test_a_dragged_normal_survives_another_line_and_a_reload(visit):
    visitor = visit("cones", cones="random", precision=10)
    before = visitor.numbers["disagreement"]
    placed = visitor.drag("u1", (-60, -30)).data["shapes"]["cones"]
    assert visitor.numbers["disagreement"] != pytest.approx(before)
    grown = visit("cones", **visitor.set("faces", 4).settings).data["shapes"]["cones"]
    assert np.array(grown)[:, :3] == pytest.approx(np.array(placed))
    assert np.shape(grown) == (2, 4, 2)


@pytest.mark.long
def test_the_sphere_turns_its_normals_move_and_its_lines_step(visit):
    visitor = visit("cones", view="area", cones="hand", precision=10).at("area")
    before, at = visitor.numbers["area"], visitor.centre(visitor.handle("v1"))
    visitor.figure.locator("canvas").first.press("ArrowLeft")
    assert visitor.settle().centre(visitor.handle("v1"))[0] < at[0]
    assert "v" not in visitor.settings
    moved = visitor.drag("v1", (-40, 10)).numbers["area"]
    assert moved != before
    assert visitor.at("shell").numbers["area"] == pytest.approx(moved)

    visitor.at("steps").mount.get_by_label("Step shown").fill("1")
    expect(visitor.figure.locator(".caption")).to_contain_text("Turning line 2 moves")


def test_the_browser_draws_the_cones_that_the_library_measures(browser):
    cones = [
        families.turned(families.random_cone(m, d, seed=m), 0.4, seed=m)
        for m in (1, 2, 3, 7, 64)
        for d in (2, 3)
    ]
    cones += [np.eye(3)[:2], np.array([[1, 0, 0], [-1, 0, 0]]), np.array([[1, 0], [1, 0]])]
    pairs = [(V, families.turned(V, theta, seed=0)) for V in cones for theta in (1e-4, 0.3, 2)]
    flat = [(V, U) for V, U in pairs if V.shape[1] == 2]
    values = [0, 0.000123456, 0.2, 0.39894, 1, 3.1415]
    with script_functions(browser, "cones/turning.js") as call:
        masses = call("mass", [[V.tolist()] for V in cones])
        disputed = call("disagreement", [[[V.tolist(), U.tolist()]] for V, U in pairs])
        sectors = call("disputedRuns", [[[V.tolist(), U.tolist()]] for V, U in flat])
        assert call("decimals", [[value] for value in values]) == list(map(decimals, values))
    assert masses == pytest.approx([exact.mass(V) for V in cones], abs=1e-9)
    assert disputed == pytest.approx([exact.disagreement(V, U) for V, U in pairs], abs=1e-9)
    widths = [sum(run["width"] for run in runs) / (2 * np.pi) for runs in sectors]
    assert widths == pytest.approx([exact.disagreement(V, U) for V, U in flat], abs=1e-9)
