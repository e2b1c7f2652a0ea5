"""Lessons in a real browser: as an exported page, and as slides in the app."""

import math
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lsr
from lsr.figures.bundle import bundle
from lsr.lessons.catalogue import lesson_files, load
from lsr.lessons.export import export
from lsr.lessons.expression import read_expression
from tools.harness import PATIENCE_MS

SOURCE = (Path(__file__).parents[1] / "lessons/lesson-v1.md").read_text("utf-8")
MARKUP = "<b id=made>bold</b> </script><!--"
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def article(tmp_path_factory):
    """The sample lesson, and under it the 15-minute path."""
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "own.md").write_text(SOURCE.replace("pairs alone.", f"pairs alone. {MARKUP}"), "utf-8")
    export([folder / "own.md", lesson_files()["tour"]], folder / "out.html")
    return folder / "out.html"


@pytest.fixture
def read(browser, article):
    """`read("own/your-turn")` opens the page from disk, and gives that section. It must fetch nothing."""
    pages, faults = [], []

    def open_at(place, width=1366):
        pages.append(page := browser.new_page(viewport={"width": width, "height": 768}))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        page.goto(f"{article.as_uri()}#{place}")
        section = page.locator(f'[id="{place}"]')
        section.locator(".stage").scroll_into_view_if_needed()
        expect(section.locator(".figure")).to_be_visible()
        return section

    yield open_at
    for page in pages:
        page.context.close()
    assert faults == []


def press(section, name):
    section.get_by_role("button", name=name).first.click()


def test_text_follows_the_slider_and_a_choice_gives_reasons(read):
    section = read("own/pairs-not-rankings")
    expect(section.locator(".prose")).to_contain_text(MARKUP)
    expect(section.locator("output").nth(1)).to_have_text("73.5%")
    expect(section.locator("aside")).to_be_hidden()
    section.get_by_role("slider").fill("0")
    expect(section.locator("output").nth(1)).to_have_text("0%")
    expect(section.locator("aside")).to_be_visible()
    press(section, "The share of rankings")
    expect(section.locator(".verdict")).to_have_text(
        "Not quite. One flipped pair is enough to change a ranking."
    )
    press(section, "Hint")
    expect(section.locator(".hints")).to_contain_text("Compare the two numbers")
    press(section, "The chance that any one pair")
    expect(section.locator(".verdict")).to_contain_text("Right.")
    section.page.reload()
    expect(section.locator(".verdict")).to_contain_text("Right.")


def test_a_task_and_a_number_mark_themselves(read):
    section = read("own/your-turn")
    task, number = section.locator(".task .verdict"), section.locator(".number .verdict")
    expect(task).to_have_text("Not yet. So far it changes 73.5%.")
    section.get_by_role("slider").fill("4")
    expect(task).to_contain_text("That works with 20 labels.")
    press(section, "Show a solution")
    expect(task).to_contain_text("Solved.")
    said = {"80": "left alone", "30%": "Too high", "1/9": "Too low", "some": "Type a number", "20,5": "Right"}
    for typed, verdict in said.items():
        section.get_by_label("Your answer").fill(typed)
        press(section, "Check")
        expect(number).to_contain_text(verdict)


def test_the_story_is_played_on_a_phone_and_far_figures_wait(read):
    section = read("tour/a-café-ranks-its-drinks", width=390)
    page = section.page
    assert page.locator('[id="tour/what-the-paper-proves"] .lsr').count() == 0
    canvas = section.locator("canvas").first
    box = canvas.bounding_box()
    canvas.click(position={"x": 0.5 * box["width"] + 35, "y": 0.5 * box["height"] + 85})
    expect(section.locator(".verdict")).to_contain_text("Done.")
    for task in page.locator("#tour .task").all()[1:]:
        press(task, "Show a solution")
        expect(task.locator(".verdict")).to_contain_text("Solved.")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_printing_draws_every_figure(read):
    page = read("own/your-turn").page
    press(page.locator('[id="own/pairs-not-rankings"]'), "The chance that any one pair")
    page.evaluate("""() => { window.print = () => {
        dispatchEvent(new Event("beforeprint"));
        document.body.dataset.printed = "yes";
    }; }""")
    page.get_by_text("Print", exact=True).click()
    press(page, "Handout with answers")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    assert page.locator(".stage > .described, .plot:empty:visible").count() == 0
    assert page.locator(".verdict:visible, .handle:visible, input[type=range]:visible").count() == 0
    expect(page.locator(".answer-key")).to_contain_text(
        "20% ± 1%. Two labels make one pair.", use_inner_text=True
    )
    page.evaluate('dispatchEvent(new Event("afterprint"))')
    expect(page.locator(".answer-key")).to_be_hidden()
    expect(page.get_by_role("button", name="Slides")).to_be_visible()


def test_a_phone_keeps_its_place_and_its_progress_through_a_reload(read):
    section = read("tour/what-it-promises", width=390)
    page = section.page
    press(section, "1,300")
    page.mouse.wheel(0, 900)
    later = page.locator('[id="tour/what-it-costs-more-drinks"]')
    page.wait_for_function("id => history.state?.lsrPlace?.id === id", arg=later.get_attribute("id"))
    page.reload()
    expect(later.locator(".figure")).to_be_attached()
    expect(later).to_be_in_viewport()
    expect(section.locator(".verdict")).to_contain_text("Right.")
    page.get_by_text("Contents").click()
    expect(page.locator("header")).to_contain_text(re.compile(r"1 of \d+ done"))


def test_expressions_agree_with_python(browser):
    page, scope = browser.new_page(), {"a": 2.0, "s": "x"}
    modules = bundle(["lessons/web/expression.js"])
    page.evaluate(f'() => {{ window.evaluate = {modules}["lessons/web/expression.js"].evaluate; }}')
    numbers = ["2 ^ 3 - a / 4 + 5%", "min(log(a), abs(-a)) * max(sqrt(a), pi)", "1 / (a - 2)", "gone + 1"]
    conditions = ["1 < a <= 2", "a >= 3 or a > 2", 's == "x" and a != 2', "gone < 1", "constructor == 1"]
    for text in [*numbers, *conditions]:
        expression = read_expression(text, condition=text in conditions)
        theirs = page.evaluate("([tree, scope]) => evaluate(tree, scope)", [expression.tree, scope])
        ours = float(expression.value(scope))
        assert math.isclose(theirs, ours) or (math.isnan(theirs) and math.isnan(ours)), text
    page.context.close()


def test_presenting_with_a_clicker_and_a_detour(visit):
    visitor = visit("halfspaces", view="bias", pair="DF", lesson="tilt", present=1)
    page, title = visitor.page, visitor.page.locator(".words h2")
    expect(title).to_have_text("Uneven noise tilts the line")
    visitor.set("noise", "reversal")
    expect(page.locator("aside:visible")).to_contain_text("The tilt has gone")
    page.keyboard.press("PageDown")
    expect(page.locator(".verdict")).to_contain_text("Answer.")
    expect(page.locator("aside:visible")).to_contain_text("well beyond what luck would give")
    visitor.settle().set("noise", "reversal")
    for part in (".verdict", ".lsr", '.control[data-name="noise"]'):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    visitor.go("Noise").page.get_by_role("link", name="Back to the lesson").click()
    expect(title).to_have_text("Uneven noise tilts the line")
    assert (visitor.settle().settings["noise"], visitor.settings["present"]) == ("reversal", "1")
    page.keyboard.press("PageUp")
    expect(title).to_have_text("Adding up the pulls")


@pytest.mark.long
@pytest.mark.parametrize("name", lesson_files())
def test_every_slide_fits_a_projector_with_its_answer_showing(visit, name):
    too_tall = """() => [...document.querySelectorAll(".words, .lsr")].some((part) =>
        part.getBoundingClientRect().bottom > innerHeight ||
        (part.matches(".words") && part.scrollHeight > part.clientHeight))"""
    visitor, overflowing = visit("course"), []
    for section in load(lesson_files()[name]).sections:
        visitor.open("course", lesson=name, at=section.slug, present=1)
        for _ in range(len(section.questions) + visitor.page.locator(".play:visible").count()):
            if visitor.page.locator(".question:not(.closed)").count():
                visitor.page.keyboard.press("PageDown")
        expect(visitor.settle().page.locator(".words h2")).to_have_text(section.title)
        overflowing += [section.slug] if visitor.page.evaluate(too_tall) else []
    assert overflowing == []


def test_a_released_link_keeps_only_what_the_visitor_had_changed(visit):
    visitor = visit("course", lesson="tilt", view="bias", pair="DF", seed=76, noise="reversal", present=1)
    assert [visitor.settings[name] for name in ("lesson", "pair", "noise")] == ["lecture-1", "AB", "reversal"]
    assert lsr.figure(visitor.page.url).numbers["caused"] == visitor.numbers["caused"] < 0.001
    visitor.open("course", lesson="tour", at=99)
    expect(visitor.page.get_by_role("alert")).to_contain_text("no section '99'")


def test_progress_lasts_through_back_and_a_reload(visit):
    visitor = visit("course", options={"locale": "en-GB"}, lesson="lecture-1", at="reports-have-mistakes")
    page = visitor.page
    visitor.click("It can be fewer than one in ten").wait_for(k=12)
    page.get_by_role("link", name="Next →").first.click()
    page.get_by_label("Your answer").fill("33")
    visitor.click("Check")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Right.")
    visitor.settle().back().back()
    expect(page.locator(".verdict")).to_contain_text("Right. A whole report")
    page.get_by_role("link", name="Course").last.click()
    expect(page.locator(".listed .done")).to_contain_text("2 of 17 done")


def test_a_task_that_needs_python(visit):
    visitor = visit("course", lesson="lecture-1", at="make-a-cycle")
    expect(visitor.page.locator(".verdict")).to_contain_text("Not yet.")
    visitor.click("Show a solution")
    expect(visitor.page.locator(".verdict")).to_contain_text("Solved.")
    assert visitor.numbers["cyclic_mass"] > 0
