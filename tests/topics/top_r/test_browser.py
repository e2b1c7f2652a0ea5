"""The page on the first places, used as a student would."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lsr
from lsr.figures.formats import percent
from lsr.geometry import families
from lsr.geometry.top_r import top_r_masses
from lsr.topics.cafe.letters import spelled
from tests.topics.cones.checks import script_functions, zooms_to_the_error


def test_the_customer_starts_with_a_wrong_list_and_can_be_dragged_to_a_right_one(visit):
    visitor = visit("top-r")
    canvas, answer = visitor.figure.locator("canvas").first, visitor.page.get_by_text("get a wrong list:")
    expect(answer).to_contain_text(percent(lsr.figure("top-r").numbers["ordered"]))
    assert "list is wrong" in canvas.get_attribute("aria-label")
    visitor.drag("customer", (-170, 20))
    assert "list is right" in canvas.get_attribute("aria-label")
    assert 90 < float(visitor.settings["customer"]) < 180


@pytest.mark.long
def test_the_figures_keep_r_and_zoom_to_the_error(visit):
    visitor = visit("top-r", precision=10).set("r", 6)
    assert visitor.numbers["as_set"] == 0
    assert visit("top-r", **visitor.settings | {"pair": "circle"}).data["r"] == 6
    for view in ("where", "kendall", "faces"):
        assert zooms_to_the_error(visitor.at(view))


def test_the_browser_shades_the_lists_that_the_library_measures(browser):
    rng = np.random.default_rng(0)
    first, second = (lsr.rank(np.eye(4), rng.standard_normal((200, 4))) for _ in range(2))
    drawn = lsr.figure("top-r", pair="random", dim=2, labels=7, precision=10).drawing.picture.rankings
    rankings = {"start": drawn.start.tolist(), "width": drawn.width.tolist(), "orders": drawn.orders}
    W = lsr.random_weights(7, 2, seed=76)
    masses = top_r_masses(W, families.turned_weights(W, 0.1, seed=76), [1, 3, 7])
    with script_functions(browser, "top_r/places.js") as call:
        for r in (1, 2, 4):
            cases = [list(orders) for orders in zip(spelled(first), spelled(second), strict=True)]
            assert call(f"differ({r})", cases) == lsr.top_r_disagreement(first, second, r).tolist()
        shaded = call("(rankings, r) => runsWhere(rankings, differ(r))", [[rankings, r] for r in (1, 3, 7)])
    shares = [sum(run["width"] for run in runs) / (2 * np.pi) for runs in shaded]
    assert shares == pytest.approx([each.value for each in masses.ordered])
