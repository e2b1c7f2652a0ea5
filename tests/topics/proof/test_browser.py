import pytest

import lsr
from lsr.proofs.outline import STEPS


def test_the_map_lights_what_a_result_rests_on_and_opens_it(visit):
    visitor = visit("proof")
    result = visitor.page.locator('[data-step="theorem-3"]')
    result.hover()
    lit = visitor.page.locator("a.lit").evaluate_all("nodes => nodes.map(node => node.dataset.step)")
    assert set(lit) == {"theorem-3", "lemma-7", "union", "lemma-6", "definition-1"}
    assert "with our repair" in visitor.page.locator('[data-step="lemma-1"]').inner_text()
    result.click()
    visitor.wait_for(step="theorem-3")
    visitor.handle("Turn the arc between A and B").click()
    assert visitor.settle().numbers["right"] == 20


def test_the_picture_follows_a_drag_before_it_ends_and_back_undoes_all_of_it(visit):
    visitor = visit("proof", step="claim-3")
    before = visitor.numbers
    visitor.drag("Cut ξ", (40, 0), release=False)
    assert visitor.numbers["right"] < before["right"]
    visitor.page.mouse.up()
    assert visitor.settle().numbers == lsr.figure("proof", **visitor.settings).numbers
    visitor.page.go_back()
    assert visitor.settle().numbers == before


def test_the_search_leaves_its_worst_case_in_the_link_and_the_print_can_be_broken(visit):
    visitor = visit("proof", step="entropy").click("Try to break it")
    visitor.page.wait_for_url(lambda url: "tried=" in url and "search=" not in url)
    assert visitor.settle().numbers["left"] == pytest.approx(visitor.numbers["right"], rel=1e-3)
    numbers = visitor.click("See the gap in the paper").numbers
    assert numbers["printed_left"] > numbers["printed_right"]
    assert visitor.click("Repair it").settings == {"step": "entropy"}


def test_a_case_that_was_found_survives_stop_a_slider_back_and_the_slack_page(visit):
    visitor = visit("proof", step="theorem-2", r=3, n=4000, k=8)
    visitor.page.get_by_role("button", name="Try to break it").click()
    visitor.until("() => Number(document.querySelector('.lsr').mount.latest.then?.seed ?? 76) !== 76")
    found, numbers = visitor.click("Stop").wait_for(search=None).settings, visitor.numbers
    assert found["seed"] != "76"
    assert int(found["tried"]) < 100
    assert visitor.set("r", 4).settings["seed"] == found["seed"]
    assert "worst case" not in visitor.figure.locator(".says").inner_text()
    assert (visitor.back().settings, visitor.numbers) == (found, numbers)
    visitor.page.get_by_role("link", name="Where the slack goes").click()
    assert visitor.wait_for(step="slack", r="3", seed=found["seed"]).numbers["error2"] == numbers["left"]
    assert (visitor.back().settings, visitor.numbers) == (found, numbers)


def test_a_slider_moved_during_a_search_keeps_the_case_and_back_returns_to_it(visit):
    visitor = visit("proof", step="theorem-2", r=3, n=4000, k=8)
    visitor.page.get_by_role("button", name="Try to break it").click()
    visitor.until("() => Number(document.querySelector('.lsr').mount.latest.then?.seed ?? 76) !== 76")
    moved = visitor.set("r", 4).settings
    assert moved["seed"] != "76"
    assert not moved.keys() & {"search", "tried"}
    before = visitor.back().settings
    assert (before["seed"], before["r"], "search" in before) == (moved["seed"], "3", False)


def test_a_line_of_the_proof_is_typeset_and_lights_its_part_of_the_picture(visit):
    visitor = visit("proof", step="claim-4")
    lines, canvas = visitor.page.locator(".argument li"), visitor.page.locator(".argument canvas")
    assert lines.last.locator("math mfrac").count() == 2
    whole = canvas.screenshot()
    lines.first.focus()
    assert "hinge" in visitor.page.locator(".argument [aria-current]").inner_text()
    assert canvas.screenshot() != whole


def test_a_phone_holds_the_whole_map_and_the_widest_formula(visit):
    visitor = visit("proof")
    visitor.page.set_viewport_size({"width": 390, "height": 844})
    right_edge = "nodes => Math.max(...nodes.map(node => node.getBoundingClientRect().right))"
    assert visitor.settle().page.locator("[data-step]").evaluate_all(right_edge) <= 390
    assert (
        visitor.open("proof", step="lemma-16").page.locator(".formula math").evaluate_all(right_edge) <= 390
    )


@pytest.mark.long
def test_next_leads_through_every_step_and_each_starts_with_its_picture(visit):
    first, *later = STEPS.values()
    visitor = visit("proof", step=first.id)
    for step in later:
        visitor.page.get_by_role("link", name="Next ›").click()
        visitor.wait_for(step=step.id)
        assert visitor.page.locator(".proof-head h1").inner_text().endswith(step.title)
        assert visitor.figure.locator("canvas").first.bounding_box()["y"] <= 200, step.id
