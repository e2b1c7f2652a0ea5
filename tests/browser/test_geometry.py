"""The pages on cones, the top r and the lower bound, used as a student would."""

import re

import numpy as np
import pytest
from lsr.ui.figure import spelled
from lsr.ui.server import ASSETS
from playwright.sync_api import expect

from lsr import rank, top_r_disagreement
from lsr.geometry import exact, families


def status(visitor, kind):
    return visitor.figure(kind).locator(".note")


def test_an_estimate_steps_plays_pauses_and_stops_by_itself(visit):
    visitor = visit("cones", theta=0.05, precision=0.5)
    for label, samples in [("Restart", "0 "), ("+1", "1 "), ("+100", "101 ")]:
        visitor.page.get_by_role("button", name=label, exact=True).click()
        expect(status(visitor, "cones")).to_contain_text(f"{samples}Gaussian point")
    assert len(visitor.data("cones")["stream"]["points"]) == 101

    visitor.page.get_by_role("button", name="Play").click()
    expect(status(visitor, "cones")).not_to_contain_text("101 ")
    paused = visitor.click("Pause").data("cones")["stream"]["samples"]
    assert visitor.settle().data("cones")["stream"]["samples"] == paused > 101

    assert visitor.set("theta", 0.3).data("cones")["stream"]["samples"] == 200
    visitor.set("precision", 10).page.get_by_role("button", name="Play").click()
    expect(status(visitor, "cones")).to_contain_text("Within ±10%", timeout=20_000)
    expect(visitor.page.get_by_role("button", name="Play")).to_be_visible()
    estimated, exactly = (float(text[:-1]) for text in list(visitor.numbers("cones").values())[:2])
    assert estimated == pytest.approx(exactly, rel=0.2)


def test_a_dragged_normal_changes_the_exact_value_and_the_link_restores_it(visit):
    visitor = visit("cones")
    before = visitor.numbers("cones")["Exact"]
    after = visitor.drag("u1", (-60, -30)).numbers("cones")["Exact"]
    assert after != before
    assert visit("cones", **visitor.settings).numbers("cones")["Exact"] == after

    link = visitor.settings["v"]
    visitor.handle("v2").press("ArrowLeft")
    visitor.page.wait_for_url(lambda url: link not in url)


def test_the_sphere_turns_its_normals_move_and_its_faces_step(visit):
    visitor = visit("cones", view="area", cones="hand")
    before, at = visitor.numbers("surface")["Exact"], visitor.centre(visitor.handle("v1"))
    visitor.figure("surface").locator("canvas").first.press("ArrowLeft")
    assert visitor.settle().centre(visitor.handle("v1"))[0] < at[0]
    assert "v" not in visitor.settings
    assert visitor.drag("v1", (-40, 10)).numbers("surface")["Exact"] != before

    visitor.set("view", "disagreement").set("turn", "steps").click("Step")
    expect(visitor.figure("cone-steps").locator(".caption")).to_contain_text("Turning face 2 moves")


def test_the_tabs_of_top_r_all_draw(visit):
    visitor = visit("top-r").set("r", 6)
    assert visitor.numbers("top-r")["As sets, ignoring order"] == "0%"
    for view, kind in [("growth", "charts"), ("kendall", "kendall"), ("faces", "faces")]:
        expect(visitor.set("view", view).figure(kind).locator("canvas").first).to_have_attribute(
            "aria-label", re.compile(".{40}")
        )


def test_clicking_points_chooses_the_subset(visit):
    visitor = visit("lower-bound", labels=4, dim=4, swapped="0000")
    visitor.handle("point-1").click()
    visitor.handle("cell-4").press("Enter")
    assert visitor.settle().settings["swapped"] == "1001"
    assert [order[:2] for order in visitor.data("shatter")["orders"]] == ["BA", "CD", "AB", "DC"]
    assert visitor.click("Check all 16 subsets").numbers("shatter")["Every subset"] == "16 of 16 work"


def test_a_note_opens_its_page_with_its_settings(visit):
    visitor = visit("notes")
    visitor.page.get_by_role("link", name="See it in Lower bound").first.click()
    assert visitor.numbers("shatter")["Every subset"] == "4,096 of 4,096 work"


def test_the_browser_draws_the_cones_and_differences_that_the_library_measures(visit):
    page = visit("notes").page

    def call(module, name, cases):
        script = "([url, name, cases]) => import(url).then((found) => cases.map((c) => found[name](...c)))"
        return page.evaluate(script, [f"/{ASSETS}/{module}", name, cases])

    cones = [families.turned(families.random_cone(k, 3, seed=k), 0.4, seed=k) for k in (1, 2, 3, 7, 64)]
    cones += [np.eye(3)[:2], np.array([[1, 0, 0], [-1, 0, 0]])]
    for cone, pieces in zip(
        cones, call("draw/sphere.js", "nearPieces", [[cone.tolist()] for cone in cones]), strict=True
    ):
        outlines = [
            np.array([point for side in sides for point in side["points"]]) for sides in pieces if sides
        ]
        fans = [(outline[0], outline[:-1], outline[1:]) for outline in outlines]
        halves = [
            np.arctan2(np.cross(b, c) @ a, 1 + (b + c) @ a + (b * c).sum(axis=1)).sum() for a, b, c in fans
        ]
        assert sum(halves) / (2 * np.pi) == pytest.approx(exact.mass(np.vstack([cone, [0, 0, 1]])), abs=1e-9)

    rng = np.random.default_rng(0)
    first, second = (rank(np.eye(4), rng.standard_normal((200, 4))) for _ in range(2))
    for r in (1, 2, 4):
        cases = [[*orders, r] for orders in zip(spelled(first), spelled(second), strict=True)]
        wanted = top_r_disagreement(first, second, r) + ((first <= r) != (second <= r)).any(axis=1)
        assert call("figures/top-r.js", "difference", cases) == wanted.tolist()
