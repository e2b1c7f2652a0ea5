import pytest

import lsr
from lsr.proofs.outline import STEPS


def lit(visitor):
    return set(
        visitor.page.locator(".result.lit").evaluate_all("nodes => nodes.map(node => node.dataset.step)")
    )


def test_the_map_lights_what_a_result_rests_on_and_opens_it(visit):
    visitor = visit("proof")
    result = visitor.page.locator('[data-step="theorem-3"]')
    result.hover()
    supports = {"theorem-3", "lemma-7", "union", "lemma-6", "definition-1"}
    assert lit(visitor) == supports
    result.click()
    visitor.page.mouse.move(0, 0)
    assert visitor.settle().settings == {"step": "theorem-3"}
    assert lit(visitor) == supports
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
    numbers = visitor.click("Break the printed form").numbers
    assert numbers["printed_left"] > numbers["printed_right"]
    assert visitor.click("Repair it").settings == {"step": "entropy"}


def test_stepping_through_the_reasons_changes_the_picture(visit):
    visitor = visit("proof", step="claim-3")
    canvas = visitor.page.locator("canvas").first
    whole = canvas.screenshot()
    visitor.click("Step through")
    assert "sliver" in visitor.page.locator(".why [aria-current]").inner_text()
    assert canvas.screenshot() != whole


@pytest.mark.long
def test_next_leads_through_every_step_and_each_fits_one_screen(visit):
    first, *later = STEPS.values()
    visitor = visit("proof", step=first.id)
    for step in later:
        visitor.click(f"Next: {step.name}")
        assert visitor.page.locator(".argument h2").inner_text() == step.title
        box = visitor.figure.bounding_box()
        assert box["y"] + box["height"] <= 768, step.id
