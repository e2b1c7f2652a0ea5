"""Every page opens calmly, can be read without sight, and fits a phone."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.pages import QUICK, each_page
from tools import harness

AXE = harness.ROOT / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => {
    const { violations } = await axe.run([...document.querySelectorAll(".lesson")]);
    const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
FIRST_SCREEN = """() => {
    const box = (node) => node.getBoundingClientRect();
    const shown = (selector) => [...document.querySelectorAll(`.lesson :is(${selector})`)].filter((node) =>
        node.checkVisibility({ visibilityProperty: true }) && box(node).width > 1 && box(node).top < innerHeight);
    const panels = shown(".panel > canvas, .plot");
    const controls = shown("button, select, summary, input[type=range], input[type=checkbox]");
    return [controls.filter((node) => !node.closest(".panel")).length, panels.length, panels[0] && box(panels[0]).top];
}"""
PHONE = {"width": 390, "height": 844}


@each_page("home", "course", "halfspaces")
def test_a_page_is_calm_passes_axe_in_both_themes_and_fits_a_phone(visit, entry):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed: run `npm install`")
    visitor = visit(entry.path, **QUICK.get(entry.path, {}))
    page, is_text = visitor.page, entry.path in ("course", "notes")
    page.evaluate(AXE.read_text("utf-8"))
    for screen, scheme, ink, highest in [
        (harness.SCREEN, "dark", "rgb(232, 236, 242)", 200),
        (PHONE, "light", "rgb(28, 36, 48)", 280),
    ]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(screen)
        expect(page.locator(".lesson").first).to_have_css("color", ink)
        visitor.settle()
        assert page.evaluate(AUDIT) == []
        assert page.get_by_test_id("stMain").evaluate("node => node.scrollWidth <= node.clientWidth + 1")
        pictures = page.locator(".panel > canvas:visible, .plot:visible").all()
        descriptions = [picture.get_attribute("aria-label") for picture in pictures]
        assert all(len(text) > 10 for text in descriptions), descriptions
        if not is_text:
            controls, panels, top = page.evaluate(FIRST_SCREEN)
            assert (controls <= 10, panels in (1, 2), top <= highest) == (True, True, True), (
                controls,
                panels,
                top,
            )


def test_sliders_announce_their_values_and_a_chart_offers_its_data(visit):
    visitor = visit("tournament", n=2000, eta=0.3, view="cost").at("cost")
    said = [
        visitor.control(name).get_by_role("slider").get_attribute("aria-valuetext") for name in ("n", "eta")
    ]
    assert said == ["2,000", "30%"]
    visitor.figure.get_by_label("Figure menu").click()
    visitor.figure.get_by_text("Show the data as a table").click()
    expect(visitor.figure.get_by_role("table").first).to_contain_text("%")
