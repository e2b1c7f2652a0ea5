"""Every page can be read without sight, and fits a phone."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.pages import each_page
from tools import harness

AXE = harness.ROOT / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => {
    const { violations } = await axe.run([...document.querySelectorAll(".lsr, .st-key-title")]);
    const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
PHONE = {"width": 390, "height": 844}


@each_page("home", "course", "halfspaces")
def test_a_page_passes_axe_in_both_themes_and_fits_a_phone(visit, entry):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed: run `npm install`")
    quick = {
        "samples": {"seeds": 1, "largest": 100},
        "lab": {"seeds": 1, "grid": "50_100"},
        "data": {"source": "iris"},
        "proper": {"k": 3},
    }.get(entry.path, {})
    visitor = visit(entry.path, **quick)
    page = visitor.page
    for look in ({}, PHONE):
        page.emulate_media(color_scheme="light" if look else "dark")
        page.set_viewport_size(look or harness.SCREEN)
        expect(visitor.figure).to_have_css("color", "rgb(28, 36, 48)" if look else "rgb(232, 236, 242)")
        visitor.settle()
        page.evaluate(AXE.read_text("utf-8"))
        assert page.evaluate(AUDIT) == []
        assert page.get_by_test_id("stMain").evaluate("node => node.scrollWidth <= node.clientWidth + 1")
        pictures = page.locator(".panel > canvas:visible, .plot:visible").all()
        descriptions = [picture.get_attribute("aria-label") for picture in pictures]
        assert all(len(text) > 10 for text in descriptions), descriptions
        assert descriptions or entry.path in ("notes", "proof")  # their first screens are text
