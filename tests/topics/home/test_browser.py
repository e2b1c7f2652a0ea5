"""The story, played as a visitor would. What a drag computes is held to Python's answer."""

import re

import pytest
from playwright.sync_api import expect

import lsr
from lsr.lessons.catalogue import lesson_files, load

MOST_PRESSES = 80


def follow(visitor, name, script):
    visitor.page.get_by_role("link", name=name, exact=True).first.click()
    return arrive(visitor, script)


def arrive(visitor, script):
    visitor.page.wait_for_selector(f'.figure[data-script="topics/{script}.js"]')
    return visitor.settle()


def told(visitor):
    return visitor.tiles, visitor.page.locator(".says").text_content()


def test_from_the_first_screen_to_the_overview_and_back(visit):
    visitor = visit()
    expect(visitor.page.get_by_role("heading", level=1)).to_contain_text("what people prefer")
    assert visitor.drag("customer", (-130, 250)).tiles == {"favourite": "Frappé"}
    drinks = follow(visitor, "Next →", "home/drinks").drag("drink-2", (-30, 40)).settings["drinks"]
    follow(visitor, "Next →", "home/guess")
    error = visitor.drag("line-0", (170, 110)).click("Check my line").numbers["error"]
    follow(visitor, "Next →", "noise/rates").set("eta", 0.3)
    assert follow(visitor, "Next →", "home/learner").numbers["your_error"] == pytest.approx(error)
    assert visitor.click("Add customers").settings["customers"] == "40"
    assert visitor.back().wait_for(customers=None).numbers["customers"] == 20
    settings = follow(visitor, "Overview", "home/overview").settings
    assert (settings["w"], settings["eta"]) == (f"cafe_{drinks}", "0.3")
    visitor.page.go_back()
    assert arrive(visitor, "home/learner").settings["at"] == "a-learner-places-the-line"
    visitor.page.go_forward()
    arrive(visitor, "home/overview")
    assert follow(visitor, "The story", "home/customer").tiles == {"favourite": "Cocoa"}


def test_a_released_link_opens_its_slide_and_an_untouched_story_hands_nothing_on(visit):
    visitor = visit("", step=5, part="matrix", customers=160)
    assert (visitor.settings["at"], visitor.numbers["customers"]) == ("one-matrix-again", 160)
    assert follow(visitor, "Overview", "home/overview").settings["w"] == "cafe"
    assert arrive(visitor.open("", n=40), "home/overview").data["preset"] == "random"


def tab_to(page, role, name):
    """Press Tab, or Shift and Tab for the bar above the slide, until the thing with this name has the focus."""
    target = page.get_by_role(role, name=name).first
    for _ in range(MOST_PRESSES):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Shift+Tab" if role == "link" else "Tab")
    pytest.fail(f"the keyboard does not reach the {role} {name!r}")


# For some slides: what to reach, the keys to press there, and what a screen reader is then told.
BY_KEYBOARD = {
    "a-café-ranks-its-drinks": ("The customer", ["ArrowDown"] * 29 + ["ArrowLeft"] * 9, "Done."),
    "six-arrows-decide-every-ranking": ("Cocoa", ["ArrowDown", "ArrowLeft"] * 6, "Done."),
    "the-matrix-is-hidden": ("Your line:", ["ArrowRight"] * 30 + ["Tab", "Tab", "Enter"], "Done."),
    "a-learner-places-the-line": ("Add customers", ["Enter"] * 4, "Done."),
    "why-it-is-fooled": ("Only those near its line", ["Enter"], "Right."),
    "verdicts-can-go-round-in-a-circle": ("A new customer", ["ArrowDown"] * 6, None),
    "from-lines-back-to-arrows": ("Cocoa's arrow", ["ArrowRight"] * 10 + ["ArrowUp"] * 3, "Done."),
    "one-matrix-again": ("Add customers", ["Enter"] * 5, "Done."),
    "what-it-promises": ("The error you accept", ["ArrowDown"] * 3, None),
    "what-it-costs-more-drinks": ("About as many", ["Enter"], "Right."),
}


def test_the_story_can_be_followed_by_keyboard_and_screen_reader(visit):
    visitor, sections = visit(options={"reduced_motion": "reduce"}), load(lesson_files()["tour"]).sections
    page, pictures = visitor.page, visitor.page.locator(".stage [role=img]")
    assert BY_KEYBOARD.keys() <= {section.slug for section in sections}
    for place, section in enumerate(sections):
        if place:
            tab_to(page, "link", "Next →")
            page.keyboard.press("Enter")
            expect(page.get_by_role("heading", name=section.title, exact=True)).to_be_focused()
        visitor.settle()
        assert bool(pictures.count()) == bool(section.figure), section.title
        for picture in pictures.all():
            expect(picture).to_have_accessible_name(re.compile(".{30}"))
        if section.slug in BY_KEYBOARD:
            name, keys, verdict = BY_KEYBOARD[section.slug]
            before = pictures.first.aria_snapshot()
            tab_to(page, "button", name)
            for key in keys:
                page.keyboard.press(key)
            if verdict:
                expect(page.get_by_role("status").filter(has_text=verdict)).to_be_visible(timeout=10_000)
            visitor.settle()
            assert pictures.first.aria_snapshot() != before, section.title


@pytest.mark.parametrize(
    ("link", "handle", "by"),
    [
        ("/?step=1", "customer", (-260, 90)),
        ("/?step=2", "drink-2", (-70, 90)),
        ("/?step=2", "customer", (-300, 40)),
        ("/?step=3&checked=1", "line-0", (150, 60)),
        ("/?step=5&part=cycle", "customer", (-120, 200)),
        ("/?step=5&part=repair", "customer", (150, 400)),
        ("/?step=5&part=fit", "arrow", (90, -30)),
        ("/?step=6", "target", (0, 80)),
    ],
)
def test_a_saved_step_answers_a_drag_as_python_would(open_file, tmp_path, link, handle, by):
    lsr.figure(link).save(tmp_path / "step.html")
    visitor = open_file(tmp_path / "step.html")
    before = visitor.numbers, told(visitor)
    visitor.figure.evaluate("node => { node.board.set = (changes) => (window.changes = changes) }")
    visitor.drag(handle, by)
    python = lsr.figure(link, **visitor.page.evaluate("changes"))
    assert (visitor.numbers, told(visitor)) != before
    assert visitor.numbers == pytest.approx(python.numbers)
    assert told(visitor) == ({each.name: each.text for each in python.drawing.numbers}, python.caption)


@pytest.mark.parametrize(
    ("link", "button", "sets"),
    [
        ("/?step=3", "Check my line", {"checked": 1}),
        ("/?step=4", "Add customers", {"customers": 40}),
        ("/?step=5&part=matrix", "Add customers", {"customers": 40}),
    ],
)
def test_a_saved_steps_button_needs_no_python(open_file, tmp_path, link, button, sets):
    lsr.figure(link).save(tmp_path / "step.html")
    visitor, python = open_file(tmp_path / "step.html").click(button), lsr.figure(link, **sets)
    assert visitor.numbers == pytest.approx(python.numbers)
    assert told(visitor) == ({each.name: each.text for each in python.drawing.numbers}, python.caption)


def test_the_figures_menu_stays_put_during_a_drag(visit):
    visitor = visit("", step=1)
    menu = visitor.mount.locator("summary").first
    before = visitor.centre(menu)
    assert visitor.drag("customer", (-60, 40), release=False).centre(menu) == pytest.approx(before, abs=1)
    visitor.page.mouse.up()
