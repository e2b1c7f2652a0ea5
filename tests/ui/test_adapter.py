"""Each assumption that lsr/ui/adapter/ makes of Streamlit. A failure's message says what to mend."""

import re

import pytest
from playwright.sync_api import expect

from lsr.figures.contract import PACKAGE
from tools.harness import ROOT

ADAPTER = PACKAGE / "ui/adapter"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
BLOCK_STORAGE = """Object.defineProperty(window, "sessionStorage", {
    get() { throw new DOMException("", "SecurityError"); },
})"""


def test_only_the_adapter_knows_streamlits_internals():
    sources = [
        path
        for folder in (PACKAGE, ROOT / "pages")
        for path in folder.rglob("*")
        if ADAPTER not in path.parents
    ]
    private = re.compile(r"data-testid|\.st-key-|streamlit\.(runtime|web|proto)|stActiveTheme|PopStateEvent")
    code = [path for path in sources if path.suffix in (".py", ".js", ".css")]
    assert [path.name for path in code if private.search(path.read_text("utf-8"))] == []


def test_the_page_is_built_as_the_adapter_assumes(visit):
    visitor = visit("tournament", k=4)
    page = visitor.page
    for name in set(re.findall(r'data-testid="(\w+)"', (ADAPTER / "frame.css").read_text("utf-8"))) - {
        "stStatusWidget"
    }:
        assert page.get_by_test_id(name).count(), f"frame.css styles {name}, which Streamlit no longer has"
    assert page.locator('script[src*="static/js/"]').count(), (
        "loader.js finds the app's root by Streamlit's script"
    )
    overflow = page.get_by_test_id("stMain").evaluate("node => getComputedStyle(node).overflowY")
    assert overflow == "auto", "`scroller` in streamlit.js must give the element that scrolls"

    entries = page.evaluate("history.length")
    assert visitor.go("Noise").settings["k"] == "4", (
        "`navigate` in streamlit.js relies on a rerun after popstate"
    )
    assert page.evaluate("history.length") == entries + 1, (
        "Streamlit now writes the history itself: see `navigate`"
    )
    expect(page.get_by_role("menu"), "`closeMenus` in streamlit.js must close the top menu").to_have_count(0)
    assert visitor.back().page.title().startswith("Tournament"), (
        "Streamlit must run the page that Back leads to"
    )


def test_a_phones_menu_closes_and_links_need_no_storage_and_keep_the_embedding(visit):
    visitor = visit("tournament", PHONE, k=4, embed="true")
    page = visitor.page
    page.evaluate(BLOCK_STORAGE)
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("link", name="Noise", exact=True).click()
    visitor.until("() => document.title.startsWith('Noise')")
    sidebar = page.get_by_test_id("stSidebar")
    expect(sidebar, "`closeMenus` in streamlit.js must close the sidebar").to_have_attribute(
        "data-collapsed", "true"
    )
    visitor.settle().page.locator(".lsr-rail .bar").click()
    assert visitor.set("k", 5).settings.items() >= {"k": "5", "embed": "true"}.items()


@pytest.mark.long
def test_a_reload_keeps_the_theme_chosen_on_another_page(visit):
    visitor = visit("notes", {"color_scheme": "light"})  # in a window of its own
    visitor.page.get_by_test_id("stMainMenu").locator("button").click()
    visitor.page.get_by_role("menuitemradio", name="Dark").click()
    visitor.page.keyboard.press("Escape")
    visitor.go("Tournament").page.reload()
    expect(visitor.figure, "`themeKey` in streamlit.js must be Streamlit's").to_have_css(
        "color", "rgb(232, 236, 242)"
    )
