"""The story and the adversary, played as a visitor would. What a drag computes is held to Python's answer."""

import pytest

import lsr


def follow(visitor, name):
    before = visitor.settings
    visitor.page.get_by_role("link", name=name).first.click()
    assert visitor.settings != before
    return visitor.settle()


def arrive(visitor, kind):
    visitor.page.wait_for_selector(f'.figure[data-kind="{kind}"]')
    return visitor.settle()


def told(visitor):
    return visitor.tiles, visitor.page.locator(".says").inner_text()


def test_from_the_first_screen_to_the_overview_and_back(visit):
    visitor = visit()
    assert visitor.page.locator(".control").count() == 0
    assert visitor.drag("customer", (-150, 280)).tiles == {"favourite": "Frappé"}
    taste = visitor.settings["x"]
    assert arrive(follow(visitor, "Next: the drinks"), "story/drinks").settings["x"] == taste
    arrive(follow(visitor, "Next: your line"), "story/guess")
    error = visitor.drag("line-0", (170, 110)).click("Check my line").numbers["error"]
    assert arrive(follow(visitor, "Next: the learner"), "story/learner").numbers["your_error"] == error
    assert visitor.click("Add customers").settings["customers"] == "40"
    visitor.page.go_back()
    visitor.page.wait_for_function("document.querySelector('.figure').figure.numbers.customers === 20")
    assert arrive(follow(visitor, "Skip to the overview"), "overview").settings["w"] == "cafe"
    assert arrive(follow(visitor, "A customer"), "story/customer").tiles == {"favourite": "Cocoa"}


@pytest.mark.parametrize(
    ("link", "handle", "by"),
    [
        ("/?step=1", "customer", (-260, 90)),
        ("/?step=2", "drink-2", (-70, 90)),
        ("/?step=2", "customer", (-300, 40)),
        ("/?step=3&checked=1", "line-0", (150, 60)),
        ("/?step=5&part=cycle", "customer", (-120, 200)),
        ("/?step=5&part=repair", "customer", (150, 400)),
        ("/?step=6", "target", (0, 80)),
    ],
)
def test_a_saved_step_answers_a_drag_as_python_would(open_file, tmp_path, link, handle, by):
    lsr.figure(link).save(tmp_path / "step.html")
    visitor = open_file(tmp_path / "step.html")
    before = visitor.numbers, told(visitor)
    visitor.figure.evaluate("node => { node.figure.set = (changes) => (window.changes = changes) }")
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


def test_the_corner_button_stays_put_during_a_drag(visit):
    visitor = visit("", step=1)
    save = visitor.page.locator("summary", has_text="Save")
    before = visitor.centre(save)
    assert visitor.drag("customer", (-60, 40), release=False).centre(save) == pytest.approx(before, abs=1)
    visitor.page.mouse.up()


def test_a_painting_goes_into_the_link_and_its_limit_follows_the_brush(visit):
    visitor = visit("noise", view="adversary")
    start = visitor.numbers["limit_tilt"]
    during = visitor.drag("brush", (70, -30), release=False).numbers["limit_tilt"]
    visitor.page.mouse.up()
    paint = visitor.settle().settings["paint"]
    assert (
        start
        < during
        == pytest.approx(lsr.figure("noise", view="adversary", paint=paint).numbers["limit_tilt"])
    )

    x, y = visitor.centre(visitor.handle("brush"))
    painted = visitor.numbers["painted"]
    visitor.page.mouse.click(x - 35, y + 15)  # on the stroke, so this rubs a cell out
    assert visitor.settle().numbers["painted"] < painted
    assert visitor.click("Clear").numbers["painted"] == 0
