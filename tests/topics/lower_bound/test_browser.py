"""The page on difficult customers, used as a student would."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lsr
from lsr.geometry.shatter import Shattering
from tests.topics.cones.checks import script_functions


def test_clicking_customers_chooses_the_subset_in_every_section(visit):
    visitor = visit("lower-bound", labels=4, dim=4, swapped="0000")
    visitor.handle("point-1").click()
    visitor.wait_for(swapped="1000").page.get_by_role("heading", name="More taste features").evaluate(
        "node => node.scrollIntoView()"
    )
    visitor.page.locator('[data-handle="cell-4"]').press("Enter")
    visitor.wait_for(swapped="1001").mount.scroll_into_view_if_needed()
    expect(visitor.mount.get_by_role("img", name="customer 3: AB")).to_be_visible()
    expect(visitor.mount.get_by_role("img", name="customer 4: DC")).to_be_visible()
    visitor.page.get_by_text("Check it by hand").click()
    visitor.page.get_by_label("Check every subset").first.check()
    expect(visitor.page.get_by_text("Every subset works").first).to_be_visible()


def test_customers_can_be_clicked_in_a_saved_page(open_file, tmp_path):
    lsr.figure("lower-bound?placement=even&swapped=0000").save(tmp_path / "figure.html")
    visitor = open_file(tmp_path / "figure.html")
    assert visitor.tiles["spoiled"] == "works"
    visitor.handle("point-1").click()
    assert visitor.tiles["spoiled"] == "fails"
    assert visitor.numbers == lsr.figure("lower-bound?placement=even&swapped=1000").numbers


@pytest.mark.parametrize("placement", ["staggered", "even"])
def test_the_browser_ranks_the_customers_as_the_library_does(browser, placement):
    rng = np.random.default_rng(0)
    with script_functions(browser, "lower_bound/shatter.js") as call:
        for k in range(2, 21):
            shattering, subsets = Shattering(k, 2, placement), rng.integers(2, size=(4, k // 2))
            data = {"k": k, "points": shattering.plane.tolist(), "choices": shattering.rows.tolist()}
            ranked = call("rankBlock", [[data, bits] for bits in subsets.tolist()])
            for part, wanted in [
                ("order", shattering.orders(subsets)),
                ("strays", shattering.strays(subsets)),
            ]:
                assert [[point[part] for point in points] for points in ranked] == wanted.tolist()
